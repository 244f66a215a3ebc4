import { type Board, boardOf, isSolvable } from '../puzzle/board.js';
import { nounFor } from '../puzzle/errors.js';
import { goalOf, nameOfGoal } from '../puzzle/goal.js';
import { ANY, filledIn, OWN_ROW } from '../puzzle/kinds.js';
import { sizeName, toSize } from '../puzzle/size.js';
import { button, element, setEnabled, setSize } from './dom.js';
import { shuffled } from './puzzle.js';
import { explain, goalName, unsolvableText } from './wording.js';

export type Side = 'board' | 'goal';
/** Undefined is a cell that is still empty. */
export type Cells = (number | undefined)[];

/** A board and a goal that are being entered, and may be neither yet. */
class EditedPuzzle {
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
    const own = goal as number[];
    // The goal `rows` is drawn as one board that meets it, and any other such board means the same.
    const isKept = this.first.goal.includes(OWN_ROW)
      ? new Set(goal).size === goal.length && !goal.includes(ANY) && goalOf(this.first).isReached(own)
      : !this.touched.has('goal');
    return boardOf(board as number[], this.first, isKept ? this.first.goal : filledIn({ ...this.first, tiles: own }));
  }
}

const SIDES: readonly Side[] = ['board', 'goal'];
const HOW: Record<Side, string> = {
  board: 'Tap the numbers in the order of your puzzle, row by row. Or tap two tiles to swap them.',
  goal: 'Tap a cell, and then its number. Tiles with one number are alike, and a ? takes any tile.',
};

export function tileText(tile: number | undefined): string {
  return tile === ANY ? '?' : tile ? String(tile) : '';
}

/** The dialog in which a board and its goal are tapped in. */
export class Editor {
  private readonly dialog = element<HTMLDialogElement>('editor');
  private readonly size = element<HTMLSelectElement>('editor-size');
  private edited!: EditedPuzzle;
  private side: Side = 'board';
  /** The cell that the next number goes in, and whether it was tapped, so that a tap on another swaps the two. */
  private cursor = 0;
  private isPicked = false;
  private cells: HTMLButtonElement[] = [];
  private keys = new Map<number, HTMLButtonElement>();

  constructor(onDone: (board: Board) => void) {
    for (const side of SIDES) element(`tab-${side}`).onclick = (): void => this.turnTo(side);
    element('editor-close').onclick = (): void => this.dialog.close();
    element('editor-clear').onclick = (): void => this.clear();
    this.size.onchange = (): void => {
      this.lay(shuffled(toSize(this.size.value), nameOfGoal(goalOf(this.edited.first))), 'board');
      this.clear();
    };
    element('editor-done').onclick = (): void => {
      const { board } = this.outcome();
      if (!board) return;
      this.dialog.close();
      onDone(board);
    };
  }

  open(board: Board, side: Side): void {
    this.lay(board, side);
    this.size.value = sizeName(board);
    this.dialog.showModal();
    element(`tab-${side}`).focus();
  }

  private clear(): void {
    this.edited.change(this.side, (cells) => cells.fill(undefined));
    this.turnTo(this.side);
  }

  private lay(board: Board, side: Side): void {
    this.edited = new EditedPuzzle(board);
    this.cells = board.tiles.map((_, cell) => button('', () => this.tap(cell)));
    const tiles = [...board.tiles.keys()].slice(1).concat(0, ANY);
    this.keys = new Map(tiles.map((tile) => [tile, button(tileText(tile) || 'Gap', () => this.enter(tile))]));
    setSize(element('cells'), board);
    element('cells').replaceChildren(...this.cells);
    element('keys').replaceChildren(...this.keys.values());
    this.turnTo(side);
  }

  private turnTo(side: Side): void {
    [this.side, this.cursor, this.isPicked] = [side, 0, false];
    for (const each of SIDES) element(`tab-${each}`).setAttribute('aria-pressed', String(each === side));
    element('editor-how').textContent = HOW[side];
    this.render();
  }

  private tap(cell: number): void {
    const { cursor, side } = this;
    const own = this.edited.cells[side];
    const swaps = this.isPicked && cell !== cursor && own[cell] !== undefined && own[cursor] !== undefined;
    if (swaps)
      this.edited.change(side, (cells) => {
        [cells[cell], cells[cursor]] = [cells[cursor], cells[cell]];
      });
    this.isPicked = !swaps && !(this.isPicked && cell === cursor);
    this.cursor = cell;
    this.render();
  }

  private enter(tile: number): void {
    const { cursor } = this;
    // Whoever starts with a number, and not with a cell, is entering another puzzle.
    if (this.side === 'board' && cursor === 0 && !this.isPicked && !this.edited.touched.has('board')) this.clear();
    this.edited.change(this.side, (cells) => {
      cells[cursor] = tile;
    });
    [this.cursor, this.isPicked] = [(cursor + 1) % this.cells.length, false];
    this.render();
  }

  private outcome(): { readonly board?: Board; readonly note: string } {
    for (const side of SIDES) {
      const empty = this.edited.cells[side].filter((tile) => tile === undefined).length;
      if (empty > 0) return { note: `The ${side} has ${empty} empty ${nounFor(empty, 'cell')}.` };
    }
    try {
      const board = this.edited.toBoard();
      return {
        board,
        note: isSolvable(board) ? `This can reach its goal, “${goalName(board)}”.` : unsolvableText(board),
      };
    } catch (error) {
      return {
        note: `Not yet: ${explain(error)
          .replace(/ \(write it as .*?\)/, '')
          .replace('the blank', 'the gap')}.`,
      };
    }
  }

  private render(): void {
    const { edited, side, cursor } = this;
    const { width } = edited.first;
    for (const [cell, tile] of edited.cells[side].entries()) {
      const own = this.cells[cell];
      const content = tile === undefined ? 'empty' : tileText(tile) || 'gap';
      own.textContent = tileText(tile);
      own.className = `${tile === undefined ? 'empty' : tile === 0 ? 'gap' : ''} ${cell === cursor ? 'cursor' : ''}`;
      own.setAttribute('aria-label', `Row ${Math.floor(cell / width) + 1}, column ${(cell % width) + 1}: ${content}`);
      own.setAttribute('aria-pressed', String(cell === cursor && this.isPicked));
    }
    for (const [tile, key] of this.keys) {
      key.hidden = tile === ANY && side === 'board';
      key.classList.toggle('needed', tile !== ANY && edited.missing(side, tile) > 0);
    }
    const { board, note } = this.outcome();
    element('editor-note').textContent = note;
    setEnabled(element('editor-done'), board !== undefined);
  }
}
