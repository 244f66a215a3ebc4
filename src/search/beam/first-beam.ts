import { type Board, boardAfter, isGoal } from '../../puzzle/board.js';
import { goalOf } from '../../puzzle/goal.js';
import type { Metric } from '../../puzzle/metric.js';
import { type Attempts, beamFor, type Finding, firstWidth } from './beam.js';
import { type NodeCount, placeLines } from './reduce.js';
import { shuffleOf, trimmed } from './shuffle.js';

/** A beam that is stuck goes on from its best board, so many times as wide, unless it has taken so many nodes. */
const WIDENINGS = [1, 4, 16];
const MAX_NODES = 12e6;

export interface Means {
  readonly metric: Metric;
  readonly memoryBytes: number;
  readonly meter: NodeCount;
}

/** A solution by one beam, with an effort that depends only on the board. What it can't do is left to placing lines. */
export function* beamThrough(board: Board, toBeat: number, { metric, memoryBytes, meter }: Means): Attempts<string> {
  let [rest, path, nodes] = [board, '', 0];
  const accept = (finding: Finding): void => {
    path += finding.path;
    nodes += finding.nodes;
    rest = boardAfter(rest, finding.path);
  };
  for (const times of WIDENINGS) {
    const shuffle = goalOf(board).isExact ? trimmed(shuffleOf(rest)) : shuffleOf(rest);
    const wanted = { shuffle, metric, toBeat: toBeat - metric.cost(path) };
    const beam = beamFor(wanted, times * firstWidth(board, metric), memoryBytes);
    if (!beam || nodes > MAX_NODES) break;
    yield { ...beam, accept };
    yield 'wait';
  }
  return isGoal(rest) ? path : path + (yield* placeLines(rest, meter));
}
