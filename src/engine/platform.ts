import type { PlannerHost } from '../auto/upgrades.js';
import type { Wording } from '../puzzle/errors.js';
import type { Notice } from '../runtime/progress.js';
import type { Journal } from './checkpoint.js';
import type { Workers } from './job.js';

/** What the engine is handed. In a browser it gets only a clock, words and threads. Tests hand it their own. */
export interface Platform extends Omit<PlannerHost, 'isRemote' | 'boardsAhead'> {
  readonly wording: Wording;
  /** Whether a search that is aborted still gets its answer to the user. */
  readonly answersInterrupts?: boolean;
  /** What it has less of than the caller asked for, or could expect. */
  readonly shortfall?: Notice;
  /** Where the kernel's tasks go instead of to the threads. */
  readonly queue?: Workers;
  /** How many searches in the kernel may go on past their first task at once. By default all may, and share the threads. */
  longSearches?(): number;
  /** Keeps the checkpoints of all searches. */
  readonly journal?: Journal;
  /** Without that, for a call that asks to resume. */
  openJournal?(notify: (notice: Notice) => void): Promise<Journal>;
}
