import type { Board } from '../../puzzle/board.js';
import { goalOf } from '../../puzzle/goal.js';
import { MULTI_TILE } from '../../puzzle/metric.js';
import { byStep, countOf, FEWEST_MOVES, type Objective } from '../../puzzle/objective.js';
import { Crossings } from './crossings.js';

function crossingsOf(board: Board): number {
  return new Crossings(board.tiles, goalOf(board)).bound;
}

/** The fewest slides, each of one or more tiles of a line. */
export const FEWEST_SLIDES: Objective = {
  ...FEWEST_MOVES,
  name: 'slides',
  metric: MULTI_TILE,
  options: { metric: 'multi' },
  price: (_, path) => MULTI_TILE.lengthOf(path),
  keyIn: () => '/multi',
  deepeningFor: () => byStep(1),
  growth: 3.5,
  roundUp: (_, bound) => bound,
  quickBound: crossingsOf,
  bestBound: crossingsOf,
  heuristic: 'manhattan',
  unit: countOf(MULTI_TILE.noun),
  fields: { metric: 'multi' },
  fieldsOf: (path) => ({ singleMoves: path.length }),
};
