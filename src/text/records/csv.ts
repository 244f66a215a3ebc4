import Papa from 'papaparse';
import { commentStart, holdsBoard } from '../grids/typed-line.js';
import type { Field } from '../items.js';
import { roleOf } from '../labels.js';
import { checkLength, MAX_RECORD_MB, toPlainText } from '../lines.js';
import { boardField, isScramble, namesBoard, readRecord, spoiledRecord } from './fields.js';
import type { Format, Line, Outlet } from './record-format.js';

const DELIMITERS = [',', ';', '\t', '|'];
/** A quote that is open for more lines than this was never meant to open a cell. */
const MAX_ROW_LINES = 1000;

interface Header {
  readonly delimiter: string;
  readonly names: readonly string[];
  /** Fields that are spread over numbered columns, such as t1 to t16. */
  readonly spread: readonly (readonly [name: string, columns: readonly number[]])[];
}

/** The cells of one row, and what is wrong with its quotes. Without `quotes`, they are plain characters. */
function parseRow(text: string, delimiter: string, quotes = true): { cells: string[]; problem?: string } {
  // People type a space around a quoted cell, which would make its quotes plain.
  const tight = /\s"|"\s/.test(text) ? text.replace(/(?<=^|[,;\t|]) +"|"[^\S\n]+$/g, '"') : text;
  const { data, errors } =
    quotes && text.includes('"')
      ? Papa.parse<string[]>(tight, { delimiter, newline: '\n' })
      : { data: [tight.split(delimiter)], errors: [] };
  return { cells: (data[0] ?? []).map((cell) => cell.trim().replace(/^'/, '')), problem: errors[0]?.code };
}

function spreadFields(names: readonly string[]): Header['spread'] {
  const number = (column: number): number => Number(names[column].replace(/\D/g, ''));
  const stems = names.map((name) => /^([a-z_]+) ?\d+$/i.exec(name)?.[1].toLowerCase());
  const groups = [...new Set(stems)]
    .map((stem) => ({ stem, columns: [...stems.keys()].filter((column) => stem && stems[column] === stem) }))
    .filter(({ columns }) => columns.length >= 9 && Number.isInteger(Math.sqrt(columns.length)));
  const isGoal = (stem = ''): boolean => groups.length > 1 && (stem === 'g' || /goal|perhaps/.test(roleOf(stem) ?? ''));
  // Numbered columns alone are a list of boards like any other.
  if (groups[0]?.columns.length === names.filter(Boolean).length) return [];
  if (groups.filter(({ stem }) => !isGoal(stem)).length !== 1) return [];
  return groups.map(({ stem, columns }) => [
    isGoal(stem) ? 'goal' : 'board',
    columns.sort((a, b) => number(a) - number(b)),
  ]);
}

/** The header of a table that has a whole board in each row, if the line could be one. */
function headerOf(written: string): Header | undefined {
  if (!/[,;\t|]/.test(written) || !/\p{L}/u.test(written) || written.length > 2 ** 18) return undefined;
  const text = toPlainText(written);
  // Not a run of numbers, an object, a comment (unless # names a column, or a goal has one), or "Goal: snail, …".
  if (
    /(?<![\w.])\d+[\s,;|/]+\d+[\s,;|/]+\d|\{|^\W*#(?![,;\t|]|\s*\S+[,;\t|]\S*(goal|target))/i.test(text) ||
    roleOf(/^[^:=,;]*(?=[:=])/.exec(text)?.[0] ?? '')
  )
    return undefined;
  return DELIMITERS.filter((delimiter) => text.includes(delimiter))
    .map((delimiter) => {
      const names = parseRow(text, delimiter).cells;
      const spread = spreadFields(names);
      const single = names.map((name, column) => (spread.some(([, taken]) => taken.includes(column)) ? '' : name));
      return { delimiter, names: single, spread };
    })
    .sort((a, b) => b.names.length - a.names.length)
    .find(
      ({ names, spread }) => spread.length > 0 || names.some((name) => namesBoard(name) || roleOf(name) === 'goal'),
    );
}

/**
 * The rows under a header. A title such as "Puzzle, easy" looks like one too, so only a line with a board in its
 * column is a row, and any other is left to be read as typed.
 */
export class CsvFormat implements Format {
  private header: Header | undefined;
  /** The header's line, until the next shows whether it is one. */
  private heading: Line | undefined;
  private hasRows = false;
  /** The lines of a row whose quote is still open. */
  private lines: Line[] = [];
  private length = 0;

  constructor(private readonly outlet: Outlet) {}

  get isOpen(): boolean {
    return this.heading !== undefined || this.lines.length > 0;
  }

  take(text: string, line: number): boolean {
    if (this.header && this.lines.length > 0) {
      this.continueRow(this.header, text, line);
      return true;
    }
    // An empty line, or Markdown's rule, may part the header from its rows.
    if (this.heading && /^[-:\s,;|]*$/.test(text)) return true;
    if (this.header && this.takeRow(this.header, text, line)) return true;
    this.releaseHeading();
    const header = headerOf(text);
    if (!header) return false;
    [this.header, this.heading, this.hasRows] = [header, { text, line }, false];
    return true;
  }

  private takeRow(header: Header, text: string, line: number): boolean {
    if (!this.hasRows && /^\s*\{["']/.test(text)) return false;
    const { cells, problem } = parseRow(text, header.delimiter);
    if (problem !== 'MissingQuotes')
      return this.readRow(header, problem ? parseRow(text, header.delimiter, false).cells : cells, line);
    [this.lines, this.length] = [[{ text, line }], text.length];
    return true;
  }

  private continueRow(header: Header, text: string, line: number): void {
    const { lines } = this;
    this.length += text.length;
    checkLength('record', this.length, MAX_RECORD_MB, lines[0].line);
    lines.push({ text, line });
    const row = text.includes('"') ? parseRow(lines.map((part) => part.text).join('\n'), header.delimiter) : undefined;
    if ((!row || row.problem === 'MissingQuotes') && lines.length < MAX_ROW_LINES) return;
    if (row && !row.problem && this.readRow(header, row.cells, lines[0].line)) this.lines = [];
    else this.giveUpQuote(header);
  }

  /** A quote that never closes as it should is a plain character, and the lines that it swallowed are read again. */
  private giveUpQuote(header: Header): void {
    const [first, ...rest] = this.lines.splice(0);
    if (!this.readRow(header, parseRow(first.text, header.delimiter, false).cells, first.line)) this.leave(first);
    for (const part of rest) if (!this.take(part.text, part.line)) this.leave(part);
  }

  /** Returns false if the cells are no row of the table. */
  private readRow({ names, spread }: Header, cells: readonly string[], line: number): boolean {
    const fields: Field[] = names.map((name, column) => [name, cells[column] ?? '']);
    if (spread.length > 0 && cells.filter((cell) => /^\d/.test(cell)).length > 3)
      for (const [name, columns] of spread)
        fields.unshift([name, columns.map((column) => cells[column] || 'x').join(' ')]);
    // What follows a comment's # is no further field.
    const surplus = cells.slice(names.length).some(Boolean) && !cells.slice(0, names.length).join().includes(' # ');
    if (!fields.some(isScramble) && !this.isRow(names, cells, String(boardField(fields)?.[1] ?? ''), surplus))
      return false;

    [this.heading, this.hasRows] = [undefined, true];
    if (surplus && names.some((name) => roleOf(name) === 'goal'))
      this.outlet.item(
        spoiledRecord(`the row has ${cells.length} fields, but the header has ${names.length}`, fields, line),
      );
    else readRecord(fields, line, this.outlet.item);
    return true;
  }

  private isRow(names: readonly string[], cells: readonly string[], board: string, surplus: boolean): boolean {
    // Brackets that the delimiter has cut in two are a typed board's.
    const isCut = /^[^\])}]*[[({][^\])}]*$/.test(board);
    if ((isCut && !this.hasRows) || (board !== '' && commentStart(board) === 0)) return false;
    // What may also be a comment, or a typed line with the delimiter among its cells, must show a whole board.
    if (surplus || commentStart(board) < board.length || /^(#\D|\/\/)/.test(cells[0])) return holdsBoard(board);
    if (cells.length < names.length && !this.hasRows)
      return (cells.length > 1 || board.includes('\n')) && holdsBoard(board);
    if (board.length > 5 && /\d/.test(board)) return true;
    // In what is surely a table, a row without a board is a bad row, and no title.
    const isTable =
      names.filter(Boolean).length > 1 && (this.hasRows || names.some((name) => /^(board|goal)$/i.test(name)));
    return (
      isTable && cells.length === names.length && !cells.every((cell) => /^\d*$/.test(cell) || names.includes(cell))
    );
  }

  private leave({ text, line }: Line): void {
    this.releaseHeading();
    this.outlet.typed(text, line);
  }

  /** A header without a row below it is a title, or with only one name a heading. */
  private releaseHeading(): void {
    const { heading, header } = this;
    if (!heading || !header) return;
    this.heading = undefined;
    const names = header.names.filter(Boolean);
    const isTitle = names.length > 1 && names.some(namesBoard) && !heading.text.includes('#');
    if (isTitle) this.outlet.item({ kind: 'words', line: heading.line, text: names.join(' ') });
    else this.outlet.typed(heading.text, heading.line);
  }

  end(): void {
    while (this.header && this.lines.length > 0) this.giveUpQuote(this.header);
    this.releaseHeading();
  }
}
