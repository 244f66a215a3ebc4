import { copyOfMachine } from '../kernel/kernel.js';
import * as L from '../kernel/layout.js';
import { engineClosed } from '../puzzle/errors.js';
import { Pool } from '../runtime/pool.js';
import { type Stint, type Workplace, workOnBeam } from '../search/beam/stint.js';
import type { Chunk, ChunkReport } from '../search/chunk.js';
import { Searcher } from '../search/searcher.js';
import type { Executor, Interest, Report, Task, TaskSize } from '../search/task.js';
import { WorkArea } from '../search/work-area.js';
import type { Shelved } from '../supply/shelf.js';
import type { Arena } from '../tables/arena.js';
import { type BeamErrand, runJob, type SearchErrand } from './errands.js';
import type { Platform } from './platform.js';

type Job =
  { readonly views: Shelved; readonly job: Task | Chunk } | { readonly room: Workplace; readonly maxMs: number };

/** This machine's threads, as they run the tasks of any plan, and beams. */
export class Crew implements Executor {
  readonly taskSize: TaskSize;
  readonly chunkMs = 20;
  private readonly pool: Pool<Job, Report | ChunkReport | Stint>;
  /** Each thread's work area in each arena. A helper that is hired later takes over an earlier one's. */
  private readonly areas = new WeakMap<Arena, number[]>();
  private readonly searchers = new WeakMap<Arena, Searcher>();

  constructor({ threads, clock }: Platform) {
    this.taskSize = threads.taskSize;
    this.pool = new Pool<Job, Report | ChunkReport | Stint>(threads, clock, {
      runHere: (work) => {
        if ('room' in work) return workOnBeam(work.room, work.maxMs, clock);
        const { views, job } = work;
        const { arena } = views;
        const searcher =
          this.searchers.get(arena) ?? new Searcher(new WorkArea(views.machine, this.areaOf(arena, 0)), clock);
        this.searchers.set(arena, searcher);
        return runJob(searcher, views, job);
      },
      briefing: (thread) => {
        let known: Shelved | undefined;
        let copiedParts = 0;
        let lastRoom: Workplace | undefined;
        return (work): SearchErrand | BeamErrand => {
          if ('room' in work) {
            const machine = work.room === lastRoom ? undefined : work.room.machine;
            lastRoom = work.room;
            return { kind: 'beam', machine, maxMs: work.maxMs };
          }
          const { views, job } = work;
          const [before, { arena, machine, ...plain }] = [known, views];
          known = views;
          if (views === before) return { kind: 'search', job };
          const parts = threads.sharesMemory ? 0 : arena.placed.length;
          if (arena === before?.arena && parts === copiedParts) return { kind: 'search', job, views: plain };
          copiedParts = parts;
          const station = {
            work: this.areaOf(arena, thread),
            machine: threads.sharesMemory ? machine : copyOfMachine(machine),
          };
          return { kind: 'search', job, views: plain, station };
        };
      },
    });
  }

  private areaOf(arena: Arena, thread: number): number {
    const areas = this.areas.get(arena) ?? [];
    this.areas.set(arena, areas);
    areas[thread] ??= arena.heap.take(L.WORK_END);
    return areas[thread];
  }

  get capacity(): number {
    return this.pool.capacity;
  }

  get wanted(): number {
    return this.pool.wanted;
  }

  run(views: Shelved, task: Task, interest?: Interest): Promise<Report> {
    return this.pool.run({ views, job: task }, interest) as Promise<Report>;
  }

  runChunk(views: Shelved, chunk: Chunk, interest?: Interest): Promise<ChunkReport> {
    return this.pool.run({ views, job: chunk }, interest) as Promise<ChunkReport>;
  }

  runBeam(room: Workplace, maxMs: number): Promise<Stint> {
    return this.pool.run({ room, maxMs }) as Promise<Stint>;
  }

  close(): Promise<void> {
    return this.pool.close(engineClosed());
  }
}
