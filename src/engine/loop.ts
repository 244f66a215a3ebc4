import { onAbort } from '../runtime/abort.js';
import { Budget } from '../search/budget.js';
import type { Snapshot } from '../search/snapshot.js';
import type { Call } from './call.js';
import { problemOf, snapshotOf } from './checkpoint.js';
import type { Platform } from './platform.js';
import { Reporter } from './reporter.js';
import type { Limit, Outcome } from './result.js';
import type { Search } from './search-types.js';

export interface Run {
  readonly platform: Platform;
  /** What an earlier process had spent on this search. It is part of the result, and of no limit. */
  readonly earlier: { readonly nodes: number; readonly ms: number };
  /** What its first task took, if that was run ahead. */
  readonly openingMs: number;
  /** Is called after each step. It may throw to end the search. */
  afterStep(): void;
}

function isFinished({ state }: Search): boolean {
  return state === 'finished';
}

function limitReached(search: Search, budget: Budget, { options, known }: Call): Limit | undefined {
  if (search.state === 'out-of-memory') return 'memory';
  if (search.state === 'unstoppable') {
    options.signal?.throwIfAborted();
    return undefined;
  }
  return options.signal?.aborted || search.lowerBound >= (known?.length ?? Infinity) ? 'interrupt' : budget.usedUp;
}

/** The one loop: it applies limits, progress and checkpoints to every kind of search. */
export async function runSearch(search: Search, call: Call, run: Run): Promise<Outcome> {
  const { board, plan, options, journal } = call;
  const { earlier } = run;
  const budget = new Budget(options, run.platform.clock, earlier.nodes);
  budget.ms = run.openingMs;
  budget.charge(search);
  const reporter = options.onProgress && new Reporter(run.platform, board, options);
  const checkpoints = journal && { journal, problem: problemOf(board, plan.metric) };
  const snapshot = (): Snapshot => snapshotOf(board, plan, search, earlier.ms + budget.ms);
  const forget = onAbort(options.signal, () => search.halt());
  let limit: Limit | undefined;
  try {
    while (!limit && !isFinished(search)) {
      if (!options.signal?.aborted) await search.advance(budget.left);
      budget.charge(search);
      run.afterStep();
      reporter?.update(search, earlier.ms + budget.ms);
      limit = limitReached(search, budget, call);
      checkpoints?.journal.record(
        checkpoints.problem,
        snapshot,
        isFinished(search) ? 'finished' : limit ? 'stopped' : 'open',
      );
    }
  } finally {
    forget();
    search.halt();
  }
  const { paths, partition, backward, iterations } = search.findings();
  const { lowerBound, nodes } = search;
  return {
    paths,
    limit: isFinished(search) ? undefined : limit,
    lowerBound,
    nodes,
    ms: earlier.ms + budget.ms,
    partition,
    backward,
    iterations,
  };
}
