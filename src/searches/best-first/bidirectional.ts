import { type Board, isGoal } from '../../puzzle/board.js';
import { PlainEstimator, type PlainHeuristic } from '../../puzzle/estimator.js';
import { Goal, goalOf } from '../../puzzle/goal.js';
import { opposite, undoPath } from '../../puzzle/moves.js';
import type { Tiles } from '../../puzzle/tiles.js';
import type { Memory } from '../../runtime/memory.js';
import type { Steps } from '../../runtime/steps.js';
import type { PacedProof } from '../stepwise.js';
import { BestFirst } from './open-list.js';
import { StateSet } from './state-set.js';

/** What each side starts from: the board, and every board that meets its goal. Tiles of a kind have one number. */
function endsFor(board: Board): Tiles[][] {
  const goal = goalOf(board);
  const solved = goal.merged(goal.example);
  const blank = solved.indexOf(0);
  return [[goal.merged(board.tiles)], goal.blankHomes.map((home) => solved.with(blank, solved[home]).with(home, 0))];
}

/** The two halves of a solution meet in one board, given as its state on each side. */
function join(forward: StateSet, backward: StateSet, meeting: readonly number[]): string {
  return forward.pathTo(meeting[0]) + undoPath(backward.pathTo(meeting[1]));
}

/**
 * Breadth-first from both ends, a whole layer of the smaller side at a time. While the two balls don't touch, the
 * distance exceeds the sum of their radii, so the first meeting in the next layer is a shortest path.
 */
function* breadthFirst(board: Board, memory: Memory, proof: PacedProof): Steps<string> {
  const sides = endsFor(board).map((starts) => {
    const states = new StateSet(board, memory);
    for (const tiles of starts) states.start(tiles, 0);
    return { states, layerStart: 0, radius: 0 };
  });
  const layerSize = (side: number): number => sides[side].states.count - sides[side].layerStart;
  for (;;) {
    proof.raise(sides[0].radius + sides[1].radius + 1);
    const index = layerSize(0) <= layerSize(1) ? 0 : 1;
    const side = sides[index];
    const { states } = side;
    const other = sides[1 - index].states;
    side.radius++;
    for (const end = states.count; side.layerStart < end; side.layerStart++) {
      states.moveCursorTo(side.layerStart);
      const back = states.backward(side.layerStart);
      proof.expanded++;
      for (let direction = 0; direction < 4; direction++) {
        if (direction === back || !states.canMove(direction)) continue;
        proof.nodes++;
        states.move(direction);
        if (states.find() < 0) {
          const child = states.add(side.radius, direction, 0);
          const met = other.find(states);
          if (met >= 0) return join(sides[0].states, sides[1].states, index === 0 ? [child, met] : [met, child]);
        }
        states.move(opposite(direction));
      }
      if (proof.isDue()) yield;
    }
  }
}

/**
 * BAE* (Sadhukhan, 2013). A node's priority is g + h, plus the error that the other side's heuristic has made on it.
 * No path through open nodes is shorter than the mean of the two sides' lowest priorities, so the best meeting so far
 * is a shortest path once it is no longer than that.
 */
function* guided(board: Board, heuristic: PlainHeuristic, memory: Memory, proof: PacedProof): Steps<string> {
  const ends = endsFor(board);
  const toward = [goalOf(board), new Goal(board, ends[0][0])].map((goal) => new PlainEstimator(heuristic, goal));
  const sides = ends.map((starts, index) => new BestFirst(board, starts, toward[index], memory, proof));
  const scoresBack = new Float64Array(4);
  let best = Infinity;
  let meeting: number[] = [];

  const enqueuers = sides.map(({ states, queue }, index) => {
    const other = sides[1 - index].states;
    return (child: number, depth: number, bound: number, direction: number): void => {
      const met = other.find(states);
      if (met >= 0 && depth + other.depth(met) < best) {
        best = depth + other.depth(met);
        meeting = index === 0 ? [child, met] : [met, child];
      }
      queue.push(2 * depth + bound - scoresBack[direction], child);
    };
  });

  for (let index = 0; ; index = 1 - index) {
    const bound = Math.ceil((sides[0].queue.peek() + sides[1].queue.peek()) / 2);
    if (bound === Infinity || proof.roundUp(bound) >= best) return join(sides[0].states, sides[1].states, meeting);
    proof.raise(bound);
    const { states, queue } = sides[index];
    const priority = queue.peek();
    const state = sides[index].next();
    if (state < 0) continue;
    const scoreBack = 2 * states.depth(state) + states.score(state) - priority;
    toward[1 - index].expand(states.tiles, states.blank, scoreBack, states.backward(state), scoresBack);
    sides[index].expand(state, enqueuers[index]);
    if (proof.isDue()) yield;
  }
}

/** A shortest solution of a solvable board, by searching from it and from its goal. */
export function* bidirectional(
  board: Board,
  heuristic: PlainHeuristic,
  memory: Memory,
  proof: PacedProof,
): Steps<string> {
  if (isGoal(board)) return '';
  return yield* heuristic === 'none' ? breadthFirst(board, memory, proof) : guided(board, heuristic, memory, proof);
}
