import { MAX_CELLS, MAX_PATTERN_TILES } from '../kernel/layout.js';
import { neighbor } from '../puzzle/moves.js';
import { cellCount, type Size, sizeName } from '../puzzle/size.js';
import { entryCount, tableBytes } from './cohorts.js';
import { checkedSketch, type Sketch } from './sketches/sketch.js';
import {
  type Colouring,
  checkedColouring,
  colouringBytes,
  colouringEntries,
  hasColourings,
} from './slides/colouring.js';
import { COLUMNS, ROWS } from './slides/lines.js';
import { symmetriesOf } from './symmetry.js';

/*
 * A part is what is built, stored and loaded as one: a pattern's table, a colouring, a sketch, or a pruning automaton.
 *
 * A table depends only on its pattern's cells and on the free region that holds the blank's home. So it also serves
 * every pattern that a symmetry of the board takes to those, and its key is the same for them all.
 */

/** A pattern is its tiles' home cells, in ascending order. */
export type Pattern = readonly number[];

export interface Table extends Size {
  readonly kind: 'table';
  readonly key: string;
  readonly cells: Pattern;
  /** Any cell of the blank's region. */
  readonly blankHome: number;
  /** A letter for each cell: `a` for the pattern, `_` for the blank's region, and `o` for the rest. */
  readonly picture: string;
  /** The picture under each of the board's symmetries. */
  readonly images: readonly string[];
}

export interface Automaton extends Size {
  readonly kind: 'automaton';
  readonly key: string;
  /** The longest paths that it compares. */
  readonly depth: number;
  readonly metric?: 'multi';
}

export type AnyTable = Table | Colouring | Sketch;
export type Part = AnyTable | Automaton;

/** No automaton is larger. */
export const MAX_AUTOMATON_BYTES = 2 ** 24;
const MAX_AUTOMATON_DEPTH = 14;
const MAX_SLIDE_AUTOMATON_DEPTH = 10;

export function hasTables(size: Size, metric?: 'multi'): boolean {
  return metric ? hasColourings(size) : cellCount(size) <= MAX_CELLS;
}

/** The size that a key names, if a frame with tables can have it. */
export function sizeInKey(width: string, height: string): Size | undefined {
  const size = { width: Number(width), height: Number(height) };
  return size.width >= 2 && size.width <= size.height && hasTables(size) ? size : undefined;
}

function imagesOf(size: Size, picture: readonly string[]): string[] {
  return symmetriesOf(size).map((symmetry) => {
    const image = [...picture];
    for (const [cell, to] of symmetry.entries()) image[to] = picture[cell];
    return image.join('');
  });
}

const tables = new Map<string, Table>();

export function tableFor({ width, height }: Size, cells: Pattern, blankHome: number): Table {
  const id = `${width} ${height} ${cells} ${blankHome}`;
  let table = tables.get(id);
  if (!table) {
    const letters: string[] = Array.from({ length: width * height }, (_, cell) => (cells.includes(cell) ? 'a' : 'o'));
    const flood = (cell: number): void => {
      if (letters[cell] !== 'o') return;
      letters[cell] = '_';
      for (let direction = 0; direction < 4; direction++) flood(neighbor({ width, height }, cell, direction));
    };
    flood(blankHome);
    const drawn = { width, height, picture: letters.join('') };
    const images = imagesOf(drawn, letters);
    // Of the images, the one with the pattern in the earliest cells stands for all.
    const order = (picture: string): string => picture.replaceAll('_', 'z');
    const first = images.reduce((best, next) => (order(next) < order(best) ? next : best));
    table = { kind: 'table', key: `table-${sizeName(drawn)}-${first}`, cells, blankHome, images, ...drawn };
    tables.set(id, table);
  }
  return table;
}

export function automatonFor({ width, height }: Size, depth: number, metric?: 'multi'): Automaton {
  const key = `automaton-${width}x${height}-${metric ? `${metric}-` : ''}${depth}`;
  return { kind: 'automaton', key, width, height, depth, metric };
}

/** The part that has this key, if any has. A table is turned as its key draws it. */
export function partOfKey(key: string): Part | undefined {
  const [, kind, width, height, variety, rest] =
    /^(table|automaton|colouring|sketch)-(\d)x(\d\d?)-(?:(multi|row|column)-)?(\d\d?|[a-z_]+)$/.exec(key) ?? [];
  const size = kind && sizeInKey(width, height);
  const part = size && partIn(kind, size, variety, rest);
  return part && part.key === key ? part : undefined;
}

function partIn(kind: string, size: Size, variety: string | undefined, rest: string): Part | undefined {
  if (kind === 'colouring') return checkedColouring(size, variety === 'row' ? ROWS : COLUMNS, rest);
  const metric = variety === 'multi' ? variety : undefined;
  if (kind === 'sketch') return checkedSketch(size, metric, rest);
  if (kind === 'automaton') {
    const fits = Number(rest) >= 2 && Number(rest) <= (metric ? MAX_SLIDE_AUTOMATON_DEPTH : MAX_AUTOMATON_DEPTH);
    return fits && hasTables(size, metric) ? automatonFor(size, Number(rest), metric) : undefined;
  }
  const cells = [...rest].flatMap((letter, cell) => (letter === 'a' ? cell : []));
  if (cells.length === 0 || cells.length > MAX_PATTERN_TILES || !rest.includes('_')) return undefined;
  return tableFor(size, cells, rest.indexOf('_'));
}

/**
 * Each part once. A table stays turned as it first stands, and is built so: in a partition whose tables are all turned
 * alike, every move is sideways in one of the two mirrored views, and that look-up is the cheaper kind.
 */
export function distinct(parts: readonly Part[]): Part[] {
  const seen = new Set<string>();
  return parts.filter(({ key }) => !seen.has(key) && seen.add(key));
}

export function tablesIn(parts: readonly Part[]): AnyTable[] {
  return parts.filter((part) => part.kind !== 'automaton');
}

export function patternsIn(parts: readonly Part[]): Table[] {
  return parts.filter((part) => part.kind === 'table');
}

export function metricOfPart(part: Part): 'multi' | undefined {
  return part.kind === 'table' ? undefined : part.kind === 'colouring' ? 'multi' : part.metric;
}

function measure(table: AnyTable, unit: 'bytes' | 'entries'): number {
  if (table.kind === 'sketch') return table.entries;
  if (table.kind === 'colouring') return (unit === 'bytes' ? colouringBytes : colouringEntries)(table);
  return (unit === 'bytes' ? tableBytes : entryCount)(table, table.cells.length);
}

/** The bytes of the tables among these parts. An automaton's are few, and known only once it is made. */
export function bytesOf(parts: readonly Part[]): number {
  return tablesIn(parts).reduce((sum, table) => sum + measure(table, 'bytes'), 0);
}

export function entriesOf(parts: readonly Part[]): number {
  return tablesIn(parts).reduce((sum, table) => sum + measure(table, 'entries'), 0);
}

/** For messages. */
export function describePart(part: Part): string {
  if (part.kind === 'automaton') return 'the pruning automaton';
  return `the table for the ${part.kind === 'table' ? `cells ${part.cells.join(',')}` : `${part.kind} ${part.picture}`}`;
}
