import { onlyProven, type Snapshot } from '../ida/snapshot.js';
import type { Problem } from '../puzzle/problem.js';
import type { Notice } from '../runtime/progress.js';
import type { CheckedPlan } from './plan.js';

/* Which saved work a search takes up, and whose counts those are. Where it is kept is up to a journal. */

/** One search of one problem. */
export interface CheckpointKey {
  readonly problem: Problem;
  readonly plan: Pick<CheckedPlan, 'id' | 'family' | 'honours'>;
}

/** Keeps snapshots, so that a search can outlive its process. */
export interface Journal {
  /** The search's own snapshot, or else one of its family. */
  recall(key: CheckpointKey): Promise<Snapshot | undefined> | undefined;
  /** Is told of each step of a search, and of its end. It takes a snapshot whenever it wants one. */
  record(key: CheckpointKey, snapshot: () => Snapshot, state: 'open' | 'finished' | 'stopped'): void;
  /** A run is `complete` if it got to the end of its boards. Unless a limit stopped some, its checkpoints then go. */
  close(complete: boolean): Promise<void>;
}

/** Whether a snapshot is this search's. One that names no search is taken to be, if its tables fit. */
export function isOfPlan({ search, partition }: Snapshot, { plan }: CheckpointKey): boolean {
  if (search !== undefined) return search === plan.id;
  const wanted = plan.honours.partition;
  return wanted === 'auto' ? partition !== undefined : partition === wanted;
}

/** What a search starts from. Of another search's work, it gets only what that has proven. */
export function takeUp(saved: Snapshot, key: CheckpointKey, tell: (notice: Notice) => void): Snapshot {
  if (!isOfPlan(saved, key)) {
    tell({ code: 'other-search' });
    return onlyProven(saved);
  }
  if (saved.search === undefined && saved.partition === undefined) tell({ code: 'unnamed-search' });
  return saved;
}
