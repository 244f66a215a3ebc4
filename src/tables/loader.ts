import { MAX_MEMORY_BYTES } from '../kernel/machine.js';
import { badOption, StoreError } from '../puzzle/errors.js';
import { formatBytes } from '../puzzle/words.js';
import type { Host } from '../runtime/host.js';
import { notify, type Watch } from '../runtime/progress.js';
import { pause } from '../runtime/steps.js';
import type { Arena } from './arena.js';
import { buildTables, checkMemory, type LoadOptions } from './build.js';
import type { TableSet } from './kind.js';
import { buildBytesOf, bytesOf, type Table, type TableBytes } from './table.js';

/* Where tables come from: the store if it has them whole, and otherwise the builder. */

const COPY_BYTES = 2 ** 22;
/** What an arena needs beside its tables: the work areas, the indexes and the automata. */
export const ARENA_OVERHEAD_BYTES = 2 ** 27;

/** Is told what a stored table is, and returns where its bytes should go, if anywhere. */
export type Destination = (table: Table, bytes: number) => Uint8Array | undefined;

/** Errors name the set that the caller gives. */
export interface TableStore {
  /** For messages. */
  readonly path: string;
  /** Returns the keys of all the tables that it has. */
  keys(): Promise<Set<string>>;
  /** Reads tables, checksums verified. For each it says whether it is stored, or why it can't be used. */
  read(
    set: TableSet,
    tables: readonly Table[],
    receive: Destination,
    signal?: AbortSignal,
  ): Promise<(boolean | Error)[]>;
  /** Throws if a newer release wrote any of the set. It reads no table. */
  checkFormat(set: TableSet): Promise<void>;
  /** Throws unless this many bytes can be saved. */
  checkSpace(bytes: number): Promise<void>;
  /** Saves all the tables or none, and lists the set. Without `replace`, tables that are there by now are kept. */
  save(
    set: TableSet,
    tables: AsyncIterable<TableBytes> | Iterable<TableBytes>,
    replace: boolean,
    signal?: AbortSignal,
  ): Promise<void>;
}

export interface TableHost extends Host {
  readonly store?: TableStore;
}

/** Some of a set's tables, and whether those that have to be built are to be stored. */
export interface Order {
  readonly set: TableSet;
  readonly tables: readonly Table[];
  readonly keep: boolean;
  /** Whether `auto` orders them of its own accord. */
  readonly unasked?: boolean;
}

function isStoreError(error: unknown, ...codes: StoreError['code'][]): error is StoreError {
  return error instanceof StoreError && codes.includes(error.code);
}

/** Whether tables are built in memory in spite of this fault of the store. */
function canDoWithout(error: unknown, { small }: TableSet): boolean {
  return isStoreError(error, 'STORE_UNAVAILABLE') || (small && isStoreError(error, 'STORE_NEWER', 'STORE_READ_ONLY'));
}

/** Refuses tables that no machine could hold, or build. */
export function checkFits(tables: readonly Table[]): void {
  if (Math.max(bytesOf(tables), buildBytesOf(tables)) + ARENA_OVERHEAD_BYTES <= MAX_MEMORY_BYTES) return;
  throw badOption(
    `the tables of this partition would take ${formatBytes(bytesOf(tables))}, and more to build, ` +
      `but WebAssembly's memory ends at ${formatBytes(MAX_MEMORY_BYTES)}: use smaller patterns`,
  );
}

function accept(arena: Arena, { kind }: TableSet, key: string): void {
  const table = arena.accept(key);
  kind.index?.(table, arena);
}

/** Passes the tables on, each once it is copied into the arena. */
async function* placing(arena: Arena, set: TableSet, tables: AsyncIterable<TableBytes>): AsyncGenerator<TableBytes> {
  for await (const { table, bytes } of tables) {
    const placed = arena.reserve(table, bytes.length);
    for (let at = 0; at < bytes.length; at += COPY_BYTES) {
      arena.bytesAt(placed).set(bytes.subarray(at, at + COPY_BYTES), at);
      await pause();
    }
    accept(arena, set, table.key);
    yield { table, bytes };
  }
}

async function announce(
  host: TableHost,
  store: TableStore,
  { set, tables, unasked }: Order,
  watch: Watch,
): Promise<void> {
  const [bytes, { path }] = [bytesOf(tables), store];
  await store.checkSpace(bytes);
  notify(
    host,
    watch,
    unasked
      ? { code: 'building-unasked', options: set.options, bytes, path }
      : { code: 'building', tables: set.title, bytes, path },
  );
}

/**
 * For a search: puts the tables in the arena. Small ones are built even if the store has them damaged or from a newer
 * release, or is read-only, and all are where there can be no store.
 */
export async function fillArena(host: TableHost, arena: Arena, order: Order, watch: LoadOptions): Promise<void> {
  const { set, tables } = order;
  const { store } = host;
  checkMemory(watch, bytesOf(tables), `holding ${set.title}`);
  const found = await store?.read(
    set,
    tables,
    (table, bytes) => arena.bytesAt(arena.reserve(table, bytes)),
    watch.signal,
  );
  for (const [index, { key }] of tables.entries()) if (found?.[index] === true) accept(arena, set, key);
  const missing = tables.filter(({ key }) => !arena.find(key));
  if (missing.length === 0) return;

  const faults = found?.filter((outcome) => outcome instanceof Error) ?? [];
  const fatal = faults.find(
    (fault) => !canDoWithout(fault, set) && !(set.small && isStoreError(fault, 'STORE_DAMAGED')),
  );
  if (fatal) throw fatal;
  checkMemory(watch, bytesOf(missing) + buildBytesOf(missing), `building ${set.title}`);
  const built = placing(arena, set, buildTables(host, set, missing, watch));

  if (store && order.keep) {
    const damage = faults.find((fault) => isStoreError(fault, 'STORE_DAMAGED')) as StoreError | undefined;
    // Damage may lie in a folder of format 1, which goes once all of its tables are stored anew.
    const sound = damage ? set.tables.flatMap(({ key }) => arena.find(key) ?? []) : [];
    async function* toSave(): AsyncGenerator<TableBytes> {
      for (const placed of sound) yield { table: placed.table, bytes: arena.bytesAt(placed) };
      yield* built;
    }
    try {
      for (const fault of faults) if (!isStoreError(fault, 'STORE_DAMAGED')) throw fault;
      if (damage) notify(host, watch, { code: 'rebuilding', cause: damage });
      await announce(host, store, { ...order, tables: missing }, watch);
      return await store.save(set, toSave(), damage !== undefined, watch.signal);
    } catch (error) {
      const dispensable =
        canDoWithout(error, set) || (order.unasked && isStoreError(error, 'STORE_READ_ONLY', 'STORE_UNUSABLE'));
      if (!dispensable) throw error;
      notify(host, watch, { code: 'building-in-memory', tables: set.title, cause: error as StoreError });
    }
  } else if (order.unasked)
    notify(host, watch, { code: 'building-unasked', options: set.options, bytes: bytesOf(missing) });
  for await (const _ of built);
}

/** For the build command: leaves the whole set in the store, or throws. Returns whether it had to build any of it. */
export async function storeSet(
  host: TableHost & { readonly store: TableStore },
  set: TableSet,
  options: LoadOptions & { readonly force?: boolean },
): Promise<boolean> {
  const { store } = host;
  const { force = false, signal } = options;
  checkFits(set.tables);
  await store.checkFormat(set);
  const found = force ? [] : await store.read(set, set.tables, () => undefined, signal);
  const faults = found.filter((outcome) => outcome instanceof Error);
  for (const fault of faults) if (!isStoreError(fault, 'STORE_DAMAGED')) throw fault;
  if (faults.length > 0) notify(host, options, { code: 'rebuilding', cause: faults[0] as StoreError });

  const replace = force || faults.length > 0;
  const tables = set.tables.filter((_, index) => (replace && (force || !set.isCollection)) || found[index] !== true);
  checkMemory(options, buildBytesOf(tables), `building ${set.title}`);
  if (tables.length > 0) await announce(host, store, { set, tables, keep: true }, options);
  const built = tables.length > 0 ? buildTables(host, set, tables, options) : [];
  // Each of these is of use by itself, so an interrupt loses only the one under way.
  if (set.isCollection) for await (const made of built) await store.save(set, [made], replace, signal);
  await store.save(set, set.isCollection ? [] : built, replace, signal);
  return tables.length > 0;
}
