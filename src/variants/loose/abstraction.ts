import { type Metric, MULTI_TILE, SINGLE_TILE } from '../../puzzle/metric.js';
import { cellCount, type Size, sizeName } from '../../puzzle/size.js';
import { symmetriesOf } from '../../puzzle/symmetry.js';
import { metricInKey } from '../../tables/kind.js';
import { sizeInKey, type Table } from '../../tables/table.js';

/**
 * The table of an abstraction of a loose goal, in either metric. It sees some tiles, in colours within which they are alike, and the
 * blank. An entry is a byte: the number of moves, of any tiles, to the nearest board that looks like its picture.
 */
export interface Abstraction extends Table {
  /** For each cell: a colour from `a` on, BACKGROUND for a tile that it doesn't see, or BLANK where the blank may end. */
  readonly picture: string;
  readonly metric: Metric;
  /** How many tiles each colour has. */
  readonly counts: readonly number[];
}

export const BACKGROUND = 'z';
export const BLANK = '_';
export const LETTERS = 'abcdefghijklmnopqrstuvwxy';
/** No table is larger. */
export const MAX_ENTRIES = 9e6;

/** The ways to lay these colours on the cells, and then the blank. */
export function entriesFor(cells: number, counts: readonly number[]): number {
  let [entries, free] = [1, cells];
  for (const count of [...counts, 1]) for (let tile = 1; tile <= count; tile++) entries = (entries * free--) / tile;
  return entries;
}

/** A picture as it is turned and lettered in keys, with the cell and the letter that each of its own becomes. */
export interface Turned extends Size {
  readonly picture: string;
  readonly cells: readonly number[];
  readonly letters: ReadonlyMap<string, string>;
}

/** Pictures that differ only by a symmetry of the board, or by their letters, come out the same. */
export function turned(size: Size, picture: readonly string[]): Turned {
  const upright = { width: Math.min(size.width, size.height), height: Math.max(size.width, size.height) };
  const stood = (cell: number): number =>
    size.width > size.height ? (cell % size.width) * size.height + Math.floor(cell / size.width) : cell;
  const all = symmetriesOf(upright).map((symmetry) => {
    const cells = picture.map((_, cell) => symmetry[stood(cell)]);
    const image = picture.map((_, cell) => picture[cells.indexOf(cell)]);
    const marks = [...new Set(image)].filter((mark) => mark !== BACKGROUND && mark !== BLANK);
    const letters = new Map(marks.map((mark, index) => [mark, LETTERS[index]]));
    return { ...upright, picture: image.map((mark) => letters.get(mark) ?? mark).join(''), cells, letters };
  });
  // The blank sorts last, as it stands in most goals.
  const order = (each: Turned): string => each.picture.replaceAll(BLANK, '~');
  return all.reduce((best, next) => (order(next) < order(best) ? next : best));
}

export function abstractionFor({ width, height, picture }: Turned, metric: Metric): Abstraction {
  const counts = [...LETTERS].map((letter) => picture.split(letter).length - 1).filter(Boolean);
  const key = `sketch-${sizeName({ width, height })}-${metricInKey(metric)}${picture}`;
  const entries = entriesFor(width * height, counts);
  const header = { kind: 'sketch', width, height, picture, ...(metric.name && { metric: metric.name }) };
  const description = `the table for the abstraction ${picture}`;
  const sizes = { entries, bytes: entries, buildBytes: entries };
  return { key, width, height, metric, picture, description, header, counts, ...sizes };
}

/** The table that a key describes, if there can be one. */
export function abstractionOfKey(key: string): Abstraction | undefined {
  const [, width, height, multi, picture] = /^sketch-(\d)x(\d\d?)-(multi-)?([a-z_]+)$/.exec(key) ?? [];
  const size = sizeInKey(width, height);
  if (!size || picture.length !== cellCount(size) || !picture.includes(BLANK)) return undefined;
  const abstraction = abstractionFor(turned(size, [...picture]), multi ? MULTI_TILE : SINGLE_TILE);
  return abstraction.entries <= MAX_ENTRIES ? abstraction : undefined;
}
