import { instantiate, type Kernel } from '../kernel/kernel.js';
import * as L from '../kernel/layout.js';
import { StoreError } from '../puzzle/errors.js';
import { mirrorOf } from './partition.js';
import type { TableSet } from './table-set.js';

/** Reads heuristic values. Boards are in the tables' frame. */
export class Lookup {
  /** 2 with a mirror image, else 1. */
  readonly views: number;
  /** The address of the node that the last board was placed in. */
  readonly root: number;
  readonly kernel: Kernel;
  private readonly input: Uint8Array;
  private readonly slack: Int8Array;
  private readonly values: Int32Array;
  private blank = 0;

  constructor(
    readonly set: TableSet,
    private readonly work = set.plan.lookupWork,
    root = work + L.WORK_NODES,
  ) {
    const { buffer } = set.machine.memory;
    this.views = mirrorOf(set.partition) ? 2 : 1;
    this.root = root;
    this.kernel = instantiate(set.machine);
    this.input = new Uint8Array(buffer, work + L.WORK_INPUT, L.MAX_CELLS);
    this.slack = new Int8Array(buffer, root + L.NODE_STATUS, 2);
    this.values = new Int32Array(buffer, work + L.WORK_VALUES, 2 * set.partition.patterns.length);
    new Uint32Array(buffer)[(work + L.WORK_ROOT) / 4] = root;
  }

  private write(board: ArrayLike<number>): void {
    const { blankHome } = this.set.partition;
    for (let cell = 0; cell < board.length; cell++) {
      this.input[cell] = board[cell];
      if (board[cell] === blankHome) this.blank = cell;
    }
  }

  /** Each pattern's value at `2 * pattern + view`, until the next call; -1 for an entry that can't reach the goal. */
  evaluate(board: ArrayLike<number>): Int32Array {
    this.write(board);
    this.kernel.evaluate(this.work, this.blank);
    return this.values;
  }

  /** The sum of the patterns' values in each view, for a solvable board. */
  sums(board: ArrayLike<number>): number[] {
    const values = this.evaluate(board);
    const sums = new Array<number>(this.views).fill(0);
    for (let view = 0; view < this.views; view++) {
      for (let at = view; at < values.length; at += 2) {
        if (values[at] < 0) throw wrongTable();
        sums[view] += values[at];
      }
    }
    return sums;
  }

  setSlack(view: number, slack: number): void {
    this.slack[view] = slack;
  }

  /**
   * Which moves lower the sums, at a fraction of the cost of evaluating each neighbour. Bit `2 * direction + view` is
   * set for each that does.
   */
  downhillMoves(board: ArrayLike<number>): number {
    this.write(board);
    this.kernel.place(this.work, this.blank);
    return this.kernel.downhillMoves(this.work, this.blank);
  }
}

export function wrongTable(): StoreError {
  return new StoreError(
    'STORE_DAMAGED',
    'a table holds wrong values: find it with "tilepath tables verify --deep", and rebuild it with "tilepath build --force"',
  );
}
