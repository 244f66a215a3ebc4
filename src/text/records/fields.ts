import { badBoard, InputError, quote } from '../../puzzle/errors.js';
import { METRIC_NAMES } from '../../puzzle/metric.js';
import { type Size, sameSize, sizeFault, sizeName, toSize } from '../../puzzle/size.js';
import { tilesFault } from '../../puzzle/tiles.js';
import { looksLikeMoves, namesMoves } from '../answers.js';
import { goalNamedBy } from '../goal-names.js';
import { cellsOfText, isPermutation, toCell } from '../grids/cells.js';
import { GridReader } from '../grids/grid-reader.js';
import { Scanner } from '../grids/scanner.js';
import { gridOf } from '../grids/to-grid.js';
import { plainItem } from '../grids/typed-line.js';
import {
  type CellRows,
  type Emit,
  type Fault,
  type Field,
  fault,
  type Id,
  type Item,
  isBoardOrFault,
  note,
  type Remark,
  skipped,
  type Whole,
} from '../items.js';
import { roleOf } from '../labels.js';
import { toPlainText } from '../lines.js';

/* Which of a record's fields are its board, goal, size, metric and costs, whether it comes from JSON or from CSV. */

/** Of several fields that could be the board, these come first, in this order. */
const FIRST_NAMES = ['board', 'tiles', 'state', 'puzzle', 'grid', 'scramble', 'start', 'boards', 'puzzles'];

/** Of several fields that could be a record's id, the earliest of these is. */
const ID_NAMES = ['id', 'name', 'index', '#'];
const SIZE_NAMES = ['board_size', 'size', 'width', 'height', 'cols', 'columns', 'rows'];

function isObject(value: unknown): value is object {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

function isNumbers(value: unknown): value is number[] {
  return Array.isArray(value) && value.length > 0 && value.every(Number.isInteger);
}

export function namesBoard(name: string): boolean {
  const role = roleOf(name);
  return role === 'board' || role === 'start';
}

/** Whether the value has the makings of a board, as "8-puzzle" and 7 have not. */
function couldBeBoard(value: unknown): boolean {
  if (typeof value !== 'string') return typeof value === 'object';
  return value.length > 5 && /\d\D*\d\D*\d/.test(value);
}

/** A field `scramble` may also hold the board itself. */
export function isScramble([name, value]: Field): boolean {
  if (!/^scramble$/i.test(name)) return false;
  const tiles = /^[1-9]\d*([\s,]+[1-9]\d*)+$/.test(String(value)) && cellsOfText(String(value));
  return tiles ? !isPermutation(tiles) : looksLikeMoves(value);
}

/** The field that holds the board: by its name, or else the only one that could. */
export function boardField(fields: readonly Field[]): Field | undefined {
  const rank = ([name]: Field): number => [...FIRST_NAMES, name.toLowerCase()].indexOf(name.toLowerCase());
  const named = fields.filter(([name]) => namesBoard(name)).sort((a, b) => rank(a) - rank(b));
  const best = named.find(([, value]) => couldBeBoard(value));
  if (best) return best;
  const others = fields.filter(
    ([name, value]) => roleOf(name) === undefined && !ID_NAMES.includes(name.toLowerCase()) && couldBeBoard(value),
  );
  const lists = others.filter(([, value]) => Array.isArray(value));
  if (lists.length === 1) return lists[0];
  return named[0] ?? (others.length === 1 ? others[0] : undefined);
}

/** Lists of numbers as they are, and any other value as text. */
function contentOf(value: unknown): string | CellRows {
  if (isNumbers(value)) return [value];
  return typeof value === 'string' ? value.trim() : JSON.stringify(value);
}

/** The boards in a value. A line is one board, and several lines are read as a file of them would be. */
function itemsOf(value: unknown, line: number, size: Size | undefined): (Item | Remark)[] {
  const content = contentOf(value);
  if (typeof content !== 'string') return [{ kind: 'whole', line, rows: content }];
  const plain = plainItem(content, line);
  if (plain) return [plain.kind === 'row' ? { kind: 'whole', line, rows: [plain.cells] } : plain];
  const lines = content.split(/\r\n?|\n/);
  const found: (Item | Remark)[] = [];
  const grids = lines.length > 1 ? new GridReader(size, (item) => found.push(item)) : undefined;
  const scanner = new Scanner((item) => (grids ? grids.push(item) : found.push(item)), undefined);
  for (const text of lines) scanner.push(text, line);
  scanner.end();
  grids?.end();
  const items = found.flatMap((item): (Item | Remark)[] => {
    if (item.kind === 'row') return [{ kind: 'whole', line, rows: [item.cells] }];
    return isBoardOrFault(item) || item.kind === 'note' || item.kind === 'skipped' ? [item] : [];
  });
  if (!items.some(isBoardOrFault) || found.some(({ kind }) => kind === 'words'))
    throw badBoard(`${quote(content)} is not a board`);
  return items;
}

/** Whether a field such as `end` holds a goal, if need be with a typo. A solution's moves may look like that too. */
function holdsGoal([name, value]: Field, size: Size | undefined): boolean {
  if (typeof value === 'string' && /goal|target/i.test(name) && goalNamedBy(value)) return true;
  try {
    const [item, second] = couldBeBoard(value) ? itemsOf(value, 1, size).filter(isBoardOrFault) : [];
    if (second || item?.kind !== 'whole') return false;
    const { tiles } = gridOf(item.rows, size);
    return !tilesFault(tiles) || (!/solution/i.test(name) && tiles.length > 8 && tiles.includes(0));
  } catch {
    return false;
  }
}

/** The values of the fields that name a goal, also among grouped settings. Other texts and lists go to `rest`. */
function goalValues(fields: readonly Field[], size: Size | undefined, rest: Field[]): unknown[] {
  const values: unknown[] = [];
  for (const [name, value] of fields) {
    const role = roleOf(name);
    if (role === 'goal') values.push((isObject(value) && boardField(Object.entries(value))?.[1]) || value);
    else if (role === 'perhaps' && holdsGoal([name, value], size)) values.push(value);
    else if (isObject(value) && !namesBoard(name))
      for (const inner of goalValues(present(Object.entries(value)), size, rest)) values.push(inner);
    else if (typeof value !== 'number') rest.push([name, value]);
  }
  return values;
}

/** The size that a record states, in one field or in two. With only a width or a height, `cells` gives the other. */
function sizeOf(fields: readonly Field[], cells = 0): Size | undefined {
  const [boardSize, size = boardSize, width, height, cols, columns = cols, rows] = valuesOf(fields, SIZE_NAMES);
  if ((size ?? width ?? height ?? rows) === undefined) return undefined;
  const counted = { width: Number(columns), height: Number(rows) };
  const sides = { width: Number(width ?? cells / Number(height)), height: Number(height ?? cells / Number(width)) };
  const hasSides =
    size === undefined && cells > 0 ? (width ?? height) !== undefined : width !== undefined && height !== undefined;
  const written = isObject(size)
    ? (size as Size)
    : toPlainText(String(size ?? '')).replace(/^[[(]?(\d+)[, ]+(\d+)[\])]?$/, '$1x$2');
  const stated = written ? [toSize(written)] : [];
  if (hasSides || !sizeFault(counted)) stated.push(toSize(hasSides ? sides : counted));
  if (stated.every((each) => sameSize(each, stated[0]))) return stated[0];
  throw badBoard(`the record has two sizes, ${stated.map(sizeName).join(' and ')}`);
}

function present(fields: readonly Field[]): Field[] {
  return fields.filter(([, value]) => value !== '' && value !== null);
}

/** The value of the field with each of these names. */
function valuesOf(fields: readonly Field[], names: readonly string[]): unknown[] {
  const found: unknown[] = [];
  for (const [name, value] of fields) {
    const rank = names.indexOf(name.toLowerCase());
    if (rank >= 0) found[rank] ??= value;
  }
  return found;
}

function idOf(fields: readonly Field[]): Id | undefined {
  const id = valuesOf(fields, ID_NAMES).find((value) => value !== '' && value !== null && value !== undefined);
  return id === undefined || typeof id === 'string' || typeof id === 'number' ? id : JSON.stringify(id);
}

type Inherited = Pick<Whole, 'id' | 'fields' | 'blank' | 'size' | 'goals' | 'metric' | 'cost'>;

function itemsOfRecord(all: readonly Field[], line: number, outer: Inherited): (Item | Remark)[] {
  const [statedCost, statedBlank] = valuesOf(all, ['tilecosts', 'blank']).map((value) =>
    value === '' ? undefined : value,
  );
  const fields = present(all).filter(([name]) => name.toLowerCase() !== 'tilecosts');
  const cost = (statedCost ?? outer.cost) as Whole['cost'];
  const size = sizeOf(fields) ?? outer.size;
  const id = idOf(all) ?? outer.id;
  const scramble = fields.find(isScramble);
  const board =
    boardField(fields.filter((field) => field !== scramble && (!scramble || namesBoard(field[0])))) ?? scramble;
  const others = fields.filter((field) => field !== board);
  const rest: Field[] = [];
  const goalsAsWritten = goalValues(others, size, rest);
  const statedGoals = goalsAsWritten.map((value) => ({ line, value: contentOf(value) }));
  if (!board && statedGoals.length > 0 && !all.some(([name]) => namesBoard(name)))
    return statedGoals.map((goal) => ({ kind: 'goal', ...goal }));
  if (!board) throw badBoard('the record has no "board"');

  const goals = statedGoals.length > 0 ? statedGoals : outer.goals;
  const stated = rest.find(([key]) => /^(move.?)?metric$/i.test(key))?.[1];
  const spelled = stated && `${stated}`.toLowerCase().replace(/.?tile$/, '');
  const metric = METRIC_NAMES.find((name) => name === spelled) ?? outer.metric;
  const items: (Item | Remark)[] = [];
  // `left` is the board that `check` ends on.
  for (const [key, value] of rest)
    if (key !== 'left' && value !== id && !namesMoves(key) && couldBeBoard(value))
      items.push(skipped(`${key}: ${value}`, line, 'unused'));
  if (stated && !metric) items.push(note(`the metric ${quote(stated)} is not "single" or "multi", and has no effect`));

  // A list or an object is the blank's place, which the board shows anyway.
  const cell =
    statedBlank === undefined || typeof statedBlank === 'object'
      ? outer.blank
      : toCell(toPlainText(String(statedBlank)).trim());
  const blank = Number.isSafeInteger(cell) ? (cell as number) : undefined;
  // A sign or a letter is the blank without being told so.
  if (typeof cell === 'string' && cell.length > 1)
    throw badBoard(`the record's blank is the number that stands for it, not ${quote(cell)}`);
  const remaining = all.filter((field) => field !== board && !goalsAsWritten.includes(field[1]));
  remaining.push(...(outer.fields ?? []));
  const whole = (rows: CellRows, ofSize?: Size, hasCount?: boolean): Whole => ({
    kind: 'whole',
    line,
    rows,
    size: ofSize,
    hasCount,
    goals,
    metric,
    cost,
    blank,
    id,
    fields: remaining,
    isRecord: true,
  });
  const [, value] = board;
  if (board === scramble) return [...items, { ...whole([[]], size), scramble: value }];
  if (isObject(value) || (Array.isArray(value) && value.some(isObject))) {
    const records = [value].flat().map((inner) => Object.entries(isObject(inner) ? inner : { board: inner }));
    const inherited = { size, goals, metric, cost, blank, ...(isObject(value) && { id, fields: remaining }) };
    return items.concat(records.flatMap((inner) => recordItems(inner, line, inherited)));
  }
  for (const item of itemsOf(value, line, size)) {
    if (item.kind === 'whole') {
      const cells = item.rows.length * item.rows[0].length;
      // A size of 15 or 16 is a 15-puzzle's count of tiles or cells, and says no more than the board does.
      const isCount = size?.width === size?.height && [cells, cells - 1].includes(size?.width ?? 0);
      items.push(whole(item.rows, item.size ?? (isCount ? undefined : (size ?? sizeOf(fields, cells))), item.hasCount));
    } else items.push(item.kind === 'fault' ? { ...item, id } : item);
  }
  return items;
}

/** A fault spoils only the record that holds it. */
function recordItems(fields: readonly Field[], line: number, outer: Inherited): (Item | Remark)[] {
  try {
    return itemsOfRecord(fields, line, outer);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return [{ ...fault(badBoard(error.fact, error.line, error.remedy), line), id: idOf(fields) ?? outer.id }];
  }
}

/** For a record that can't be read as a whole. */
export function spoiledRecord(fact: string, fields: readonly Field[], line: number): Fault {
  return { ...fault(badBoard(fact), line), id: idOf(fields) };
}

export function readRecord(fields: readonly Field[], line: number, emit: Emit<Item | Remark>): void {
  for (const item of recordItems(fields, line, {})) emit(item);
}
