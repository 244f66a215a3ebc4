import { readdir, rm, stat } from 'node:fs/promises';
import { join } from 'node:path';
import type { Made, Receiver } from '../../engine/platform.js';
import { codeOf } from '../../puzzle/errors.js';
import type { Bundle } from '../../tables/bundle.js';
import type { Part } from '../../tables/part.js';
import { Damage, FORMAT_VERSION, NewerFormat } from './envelope.js';
import { type Database, type Inventory, markOf } from './inventory.js';
import { KEEP } from './part-files.js';
import { discard } from './scratch.js';
import type { Store } from './store.js';

/* Listing, reading through and removing the bundles of a store. */

export interface Listing {
  readonly bundle: Bundle;
  /** Its LevelDB in format 1, else the folder that holds its parts. */
  readonly path: string;
  /** On disk, with the parts that it shares. */
  readonly bytes: number;
  /** Undefined if a manifest can't be read. */
  readonly formatVersion: number | undefined;
  /** Why not, unless that is damage. */
  readonly obstacle?: Error;
  /** Those of its parts that are there. */
  readonly parts: readonly Part[];
}

async function bytesIn(folder: string): Promise<number> {
  const files = await readdir(folder).catch(() => []);
  const stats = await Promise.all(files.map((file) => stat(join(folder, file)).catch(() => undefined)));
  return stats.reduce((sum, each) => sum + (each?.size ?? 0), 0);
}

function databasesOf(inventory: Inventory, bundle: Bundle): Database[] {
  const old = inventory.named(bundle.key);
  return old ? [old] : [...new Set(bundle.parts.flatMap((part) => inventory.holder(part) ?? []))];
}

export async function listingOf(store: Store, inventory: Inventory, bundle: Bundle): Promise<Listing> {
  let bytes = 0;
  let obstacle: Error | undefined;
  const versions: number[] = [];
  for (const database of databasesOf(inventory, bundle)) {
    bytes += await bytesIn(store.pathOf(database.name));
    try {
      versions.push(await store.formatVersion(database));
    } catch (error) {
      versions.push(error instanceof NewerFormat ? error.version : 0);
      if (!(error instanceof NewerFormat || error instanceof Damage)) obstacle = store.fault(bundle, error);
    }
  }
  const newest = Math.max(0, ...versions);
  return {
    bundle,
    path: store.pathOf(inventory.named(bundle.key)?.name ?? ''),
    bytes,
    obstacle,
    formatVersion: newest > FORMAT_VERSION || (newest > 0 && !versions.includes(0)) ? newest : undefined,
    parts: bundle.parts.filter((part) => inventory.holder(part)),
  };
}

/** Each stored part of a bundle, with its checksum verified: every copy that a search by the bundle might read. */
export async function* contentsOf(
  store: Store,
  bundle: Bundle,
  receive: Receiver,
  signal?: AbortSignal,
): AsyncGenerator<Made> {
  const inventory = await store.inventory();
  const keys = new Set(bundle.parts.map(({ key }) => key));
  const databases = new Set([
    ...bundle.parts.flatMap((part) => inventory.holder(part, bundle) ?? []),
    ...databasesOf(inventory, bundle),
  ]);
  for (const database of databases) {
    const places = [...database.parts.keys()].filter((place) => keys.has(database.parts[place].key));
    try {
      yield* store.readDatabase(database, places, receive, signal);
    } catch (error) {
      signal?.throwIfAborted();
      throw store.fault(bundle, error);
    }
  }
}

/** Removes a bundle, and those of its parts that no other lists. */
export async function removeBundle(store: Store, bundle: Bundle): Promise<void> {
  const inventory = await store.inventory();
  const others = inventory.marked.filter(({ key }) => key !== bundle.key);
  const needed = new Set(others.flatMap(({ parts }) => parts.map(({ key }) => key)));
  const old = inventory.named(bundle.key);
  if (old) {
    const shared = [...old.parts.keys()].filter(
      (place) => needed.has(old.parts[place].key) && !inventory.named(old.parts[place].key),
    );
    // A part that is damaged can't be handed on, and is built again when it is needed.
    if (shared.length > 0)
      await store.add(store.readDatabase(old, shared, KEEP), false).catch(async (error) => {
        const outcomes = await store.read(bundle, bundle.parts, () => undefined);
        if (!outcomes.some((outcome) => codeOf(outcome) === 'STORE_DAMAGED')) throw error;
      });
  }
  const unneeded = bundle.parts.flatMap(({ key }) => (needed.has(key) ? [] : (inventory.named(key) ?? [])));
  const ignoreGone = (error: unknown): void => {
    if (codeOf(error) !== 'ENOENT') throw store.folder.unusable(error, true);
  };
  for (const { name } of old ? [old, ...unneeded] : unneeded) await discard(store.folder.root, name).catch(ignoreGone);
  await rm(store.pathOf(markOf(bundle))).catch(ignoreGone);
}
