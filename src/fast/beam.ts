import type { Memory } from '../classic/memory.js';
import { StateSet } from '../classic/state-set.js';
import type { Board } from '../puzzle/board.js';
import type { Estimator } from '../search/estimator.js';
import type { Meter, Steps } from '../search/steps.js';

export interface BeamOptions {
  /** How many boards each layer keeps. */
  readonly width: number;
  /** Only a solution shorter than this is of use. */
  readonly toBeat: number;
  readonly memory: Memory;
  readonly meter: Meter;
}

/** The first `count` indexes, ordered by their keys, which lie close together. */
function sortByKey(keys: Uint32Array, count: number, order: Uint32Array): void {
  let [lowest, highest] = [Infinity, 0];
  for (let index = 0; index < count; index++) {
    lowest = Math.min(lowest, keys[index]);
    highest = Math.max(highest, keys[index]);
  }
  const starts = new Uint32Array(highest - lowest + 2);
  for (let index = 0; index < count; index++) starts[keys[index] - lowest + 1]++;
  for (let key = 1; key < starts.length; key++) starts[key] += starts[key - 1];
  for (let index = 0; index < count; index++) order[starts[keys[index] - lowest]++] = index;
}

/** Breadth-first search that keeps only the most promising new boards of each layer. It may find nothing. */
export function* beamSearch(board: Board, estimator: Estimator, options: BeamOptions): Steps<string | undefined> {
  const { width, toBeat, memory, meter } = options;
  const states = new StateSet(board, memory);
  const [parents, directions, childScores, guides, order] = Array.from({ length: 5 }, () => memory.words(4 * width));
  const scores = new Int32Array(4);
  states.start(board.tiles, estimator.score(board.tiles));

  for (let depth = 1, first = 0; first < states.count; depth++) {
    const end = states.count;
    let count = 0;
    for (let state = first; state < end; state++) {
      if (states.score(state) === 0) return states.pathTo(state);
      states.moveCursorTo(state);
      const back = states.backward(state);
      estimator.expand(states.tiles, states.blank, states.score(state), back, scores);
      for (let direction = 0; direction < 4; direction++) {
        if (direction === back || !states.canMove(direction)) continue;
        meter.nodes++;
        if (depth + estimator.bound(scores[direction]) >= toBeat) continue;
        parents[count] = state;
        directions[count] = direction;
        childScores[count] = scores[direction];
        guides[count++] = estimator.guide(scores[direction]);
      }
      if (meter.isDue()) yield;
    }

    if (count > 0) sortByKey(guides, count, order);
    for (let rank = 0; rank < count && states.count < end + width; rank++) {
      const child = order[rank];
      states.moveCursorTo(parents[child]);
      states.move(directions[child]);
      if (states.find() < 0) states.add(depth, directions[child], childScores[child]);
      if (rank % 2048 === 2047) yield;
    }
    first = end;
  }
  return undefined;
}
