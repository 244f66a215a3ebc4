import { badBoard, quote, setOption } from '../puzzle/errors.js';
import { goalNamedBy } from './goal-names.js';
import { cellsOfText, hasExplicitBlank, isPermutation } from './grids/cells.js';
import { isWholeBoard } from './grids/comments.js';
import { type Emit, type Fault, fault, type Note, note, type Skipped, type Whole } from './items.js';
import { roleOf } from './labels.js';
import { isAllComment } from './playback.js';

/*
 * Whatever is passed over, and could have been part of a board, a goal or a move, is either accounted for or reported.
 * The rest of the reader only says what it passes over, and this file judges it.
 */

/** More than the lines that are read ahead, whose comments come here before their boards do. */
const MAX_WAITING = 2000;
const GOAL_IN_PROSE =
  /(goal|target)([\w ]{0,20}[:=](\W*last|.*\b(blank|snail|spiral))|( state| is)*\W+(first|snail|spiral))\b|\b(first|snail|spiral)\W+(goal|target)|^\W*snail\b/i;
const METRIC = /metric\W+(multi|mtm)/i;

/** A board that is left out on purpose has no name, or a board's name. Under any other it may be a goal. */
function couldBeGoal(text: string): boolean {
  const [, name, cells] = /^(\D{2,80})(\d[^a-z]{7,}\d)/i.exec(text) ?? [];
  const isNamed = name !== undefined && /\p{L}{2}/u.test(name) && !/start|board/.test(roleOf(name) ?? '');
  return GOAL_IN_PROSE.test(text) || goalNamedBy(text) !== undefined || (isNamed && isWholeBoard(cells));
}

/** The cells with which a text begins: its numbers, or else one in each character. */
function readingsOf(text: string): number[][] {
  const [, packed] = /^[#/\s]*([\w/.*?%-]{2,19})\s*$/.exec(text) ?? [];
  const digits = packed?.match(/[\da-fx_.*]/gi)?.map((digit) => Number.parseInt(digit, 16) || 0);
  const numbers = cellsOfText(text.split(/\p{L}{2}|\s#|(?<=\w \w+), /u, 1)[0]);
  return [numbers, digits ?? []].filter(({ length }) => length > 0);
}

/** Whether the cells are a board with a slip in it, or about a row's worth of the tiles that would come next. */
function couldBelong(cells: readonly number[], count: number, width: number): boolean {
  const distinct = new Set(cells.filter((cell) => cell <= count)).size;
  if (distinct >= count - 2 && distinct < count && cells.length <= count) return true;
  const highest = count + Math.max(width, cells.length + 1);
  return cells.length >= width - 1 && cells.every((cell) => cell === 0 || (cell >= count && cell <= highest));
}

/** Holds what was passed over against the boards beside it. */
export class SkipCheck {
  private readonly waiting: Skipped[] = [];
  private last: Whole | undefined;

  constructor(private readonly report: Emit<Note>) {}

  private tell({ text, line, as }: Skipped, doubt: string, remedy?: Note['remedy']): void {
    this.report(note(`taking ${quote(text.trim())} on line ${line} as ${as}, ${doubt}`, remedy));
  }

  skip(piece: Skipped): void {
    // Most of what is passed over, such as a length or "Round 7", has neither a goal's words nor a board's cells.
    const text = /goal|target|snail|first|fringe|metric|blank|\d[\W\d]{7}/i.test(piece.text) && piece.text;
    if (text && couldBeGoal(text)) this.tell(piece, 'which sets no goal', setOption('goal'));
    else if (text && METRIC.test(text)) this.tell(piece, 'which sets no metric', setOption('metric', 'multi'));
    else if (text && /\bblank\w*\W*[:=]\s*[1-9]\d*\W*$/i.test(text))
      this.tell(piece, 'which sets no blank', setOption('blank'));
    else if (!/^\W*[a-z]{2}\w*[ :]/i.test(piece.text)) {
      if (this.waiting.push(piece) > 2 * MAX_WAITING) this.waiting.splice(0, MAX_WAITING);
      if (this.last) this.compare(this.last, [piece]);
    }
  }

  board(whole: Whole): Whole | Fault {
    const { waiting, last } = this;
    if (whole.scramble === undefined) this.last = whole;
    if (whole.hasCount) this.report(note('taking the number before or after the tiles as an index or a length'));
    if (waiting.length === 0 || whole.scramble !== undefined) return whole;
    while (last && waiting.length > 0 && waiting[0].line < last.line) waiting.shift();
    return this.compare(whole, waiting, !whole.rows.some(hasExplicitBlank)) ?? whole;
  }

  /** A board that lacks both a row and a blank is no board, though its highest number could stand for the blank. */
  private compare({ rows, line, lines, label }: Whole, pieces: Skipped[], lacksBlank = false): Fault | undefined {
    const count = rows.length * rows[0].length;
    const width = rows.length > 1 ? rows[0].length : Math.floor(Math.sqrt(count));
    for (const piece of pieces) {
      if (piece.line > (lines?.at(-1) ?? line) + rows.length) break;
      const text = piece.text.trim();
      // The short comment that most lists have, such as a length, can hold no row.
      if (width > 3 && /^\W*\d\d?$/.test(text)) continue;
      const cells = readingsOf(text).find((reading) => couldBelong(reading, count, width));
      if (!cells) continue;
      const all = [...rows.flat(), ...cells, ...(cells.includes(0) ? [] : [0])];
      const fact = `${quote(text)} is ${piece.as}, but without it the board lacks tiles and has no blank`;
      const isWhole = (all.length % width === 0 || Number.isInteger(Math.sqrt(all.length))) && isPermutation(all);
      if (lacksBlank && isWhole) return { ...fault(badBoard(fact), piece.line), label };
      this.tell(piece, 'though it may be part of a board');
    }
    return undefined;
  }
}

/** The note for a comment among moves that holds nothing but moves, if there is one. A lone number is a count. */
export function notesOnMoves(moves: unknown): Note[] {
  for (const [text] of typeof moves === 'string' && !isAllComment(moves) ? moves.matchAll(/#.*/g) : []) {
    const marked = text.slice(0, 200).replace(/up|down|left|right|[udlr↑←→↓]|(?<=#|\d\W+)\d\d?\b/gi, '\n');
    if (marked.includes('\n') && !/\p{L}|\d{3}/u.test(marked.slice(0, text.length > 200 ? -5 : undefined)))
      return [note(`taking ${quote(text.trim())} as a comment, though it may be moves`)];
  }
  return [];
}
