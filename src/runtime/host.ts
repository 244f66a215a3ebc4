import type { Notice } from './progress.js';
import type { Clock } from './steps.js';

/** Another thread. It runs its items of work in order, and holds the process open only while it has some. */
export interface Helper<Item, Result> {
  readonly ready: Promise<void>;
  run(item: Item): Promise<Result>;
  stop(): Promise<void>;
}

export interface Threads {
  /** The number of threads, this one included. */
  readonly count: number;
  /** Each helper starts only after this much more work, so that easy work never waits for one. */
  readonly startAfterMs: number;
  /** In nodes. A smaller task costs more to hand over than to run, and a larger one delays limits and sharing. */
  readonly taskSize: { readonly least: number; readonly most: number };
  /** If not, each helper searches on a copy of the tables, builds whole ones by itself, and runs no beams. */
  readonly sharesMemory: boolean;
  /** Starts a thread that serves `engine/messages.ts`. Without it there is one thread. */
  startHelper?<Item, Result>(): Helper<Item, Result>;
}

export const ONE_THREAD: Threads = {
  count: 1,
  sharesMemory: false,
  startAfterMs: Infinity,
  taskSize: { least: 400_000, most: 1_500_000 },
};

/** What any long work needs of the program around it. */
export interface Host {
  readonly clock: Clock;
  readonly threads: Threads;
  /** Puts a notice in its reader's words. */
  describe(notice: Notice): string;
  /** Has the memory that nothing refers to any more given back now. */
  collectGarbage?(): void;
}
