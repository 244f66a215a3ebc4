import { badBoard } from '../../puzzle/errors.js';
import { MAX_SIDE } from '../../puzzle/size.js';
import { type Cell, type Emit, fault, type Item, type Remark, skipped } from '../items.js';
import { checkDepth } from '../lines.js';
import { areTwoBoards, toCell, toCells } from './cells.js';
import { checkRowCount } from './to-grid.js';
import { isMostlyCells, tokensOf } from './typed-line.js';

/** A quoted string, a bracket, or a bare token. */
const PIECES = /"[^"\\]*(?:\\.[^"\\]*)*"|'[^']*'|[[\](){}<>;/]|[^\s,|"'[\](){}<>;/]+/g;

interface Group {
  readonly line: number;
  tokens: string[];
  /** The rows that it has had so far, unless they have turned out to be boards. */
  rows: Cell[][] | undefined;
  readonly lines: number[];
}

export interface BracketSink {
  readonly item: Emit<Item | Remark>;
  /** An innermost group that is not a row of a grid. */
  tokens(tokens: readonly string[], line: number): void;
  /** A string that holds a whole board. */
  text(text: string, line: number): void;
}

/** Whether the text's brackets hold boards. Those in a title, or around single numbers, do not. */
export function opensBoards(text: string): boolean {
  const first = text.search(/[[({<]/);
  if (first < 0) return false;
  if (/^\s*[[({<]\s*([[({<"']|$)/.test(text) || /[[({]\s*$/.test(text)) return true;
  const inner = tokensOf(/^[[({<\s]+([^[\](){}<>]*)/.exec(text.slice(first))?.[1] ?? '');
  const hasRows = inner.some((token) => token.includes('/') || token.length > 8);
  return (inner.length > 1 || hasRows || !/[\])}>]/.test(text)) && isMostlyCells(inner);
}

/** Reads nested brackets of any kind, over any number of lines, and hands each board on as soon as it closes. */
export class BracketScanner {
  private groups: Group[] = [];

  constructor(private readonly sink: BracketSink) {}

  get isOpen(): boolean {
    return this.groups.length > 0;
  }

  push(text: string, line: number): void {
    // A line that was cut short must not swallow the next.
    if (this.groups.at(-1)?.tokens.length && /^\s*[[({]/.test(text)) this.end();
    const outside: string[] = [];
    for (const [piece] of text.matchAll(PIECES)) {
      if ('[({<'.includes(piece)) checkDepth(this.groups.push({ line, tokens: [], rows: [], lines: [] }), line);
      else if ('])}>'.includes(piece)) this.close(line);
      else if (this.isOpen) this.add(piece, line);
      else if (Number.isFinite(toCell(piece))) outside.push(piece);
    }
    this.passOver(outside, line);
  }

  /** Beside brackets there may be an index, a length, or a word such as dtype. Returns false for more than that. */
  private passOver(tokens: readonly string[], line: number): boolean {
    if (tokens.length > 2) this.sink.item(fault(badBoard('there are numbers both inside and outside brackets'), line));
    else if (tokens.length > 0) this.sink.item(skipped(tokens.join(', '), line, 'text beside the board'));
    return tokens.length <= 2;
  }

  /** For a name inside brackets, as in `solve(start=…, goal=…)`: they hold boards then, and are none themselves. */
  holdBoards(): void {
    for (const group of this.groups) {
      if (group.rows?.length) this.sink.item({ kind: 'whole', line: group.line, rows: group.rows });
      group.rows = undefined;
      group.tokens = [];
    }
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
      this.sink.item(fault(badBoard('a bracket is closed that was never opened'), closingLine, true));
      return;
    }
    const { line, tokens, rows, lines } = group;
    const parent = this.groups.at(-1);
    if (!rows || rows.length > 0) {
      if (this.passOver(tokens, line) && rows) this.sink.item({ kind: 'whole', line, rows, lines });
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
    if (rows.length === 1 && cells.length >= 4 && areTwoBoards(rows[0], cells, 4)) {
      parent.rows = undefined;
      this.sink.item({ kind: 'row', line: parent.line, cells: rows[0] });
      this.sink.tokens(tokens, line);
      return;
    }
    parent.lines.push(line);
    checkRowCount(rows.push(cells), parent.line);
  }

  end(): void {
    const line = this.groups[0]?.line;
    if (line !== undefined) this.sink.item(fault(badBoard('a bracket is never closed'), line));
    this.groups = [];
  }
}
