import type { Wording } from '../puzzle/errors.js';
import type { Notice } from '../runtime/progress.js';
import type { Clock } from '../runtime/steps.js';
import type { Journal } from '../search/snapshot.js';
import type { Executor, TaskSize } from '../search/task.js';
import type { Bundle } from '../tables/bundle.js';
import type { Part } from '../tables/part.js';

/* What the engine is handed: a clock, words, threads, a store and a queue. In a browser it gets only the first three. */

/** A part's bytes. They may last only until the next part is asked for. */
export interface Made {
  readonly part: Part;
  readonly bytes: Uint8Array;
}

/** Is told what a stored part is, and returns where its bytes should go, if anywhere. */
export type Receiver = (part: Part, bytes: number) => Uint8Array | undefined;

/** Errors name the bundle that the caller gives. */
export interface TableStore {
  /** For messages. */
  readonly path: string;
  /** Of all the parts that it has. */
  keys(): Promise<Set<string>>;
  /** Reads parts, checksums verified. For each it says whether it is stored, or why it can't be used. */
  read(bundle: Bundle, parts: readonly Part[], receive: Receiver, signal?: AbortSignal): Promise<(boolean | Error)[]>;
  /** Throws if a newer release wrote any of the bundle. It reads no table. */
  checkFormat(bundle: Bundle): Promise<void>;
  /** Throws unless this many bytes can be saved. */
  checkRoom(bytes: number): Promise<void>;
  /** Saves all the parts or none, and lists the bundle. Without `replace`, parts that are there by now are kept. */
  save(
    bundle: Bundle,
    parts: AsyncIterable<Made> | Iterable<Made>,
    replace: boolean,
    signal?: AbortSignal,
  ): Promise<void>;
}

/** Another thread. It runs its jobs in order, and holds the process open only while it has some. */
export interface Helper<Job, Result> {
  readonly ready: Promise<void>;
  run(job: Job): Promise<Result>;
  stop(): Promise<void>;
}

export interface Threads {
  /** Including this one. */
  readonly count: number;
  /** Each helper starts only after this much more work, so that easy work never waits for one. */
  readonly hireAfterMs: number;
  readonly taskSize: TaskSize;
  /** If not, each helper searches on a copy of the tables, builds whole ones by itself, and runs no beams. */
  readonly sharesMemory: boolean;
  /** Starts a thread that serves `engine/errands.ts`. Without it there is one thread. */
  hire?<Job, Result>(): Helper<Job, Result>;
}

export const ONE_THREAD: Threads = {
  count: 1,
  sharesMemory: false,
  hireAfterMs: Infinity,
  taskSize: { least: 400_000, most: 1_500_000 },
};

export interface RunJournal extends Journal {
  /** A run is `complete` if it got to the end of its boards. Unless a limit stopped some, its checkpoints then go. */
  close(complete: boolean): Promise<void>;
}

export interface Platform {
  readonly clock: Clock;
  /** Puts a notice in its reader's words. */
  describe(notice: Notice): string;
  readonly wording: Wording;
  readonly threads: Threads;
  /** What it has less of than the caller asked for, or could expect. */
  readonly shortfall?: Notice;
  readonly store?: TableStore;
  /** Where table searches go instead of to the threads. */
  readonly queue?: Executor;
  /** How many table searches may go on past their first task at once. By default all may, and take turns. */
  longSearches?(): number;
  /** Keeps the checkpoints of all searches. */
  readonly journal?: Journal;
  /** Without that, for a call that asks to resume. */
  openJournal?(kind: string, notify: (notice: Notice) => void): Promise<RunJournal>;
  /** Whether `auto` may build large tables where no limit on memory is given. */
  readonly buildsUnasked?: boolean;
  /** Has the memory that nothing refers to any more given back now. */
  collectGarbage?(): void;
}
