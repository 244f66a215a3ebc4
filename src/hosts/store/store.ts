import { existsSync } from 'node:fs';
import { rename, statfs, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Made, Receiver, TableStore } from '../../engine/platform.js';
import { StoreError, setOption } from '../../puzzle/errors.js';
import { formatBytes } from '../../runtime/progress.js';
import { type Bundle, titleOf } from '../../tables/bundle.js';
import type { Part } from '../../tables/part.js';
import { Damage, FileReader, NewerFormat } from './envelope.js';
import { StoreFolder } from './folder.js';
import { type Database, Inventory, markOf } from './inventory.js';
import { loadLevel, readDatabase, writeDatabase } from './leveldb.js';
import { checkEnd, DISCARD, encodeManifest, encodePart, readManifest, readPart } from './part-files.js';
import { discard } from './scratch.js';

/** So many databases are read at a time: the wait for one hides another's, and each maps files into memory. */
const READERS = 2;

/** The parts at these places in a database. Its manifest is checked first, and its format version returned last. */
async function* readAt(
  folder: string,
  { key, parts }: Pick<Database, 'key' | 'parts'>,
  places: readonly number[],
  receive: Receiver,
  signal?: AbortSignal,
): AsyncGenerator<Made, number> {
  const chunks = readDatabase(folder, [0, ...places.map((place) => place + 1)], signal);
  try {
    const reader = new FileReader(chunks);
    const manifest = await readManifest(reader);
    if (manifest.key !== key) throw new Damage('the manifest names other tables');
    for (const place of places) yield await readPart(reader, parts[place], receive);
    await checkEnd(reader);
    return manifest.version;
  } finally {
    await chunks.return(undefined);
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
    await Promise.allSettled(inventory.outdated.map(({ name }) => discard(this.folder.root, name)));
    return inventory;
  }

  async keys(): Promise<Set<string>> {
    const { databases } = await this.inventory();
    const isReadable = databases.length > 0 && (await loadLevel().catch(() => undefined));
    return new Set(isReadable ? databases.flatMap(({ parts }) => parts.map(({ key }) => key)) : []);
  }

  damaged(bundle: Bundle, what: string): StoreError {
    const fact = `${titleOf(bundle)} in ${this.path} are damaged (${what})`;
    return new StoreError('STORE_DAMAGED', fact, { code: 'rebuild-tables', ...bundle.options });
  }

  /** A reader's error, for the user. */
  fault(bundle: Bundle, error: unknown): Error {
    if (error instanceof Damage) return this.damaged(bundle, error.message);
    if (!(error instanceof NewerFormat)) return this.folder.unusable(error, false);
    const fact = `${titleOf(bundle)} in ${this.path} have the newer ${error.message}. They are left alone, so upgrade tilepath, or name another store`;
    return new StoreError('STORE_NEWER', fact, setOption('store'));
  }

  readDatabase(
    database: Database,
    places: readonly number[],
    receive: Receiver,
    signal?: AbortSignal,
  ): AsyncGenerator<Made, number> {
    return readAt(this.pathOf(database.name), database, places, receive, signal);
  }

  async formatVersion(database: Database): Promise<number> {
    return (await this.readDatabase(database, [], DISCARD).next()).value as number;
  }

  async read(
    bundle: Bundle,
    parts: readonly Part[],
    receive: Receiver,
    signal?: AbortSignal,
  ): Promise<(boolean | Error)[]> {
    const outcomes = new Map<string, boolean | Error>();
    const readFrom = async (inventory: Inventory, database: Database, wanted: readonly Part[]): Promise<void> => {
      const own = wanted.filter((part) => inventory.holder(part, bundle) === database);
      const places = own.map(({ key }) => database.parts.findIndex((part) => part.key === key));
      try {
        for await (const { part } of this.readDatabase(database, places, receive, signal)) outcomes.set(part.key, true);
      } catch (error) {
        // Unless another process has replaced or removed it in the meantime.
        if ((await this.folder.names()).includes(database.name))
          for (const { key } of own) outcomes.set(key, this.fault(bundle, error));
      }
    };
    for (let wanted = parts; wanted.length > 0; wanted = parts.filter(({ key }) => !outcomes.has(key))) {
      const inventory = await this.inventory();
      for (const part of wanted) if (!inventory.holder(part, bundle)) outcomes.set(part.key, false);
      const databases = new Set(wanted.flatMap((part) => inventory.holder(part, bundle) ?? [])).values();
      const reader = async (): Promise<void> => {
        for (const database of databases) await readFrom(inventory, database, wanted);
      };
      await Promise.all(Array.from({ length: READERS }, reader));
      signal?.throwIfAborted();
    }
    return parts.map(({ key }) => outcomes.get(key) ?? false);
  }

  async checkFormat(bundle: Bundle): Promise<void> {
    const inventory = await this.inventory();
    for (const database of [bundle, ...bundle.parts].flatMap(({ key }) => inventory.named(key) ?? [])) {
      await this.formatVersion(database).catch((error) => {
        if (error instanceof NewerFormat) throw this.fault(bundle, error);
      });
    }
  }

  async checkRoom(bytes: number): Promise<void> {
    await loadLevel();
    return this.folder.inScratch(async (scratch) => {
      const { bavail, bsize } = await statfs(scratch);
      if (bavail * bsize >= bytes * 1.02) return;
      const need = `the tables need ${formatBytes(bytes)}, and ${formatBytes(bavail * bsize)} is free`;
      throw new StoreError('STORE_UNUSABLE', `can't use the store ${this.path}: the disk is full (${need})`);
    });
  }

  /** Stores parts, whichever bundle lists them. `list` runs once they are all written, just before they appear. */
  async add(
    parts: AsyncIterable<Made> | Iterable<Made>,
    replace: boolean,
    signal?: AbortSignal,
    list?: () => Promise<void>,
  ): Promise<void> {
    await this.folder.inScratch(async (scratch) => {
      const keys: string[] = [];
      for await (const made of parts) {
        const { key } = made.part;
        if (keys.includes(key)) continue;
        await writeDatabase(join(scratch, key), [encodeManifest(key, [made.part]), encodePart(made)], signal);
        // LevelDB writes in the background, and doesn't report every failure there.
        for await (const _ of readAt(join(scratch, key), { key, parts: [made.part] }, [0], DISCARD, signal));
        keys.push(key);
      }
      const inventory = await this.inventory();
      await list?.();
      for (const key of keys.filter((each) => replace || !inventory.named(each))) {
        const path = this.pathOf(`${key}.${(inventory.named(key)?.generation ?? 0) + 1}`);
        await rename(join(scratch, key), path).catch((error) => {
          // Another process has just stored the same part.
          if (!existsSync(join(path, 'CURRENT'))) throw error;
        });
      }
    }, signal);
  }

  async save(
    bundle: Bundle,
    parts: AsyncIterable<Made> | Iterable<Made>,
    replace: boolean,
    signal?: AbortSignal,
  ): Promise<void> {
    if (Array.isArray(parts) && parts.length === 0 && (await this.inventory()).lists(bundle)) return;
    await this.add(parts, replace, signal, () => writeFile(this.pathOf(markOf(bundle)), ''));
    // A partition of format 1 has had its day once each of its parts has a database of its own.
    const inventory = await this.inventory();
    const old = inventory.named(bundle.key);
    if (replace && old?.parts.every(({ key }) => inventory.named(key)))
      await discard(this.folder.root, old.name).catch(() => undefined);
  }
}
