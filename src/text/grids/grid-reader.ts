import { badBoard, quote } from '../../puzzle/errors.js';
import type { Size } from '../../puzzle/size.js';
import { type Emit, type Finding, type Item, isBoardOrFault, note, type Remark } from '../items.js';
import { chooseLayout, isDataRow, type Layout } from './arrangement.js';
import { Assembler } from './assembler.js';
import { packedWidth, reconsider, unpackRow, withLabelledLines, withSparseRows } from './preamble.js';
import { isBoard } from './to-grid.js';

/** The look-ahead holds two boards of the largest size, even with an empty line after each row. */
const LOOK_AHEAD_ITEMS = 600;
const LOOK_AHEAD_CELLS = 100_000;

export function cellsIn(item: Item): number {
  if (item.kind === 'whole') return item.rows.length * item.rows[0].length;
  return item.kind === 'row' ? item.cells.length : 0;
}

/** Looks ahead to choose the layout of the rows, and then puts them together into boards. */
export class GridReader {
  private assembler: Assembler | undefined;
  private ahead: Item[] = [];
  private cellsAhead = 0;
  private packed: number | undefined;
  private found = false;
  private firstWords: { readonly text: string; readonly line: number } | undefined;

  constructor(
    private readonly size: Size | undefined,
    private emit: Emit<Finding | Remark>,
  ) {}

  push(item: Item | Remark): void {
    if (item.kind === 'note' || item.kind === 'skipped') {
      this.emit(item);
      return;
    }
    if (item.kind === 'words' || item.kind === 'label') this.firstWords ??= item;
    if (this.assembler) {
      this.assembler.push(this.packed ? unpackRow(item, this.packed) : item);
      return;
    }
    if (item.kind === 'gap' && this.ahead.at(-1)?.kind === 'gap') return;
    this.ahead.push(item);
    this.cellsAhead += cellsIn(item);
    if (this.ahead.length >= LOOK_AHEAD_ITEMS || this.cellsAhead >= LOOK_AHEAD_CELLS) this.decide(false);
  }

  private plan(complete: boolean, emit: Emit<Remark>): { items: Item[]; layout: Layout; packed: number | undefined } {
    const packed = packedWidth(this.ahead, this.size);
    const top = this.ahead.findIndex((item) => item.kind === 'row');
    const unpacked = this.ahead.map((item, index) =>
      packed ? unpackRow(item, packed, index < top ? this.ahead.slice(top, top + 2) : []) : item,
    );
    const items = reconsider(
      withLabelledLines(complete && !packed ? withSparseRows(unpacked) : unpacked),
      complete,
      emit,
    );
    const above = items.slice(0, items.findIndex(isDataRow));
    const side = above.findLast((item) => item.kind === 'row')?.cells[0];
    const stated = items.filter((item) => item.kind === 'size');
    const size = this.size ?? (stated.length === 1 ? stated[0].size : undefined);
    return { items, packed, layout: chooseLayout(items, size, typeof side === 'number' ? side : undefined) };
  }

  /** Chooses the layout from the rows so far, unless it has been chosen. `complete` is whether those are all. */
  decide(complete: boolean): Assembler {
    if (this.assembler) return this.assembler;
    const { items, layout, packed } = this.plan(complete, this.emit);
    if (layout.kind === 'list' && layout.fields) {
      const { front, back, fields } = layout;
      this.emit(note(`taking fields ${front + 1}-${fields - back} of the ${fields} on each line as the tiles`));
    }
    this.assembler = new Assembler(layout, (finding) => {
      this.found ||= isBoardOrFault(finding);
      this.emit(finding);
    });
    this.packed = packed;
    this.ahead = [];
    for (const item of items) this.assembler.push(item);
    return this.assembler;
  }

  /**
   * For input that has paused: chooses the layout now, if the rows so far are beyond doubt whole boards. Returns
   * whether all that has come is handed on.
   */
  settle(): boolean {
    if (this.assembler) return !this.assembler.isWaiting;
    try {
      const { items, layout } = this.plan(false, () => undefined);
      const boards: Finding[] = [];
      const trial = new Assembler(layout, (found) => isBoardOrFault(found) && boards.push(found));
      for (const item of items) trial.push(item);
      const square = layout.kind === 'list' || this.size !== undefined || layout.width === layout.height;
      const sound = boards.every(
        (found) => found.kind === 'whole' && (found.isRecord || isBoard(found.rows, found.size ?? this.size)),
      );
      return boards.length > 0 && square && sound && !this.decide(false).isWaiting;
    } catch {
      // More lines may settle it.
      return false;
    }
  }

  end(pairs = false): void {
    const { emit } = this;
    const held: (Finding | Remark)[] = [];
    const wholeText = !this.assembler;
    this.emit = (found) => held.push(found);
    const mismatch = this.decide(true).end(pairs);
    // A single board under a number that doesn't fit it is not to be trusted.
    const isSingle = wholeText && held.filter(isBoardOrFault).length === 1;
    for (const found of mismatch && isSingle ? [] : held) emit(found);
    if (mismatch) emit(mismatch);
    if (this.found) return;
    const words = this.firstWords;
    throw badBoard(words ? `found no board, only words such as ${quote(words.text)}` : 'found no board', words?.line);
  }
}
