import { badBoard } from '../puzzle/errors.js';

export const MAX_LINE_LENGTH = 2 ** 20;

/** Decodes bytes that arrive in pieces: UTF-16 after its byte-order mark, and otherwise UTF-8. */
export class ByteDecoder {
  private decoder: TextDecoder | undefined;
  private head = new Uint8Array(0);

  decode(bytes: Uint8Array, last = false): string {
    if (this.decoder) return this.decoder.decode(bytes, { stream: !last });
    const head = new Uint8Array(this.head.length + bytes.length);
    head.set(this.head);
    head.set(bytes, this.head.length);
    this.head = head;
    if (head.length < 2 && !last) return '';
    const mark = head[0] * 256 + head[1];
    this.decoder = new TextDecoder(mark === 0xfffe ? 'utf-16le' : mark === 0xfeff ? 'utf-16be' : 'utf-8');
    return this.decode(head, last);
  }
}

/** Cuts text that arrives in pieces into numbered lines, whatever ends them. */
export class LineSplitter {
  private rest = '';
  private count = 0;
  private afterReturn = false;

  constructor(private readonly onLine: (text: string, line: number) => void) {}

  private check(text: string): void {
    if (text.length > MAX_LINE_LENGTH) throw badBoard('the line is longer than the limit of 1 MB', this.count + 1);
  }

  push(text: string): void {
    if (text === '') return;
    const lines = (this.rest + (this.afterReturn && text[0] === '\n' ? text.slice(1) : text)).split(/\r\n?|\n/);
    this.afterReturn = text.endsWith('\r');
    this.rest = lines.pop() ?? '';
    for (const line of lines) {
      this.check(line);
      this.onLine(line, ++this.count);
    }
    this.check(this.rest);
  }

  end(): void {
    if (this.rest !== '') this.push('\n');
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
