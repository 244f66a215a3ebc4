import { instantiate, type Kernel, type Machine } from '../kernel/kernel.js';
import * as L from '../kernel/layout.js';
import { StoreError } from '../puzzle/errors.js';
import { AXES, lineThrough, readingOrder } from './slides/lines.js';
import type { Slots, Views } from './views.js';

/** A board, before a slide along one of its lines. */
export interface LineNode {
  readonly line: number;
  readonly tiles: readonly number[];
  /** For each axis of the last slide, and each view: the steps to the goal's line, or -1 if there is no way. */
  readonly distances: readonly (readonly number[])[];
}

/** A solution has a slide for each line that it passes. It is -1 if a view knows no way. */
export function slideBound(board: readonly number[], lines: readonly LineNode[]): number {
  const all = lines.flatMap(({ distances }) => distances);
  if (all.some((each) => each.includes(-1))) return -1;
  return board.every((tile, cell) => tile === cell) ? 0 : 1 + Math.min(...all.map((each) => Math.max(...each)));
}

/** Reads heuristic values in one work area, by any views on its machine. Boards are in the views' frame. */
export class Lookup {
  readonly kernel: Kernel;
  /** The work area, up to the end of the root node. */
  private area = new Uint8Array(0);
  private values = new Int32Array(0);
  private whole = new Uint8Array(0);
  private views: Slots | undefined;
  private blank = 0;

  constructor(
    private readonly machine: Machine,
    readonly work: number,
  ) {
    this.kernel = instantiate(machine);
  }

  /** The whole memory, until it next grows. */
  get bytes(): Uint8Array {
    const { buffer } = this.machine.memory;
    if (buffer !== this.whole.buffer) this.whole = new Uint8Array(buffer);
    return this.whole;
  }

  private use(views: Slots): Uint8Array {
    // A memory that is not shared empties its arrays when it grows.
    if (this.area.length === 0) {
      this.area = new Uint8Array(this.machine.memory.buffer, this.work, L.WORK_LOOKUP_END);
      this.values = new Int32Array(this.machine.memory.buffer, this.work + L.WORK_VALUES, L.MAX_SLOTS);
    }
    if (views !== this.views) this.area.set(views.records);
    this.views = views;
    return this.area;
  }

  private write(views: Slots, board: ArrayLike<number>): void {
    const area = this.use(views);
    for (let cell = 0; cell < board.length; cell++) {
      area[L.WORK_CELLS + board[cell]] = cell;
      area[L.WORK_ROOT + L.NODE_BOARD + cell] = board[cell];
    }
    this.blank = area[L.WORK_CELLS + views.place.blankHome];
  }

  /**
   * Makes the board the root node. Returns each slot's value, until the next call; -1 for an entry that can't reach
   * the goal.
   */
  evaluate(views: Slots, board: ArrayLike<number>): Int32Array {
    this.write(views, board);
    this.kernel.evaluate(this.work, this.blank);
    return this.values;
  }

  /** The sum of the patterns' values in each view, for a solvable board. */
  sums(views: Views, board: ArrayLike<number>): number[] {
    const values = this.evaluate(views, board);
    return views.slots.map((slots) => {
      let sum = 0;
      for (const slot of slots) {
        if (values[slot] < 0) throw wrongTable();
        sum += values[slot];
      }
      return sum;
    });
  }

  /** By a palette: the two lines through the blank, rows first. */
  linesOf(views: Slots, board: readonly number[]): LineNode[] {
    const { place } = views;
    const area = this.use(views);
    const blank = board.indexOf(place.blankHome);
    return AXES.map((axis) => {
      const line = lineThrough(place, axis, blank);
      const tiles = readingOrder(place, axis, blank).map((cell) => board[cell]);
      area.fill(0, L.WORK_ROOT + L.NODE_BOARD, L.WORK_ROOT + L.NODE_BOARD + 16).set(tiles, L.WORK_ROOT + L.NODE_BOARD);
      const distances = AXES.map((last) => {
        this.kernel.walkLines(this.work, line, last);
        return [...this.values.subarray(0, area[L.VIEWS_COUNT])];
      });
      return { line, tiles, distances };
    });
  }

  /** The lower bound that the views give a solvable board. */
  bound(views: Views, board: readonly number[]): number {
    const bound = views.place.metric
      ? slideBound(board, this.linesOf(views, board))
      : Math.max(...this.sums(views, board));
    if (bound < 0) throw wrongTable();
    return bound;
  }

  /**
   * Which moves lower the sums, at a fraction of the cost of evaluating each neighbour. Bit `8 * direction + view` is
   * set for each that does.
   */
  downhillMoves(views: Views, board: ArrayLike<number>): number {
    this.write(views, board);
    this.kernel.place(this.work, this.blank);
    return this.kernel.downhillMoves(this.work, this.blank);
  }
}

export function wrongTable(): StoreError {
  return new StoreError('STORE_DAMAGED', 'a table holds wrong values', { code: 'verify-tables' });
}
