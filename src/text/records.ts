import { badBoard, messageOf } from '../puzzle/errors.js';
import { type Size, toSize } from '../puzzle/size.js';
import type { OwnGoal } from './items.js';

/* Boards with named fields: JSON objects, and CSV under a header. The product's own output is of this kind. */

const BOARD_NAMES = ['board', 'tiles', 'state', 'puzzle', 'grid', 'scramble', 'boards', 'puzzles'];

export interface NamedBoard {
  /** The board or boards, as text for the scanner. */
  readonly text: string;
  readonly size?: Size;
  readonly goal?: OwnGoal;
}

function asText(value: unknown): string {
  return typeof value === 'string' ? value : JSON.stringify(value);
}

function fromFields(fields: ReadonlyMap<string, unknown>): NamedBoard {
  const get = (name: string): unknown => (fields.get(name) === '' ? undefined : (fields.get(name) ?? undefined));
  const lists = [...fields].filter(([name, value]) => name !== 'goal' && Array.isArray(value));
  const board =
    BOARD_NAMES.map(get).find((value) => value !== undefined) ?? (lists.length === 1 ? lists[0][1] : undefined);
  if (board === undefined) throw badBoard('the record has no "board"');
  const size =
    get('width') !== undefined && get('height') !== undefined ? `${get('width')}x${get('height')}` : undefined;
  const goal = get('goal');
  try {
    return {
      text: asText(board),
      size: size ? toSize(size) : undefined,
      goal: goal === undefined ? undefined : asText(goal),
    };
  } catch (error) {
    throw badBoard(messageOf(error));
  }
}

/** JSON, or a dictionary as Python prints it. */
export function readObject(text: string): NamedBoard {
  const asJson = (): string =>
    text
      .replaceAll("'", '"')
      .replace(/\b(None|True|False)\b/g, (word) => (word === 'None' ? 'null' : word.toLowerCase()))
      .replace(/[()]/g, (bracket) => (bracket === '(' ? '[' : ']'));
  let object: object;
  try {
    object = JSON.parse(/^\{\s*'/.test(text) ? asJson() : text);
  } catch {
    throw badBoard('the record is not valid JSON');
  }
  return fromFields(new Map(Object.entries(object).map(([name, value]) => [name.toLowerCase(), value])));
}

function csvFields(text: string, separator: string): string[] {
  const fields = [''];
  let quoted = false;
  for (const char of text) {
    if (char === '"') quoted = !quoted;
    else if (char === separator && !quoted) fields.push('');
    else fields[fields.length - 1] += char;
  }
  return fields.map((field) => field.trim().replace(/^'/, ''));
}

/** The header of a table that has a whole board in one column. */
export class CsvHeader {
  private constructor(
    private readonly names: readonly string[],
    private readonly separator: string,
  ) {}

  static of(text: string): CsvHeader | undefined {
    for (const separator of [',', ';', '\t', '|']) {
      const names = csvFields(text.toLowerCase(), separator);
      if (names.length > 1 && names.some((name) => BOARD_NAMES.includes(name))) return new CsvHeader(names, separator);
    }
    return undefined;
  }

  /** Undefined for a line that is not one of the table's rows. */
  read(text: string): NamedBoard | undefined {
    const values = csvFields(text, this.separator);
    const fields = new Map(this.names.map((name, index) => [name, values[index] ?? '']));
    // A title cell that says "Puzzle" above a grid is no header: under it stands one cell, not a board.
    const hasBoard = BOARD_NAMES.some(
      (name) => (fields.get(name)?.length ?? 0) > 5 && /\d/.test(fields.get(name) ?? ''),
    );
    const beyond = values.slice(this.names.length).some((value) => value !== '');
    return hasBoard && !beyond ? fromFields(fields) : undefined;
  }
}
