import { badBoard } from '../puzzle/errors.js';

/** The longest line or record, in MB. The longest of tilepath's own is a 127x127 solution, written as tile numbers. */
export const MAX_RECORD_MB = 32;

export function checkLength(what: string, length: number, limitMb: number, line: number): void {
  if (length > limitMb * 2 ** 20) throw badBoard(`the ${what} is longer than the limit of ${limitMb} MB`, line);
}

const MAX_DEPTH = 8;

export function checkDepth(depth: number, line: number): void {
  if (depth > MAX_DEPTH) throw badBoard(`the brackets are nested deeper than the limit of ${MAX_DEPTH}`, line);
}

/** Cuts text that arrives in pieces into numbered lines, whatever ends them. */
export class LineSplitter {
  private rest = '';
  private count = 0;
  private afterReturn = false;

  constructor(private readonly onLine: (text: string, line: number) => void) {}

  push(text: string): void {
    if (text === '') return;
    const lines = (this.afterReturn && text[0] === '\n' ? text.slice(1) : text).split(/\r\n?|\n/);
    this.afterReturn = text.endsWith('\r');
    lines[0] = this.rest + lines[0];
    this.rest = lines.pop() ?? '';
    for (const line of lines) {
      checkLength('line', line.length, MAX_RECORD_MB, ++this.count);
      this.onLine(line, this.count);
    }
    checkLength('line', this.rest.length, MAX_RECORD_MB, this.count + 1);
  }

  /** Whether a line has begun and not ended. */
  get hasRest(): boolean {
    return this.rest !== '';
  }
}

/** Replaces what word processors, spreadsheets and terminals put in for plain characters. */
export function toPlainText(text: string): string {
  if (/^[\t -~]*$/.test(text)) return text;
  return text
    .normalize('NFKC')
    .replace(/\p{Cf}/gu, '')
    .replaceAll('\x1a', '')
    .replace(/[\u2010-\u2015\u2212]/g, '-')
    .replace(/[│┃║]/g, '|')
    .replace(/[\u2500-\u257f]/g, '-')
    .replace(/[‘’]/g, "'")
    .replace(/[“”]/g, '"')
    .replace(/[^\S\t]/g, ' ');
}

/** A fence's word names a language, unless it is moves. */
const FENCE = /^ *(```|~~~)(?![udlr\d]{2,}\s*$)\w*[ \t]*$/gim;
/** `*` and `_` may be the blank too, so they count only as a pair around something. */
const EMPHASIS = /(?<![\w*])(\*{2,3}|[*_]{1,2}(?=[a-z\d]))([^\s*](?:[^*_\n]*[^\s*_])?)\1(?![\w*])/gi;

/** Puts spaces in place of Markdown's fences, backticks and emphasis. */
export function withoutMarkup(text: string): string {
  const spaces = ({ length }: string): string => ' '.repeat(length);
  if (!/[`*_~]/.test(text)) return text;
  return text
    .replace(FENCE, spaces)
    .replaceAll('`', ' ')
    .replace(EMPHASIS, (_, marks: string, inner: string) => spaces(marks) + inner + spaces(marks));
}
