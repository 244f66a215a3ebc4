import type { Board } from '../puzzle/board.js';
import { ANY } from '../puzzle/kinds.js';
import { neighbor } from '../puzzle/moves.js';
import { sameSize, sizeName, toSize } from '../puzzle/size.js';
import { sameGrid, sameTiles } from '../puzzle/tiles.js';
import { showDialog } from './address.js';
import { button, element, setEnabled, setSize } from './dom.js';
import { EditedPuzzle, SIDES, type Side } from './edited-puzzle.js';
import { goalName } from './wording.js';

const HOW: Record<Side, string> = {
  board: 'Tap or type the numbers in the order of your puzzle, row by row. Or tap two tiles to swap them.',
  goal: 'Tap a cell, and then its number. Tiles with one number are alike, and a ? takes any tile.',
};
/** In the order of the directions. */
const ARROWS = ['ArrowUp', 'ArrowLeft', 'ArrowRight', 'ArrowDown'];
const GAP_KEYS = ['x', '_', '.'];
const SEPARATORS = [' ', ',', '/', 'Enter'];

export function tileText(tile: number | undefined): string {
  return tile === ANY ? '?' : tile ? String(tile) : '';
}

interface State {
  readonly edited: EditedPuzzle;
  readonly side: Side;
  /** The cell that the next number goes in. */
  readonly cursor: number;
  /**
   * What has put the cursor there: nothing yet, an arrow key, a tap that waits for a second to swap with, digits that
   * more may follow, or a number that is complete.
   */
  readonly after: 'opening' | 'moving' | 'picking' | 'digits' | 'number';
  /** Stands before the note on the puzzle. */
  readonly remark?: string;
}

/** The dialog in which a board and its goal are tapped or typed in. */
export class Editor {
  private readonly dialog = element<HTMLDialogElement>('editor');
  private readonly size = element<HTMLSelectElement>('editor-size');
  private state!: State;
  /** The states before each change of the puzzle. */
  private earlier: State[] = [];
  private cells: HTMLButtonElement[] = [];
  private keys = new Map<number, HTMLButtonElement>();

  constructor(onDone: (board: Board) => void) {
    for (const side of SIDES)
      element(`tab-${side}`).onclick = (): void => this.go({ side, cursor: 0, after: 'opening' });
    element('editor-close').onclick = (): void => this.dialog.close();
    element('editor-undo').onclick = (): void => this.undo();
    element('editor-clear').onclick = (): void =>
      this.go({ edited: this.state.edited.cleared(this.state.side), cursor: 0, after: 'moving' });
    element('editor-alike').onclick = (): void => {
      this.go({ edited: this.state.edited.withAlikeTiles() as EditedPuzzle });
      element('editor-done').focus();
    };
    element('editor-done').onclick = (): void => {
      const { board } = this.state.edited.outcome();
      if (!board) return;
      this.dialog.close();
      const { first } = this.earlier[0]?.edited ?? this.state.edited;
      if (!sameGrid(board, first) || !sameTiles(board.goal, first.goal)) onDone(board);
    };
    this.size.onchange = (): void => this.resize();
    this.dialog.onkeydown = (event): void => {
      if (event.target === this.size || !this.press(event)) return;
      event.preventDefault();
      this.cells[this.state.cursor].focus();
    };
  }

  open(board: Board, side: Side): void {
    this.earlier = [];
    this.show({ edited: EditedPuzzle.of(board), side, cursor: 0, after: 'opening' });
    showDialog(this.dialog);
    element(`tab-${side}`).focus();
  }

  private go(change: Partial<State>): void {
    if (change.edited) this.earlier.push(this.state);
    this.show({ ...this.state, remark: undefined, ...change });
  }

  private undo(): void {
    this.show(this.earlier.pop() ?? this.state);
  }

  private resize(): void {
    const before = this.state.edited;
    const edited = before.resized(toSize(this.size.value));
    const remark = before.goalName
      ? undefined
      : `Your own goal fits no other size, so it is now “${goalName(edited.first)}”. Undo brings it back.`;
    this.go({ edited, cursor: 0, after: 'moving', remark });
    this.cells[0].focus();
  }

  private tap(cell: number): void {
    const { edited, side, cursor, after } = this.state;
    const tiles = edited.cells[side];
    if (after !== 'picking' || cell === cursor || tiles[cell] === undefined || tiles[cursor] === undefined)
      this.go({ cursor: cell, after: after === 'picking' && cell === cursor ? 'moving' : 'picking' });
    else
      this.go({
        edited: edited.with(side, tiles.with(cell, tiles[cursor]).with(cursor, tiles[cell])),
        cursor: cell,
        after: 'moving',
      });
  }

  private cellAfter(steps: number): number {
    return (this.state.cursor + steps + this.cells.length) % this.cells.length;
  }

  private enter(tile: number, isComplete = true): void {
    const { side, cursor, after } = this.state;
    // Whoever starts with a number, and not with a cell, is entering another puzzle.
    const isAnew = after === 'opening' && this.state.edited.cells[side] === this.state.edited.first.tiles;
    const base = isAnew ? this.state.edited.cleared(side) : this.state.edited;
    const edited = base.with(side, base.cells[side].with(cursor, tile));
    this.go(isComplete ? { edited, cursor: this.cellAfter(1), after: 'number' } : { edited, after: 'digits' });
  }

  /** A number is complete once no further digit could make a tile of it. */
  private type(digit: number): void {
    const { edited, side, cursor, after } = this.state;
    const longer = 10 * Number(edited.cells[side][cursor]) + digit;
    const goesOn = after === 'digits' && longer < this.cells.length;
    if (after === 'digits' && !goesOn) this.go({ cursor: this.cellAfter(1), after: 'number' });
    const tile = goesOn ? longer : digit;
    this.enter(tile, tile === 0 || 10 * tile >= this.cells.length);
    // Undo takes back a whole number.
    if (goesOn) this.earlier.pop();
  }

  private erase(backward: boolean): void {
    const { edited, side, cursor, after } = this.state;
    const tiles = edited.cells[side];
    const cell = backward && (after === 'number' || tiles[cursor] === undefined) ? this.cellAfter(-1) : cursor;
    this.go({ edited: edited.with(side, tiles.with(cell, undefined)), cursor: cell, after: 'moving' });
  }

  /** Returns whether the key is one of the editor's. Space and Enter press a button, except right after typing. */
  private press({ key, ctrlKey, metaKey, altKey, target }: KeyboardEvent): boolean {
    const { edited, side, cursor, after } = this.state;
    const isTyping = (after === 'digits' || after === 'number') && target === this.cells[cursor];
    const mark = GAP_KEYS.includes(key) ? 0 : key === '?' && side === 'goal' ? ANY : undefined;
    if (ctrlKey || metaKey || altKey) {
      if (key === 'z') this.undo();
      return key === 'z';
    }
    if (after === 'digits' && (mark !== undefined || (isTyping && SEPARATORS.includes(key))))
      this.go({ cursor: this.cellAfter(1), after: 'number' });
    if (/^\d$/.test(key)) this.type(Number(key));
    else if (mark !== undefined) this.enter(mark);
    else if (key === 'Backspace' || key === 'Delete') this.erase(key === 'Backspace');
    else if (ARROWS.includes(key)) {
      const next = neighbor(edited.first, cursor, ARROWS.indexOf(key));
      this.go({ cursor: next < 0 ? cursor : next, after: 'moving' });
    } else return isTyping && SEPARATORS.includes(key);
    return true;
  }

  private lay(board: Board): void {
    this.cells = board.tiles.map((_, cell) => button('', () => this.tap(cell)));
    const tiles = [...board.tiles.keys()].slice(1).concat(0, ANY);
    this.keys = new Map(tiles.map((tile) => [tile, button(tileText(tile) || 'Gap', () => this.enter(tile))]));
    setSize(element('cells'), board);
    element('cells').replaceChildren(...this.cells);
    element('keys').replaceChildren(...this.keys.values());
  }

  private show(state: State): void {
    const { edited, side, cursor, after, remark } = state;
    const { first } = edited;
    if (!this.state || !sameSize(first, this.state.edited.first)) this.lay(first);
    this.state = state;
    this.size.value = sizeName(first);
    for (const each of SIDES) element(`tab-${each}`).setAttribute('aria-pressed', String(each === side));
    element('editor-how').textContent = HOW[side];
    for (const [cell, tile] of edited.cells[side].entries()) {
      const square = this.cells[cell];
      const isRepeated = tile !== undefined && edited.repeats(side, tile);
      const content = `${tile === undefined ? 'empty' : tileText(tile) || 'gap'}${isRepeated ? ', repeated' : ''}`;
      square.textContent = tileText(tile);
      square.className = tile === undefined ? 'empty' : tile === 0 ? 'gap' : '';
      square.classList.toggle('cursor', cell === cursor);
      square.classList.toggle('repeated', isRepeated);
      square.tabIndex = cell === cursor ? 0 : -1;
      square.setAttribute(
        'aria-label',
        `Row ${Math.floor(cell / first.width) + 1}, column ${(cell % first.width) + 1}: ${content}`,
      );
      square.setAttribute('aria-pressed', String(cell === cursor && after === 'picking'));
    }
    for (const [tile, key] of this.keys) {
      key.hidden = tile === ANY && side === 'board';
      key.classList.toggle('needed', edited.lacks(side, tile));
    }
    const { board, note } = edited.outcome();
    element('editor-note').textContent = remark ? `${remark} ${note}` : note;
    element('editor-alike').hidden = board !== undefined || !edited.withAlikeTiles();
    setEnabled(element('editor-undo'), this.earlier.length > 0);
    setEnabled(element('editor-done'), board !== undefined);
  }
}
