import { type Board, boardOf } from '../puzzle/board.js';
import { goalOf } from '../puzzle/goal.js';
import { ANY, OWN_ROW } from '../puzzle/kinds.js';

export type Side = 'board' | 'goal';
/** Undefined is a cell that is still empty. */
export type Cells = (number | undefined)[];

/** A board and a goal that are being entered, and may be neither yet. */
export class Draft {
  readonly cells: Record<Side, Cells>;
  readonly touched = new Set<Side>();

  constructor(readonly first: Board) {
    const { tiles, example } = goalOf(first);
    this.cells = { board: [...first.tiles], goal: [...(tiles.includes(OWN_ROW) ? example : tiles)] };
  }

  /** While the board is as it was, each tile takes the number that the goal gives its home, so that alike tiles need be entered only once. */
  private renumber(): void {
    const { first, cells } = this;
    const { homes } = goalOf(first);
    const same = (a: Cells, b: Cells): boolean => String(a.toSorted()) === String(b.toSorted());
    const repeats = cells.goal.some((tile, cell) => Number(tile) > 0 && cells.goal.indexOf(tile) < cell);
    const renamed = first.tiles.map((tile) =>
      tile > 0 && Number(cells.goal[homes[tile]]) > 0 ? cells.goal[homes[tile]] : tile,
    );
    cells.board = repeats && !same([...first.tiles], cells.goal) ? renamed : [...first.tiles];
  }

  change(side: Side, edit: (cells: Cells) => void): void {
    edit(this.cells[side]);
    this.touched.add(side);
    if (!this.touched.has('board')) this.renumber();
  }

  /** How many more of this tile belong on that side. */
  missing(side: Side, tile: number): number {
    const count = (cells: Cells): number => cells.filter((each) => each === tile).length;
    return (side === 'goal' ? 1 : Math.max(1, count(this.cells.goal))) - count(this.cells[side]);
  }

  /** It throws if they are no puzzle. */
  toBoard(): Board {
    const { board, goal } = this.cells;
    const own = goal.map((tile) => (tile === ANY ? '?' : tile)) as number[];
    // The goal `rows` is drawn as one board that meets it, and any other such board means the same.
    const isKept = this.first.goal.includes(OWN_ROW)
      ? new Set(goal).size === goal.length && !goal.includes(ANY) && goalOf(this.first).isReached(own)
      : !this.touched.has('goal');
    return boardOf(board as number[], this.first, isKept ? this.first.goal : own);
  }
}
