import { existsSync } from 'node:fs';
import { rename, statfs, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { codeOf, StoreError, setOption } from '../../puzzle/errors.js';
import { formatBytes } from '../../puzzle/words.js';
import type { TableSet } from '../../tables/kind.js';
import type { Destination, TableStore } from '../../tables/loader.js';
import type { Table, TableBytes } from '../../tables/table.js';
import { Damage, NewerFormat } from './envelope.js';
import { StoreFolder } from './folder.js';
import { Inventory, markOf } from './inventory.js';
import { type Database, loadLevel, openDatabase, writeDatabase } from './leveldb.js';
import { discard, isHeld, moveLater, renamePatiently } from './scratch.js';
import { DISCARD, encodeManifest, encodeTable, readManifest, readTables } from './table-files.js';

/** So many databases are read at a time: the wait for one hides another's. */
const READERS = 2;

/** The tables at these indexes in a database. Its manifest is checked first, and its format version returned last. */
async function* readAt(
  folder: string,
  { key, tables }: Pick<Database, 'key' | 'tables'>,
  indexes: readonly number[],
  receive: Destination,
  signal?: AbortSignal,
): AsyncGenerator<TableBytes, number> {
  const reader = await openDatabase(folder, [0, ...indexes.map((index) => index + 1)], signal);
  try {
    const manifest = await readManifest(reader);
    if (manifest.key !== key) throw new Damage('the manifest names other tables');
    const wanted = indexes.map((index) => tables[index]);
    yield* readTables(reader, wanted, receive);
    return manifest.version;
  } finally {
    reader.close();
  }
}

/**
 * Tables on disk, each in a LevelDB of its own. That appears by one rename, and nothing changes it afterwards. So there
 * are no locks, and a process that is killed at any moment leaves nothing half-written in sight.
 */
export class Store implements TableStore {
  readonly folder: StoreFolder;

  constructor(readonly path: string) {
    this.folder = new StoreFolder(path);
  }

  pathOf(name: string): string {
    return join(this.folder.root, name);
  }

  /** On the way it clears what rebuilds have left. */
  async inventory(): Promise<Inventory> {
    const inventory = new Inventory(await this.folder.names());
    await Promise.allSettled(inventory.outdated.map(({ name }) => discard(this.folder.root, name, rename)));
    return inventory;
  }

  async keys(): Promise<Set<string>> {
    const { databases } = await this.inventory();
    return new Set(databases.flatMap(({ tables }) => tables.map(({ key }) => key)));
  }

  damaged(set: TableSet, what: string): StoreError {
    const fact = `${set.title} in ${this.path} are damaged (${what})`;
    return new StoreError('STORE_DAMAGED', fact, { code: 'rebuild-tables', ...set.options });
  }

  /** A reader's error, for the user. */
  fault(set: TableSet, error: unknown): Error {
    if (error instanceof Damage) return this.damaged(set, error.message);
    if (!(error instanceof NewerFormat)) return this.folder.unusable(error, false);
    const fact = `${set.title} in ${this.path} have the newer ${error.message}. They are left alone, so upgrade tilepath, or name another store`;
    return new StoreError('STORE_NEWER', fact, setOption('store'));
  }

  readDatabase(
    database: Database,
    indexes: readonly number[],
    receive: Destination,
    signal?: AbortSignal,
  ): AsyncGenerator<TableBytes, number> {
    return readAt(this.pathOf(database.name), database, indexes, receive, signal);
  }

  async formatVersion(database: Database): Promise<number> {
    return (await this.readDatabase(database, [], DISCARD).next()).value as number;
  }

  async read(
    set: TableSet,
    tables: readonly Table[],
    receive: Destination,
    signal?: AbortSignal,
  ): Promise<(boolean | Error)[]> {
    const outcomes = new Map<string, boolean | Error>();
    const readFrom = async (inventory: Inventory, database: Database, wanted: readonly Table[]): Promise<void> => {
      const held = wanted.filter((table) => inventory.holder(table, set) === database);
      const indexes = held.map(({ key }) => database.tables.findIndex((table) => table.key === key));
      try {
        for await (const { table } of this.readDatabase(database, indexes, receive, signal))
          outcomes.set(table.key, true);
      } catch (error) {
        // Unless another process has replaced or removed it in the meantime.
        if ((await this.folder.names()).includes(database.name))
          for (const { key } of held) outcomes.set(key, this.fault(set, error));
      }
    };
    for (let wanted = tables; wanted.length > 0; wanted = tables.filter(({ key }) => !outcomes.has(key))) {
      const inventory = await this.inventory();
      for (const table of wanted) if (!inventory.holder(table, set)) outcomes.set(table.key, false);
      const databases = new Set(wanted.flatMap((table) => inventory.holder(table, set) ?? [])).values();
      const reader = async (): Promise<void> => {
        for (const database of databases) await readFrom(inventory, database, wanted);
      };
      await Promise.all(Array.from({ length: READERS }, reader));
      signal?.throwIfAborted();
    }
    return tables.map(({ key }) => outcomes.get(key) ?? false);
  }

  async checkFormat(set: TableSet): Promise<void> {
    const inventory = await this.inventory();
    for (const database of [set, ...set.tables].flatMap(({ key }) => inventory.named(key) ?? [])) {
      await this.formatVersion(database).catch((error) => {
        if (error instanceof NewerFormat) throw this.fault(set, error);
      });
    }
  }

  async checkSpace(bytes: number): Promise<void> {
    await loadLevel();
    return this.folder.inScratch(async (scratch) => {
      const { bavail, bsize } = await statfs(scratch);
      if (bavail * bsize >= bytes * 1.02) return;
      const need = `the tables need ${formatBytes(bytes)}, and ${formatBytes(bavail * bsize)} is free`;
      throw new StoreError('STORE_UNUSABLE', `can't use the store ${this.path}: the disk is full (${need})`);
    });
  }

  private async publish(folder: string, name: string): Promise<void> {
    try {
      await renamePatiently(folder, this.pathOf(name));
    } catch (error) {
      // Another process has just stored the same table.
      if (existsSync(join(this.pathOf(name), 'CURRENT'))) return;
      if (!isHeld(error)) throw error;
      await moveLater(folder, name);
      const fact = `another program holds the new tables in ${this.path} (${codeOf(error)}). They are kept, and the next command puts them in place`;
      throw new StoreError('STORE_UNAVAILABLE', fact);
    }
  }

  /** Stores tables, whichever set lists them. `list` runs once they are all written, just before they appear. */
  async add(
    tables: AsyncIterable<TableBytes> | Iterable<TableBytes>,
    replace: boolean,
    signal?: AbortSignal,
    list?: () => Promise<void>,
  ): Promise<void> {
    await this.folder.inScratch(async (scratch) => {
      const keys: string[] = [];
      for await (const made of tables) {
        const { key } = made.table;
        if (keys.includes(key)) continue;
        await writeDatabase(join(scratch, key), [encodeManifest(key, [made.table]), encodeTable(made)], signal);
        // LevelDB writes in the background, and doesn't report every failure there.
        for await (const _ of readAt(join(scratch, key), { key, tables: [made.table] }, [0], DISCARD, signal));
        keys.push(key);
      }
      const inventory = await this.inventory();
      await list?.();
      const moves = keys
        .filter((key) => replace || !inventory.named(key))
        .map((key) => this.publish(join(scratch, key), `${key}.${(inventory.named(key)?.generation ?? 0) + 1}`));
      for (const move of await Promise.allSettled(moves)) if (move.status === 'rejected') throw move.reason;
    }, signal);
  }

  async save(
    set: TableSet,
    tables: AsyncIterable<TableBytes> | Iterable<TableBytes>,
    replace: boolean,
    signal?: AbortSignal,
  ): Promise<void> {
    if (Array.isArray(tables) && tables.length === 0 && (await this.inventory()).lists(set)) return;
    await this.add(tables, replace, signal, () => writeFile(this.pathOf(markOf(set)), ''));
    // A rebuild replaces the set's database of format 1, once all of its tables are in format 2.
    const { format1 } = await this.inventory();
    const old = format1.databaseOf(set);
    if (replace && old && format1.uncopied(old).length === 0)
      await discard(this.folder.root, old.name).catch(() => undefined);
  }
}
