import type { TableOptionValues, TilepathError } from '../puzzle/errors.js';

/** Tables are being built. `done` and `total` count the entries of all that are missing. */
export interface BuildProgress {
  readonly type: 'build';
  readonly partition: string;
  readonly done: number;
  readonly total: number;
}

/** A search is under way. It reports about ten times a second. */
export interface SearchProgress {
  readonly type: 'search';
  /** Proven: no solution is shorter. */
  readonly lowerBound: number;
  /** The length of the best solution so far. */
  readonly upperBound?: number;
  readonly nodes: number;
  readonly ms: number;
  /** An estimate of the time that the present bound still needs. */
  readonly iterationMsLeft?: number;
  /** Set if the bounds are costs. */
  readonly isCost?: boolean;
}

type Cause = Pick<TilepathError, 'fact' | 'remedy'>;

/** Something that a person would like to know, such as why there is a wait. `tables` is the title of a set. */
export type Notice =
  | { readonly code: 'building'; readonly tables: string; readonly bytes: number; readonly path: string }
  | { readonly code: 'building-in-memory'; readonly tables: string; readonly cause: Cause }
  /** `auto` builds these, since they will save more time than they take. `path` is there if they are stored. */
  | {
      readonly code: 'building-unasked';
      readonly options: TableOptionValues;
      readonly bytes: number;
      readonly path?: string;
    }
  | { readonly code: 'rebuilding'; readonly cause: Cause }
  | { readonly code: 'tables-skipped'; readonly cause: Cause }
  /** These would help, but they are not stored, or the search was told to use others. */
  | { readonly code: 'stronger-tables'; readonly options: TableOptionValues; readonly auto: boolean }
  /** `proven` is the lower bound in words, and `length` that of the solution that `fast` gives, if it gives one. */
  | { readonly code: 'very-long'; readonly proven: string; readonly length?: number }
  | { readonly code: 'partition-unused' }
  /** How a text was read, where that is open to doubt. */
  | ({ readonly code: 'input' } & Cause)
  | { readonly code: 'fewer-boards' | 'repeated-boards'; readonly count: number; readonly length?: number }
  | { readonly code: 'one-thread' }
  | { readonly code: 'saved' }
  | { readonly code: 'saved-work' }
  | { readonly code: 'not-saved'; readonly why: string }
  | { readonly code: 'checkpoint-unusable'; readonly path: string; readonly why: string }
  | { readonly code: 'nothing-saved' }
  /** Saved work is taken up that another search did, or one that the checkpoint doesn't name. */
  | { readonly code: 'other-search' | 'unnamed-search' }
  | { readonly code: 'unused-option'; readonly name: string; readonly value?: string; readonly call: string };

/** A notice in words. */
export interface Note {
  readonly type: 'note';
  readonly code: string;
  readonly message: string;
}

export type Progress = BuildProgress | SearchProgress | Note;

/** The options of every call that can take a while. */
export interface Watch {
  /** An abort rejects the call with the signal's reason. */
  readonly signal?: AbortSignal;
  readonly onProgress?: (progress: Progress) => void;
}

export function notify(words: { describe(notice: Notice): string }, watch: Watch, notice: Notice): void {
  watch.onProgress?.({ type: 'note', code: notice.code, message: words.describe(notice) });
}
