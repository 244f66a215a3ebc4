import { badBoard, type InputError } from '../puzzle/errors.js';
import { MAX_SIDE } from '../puzzle/size.js';
import { type Cell, shareValues, toCell, toCells } from './cells.js';
import { isMostlyCells, tokensOf } from './fields.js';
import { type Emit, fault } from './items.js';
import { MAX_LINE_LENGTH } from './lines.js';

const MAX_DEPTH = 8;
/** A quoted string, a bracket, or a bare token. */
const PIECES = /"[^"\\]*(?:\\.[^"\\]*)*"|'[^']*'|[[\](){}<>;/]|[^\s,|"'[\](){}<>;/]+/g;
const OBJECT_START = /^\{\s*["'][^"']*["']\s*:/;

interface Group {
  readonly line: number;
  tokens: string[];
  /** The rows that it has had so far, unless they have turned out to be boards. */
  rows: Cell[][] | undefined;
}

export interface BracketSink {
  readonly item: Emit;
  /** An innermost group that is not a row of a grid. */
  tokens(tokens: readonly string[], line: number): void;
  /** A string that holds a whole board. */
  text(text: string, line: number): void;
  object(text: string, line: number): void;
}

/** Reads nested brackets of any kind, over any number of lines, and hands each board on as soon as it closes. */
export class BracketScanner {
  private groups: Group[] = [];
  private object: { text: string; depth: number; readonly line: number } | undefined;
  /** A line that ends in "{" waits for the next, which shows whether an object begins. */
  private held = '';

  constructor(private readonly sink: BracketSink) {}

  /** Whether the line is for this scanner. Brackets in a title, or around single numbers, are not. */
  wants(text: string): boolean {
    if (this.groups.length > 0 || this.object || this.held) return true;
    const first = text.search(/[[({<]/);
    if (first < 0) return false;
    if (/^\s*[[({<]\s*([[({<"']|$)/.test(text) || /[[({]\s*$/.test(text)) return true;
    const inner = tokensOf(/[^[\](){}<>]*(?=[\])}>]|$)/.exec(text.slice(first).replace(/^[[({<\s]+/, ''))?.[0] ?? '');
    const hasRows = inner.some((token) => token.includes('/'));
    return (inner.length > 1 || hasRows || !/[\])}>]/.test(text)) && isMostlyCells(inner);
  }

  push(written: string, line: number): void {
    let text = this.held + written;
    this.held = '';
    // A line of JSON Lines that was cut short must not swallow the next.
    const cut = this.object
      ? this.object.line === line - 1 && written.startsWith('{"')
      : this.groups.at(-1)?.tokens.length;
    if (cut && /^\s*[[({]/.test(written)) this.end();
    if (/\{\s*$/.test(text) && !this.object) {
      this.held = '{';
      text = text.trimEnd().slice(0, -1);
    }
    let outside = 0;
    let copied = 0;
    for (const { 0: piece, index } of text.matchAll(PIECES)) {
      if (!this.object && piece === '{' && OBJECT_START.test(text.slice(index, index + 200))) {
        this.object = { text: '', depth: 0, line };
        copied = index;
      }
      if (this.object) {
        this.extendObject(text.slice(copied, index + piece.length), piece);
        copied = index + piece.length;
      } else if ('[({<'.includes(piece)) this.open(line);
      else if ('])}>'.includes(piece)) this.close(line);
      else if (this.groups.length > 0) this.add(piece, line);
      else if (Number.isFinite(toCell(piece))) outside++;
    }
    if (this.object) this.object.text += text.slice(copied);
    if (outside > 2) this.sink.item(fault(badBoard('there are numbers both inside and outside the brackets'), line));
  }

  private extendObject(text: string, lastPiece: string): void {
    const object = this.object as NonNullable<typeof this.object>;
    object.text += text;
    object.depth += Number('[({'.includes(lastPiece)) - Number('])}'.includes(lastPiece));
    if (object.depth > MAX_DEPTH) throw this.tooDeep(object.line);
    if (object.text.length > MAX_LINE_LENGTH)
      throw badBoard('the record is longer than the limit of 1 MB', object.line);
    if (object.depth > 0) return;
    this.object = undefined;
    this.sink.object(object.text, object.line);
  }

  private tooDeep(line: number): InputError {
    return badBoard(`the brackets are nested deeper than the limit of ${MAX_DEPTH}`, line);
  }

  private open(line: number): void {
    if (this.groups.length === MAX_DEPTH) throw this.tooDeep(line);
    this.groups.push({ line, tokens: [], rows: [] });
  }

  private add(piece: string, line: number): void {
    const group = this.groups[this.groups.length - 1];
    const token = piece.replace(/^["']|["']$/g, '').trim();
    if (token !== piece && token.length > 5) this.sink.text(token, line);
    else group.tokens.push(token);
    if (group.tokens.length > 2 * MAX_SIDE ** 2)
      throw badBoard(`a board has at most ${MAX_SIDE} cells a side`, group.line);
  }

  private close(closingLine: number): void {
    const group = this.groups.pop();
    if (!group) {
      this.sink.item(fault(badBoard('a bracket is closed that was never opened'), closingLine));
      return;
    }
    const { line, tokens, rows } = group;
    const parent = this.groups.at(-1);
    if (!rows || rows.length > 0) {
      // Beside rows there may be an index, a length, or a word such as dtype.
      if (tokens.length > 2) {
        this.sink.item(fault(badBoard('there are numbers both inside and outside the inner brackets'), line));
      } else if (rows) this.sink.item({ kind: 'whole', line, rows });
      if (parent && parent.rows?.length === 0) parent.rows = undefined;
    } else if (tokens.includes(';') || tokens.includes('/')) {
      this.sink.text(tokens.join(' '), line);
    } else if (tokens.length > 0 && !parent?.rows) {
      this.sink.tokens(tokens, line);
    } else if (tokens.length > 0 && parent?.rows) {
      this.addRow(parent, parent.rows, tokens, line);
    }
  }

  private addRow(parent: Group, rows: Cell[][], tokens: readonly string[], line: number): void {
    const cells = toCells(tokens);
    if (rows.length === 1 && cells.length >= 4 && shareValues(rows[0], cells)) {
      parent.rows = undefined;
      this.sink.item({ kind: 'row', line: parent.line, cells: rows[0] });
      this.sink.tokens(tokens, line);
    } else if (rows.push(cells) > MAX_SIDE) {
      throw badBoard(`a board has at most ${MAX_SIDE} cells a side, and this one has more rows`, parent.line);
    }
  }

  end(): void {
    const line = this.object?.line ?? this.groups[0]?.line;
    if (line !== undefined) this.sink.item(fault(badBoard('a bracket is never closed'), line));
    this.groups = [];
    this.object = undefined;
  }
}
