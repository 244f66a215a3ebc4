import type { PlainHeuristic } from '../../puzzle/estimator.js';
import { defaultMemoryLimitMb, Memory } from '../../runtime/memory.js';
import type { Steps } from '../../runtime/steps.js';
import { countsSingleMoves, ONLY_IDA_ON_A_QUEUE } from '../ida/index.js';
import { isGiven } from '../options.js';
import type { SearchKind } from '../search.js';
import { estimatorFor, stepwisePlan } from '../stepwise.js';
import { astar } from './astar.js';
import { bidirectional } from './bidirectional.js';

/* The searches that store every board that they reach: A*, and bidirectional search. */

export const BEST_FIRST: SearchKind = {
  refusals: (options) => {
    const { algorithm, heuristic } = options;
    if (!isGiven(options, 'algorithm')) return undefined;
    const isBidirectional = algorithm === 'bidirectional';
    return {
      weight: isBidirectional && 'weight is only for the algorithms "ida" and "astar"',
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
    if (!isGiven(options, 'algorithm')) return undefined;
    const { algorithm, heuristic = 'manhattan', weight = 1, memoryLimitMb = defaultMemoryLimitMb() } = options;
    return stepwisePlan(`the algorithm "${algorithm}"`, goal, options, heuristic, (board, proof, tables) => {
      const estimator = estimatorFor(goal, heuristic, tables);
      function* search(): Steps<void> {
        const memory = new Memory(memoryLimitMb);
        const path = (yield* algorithm === 'astar'
          ? astar(board, estimator, memory, proof, weight)
          : bidirectional(board, heuristic as PlainHeuristic, memory, proof)) as string;
        proof.offer(path);
        if (weight === 1) proof.raise(path.length);
      }
      return { bound: estimator.bound(estimator.score(board.tiles)), steps: search() };
    });
  },
};
