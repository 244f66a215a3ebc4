import { badBoard, quote } from '../../puzzle/errors.js';
import { ANY } from '../../puzzle/kinds.js';
import { tilesFault } from '../../puzzle/tiles.js';
import type { Cell } from '../items.js';

/** An empty field, which is the blank unless the board has another. */
export const EMPTY = -Infinity;
/** A sign for the blank, such as `x`. */
export const MARK = Infinity;
/** A `?`. No number that is read is as low. */
export const OPEN = -1e16;

export function toCell(token: string): Cell {
  if (token.length < 3 && token >= '0' && token < ':' && Number.isInteger(+token)) return +token;
  if (/^(\+?\d{1,15}|-\d{1,15})(\.0*)?$/.test(token)) return Number(token);
  if (/^\d(\.\d+)?E(\+0*\d|0+\d|(?<=\..*)\d)$/i.test(token) && Number.isInteger(Number(token))) return Number(token);
  if (token === '') return EMPTY;
  if (token === '?') return OPEN;
  if (/^[a-f]$/i.test(token)) return token.toLowerCase();
  return /^(x+|_+|\.{1,2}|\*+|-{1,2}|null|none|nan)$/i.test(token) ? MARK : token;
}

export function toCells(tokens: readonly string[]): Cell[] {
  return tokens.map(toCell);
}

/** The numbers anywhere in a text, with 0 for each sign of a blank that stands by itself. */
export function cellsOfText(text: string): number[] {
  return (text.match(/\d+|(?<![\w.*])[x_.*](?![\w.*])/gi) ?? []).map((token) => Number(token) || 0);
}

/** The cell, with a letter taken as a hex digit. */
export function asHex(cell: Cell): Cell {
  return typeof cell === 'string' && /^[a-f]$/.test(cell) ? Number.parseInt(cell, 16) : cell;
}

/** Whether the cell could be a board's index or length. */
export function isCount(cell: Cell | undefined): boolean {
  return cell !== undefined && Number.isFinite(asHex(cell));
}

/** Whether each character could be a cell: a digit, a hex digit, a sign, or one other letter for the blank. */
export function isPacked(token: string): boolean {
  return /^[\da-fx_.*?]{2,16}$/i.test(token) || /^(?=.{2,16}$)[1-9a-f]*[\p{L}□■][1-9a-f]*$/iu.test(token);
}

/** The cells of a token that has one digit or hex digit for each, if it looks like one. */
export function unpack(token: string): Cell[] | undefined {
  // After 0x comes a whole board; but 0 and x can't both be on one.
  const digits = token.replace(/^0x(?=.{2})/i, '');
  return isPacked(digits) && /\d/.test(digits) ? toCells([...digits]) : undefined;
}

function isBlank(cell: Cell): boolean {
  return cell === 0 || cell === -1 || cell === MARK;
}

export function hasExplicitBlank(cells: readonly Cell[]): boolean {
  return cells.some(isBlank);
}

export function filled(cells: readonly Cell[]): Cell[] {
  return cells.filter((cell) => cell !== EMPTY);
}

/** Whether two rows have most of their values in common, as two boards do and two rows of one board don't. */
export function shareValues(a: readonly Cell[], b: readonly Cell[]): boolean {
  const values = new Set(filled(a));
  const others = new Set(filled(b));
  return [...others].filter((cell) => values.has(cell)).length * 2 > Math.min(values.size, others.size);
}

/** Drops the empty fields that are padding: in a line all but the one that is its blank. */
export function trimLine(cells: readonly Cell[]): readonly Cell[] {
  if (!cells.includes(EMPTY)) return cells;
  const values = filled(cells);
  if (hasExplicitBlank(values)) return values;
  const first = cells.findIndex((cell) => cell !== EMPTY);
  const last = cells.findLastIndex((cell) => cell !== EMPTY);
  const inner = cells.slice(first, last + 1);
  if (inner.includes(EMPTY) || Number.isInteger(Math.sqrt(values.length))) return inner;
  return cells.slice(Math.max(first - 1, 0), last + 2);
}

/** The one letter of a board that has no other blank is its blank. Otherwise letters are hex digits. */
export function readLetters(cells: readonly Cell[]): readonly Cell[] {
  if (cells.every((cell) => typeof cell === 'number')) return cells;
  const words = cells.filter((cell) => typeof cell === 'string');
  const lacksBlank = !hasExplicitBlank(cells) && !cells.includes(EMPTY);
  const others =
    lacksBlank && words.length > 1 && cells.length > 10 ? words.filter((word) => asHex(word) === word) : words;
  if (others.length === 1 && lacksBlank && /^(\p{L}|[□■]|blank|empty|nil)$/iu.test(others[0]))
    return readLetters(cells.map((cell) => (cell === others[0] ? MARK : cell)));
  const hasLongNumber = cells.some((cell) => typeof cell === 'number' && cell > 9 && cell !== MARK);
  return cells.length > 10 && (words.length > 1 || !hasLongNumber) ? cells.map(asHex) : cells;
}

/** Makes the blank 0 and the tiles count from 1. An explicit blank beats "the highest number", which is `count`. */
export function toTiles(written: readonly Cell[], count = written.length): number[] {
  const cells = readLetters(written);
  const fromZero = cells.includes(-1) && cells.includes(0);
  const highest = hasExplicitBlank(cells) || cells.includes(EMPTY) ? 0 : count;
  return cells.map((cell) => {
    if (typeof cell !== 'number') throw badBoard(`${quote(cell)} is not a tile`);
    if (cell === -1 || cell === MARK || cell === EMPTY || (cell === highest && highest > 0)) return 0;
    return cell === OPEN ? ANY : fromZero ? cell + 1 : cell;
  });
}

/** Whether the cells are each tile once and a blank, whatever the shape. */
export function isPermutation(cells: readonly Cell[]): boolean {
  return readLetters(cells).every((cell) => typeof cell === 'number') && tilesFault(toTiles(cells)) === undefined;
}

/** Two rows of a board with alike tiles share values too. But one of them lacks a blank, and is short or repeats some. */
export function areTwoBoards(a: readonly Cell[], b: readonly Cell[], leastCells: number): boolean {
  const couldBeOne = (cells: readonly Cell[]): boolean =>
    hasExplicitBlank(cells) ||
    (cells.length >= leastCells && new Set(cells).size + 1 >= cells.length && cells.includes(cells.length)) ||
    (cells.length > 8 && new Set(cells).size === cells.length);
  const isWithGoal = (board: readonly Cell[], goal: readonly Cell[]): boolean =>
    board.length >= Math.max(leastCells, 6) && hasExplicitBlank(board) && !board.includes(OPEN) && goal.includes(OPEN);
  return (shareValues(a, b) && couldBeOne(a) && couldBeOne(b)) || isWithGoal(a, b) || isWithGoal(b, a);
}
