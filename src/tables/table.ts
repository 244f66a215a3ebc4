import { MAX_CELLS } from '../kernel/layout.js';
import { StoreError } from '../puzzle/errors.js';
import type { Frame } from '../puzzle/frame.js';
import type { Metric } from '../puzzle/metric.js';
import { cellCount, type Size, sizeName } from '../puzzle/size.js';

/** A frame's size, the blank's home in it, the metric and the costs: all that an exact goal's tables depend on. */
export interface Domain extends Size {
  readonly blankHome: number;
  readonly metric?: 'multi';
  /** Unless they are all the same: the units of the tile whose home is each cell. */
  readonly costs?: readonly number[];
}

export function domainOf({ width, height, blankHome, metric: own }: Domain, metric = own): Domain {
  return metric ? { width, height, blankHome, metric } : { width, height, blankHome };
}

/** Such as `4x4/15`. Equal domains have equal keys. */
export function domainKey(domain: Domain): string {
  return `${sizeName(domain)}/${domain.blankHome}${domain.metric ? `/${domain.metric}` : ''}${domain.costs ? `/${domain.costs}` : ''}`;
}

/** Remembers what a function gives for each domain. */
export function byDomain<Value>(make: (domain: Domain) => Value): (domain: Domain) => Value {
  const known = new Map<string, Value>();
  return (domain) => {
    const key = domainKey(domain);
    if (!known.has(key)) known.set(key, make(domainOf(domain)));
    return known.get(key) as Value;
  };
}

/** The fields that stand before a table's bytes in its file. */
export type Header = Readonly<Record<string, unknown>>;

/** What is built, stored and loaded as one: a pattern database of any kind, or a pruning automaton. */
export interface Table extends Size {
  /** It says all that the bytes depend on, so the table can be made from it. */
  readonly key: string;
  readonly metric?: 'multi' | undefined;
  /** A letter for each cell of the goal, as the table sees it. */
  readonly picture: string;
  /** For messages. */
  readonly description: string;
  readonly header: Header;
  readonly entries: number;
  readonly bytes: number;
  /** The memory that building it takes. */
  readonly buildBytes: number;
  /** For a table that may be stored turned in several ways: the one that a header describes, if it has this key. */
  storedAs?(header: Header): Table | undefined;
}

/** A table's bytes. They may last only until the next table is asked for. */
export interface TableBytes {
  readonly table: Table;
  readonly bytes: Uint8Array;
}

/** The size that a key names, if a frame with tables can have it. */
export function sizeInKey(width: string | undefined, height: string | undefined): Size | undefined {
  const size = { width: Number(width), height: Number(height) };
  return size.width >= 2 && size.width <= size.height && cellCount(size) <= MAX_CELLS ? size : undefined;
}

/** Each table once, turned as it first stands. */
export function distinct(tables: readonly Table[]): Table[] {
  const seen = new Set<string>();
  return tables.filter(({ key }) => !seen.has(key) && seen.add(key));
}

export function bytesOf(tables: readonly Table[]): number {
  return tables.reduce((sum, { bytes }) => sum + bytes, 0);
}

export function entriesOf(tables: readonly Table[]): number {
  return tables.reduce((sum, { entries }) => sum + entries, 0);
}

/** The memory that building these tables takes, one after another. */
export function buildBytesOf(tables: readonly Table[]): number {
  return Math.max(0, ...tables.map(({ buildBytes }) => buildBytes));
}

export function wrongTable(): StoreError {
  return new StoreError('STORE_DAMAGED', 'a table holds wrong values', { code: 'verify-tables' });
}

export function domainFor(frame: Frame, { name, costs }: Metric): Domain {
  const domain = domainOf(frame, name);
  return costs ? { ...domain, costs: frame.tiles.map((tile) => costs[tile]) } : domain;
}
