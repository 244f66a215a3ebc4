import { badBoard, quote } from '../../puzzle/errors.js';
import type { Size } from '../../puzzle/size.js';
import { largest } from '../../puzzle/tiles.js';
import { goalNamedBy } from '../goal-names.js';
import {
  type Emit,
  type Fault,
  type Finding,
  fault,
  type Id,
  type Item,
  type Label,
  note,
  type Remark,
  type Row,
  skipped,
  type Whole,
} from '../items.js';
import { roleOf } from '../labels.js';
import { withBlankInGap } from './alignment.js';
import { isDataRow, type Layout } from './arrangement.js';
import { asHex, filled, trimLine } from './cells.js';
import { checkRowCount } from './to-grid.js';

/** Lines like the titles may come again between boards, as "Board 2" does after "Board 1". */
const MAX_TITLES = 100;

interface Lone {
  readonly value: number;
  readonly line: number;
  readonly token?: string;
}

/** "Start" and "board" say what a board is, and "easy" and "Puzzle 7" which one. */
function idIn(label: Label | undefined): string | undefined {
  return label && !label.beside && (/\d/.test(label.text) || !roleOf(label.text)) ? label.text : undefined;
}

function withoutDigits(text: string): string {
  return text.replace(/\d+/g, '').toLowerCase();
}

/** Puts rows together into boards, by one layout, and accounts for every line that is not part of one. */
export class Assembler {
  private rows: Row[] = [];
  private boards = 0;
  private goals = 0;
  /** The label of the next board. */
  private label: Label | undefined;
  /** The index or the numbered title that stands above the next board. */
  private id: string | undefined;
  private size: Size | undefined;
  private readonly titles = new Set<string>();
  /** Numbers that stand alone since the last board. */
  private lones: Lone[] = [];
  private count: Lone | undefined;
  private lastIndex: number | undefined;
  private lastShape = '';
  /** Whether two numbers at the start of a board are its size, as they were for the board before. */
  private expectsSize = false;
  /** A later size line, whose two sides only the row below it tells apart. */
  private sides: Row | undefined;
  /** The line of a size that no board has followed yet, or else 0. */
  private idleSize = 0;

  constructor(
    private readonly layout: Layout,
    private readonly emit: Emit<Finding | Remark>,
  ) {}

  /** Whether a goal has been announced, or a grid begun, and the rest is still to come. */
  get isWaiting(): boolean {
    return this.label?.role === 'goal' || (this.label !== undefined && this.rows.length > 0);
  }

  private fail(message: string, line: number): void {
    this.emit(fault(badBoard(message), line, true));
  }

  /** Hands on a board, or what stands in the place of one, with its label. */
  private deliver(item: Whole | Fault): void {
    const { label } = this;
    const id = item.id ?? this.id ?? idIn(label);
    this.label = this.id = undefined;
    this.idleSize = 0;
    if (label?.role === 'goal' || label?.role === 'perhaps') this.goals++;
    this.emit(label || id !== item.id ? { label, ...item, id } : item);
  }

  private spoil(message: string, line: number, id?: Id): void {
    this.boards++;
    this.deliver({ ...fault(badBoard(message), line), id });
  }

  /** A goal's label holds until its board comes, even through other names, as in "goal:" and then "tiles:". */
  private addLabel(label: Label): void {
    if (label.role === 'start') this.dropLabel();
    if (this.label?.role !== 'goal') this.label = label;
  }

  private dropLabel(): void {
    const { label } = this;
    if (label?.role === 'goal') this.deliver(fault(badBoard(`no board follows ${quote(label.text)}`), label.line));
  }

  /** A lone number is the size of the board below, its index, or at the top the number of boards. */
  private explainLones({ rows }: Whole): void {
    const cells = largest(rows.map((row) => filled(row).length));
    const isSize = (value: number): boolean =>
      value === cells || (rows.length === 1 && value * value === trimLine(rows[0]).length);
    this.lastShape = rows.length > 1 ? `${rows.length} rows of ${cells}` : `a line of ${cells} cells`;
    for (const lone of this.lones.splice(0)) {
      const { value, line } = lone;
      const isIndex = this.lastIndex !== undefined && value === this.lastIndex + 1;
      if (this.boards === 0 && !this.count && value !== cells) this.count = lone;
      else if (!isSize(value) && !isIndex)
        this.fail(`the lone number ${value} is neither the size nor the index of the board below`, line);
      if (this.boards === 1 && isIndex) this.count = undefined;
      // An index counts the boards from 0 or 1, and a size only happens to.
      if (value <= 1 || (isIndex && (value - this.boards <= 1 || !isSize(value)))) this.id = lone.token;
      this.lastIndex = value;
    }
    if (this.boards === 0 && rows.length === 1 && this.count && isSize(this.count.value)) this.lastShape = '';
  }

  private board(whole: Whole): void {
    if (this.boards === 0 || this.lones.length > 0) this.explainLones(whole);
    this.boards++;
    this.deliver(whole);
  }

  private closeGrid(): void {
    const [first] = this.rows;
    if (!first) return;
    const typed = this.rows.splice(0);
    const gap = withBlankInGap(typed);
    if (gap) this.expectsSize = false;
    const rows = gap?.rows ?? typed.map(({ cells }) => cells);
    if (gap?.doubt)
      this.emit(note(`taking the end of line ${gap.doubt} as the blank; if it is elsewhere, write it as 0`));
    const height = this.size?.height ?? (this.layout.kind === 'grid' ? this.layout.height : undefined);
    if (rows.length >= (height ?? 2)) {
      this.board({ kind: 'whole', line: first.line, rows, lines: typed.map(({ line }) => line), size: this.size });
      return;
    }
    this.lones = [];
    this.spoil(`the board ends after ${rows.length} of its ${height ?? 'several'} rows`, first.line);
  }

  /** Returns whether the row is a size line. The row after one shows which of its numbers is the width. */
  private takeSize(row: Row): boolean {
    const cells = filled(row.cells);
    const [a, b] = filled(this.sides?.cells ?? []).map(Number);
    if (a) this.size = cells.length === b ? { width: b, height: a } : { width: a, height: b };
    const isSize =
      !a && this.boards > 0 && this.rows.length === 0 && cells.length === 2 && cells.every(Number.isFinite);
    this.sides = isSize ? row : undefined;
    if (isSize && cells.some(Boolean)) this.idleSize = row.line;
    return isSize;
  }

  private addRow(row: Row): void {
    if (this.expectsSize && this.takeSize(row)) return;
    const { layout, size } = this;
    const { line } = row;
    if (layout.kind === 'grid') {
      const height = size?.height ?? layout.height;
      checkRowCount(this.rows.length, line);
      if (this.rows.push(row) === height) this.closeGrid();
      return;
    }
    const cells = layout.fields ? trimLine(row.cells) : row.cells;
    const id =
      row.id ?? (layout.fields && layout.front > 0 ? /[^\s,;|"']+/.exec(row.text ?? `${cells[0]}`)?.[0] : undefined);
    if (!layout.fields) this.board({ kind: 'whole', line, rows: [cells], size, id });
    else if (cells.length === layout.fields) {
      this.board({ kind: 'whole', line, rows: [cells.slice(layout.front, cells.length - layout.back)], size, id });
    } else this.spoil(`found ${cells.length} numbers, but the other lines have ${layout.fields}`, line, id);
  }

  push(item: Item): void {
    if (isDataRow(item)) {
      this.addRow(item);
      return;
    }
    if (item.kind === 'label' && item.beside) {
      this.addLabel(item);
      return;
    }
    const byBlocks = this.layout.kind === 'grid' && this.layout.height === undefined;
    if (item.kind === 'gap' && !byBlocks) return;
    const started = this.boards > 0 || this.rows.length > 0;
    // A row that is mostly typos still takes its place in its board, so that the boards after it stay aligned.
    if (
      this.rows.length > 0 &&
      !byBlocks &&
      (item.kind === 'row' || (item.kind === 'words' && !this.titles.has(withoutDigits(item.text))))
    ) {
      this.addRow({ kind: 'row', line: item.line, cells: item.kind === 'row' ? item.cells : [item.text] });
      return;
    }
    if (item.kind !== 'goal' || byBlocks) this.closeGrid();
    if (item.kind === 'size') this.idleSize = item.line;

    if (item.kind === 'whole') this.board(this.size && !item.size ? { ...item, size: this.size } : item);
    else if (item.kind === 'fault' && !item.stray) this.deliver(item);
    else if (item.kind === 'fault') this.emit(item);
    else if (item.kind === 'label') this.addLabel(item);
    else if (item.kind === 'size') [this.size, this.expectsSize] = [item.size, item.text === ''];
    else if (item.kind === 'words') this.addWords(item.text, item.line, started);
    else if (item.kind === 'row') this.addLone(item);
    else if (item.kind === 'goal') {
      if (this.label?.role === 'goal') this.label = undefined;
      this.emit(item);
    }
  }

  private addWords(text: string, line: number, started: boolean): void {
    const title = withoutDigits(text);
    const name = this.label?.role === 'goal' ? goalNamedBy(text) : undefined;
    if (/\d\W*$/.test(text) && this.layout.kind === 'grid' && (!started || this.titles.has(title))) this.id = text;
    if (this.titles.has(title)) this.emit(skipped(text, line, 'a title'));
    else if (name) this.push({ kind: 'goal', line, value: name });
    else if (this.label?.role === 'goal' && text !== '') this.spoil(`${quote(text)} is not a board`, line);
    else if (started) this.fail(`${quote(text)} is not a board`, line);
    else {
      if (this.titles.size < MAX_TITLES) this.titles.add(title);
      this.emit(skipped(text, line, 'a title'));
    }
  }

  private addLone({ cells, token, line }: Row): void {
    const value = asHex(cells[0]);
    if (typeof value !== 'number' || !Number.isFinite(value)) this.fail(`${quote(token)} is not a board`, line);
    else if (this.lones.push({ value, line, token }) > 2) this.failLone(this.lones.shift() as Lone);
  }

  private failLone({ value, line }: Lone): void {
    this.fail(`the lone number ${value} is not a board`, line);
  }

  /** Returns the fault if the number at the top is neither the size nor the count, of boards or of `pairs`. */
  end(pairs: boolean): Fault | undefined {
    this.closeGrid();
    this.dropLabel();
    // A size of 0 marks the end, as in programming contests.
    for (const lone of this.lones) if (lone.value !== 0 || !this.lastIndex || this.count) this.failLone(lone);
    if (this.idleSize) this.emit(note(`taking line ${this.idleSize} as a size, though no board follows it`));
    const { count, boards } = this;
    const counts = [boards, pairs ? boards / 2 : boards - this.goals];
    if (!count || counts.includes(count.value) || (boards === 1 && this.lastShape === '')) return undefined;
    const found = boards === 1 ? `one board, with ${this.lastShape}` : `${boards} boards`;
    return fault(
      badBoard(
        `the first line gives size ${count.value} or ${count.value} boards, but there ${boards === 1 ? 'is' : 'are'} ${found}`,
      ),
      count.line,
      true,
    );
  }
}
