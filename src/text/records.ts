import { badBoard, messageOf } from '../puzzle/errors.js';
import { type Size, toSize } from '../puzzle/size.js';
import type { OwnGoal } from './items.js';

/* Boards with named fields: JSON objects, and CSV under a header. The product's own output is of this kind. */

const BOARD_NAMES = ['board', 'tiles', 'state', 'puzzle', 'grid', 'scramble', 'start', 'boards', 'puzzles'];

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
    get('width') !== undefined && get('height') !== undefined
      ? `${Number(get('width'))}x${Number(get('height'))}`
      : undefined;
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

/** The columns t1 to t16, or the like, in their order, where they stand among others. */
function tileColumns(names: readonly string[]): number[] {
  const numbered = [...names.keys()].filter((column) => /^[a-z_]+ ?\d+$/.test(names[column]));
  const stems = new Set(numbered.map((column) => names[column].replace(/\d+$/, '')));
  const isBoard = stems.size === 1 && numbered.length >= 9 && Number.isInteger(Math.sqrt(numbered.length));
  const number = (column: number): number => Number(names[column].replace(/\D/g, ''));
  return isBoard && names.filter(Boolean).length > numbered.length
    ? numbered.sort((a, b) => number(a) - number(b))
    : [];
}

/** The header of a table that has a whole board in each row: in one column, or in numbered ones. */
export class CsvHeader {
  private readonly tiles: readonly number[];

  private constructor(
    private readonly names: readonly string[],
    private readonly separator: string,
  ) {
    this.tiles = tileColumns(names);
  }

  static of(text: string): CsvHeader | undefined {
    for (const separator of [',', ';', '\t', '|']) {
      const names = csvFields(text.toLowerCase(), separator);
      const hasBoard = names.some((name) => BOARD_NAMES.includes(name)) || tileColumns(names).length > 0;
      if (names.length > 1 && hasBoard) return new CsvHeader(names, separator);
    }
    return undefined;
  }

  /** Undefined for a line that is not one of the table's rows. */
  read(text: string): NamedBoard | undefined {
    const values = csvFields(text, this.separator);
    const fields = new Map(this.names.map((name, index) => [name, values[index] ?? '']));
    if (this.tiles.length > 0) fields.set('board', this.tiles.map((column) => values[column] || 'x').join(' '));
    // A title cell that says "Puzzle" above a grid is no header: under it stands one cell, not a board.
    const hasBoard = BOARD_NAMES.some(
      (name) => (fields.get(name)?.length ?? 0) > 5 && /\d/.test(fields.get(name) ?? ''),
    );
    const beyond = values.slice(this.names.length).some((value) => value !== '');
    return hasBoard && !beyond ? fromFields(fields) : undefined;
  }
}
