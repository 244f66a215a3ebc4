import { setOption } from '../../puzzle/errors.js';
import { MAX_SIDE, type Size, sizeFault } from '../../puzzle/size.js';
import { goalNamedBy } from '../goal-names.js';
import { type Emit, type Item, note, type Remark, skipped } from '../items.js';
import { withBlankInGap } from './alignment.js';
import { isDataRow } from './arrangement.js';
import { hasExplicitBlank, isPermutation, toCells, unpack } from './cells.js';
import { type Named, namesIn } from './names.js';
import { isMostlyCells, isRule, itemOfLine, tokensOf } from './typed-line.js';

function cellTokens(text: string): string[] {
  return tokensOf(text.replace(/[[\](){}/]/g, ' ')).filter(Boolean);
}

const WORD = /\b(?!none|null)[a-z]{2,}\b/gi;
/** Words in brackets, or a further comment. A # in front of cells may be one of them. */
const ASIDE = /\((?=[^()]{0,80}[a-z]{2})[^()]{1,80}\)|#(?:(?<=\w.*)|(?!(\W+[\dx_]+){3})).*/gi;

export function isWholeBoard(text: string): boolean {
  const tokens = cellTokens(text.replace(/\n/g, ' '));
  const cells = (tokens.length === 1 && unpack(tokens[0])) || toCells(tokens);
  return cells.length > 8 && hasExplicitBlank(cells) && isPermutation(cells);
}

/** A side's name before its length, as in `width: 8`, or after it, as in `8 columns`. */
function sidePattern(before: string, after: string): RegExp {
  const start = String.raw`(?<![a-z] ?)|(?<=\b(?:board|puzzle|grid|and|with|int|const|let)[ _]?)`;
  return new RegExp(
    String.raw`(?:${start})(?:${before})["']?\s*[:= ]\s*(\d+)\b|\b(\d+) (?:${after})\b(?! *[:=\d])`,
    'i',
  );
}

const SIDES = [
  sidePattern('w|width|cols|columns', 'wide|cols|columns'),
  sidePattern('h|height|rows', 'high|tall|rows'),
];

/** The width and the height that a text gives, as far as it does. */
function sidesIn(text: string): (number | undefined)[] {
  const [, word, width, height] = /(size\W+)?\b(\d+)(?: ?[x×] ?|(?<=size\W+\d+), ?)(\d+)\b/i.exec(text) ?? [];
  // Without the word, it counts only where a line of so many cells would pass for a square.
  if (word || (width !== height && Number.isInteger(Math.sqrt(Number(width) * Number(height)))))
    return [Number(width), Number(height)];
  return SIDES.map((pattern) => Number(pattern.exec(text)?.slice(1).join('')) || undefined);
}

interface OpenGoal {
  readonly line: number;
  readonly name: string;
  readonly role: 'goal' | 'perhaps';
  readonly beside: boolean;
  readonly rows: string[];
  /** Whether a sentence has come after the label, which may then be about that sentence. */
  explained: boolean;
}

/** Reads what comments say of goals: on the label's line, in the comment lines below it, or of the next board. */
export class CommentReader {
  private open: OpenGoal | undefined;
  /** The width may stand in one comment, and the height in the next. */
  private sides: Partial<Size> = {};

  constructor(private readonly emit: Emit<Item | Remark>) {}

  /** `beside` is whether the line holds more than the comment. */
  push(comment: string, line: number, beside: boolean): void {
    const text = comment.replace(/^\s*(#+|\/\/+)/, '').replace(/(?<![\s,;"])[\s,;"]+$/, '');
    if (/^\W*This puzzle is (un)?solvable/i.test(text))
      this.emit(note('files with this header (École 42) mean the goal "snail"', setOption('goal', 'snail')));
    this.readSize(text, line, beside);
    const names = namesIn(text);
    if (names.length > 0 || beside) this.close();
    else if (this.open) this.extend(this.open, text);
    const goals = names.filter((named, index) =>
      this.read(named, text.slice(named.end, names[index + 1]?.start), line, beside),
    );
    if (goals.length === 0 && !this.open?.rows.length) this.emit(skipped(comment, line, 'a comment'));
  }

  /** For a comment, or a line that sets a variable. */
  readSize(text: string, line: number, beside: boolean): void {
    if (!/[xwh×]|col|size/i.test(text)) return;
    const [width = this.sides.width, height = this.sides.height] = sidesIn(text.slice(0, 200));
    this.sides = width && height ? {} : { width, height };
    if (width && height && !sizeFault({ width, height }) && !(beside && width === height))
      this.emit({ kind: 'size', line, size: { width, height }, text: `#${text}` });
  }

  /** Returns whether the name states a goal, or begins to. */
  private read({ name, role }: Named, written: string, line: number, beside: boolean): boolean {
    const value = written.replace(ASIDE, '').replace(/(?<=\d)\.$/, '');
    const tokens = cellTokens(value);
    if (role === 'start' && tokens.length === 0) this.emit({ kind: 'label', line, role, text: name, beside });
    if (role === 'start' || role === 'board') return false;

    const stated = (role === 'goal' ? goalNamedBy(written) : undefined) ?? value.split(WORD).find(isWholeBoard);
    if (stated) this.emit({ kind: 'goal', line, value: stated });
    else if (tokens.length < 2 || isMostlyCells(tokens))
      this.open = { line, name, role, beside, rows: value.trim() ? [value] : [], explained: false };
    else if (role === 'goal' && (value.match(/\d+/g) ?? []).length > 7) this.emit({ kind: 'goal', line, value });
    else return false;
    return true;
  }

  private extend(open: OpenGoal, text: string): void {
    const { rows } = open;
    const isRow = isMostlyCells(cellTokens(text)) || /^\s*[[\](){}][\s[\](){}]*$/.test(text);
    if (isRule(text) || rows.length > 2 * MAX_SIDE) return;
    if (rows.length === 0 && goalNamedBy(text)) rows.push(text);
    // A goal with its own rows needs none of the numbers below it.
    else if (isRow && !rows[0]?.includes('/')) rows.push(text);
    else if (rows.length > 0) this.close();
    else open.explained ||= text !== '';
  }

  /** For a line that is no comment. An empty one may stand between a label and its rows. */
  close(atEmptyLine = false): void {
    const { open } = this;
    if (!open || (atEmptyLine && open.rows.length === 0)) return;
    this.open = undefined;
    const { line, name, role, beside, rows, explained } = open;
    const value = rows.join('\n');
    if (withBlankInGap(rows.map((row) => itemOfLine(row, line, undefined)).filter(isDataRow))?.doubt)
      this.emit(note(`taking the end of a short row as the blank of the goal on line ${line}`));
    if (role === 'goal' ? rows.length > 0 : isWholeBoard(value)) this.emit({ kind: 'goal', line, value });
    else if (role === 'goal')
      this.emit({ kind: 'label', line, role: explained ? 'perhaps' : 'goal', text: name, beside });
  }
}
