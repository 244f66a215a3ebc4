import { instantiate, type Machine, type MachineCopy, machineFrom } from '../kernel/kernel.js';
import { runToEnd, type Steps } from '../runtime/steps.js';
import { type Stint, type Workplace, workOnBeam } from '../search/beam/stint.js';
import type { Chunk, ChunkReport } from '../search/chunk.js';
import { Searcher } from '../search/searcher.js';
import type { Report, Task } from '../search/task.js';
import { WorkArea } from '../search/work-area.js';
import type { BuildErrand } from '../supply/make.js';
import { buildWorker } from '../tables/builder.js';
import type { Views } from '../tables/views.js';

/** The views come along only when they change, and the machine only when it has changed for the helper. */
export interface SearchErrand {
  readonly kind: 'search';
  readonly job: Task | Chunk;
  readonly views?: Omit<Views, 'machine'>;
  readonly station?: { readonly machine: Machine | MachineCopy; readonly work: number };
}

/** The machine comes along only when it changes. */
export interface BeamErrand {
  readonly kind: 'beam';
  readonly machine?: Machine;
  readonly maxMs: number;
}

export function runJob(searcher: Searcher, views: Views, job: Task | Chunk): Steps<Report | ChunkReport> {
  return 'boards' in job ? searcher.runChunk(views, job) : searcher.run(views, job);
}

/** What a helper thread does with each message. */
export function errandRunner(): (
  errand: SearchErrand | BuildErrand | BeamErrand,
) => Report | ChunkReport | Stint | number {
  let build: ReturnType<typeof buildWorker>;
  let searcher: Searcher;
  let machine: Machine;
  let views: Views;
  let room: Workplace;
  return (errand) => {
    if (errand.kind === 'beam') {
      if (errand.machine) room = { kernel: instantiate(errand.machine), machine: errand.machine };
      return runToEnd(workOnBeam(room, errand.maxMs, performance));
    }
    if (errand.kind === 'build') {
      if (errand.station) build = buildWorker(errand.station);
      return build(errand.job);
    }
    const { station } = errand;
    if (station) {
      machine = 'bytes' in station.machine ? machineFrom(station.machine) : station.machine;
      searcher = new Searcher(new WorkArea(machine, station.work), performance);
    }
    if (errand.views) views = { ...errand.views, machine };
    return runToEnd(runJob(searcher, views, errand.job));
  };
}
