import type { PlainHeuristic } from '../../puzzle/estimator.js';
import type { Goal } from '../../puzzle/goal.js';
import { metricFor } from '../../puzzle/metric.js';
import { cellCount } from '../../puzzle/size.js';
import { defaultMemoryLimitMb, Memory } from '../../runtime/memory.js';
import type { Steps } from '../../runtime/steps.js';
import { countsSingleMoves, ONLY_IDA_ON_A_QUEUE } from '../ida/index.js';
import { isGiven, type PlanOptions } from '../options.js';
import type { SearchKind } from '../search.js';
import { estimatorFor, stepwisePlan } from '../stepwise.js';
import { astar } from './astar.js';
import { bidirectional } from './bidirectional.js';

/* The searches that store every board that they reach: A*, and bidirectional search. */

/** A* has space for every board of so many cells. */
const MOST_STORED_CELLS = 10;
const MOST_COST_RATIO = 1000;

/** Where some tiles are all but free beside others, IDA* moves them round and round. Unless it is asked for, a small board does without it. */
function isBetterThanIda(goal: Goal, options: PlanOptions): boolean {
  const costs = cellCount(goal) <= MOST_STORED_CELLS && metricFor(goal, options).costs?.slice(1);
  const isFree = !options.algorithm && !options.heuristic && !options.queue && !isGiven(options, 'partition');
  return (
    isFree &&
    !(options.resume && isGiven(options, 'weight')) &&
    Array.isArray(costs) &&
    Math.max(...costs) > MOST_COST_RATIO * Math.min(...costs)
  );
}

export const BEST_FIRST: SearchKind = {
  refusals: (options) => {
    const { algorithm, heuristic } = options;
    if (!isGiven(options, 'algorithm')) return undefined;
    const isBidirectional = algorithm === 'bidirectional';
    return {
      weight: isBidirectional && 'weight is only for the algorithms "ida" and "astar"',
      cost: isBidirectional && 'a cost is only for the algorithms "ida" and "astar", not "bidirectional"',
      metric: countsSingleMoves(`the algorithm "${algorithm}"`),
      algorithm:
        isBidirectional &&
        heuristic === 'tables' &&
        'bidirectional search can\'t use the heuristic "tables": they know only the distance to the goal',
      all: `only the algorithm "ida" finds all solutions, not "${algorithm}"`,
      resume: isGiven(options, 'weight') && `a weight above 1 can't go with resume in the algorithm "${algorithm}"`,
      queue: ONLY_IDA_ON_A_QUEUE,
    };
  },
  plan: (goal, options) => {
    if (!isGiven(options, 'algorithm') && !isBetterThanIda(goal, options)) return undefined;
    const { algorithm = 'astar', weight = 1, memoryLimitMb = defaultMemoryLimitMb() } = options;
    const heuristic = typeof options.heuristic === 'string' ? options.heuristic : 'manhattan';
    const metric = metricFor(goal, options);
    return stepwisePlan(`the algorithm "${algorithm}"`, goal, options, heuristic, (board, proof, tables) => {
      const estimator = estimatorFor(goal, metric, heuristic, tables);
      function* search(): Steps<void> {
        const memory = new Memory(memoryLimitMb);
        const path = (yield* algorithm === 'astar'
          ? astar(board, estimator, memory, proof, weight, metric.costs)
          : bidirectional(board, heuristic as PlainHeuristic, memory, proof)) as string;
        proof.offer(path);
        if (weight === 1) proof.raise(proof.upperBound);
      }
      return { bound: estimator.bound(estimator.score(board.tiles)), steps: search() };
    });
  },
};
