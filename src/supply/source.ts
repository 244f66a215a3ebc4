import type { Made, Platform, TableStore } from '../engine/platform.js';
import { MAX_MEMORY_BYTES } from '../kernel/kernel.js';
import { badOption, StoreError } from '../puzzle/errors.js';
import { formatBytes, notify, type Watch } from '../runtime/progress.js';
import { pause } from '../runtime/steps.js';
import type { Arena } from '../tables/arena.js';
import { roomBytes } from '../tables/builder.js';
import { type Bundle, titleOf } from '../tables/bundle.js';
import { bytesOf, type Part } from '../tables/part.js';
import { checkMemory, makeParts, type Supplying } from './make.js';

/* Where parts come from: the store if it has them whole, and otherwise the builder. */

const COPY_BYTES = 2 ** 22;
/** For the work areas, the indexes and the automata. */
export const ARENA_SPARE_BYTES = 2 ** 27;

/** Some of a bundle's parts, and whether those that have to be built are to be stored. */
export interface Order {
  readonly bundle: Bundle;
  readonly parts: readonly Part[];
  readonly keep: boolean;
  /** Whether `auto` orders them of its own accord. */
  readonly unasked?: boolean;
}

function isStoreError(error: unknown, ...codes: StoreError['code'][]): error is StoreError {
  return error instanceof StoreError && codes.includes(error.code);
}

/** Whether tables are built in memory in spite of this fault of the store. */
function canDoWithout(error: unknown, { small }: Bundle): boolean {
  return isStoreError(error, 'STORE_UNAVAILABLE') || (small && isStoreError(error, 'STORE_NEWER', 'STORE_READ_ONLY'));
}

/** Refuses tables that no machine could hold, or build. */
export function checkFits(parts: readonly Part[]): void {
  if (Math.max(bytesOf(parts), roomBytes(parts)) + ARENA_SPARE_BYTES <= MAX_MEMORY_BYTES) return;
  throw badOption(
    `the tables of this partition would take ${formatBytes(bytesOf(parts))}, and more to build, ` +
      `but WebAssembly's memory ends at ${formatBytes(MAX_MEMORY_BYTES)}: use smaller patterns`,
  );
}

/** Passes the parts on, each once it is copied into the arena. */
async function* placing(arena: Arena, parts: AsyncIterable<Made>): AsyncGenerator<Made> {
  for await (const { part, bytes } of parts) {
    const placed = arena.reserve(part, bytes.length);
    for (let at = 0; at < bytes.length; at += COPY_BYTES) {
      arena.bytesAt(placed).set(bytes.subarray(at, at + COPY_BYTES), at);
      await pause();
    }
    arena.accept(part.key);
    yield { part, bytes };
  }
}

async function announce(
  platform: Platform,
  store: TableStore,
  { bundle, parts, unasked }: Order,
  watch: Watch,
): Promise<void> {
  const [bytes, { path }] = [bytesOf(parts), store];
  await store.checkRoom(bytes);
  notify(
    platform,
    watch,
    unasked
      ? { code: 'building-unasked', options: bundle.options, bytes, path }
      : { code: 'building', tables: titleOf(bundle), bytes, path },
  );
}

/**
 * For a search: puts the parts in the arena. Small ones are built even if the store has them damaged or from a newer
 * release, or is read-only, and all are where there can be no store.
 */
export async function fillArena(platform: Platform, arena: Arena, order: Order, watch: Supplying): Promise<void> {
  const { bundle, parts } = order;
  const { store } = platform;
  checkMemory(watch, bytesOf(parts), `holding ${titleOf(bundle)}`);
  const found = await store?.read(
    bundle,
    parts,
    (part, bytes) => arena.bytesAt(arena.reserve(part, bytes)),
    watch.signal,
  );
  for (const [index, { key }] of parts.entries()) if (found?.[index] === true) arena.accept(key);
  const missing = parts.filter(({ key }) => !arena.find(key));
  if (missing.length === 0) return;

  const faults = found?.filter((outcome) => outcome instanceof Error) ?? [];
  const fatal = faults.find(
    (fault) => !canDoWithout(fault, bundle) && !(bundle.small && isStoreError(fault, 'STORE_DAMAGED')),
  );
  if (fatal) throw fatal;
  checkMemory(watch, bytesOf(missing) + roomBytes(missing), `building ${titleOf(bundle)}`);
  const built = placing(arena, makeParts(platform, bundle, missing, watch));

  if (store && order.keep) {
    const damage = faults.find((fault) => isStoreError(fault, 'STORE_DAMAGED')) as StoreError | undefined;
    // Damage may lie in a folder of format 1, which goes once all of its parts are stored anew.
    const sound = damage ? bundle.parts.flatMap(({ key }) => arena.find(key) ?? []) : [];
    async function* toSave(): AsyncGenerator<Made> {
      for (const placed of sound) yield { part: placed.part, bytes: arena.bytesAt(placed) };
      yield* built;
    }
    try {
      for (const fault of faults) if (!isStoreError(fault, 'STORE_DAMAGED')) throw fault;
      if (damage) notify(platform, watch, { code: 'rebuilding', cause: damage });
      await announce(platform, store, { ...order, parts: missing }, watch);
      return await store.save(bundle, toSave(), damage !== undefined, watch.signal);
    } catch (error) {
      const dispensable =
        canDoWithout(error, bundle) || (order.unasked && isStoreError(error, 'STORE_READ_ONLY', 'STORE_UNUSABLE'));
      if (!dispensable) throw error;
      notify(platform, watch, { code: 'building-in-memory', tables: titleOf(bundle), cause: error as StoreError });
    }
  } else if (order.unasked)
    notify(platform, watch, { code: 'building-unasked', options: bundle.options, bytes: bytesOf(missing) });
  for await (const _ of built);
}

/** For the build command: leaves the whole bundle in the store, or throws. Returns whether it had to build any of it. */
export async function storeBundle(
  platform: Platform & { readonly store: TableStore },
  bundle: Bundle,
  options: Supplying & { readonly force?: boolean },
): Promise<boolean> {
  const { store } = platform;
  const { force = false, signal } = options;
  checkFits(bundle.parts);
  await store.checkFormat(bundle);
  const found = force ? [] : await store.read(bundle, bundle.parts, () => undefined, signal);
  const faults = found.filter((outcome) => outcome instanceof Error);
  for (const fault of faults) if (!isStoreError(fault, 'STORE_DAMAGED')) throw fault;
  if (faults.length > 0) notify(platform, options, { code: 'rebuilding', cause: faults[0] as StoreError });

  const replace = force || faults.length > 0;
  const parts = bundle.parts.filter((_, index) => (replace && (force || !bundle.piecemeal)) || found[index] !== true);
  checkMemory(options, roomBytes(parts), `building ${titleOf(bundle)}`);
  if (parts.length > 0) await announce(platform, store, { bundle, parts, keep: true }, options);
  const built = parts.length > 0 ? makeParts(platform, bundle, parts, options) : [];
  // Each of these is of use by itself, so an interrupt loses only the one under way.
  if (bundle.piecemeal) for await (const made of built) await store.save(bundle, [made], replace, signal);
  await store.save(bundle, bundle.piecemeal ? [] : built, replace, signal);
  return parts.length > 0;
}
