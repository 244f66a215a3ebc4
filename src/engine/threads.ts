import type { Report } from '../ida/proof.js';
import { TaskRunner } from '../ida/task-runner.js';
import { copyOfMachine } from '../kernel/machine.js';
import { engineClosed } from '../puzzle/errors.js';
import type { Interest } from '../runtime/abort.js';
import type { Host } from '../runtime/host.js';
import { Pool } from '../runtime/pool.js';
import type { Steps } from '../runtime/steps.js';
import { type BeamMemory, type BeamReport, workOnBeam } from '../searches/beam/workspace.js';
import type { Arena } from '../tables/arena.js';
import type { LoadedSet } from '../tables/kind.js';
import { WorkArea } from '../tables/work-area.js';
import { KERNELS } from '../variants/index.js';
import type { Job, Workers } from './job.js';
import type { Message } from './messages.js';

type Item = { readonly tables: LoadedSet; readonly job: Job } | { readonly beam: BeamMemory; readonly maxMs: number };

/** This machine's threads, as they run jobs and beams. */
export class SearchThreads implements Workers {
  readonly taskSize: Workers['taskSize'];
  readonly jobMs = 20;
  readonly jobTasks = 64;
  readonly isRemote = false;
  private readonly pool: Pool<Item, Report[] | BeamReport>;
  /** Each thread's work area in each arena. A helper that starts later takes over an earlier one's. */
  private readonly areas = new WeakMap<Arena, number[]>();
  private readonly runners = new WeakMap<Arena, TaskRunner>();

  constructor(private readonly host: Host) {
    this.taskSize = host.threads.taskSize;
    this.pool = new Pool(host, {
      runHere: (item) => this.runHere(item),
      messagesFor: (thread) => this.messagesFor(thread),
    });
  }

  private areaOf(arena: Arena, thread: number): number {
    const areas = this.areas.get(arena) ?? [];
    this.areas.set(arena, areas);
    areas[thread] ??= arena.takeWorkArea();
    return areas[thread];
  }

  private runHere(item: Item): Steps<Report[] | BeamReport> {
    const { clock } = this.host;
    if ('beam' in item) return workOnBeam(item.beam, item.maxMs, clock);
    const { views, arena } = item.tables;
    const runner =
      this.runners.get(arena) ??
      new TaskRunner(new WorkArea(arena.heap.machine, this.areaOf(arena, 0)), KERNELS, clock);
    this.runners.set(arena, runner);
    return runner.run(views, item.job.tasks, item.job.maxMs);
  }

  private messagesFor(thread: number): (item: Item) => Message {
    const { sharesMemory } = this.host.threads;
    let lastTables: LoadedSet | undefined;
    let lastBeam: BeamMemory | undefined;
    let copied = 0;
    return (item) => {
      if ('beam' in item) {
        const machine = item.beam === lastBeam ? undefined : item.beam.machine;
        lastBeam = item.beam;
        return { kind: 'beam', machine, maxMs: item.maxMs };
      }
      const [before, { views, arena }] = [lastTables, item.tables];
      const message = { kind: 'search', job: item.job } as const;
      lastTables = item.tables;
      if (lastTables === before) return message;

      const toCopy = sharesMemory ? 0 : arena.tables.length;
      if (arena === before?.arena && toCopy === copied) return { ...message, views };
      copied = toCopy;
      const [address, { machine }] = [this.areaOf(arena, thread), arena.heap];
      return { ...message, views, workspace: { address, machine: sharesMemory ? machine : copyOfMachine(machine) } };
    };
  }

  get threadCount(): number {
    return this.host.threads.count;
  }

  get capacity(): number {
    return this.pool.capacity;
  }

  get wanted(): number {
    return this.pool.wanted;
  }

  expectWork(): void {
    this.pool.expectWork();
  }

  run(tables: LoadedSet, job: Job, interest?: Interest): Promise<Report[]> {
    return this.pool.run({ tables, job }, interest) as Promise<Report[]>;
  }

  runBeam(beam: BeamMemory, maxMs: number): Promise<BeamReport> {
    return this.pool.run({ beam, maxMs }) as Promise<BeamReport>;
  }

  close(): Promise<void> {
    return this.pool.close(engineClosed());
  }
}
