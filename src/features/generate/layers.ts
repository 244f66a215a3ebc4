import type { Board } from '../../puzzle/board.js';
import { type Goal, goalOf } from '../../puzzle/goal.js';
import type { Metric } from '../../puzzle/metric.js';
import { opposite } from '../../puzzle/moves.js';
import type { Tiles } from '../../puzzle/tiles.js';
import { defaultMemoryLimitMb, Memory } from '../../runtime/memory.js';
import type { Steps } from '../../runtime/steps.js';
import { StateSet } from '../../searches/best-first/state-set.js';

/** Some milliseconds' work. */
const STEP_CELLS = 2 ** 16;

/** Every board that meets a goal, from a cell on. The array is the same each time. */
function* solvedBoards(goal: Goal, tiles: number[], open: readonly number[]): Generator<Tiles> {
  const [cell, ...rest] = open;
  if (cell === undefined) return yield tiles;
  const tried = new Set<number>();
  for (const other of open) {
    if (goal.kindAt[other] !== goal.kindAt[cell] || tried.has(tiles[other])) continue;
    tried.add(tiles[other]);
    [tiles[cell], tiles[other]] = [tiles[other], tiles[cell]];
    yield* solvedBoards(goal, tiles, rest);
    [tiles[cell], tiles[other]] = [tiles[other], tiles[cell]];
  }
}

/** The boards at each distance from a goal, by breadth-first search. They are numbered as it reaches them. */
export class Layers {
  private readonly states: StateSet;
  /** The number of each whole layer's first board, and of the one after the last. */
  private readonly starts = [0];
  private isCutShort = false;

  /** It stops at a layer of more than `widest` boards, once it has `least` in all. */
  constructor(
    private readonly solved: Board,
    private readonly metric: Metric,
    private readonly widest: number,
    private readonly least: number,
  ) {
    this.states = new StateSet(solved, new Memory(defaultMemoryLimitMb()));
  }

  private checkSize(): boolean {
    const { count } = this.states;
    this.isCutShort = count > this.least && count - this.starts[this.starts.length - 1] > this.widest;
    return !this.isCutShort;
  }

  private *addGoals(): Steps<void> {
    const goal = goalOf(this.solved);
    const groups = goal.groups.filter((cells) => cells.some((cell) => goal.example[cell] !== goal.example[cells[0]]));
    // So many open cells give more boards than any count, and the first of them would take long to lay.
    this.isCutShort = groups.flat().length > 1000;
    for (const tiles of this.isCutShort ? [] : solvedBoards(goal, [...goal.example], groups.flat())) {
      this.states.start(tiles, 0);
      if (!this.checkSize()) return;
      if (this.states.count % 1024 === 0) yield;
    }
  }

  private *addLayer(first: number, end: number): Steps<void> {
    const { states, metric } = this;
    const step = Math.ceil(STEP_CELLS / states.tiles.length);
    for (let state = first; state < end && this.checkSize(); state++) {
      states.moveCursorTo(state);
      for (let direction = 0; direction < 4; direction++) {
        let steps = 0;
        for (; states.canMove(direction) && (steps === 0 || metric.continues(direction, direction)); steps++) {
          states.move(direction);
          if (states.find() < 0) states.add(1, direction, 0);
        }
        for (; steps > 0; steps--) states.move(opposite(direction));
      }
      if (state % step === 0) yield;
    }
  }

  /** The first and the end of the numbers of the boards at some distances. Undefined if there are too many on the way. */
  *between(nearest: number, farthest: number): Steps<readonly [number, number] | undefined> {
    const { starts, states } = this;
    const isOver = (): boolean => starts.at(-1) === starts.at(-2);
    while (starts.length <= farthest + 1 && !isOver()) {
      if (!this.isCutShort)
        yield* starts.length === 1 ? this.addGoals() : this.addLayer(starts[starts.length - 2], states.count);
      if (this.isCutShort) return undefined;
      starts.push(states.count);
    }
    return [starts[nearest] ?? states.count, starts[farthest + 1] ?? states.count];
  }

  /** The distance of the farthest boards, once it has found that there are no more. */
  get farthest(): number {
    return this.starts.length - 3;
  }

  boardAt(number: number): Board {
    const { width, height, goal } = this.solved;
    this.states.moveCursorTo(number);
    const tiles: number[] = [];
    for (const tile of this.states.tiles) tiles.push(tile);
    return { width, height, tiles, goal };
  }
}
