import { badBoard, InputError, quote } from '../puzzle/errors.js';
import { isGoalName } from '../puzzle/goal.js';
import { BracketScanner } from './brackets.js';
import { type Columns, itemOfLine, itemOfTokens } from './fields.js';
import { type Emit, fault, type Item, type OwnGoal } from './items.js';
import { toPlainText } from './lines.js';
import { CsvHeader, type NamedBoard, readObject } from './records.js';

const MAX_RECORD_DEPTH = 3;
const NUMBERS = /^ *\d{1,7}( +\d{1,7})+ *$/;
/** What a spreadsheet writes for an error is a bad cell, and no comment. */
const COMMENT = /#(?!N\/A|(?:DIV\/0|REF|VALUE|NUM|NULL)!|NAME\?)|(^|\s)\/\//;

/** Turns lines into items. It knows comments, brackets and records, but nothing of the file's layout. */
export class Scanner {
  /** Whether the text has the header that École 42's generator writes. */
  fromEcole42 = false;
  private goal: OwnGoal | undefined;
  private header: CsvHeader | undefined;
  private readonly brackets: BracketScanner;

  constructor(
    private readonly next: Emit,
    private readonly columns: Columns | undefined,
    private readonly depth = 0,
  ) {
    this.brackets = new BracketScanner({
      item: (item) => this.emit(item),
      tokens: (tokens, line) => this.emit(itemOfTokens(tokens, line, columns)),
      text: (text, line) => this.emit(itemOfLine(text, line, columns)),
      object: (text, line) => this.record(() => readObject(text), line),
    });
  }

  private emit(item: Item): void {
    const { goal } = this;
    this.next(goal !== undefined && (item.kind === 'row' || item.kind === 'whole') ? { goal, ...item } : item);
  }

  /** Returns false if `read` finds no record. */
  private record(read: () => NamedBoard | undefined, line: number): boolean {
    try {
      const record = read();
      if (!record) return false;
      if (this.depth === MAX_RECORD_DEPTH)
        throw badBoard(`records are nested deeper than the limit of ${MAX_RECORD_DEPTH}`);
      const own = {
        ...(record.size && { size: record.size }),
        ...(record.goal !== undefined && { goal: record.goal }),
      };
      const onItem: Emit = (item) => {
        if (item.kind === 'row') this.emit({ kind: 'whole', line, rows: [item.cells], ...own });
        else if (item.kind === 'whole') this.emit({ ...own, ...item });
        else this.emit(item.kind === 'fault' ? item : fault(badBoard(`${quote(record.text)} is not a board`), line));
      };
      const inner = new Scanner(onItem, undefined, this.depth + 1);
      inner.push(record.text.trim().replace(/\s*\n\s*/g, '/'), line);
      inner.end();
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      this.emit(fault(error, line));
    }
    return true;
  }

  private comment(text: string): void {
    if (/^\W*This puzzle is (un)?solvable/i.test(text)) this.fromEcole42 = true;
    const stated = /^\W*goal\s*[:=]\s*(.*)/i.exec(text)?.[1].replace(/[\s,;"]+$/, '');
    if (!stated) return;
    const [word] = stated.toLowerCase().match(/[a-z]*/) ?? [];
    // A sentence that starts with "goal:" is only a comment.
    if (isGoalName(word)) this.goal = word;
    else if (!/[a-z]{2}\S*\s+\S/i.test(stated)) this.goal = stated;
  }

  /** Without its #, "Goal: snail" still counts above the boards. Anything else could be taken for a board or a title. */
  private goalLine(text: string, line: number): void {
    const name = /[:=]\s*([a-z]*)/i.exec(text)?.[1].toLowerCase();
    if (isGoalName(name)) this.goal = name;
    else
      throw badBoard(
        'give the goal in a comment above the boards, as "# goal: 1 2 3/8 0 4/7 6 5", or with --goal',
        line,
      );
  }

  /** A short cut for what most long files hold: numbers and spaces, perhaps in even rows. Returns false for the rest. */
  private pushPlain(text: string, line: number): boolean {
    // Without a number of one digit, the numbers may be rows of packed digits.
    if (this.columns || this.brackets.wants('') || !/\b\d\b/.test(text)) return false;
    const parts = text.split('/');
    if (!parts.every((part) => NUMBERS.test(part))) return false;
    const rows = parts.map((part) => part.trim().split(/ +/).map(Number));
    if (rows.some((row) => row.length !== rows[0].length)) return false;
    this.emit(rows.length > 1 ? { kind: 'whole', line, rows } : { kind: 'row', line, cells: rows[0] });
    return true;
  }

  push(written: string, line: number): void {
    if (this.pushPlain(written, line)) return;
    let text = toPlainText(written);
    // In an object a # may stand in a string.
    const hash = /^\s*\{/.test(text) ? -1 : text.search(COMMENT);
    if (hash >= 0) {
      this.comment(text.slice(hash));
      text = text.slice(0, hash);
      if (/^[\s"]*$/.test(text)) return;
    }
    // The rule of a drawn table, or the fence around a block of Markdown.
    if ((/^[-=+|:\s]*$/.test(text) && /[-=].*[-=]/.test(text)) || /^\s*```\w*\s*$/.test(text)) return;
    if (!this.brackets.wants('') && /^\s*goal\s*[:=]/i.test(text)) {
      this.goalLine(text, line);
      return;
    }
    const { header } = this;
    if (header && this.record(() => header.read(text), line)) return;
    if (this.brackets.wants(text)) {
      this.brackets.push(text, line);
      return;
    }
    const item = itemOfLine(text.replace(/[[\]{}()<>]/g, ' '), line, this.columns);
    if (item.kind === 'words' && !this.columns) this.header = CsvHeader.of(text) ?? header;
    this.emit(item);
  }

  end(): void {
    this.brackets.end();
  }
}
