import { badBoard, quote } from '../../puzzle/errors.js';
import { GOAL_NAMES } from '../../puzzle/goal.js';
import { goalNamedBy } from '../goal-names.js';
import { type Emit, fault, type Item, type Remark, skipped } from '../items.js';
import { checkLength, toPlainText, withoutMarkup } from '../lines.js';
import { BracketScanner, opensBoards } from './brackets.js';
import { CommentReader } from './comments.js';
import { withoutSyntax } from './literals.js';
import { type Named, namesIn } from './names.js';
import { boardsOfLine, type Columns, commentStart, isRule, itemOfLine, itemOfTokens, plainItem } from './typed-line.js';

/** A longer line is no board, but may be a list of boards in brackets. */
const MAX_TYPED_MB = 1;

/** Turns typed lines into items. It knows comments, names and brackets, but nothing of the file's layout. */
export class Scanner {
  private readonly brackets: BracketScanner;
  private readonly comments: CommentReader;
  /** An argument that is the name to which the latest goal was assigned, as in `Grid(tiles, goal=goal)`. */
  private reference: RegExp | undefined;

  constructor(
    private readonly emit: Emit<Item | Remark>,
    private readonly columns: Columns | undefined,
  ) {
    this.comments = new CommentReader(emit);
    this.brackets = new BracketScanner({
      item: emit,
      tokens: (tokens, line) => emit(itemOfTokens(tokens, line, columns)),
      text: (text, line) => emit(itemOfLine(text, line, columns)),
    });
  }

  /** Puts an item from elsewhere in its place among the lines. */
  insert(item: Item | Remark): void {
    this.comments.close();
    this.emit(item);
  }

  private plainItem(text: string, line: number): Item | undefined {
    return this.columns || this.brackets.isOpen ? undefined : plainItem(text, line);
  }

  push(written: string, line: number): void {
    if (!/^\s*\[/.test(written)) checkLength('line', written.length, MAX_TYPED_MB, line);
    const plain = this.plainItem(written, line);
    if (plain) {
      this.insert(plain);
      return;
    }
    const whole = toPlainText(written);
    const text = whole.slice(0, commentStart(whole));
    const isEmpty = /^[\s",;]*$/.test(text);
    if (text !== whole) this.comments.push(whole.slice(text.length), line, !isEmpty);
    if (text !== whole && isEmpty) return;
    if (/^[\w ]*(size|width|height|rows|cols|columns) *[:=][\s"']*\d/i.test(text))
      this.comments.readSize(text, line, false);
    const isDrawn = isRule(text);
    this.comments.close(isEmpty || isDrawn);
    const before = text === whole ? undefined : this.plainItem(text, line);
    if (before) this.emit(before);
    else if (text === '' && !this.brackets.isOpen && !this.columns) this.emit({ kind: 'gap', line });
    else if (!isDrawn) this.scan(withoutMarkup(text), line);
  }

  private scan(text: string, line: number): void {
    const { reference, brackets } = this;
    const written = reference && (brackets.isOpen || text.includes('(')) ? text.replace(reference, '') : text;
    // A call that only hands on names has nothing more to read.
    if (written !== text && !brackets.isOpen && /^[^[{]*\([^[{]*\)\W*$/.test(text) && !/\b\d/.test(text)) return;
    const code = withoutSyntax(written);
    // The columns count a board's name among the fields.
    const names = namesIn(code).filter(({ role, end }) => !this.columns || role === 'goal' || end === code.length);
    if (names.length === 0) {
      const isLiteral = this.brackets.isOpen || (opensBoards(code) && /\d|[[({]\s*$/.test(code));
      this.cells(isLiteral ? code : written, line);
      return;
    }
    const before = code.slice(0, names[0].start);
    if (/[[\](){}]|\d\W+\d|\w{8}/.test(before.replace(/^\W*\d+[.)]/, ''))) this.cells(before, line);
    else if (before) this.emit(skipped(before, line, 'a title'));
    for (const [index, named] of names.entries())
      this.named(named, code.slice(named.end, names[index + 1]?.start), line);
  }

  private named({ name, role, end }: Named, value: string, line: number): void {
    this.brackets.holdBoards();
    const variable = role === 'goal' || role === 'perhaps' ? /[\p{L}\w]+$/u.exec(name)?.[0] : undefined;
    if (variable) this.reference = new RegExp(`(?<=[(,]|^) *(\\w+ *[=:] *)?(\\w+\\.)?${variable} *(,|(?=\\)|$))`, 'u');
    const goalName = role === 'goal' ? goalNamedBy(value) : undefined;
    if (goalName) {
      this.emit({ kind: 'goal', line, value: goalName });
      if (this.brackets.isOpen) this.brackets.push(value.replace(/[^\])}]/g, ''), line);
      return;
    }
    this.emit({ kind: 'label', line, role, text: name });
    if (this.brackets.isOpen || opensBoards(value)) this.brackets.push(value, line);
    else if (/[\w?]/.test(value)) this.emit(this.itemOfValue(value.padStart(Math.min(end, 200) + value.length), line));
  }

  /** A name's value is a whole board, or the first row of one. It keeps its place in the line, above the other rows. */
  private itemOfValue(value: string, line: number): Item {
    const text = value.replace(/["'][,;]\s*$/, '').replace(/[[\]{}()<>]/g, ' ');
    const item = itemOfLine(text, line, undefined);
    if (item.kind !== 'words') return item;
    return fault(badBoard(`${quote(value.trim())} is not ${GOAL_NAMES.join(', ')} or a board`), line);
  }

  private cells(text: string, line: number): void {
    const { columns } = this;
    if (this.brackets.isOpen || opensBoards(text)) {
      this.brackets.push(text, line);
      return;
    }
    const bare = text.replace(/[[\]{}()<>]/g, ' ');
    const several = columns ? undefined : boardsOfLine(bare, line);
    for (const item of several ?? [itemOfLine(bare, line, columns)]) this.emit(item);
  }

  end(): void {
    this.comments.close();
    this.brackets.end();
  }
}
