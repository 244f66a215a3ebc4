import { join } from 'node:path';
import type { Made } from '../engine/platform.js';
import { CheckpointFiles } from '../hosts/store/checkpoint-files.js';
import { Damage, FORMAT_VERSION, NewerFormat } from '../hosts/store/envelope.js';
import { storePath } from '../hosts/store/location.js';
import { DISCARD, KEEP } from '../hosts/store/part-files.js';
import { Store } from '../hosts/store/store.js';
import { exportBundle, exportedParts, inspectExport } from '../hosts/store/transfer.js';
import { contentsOf, type Listing, listingOf, removeBundle } from '../hosts/store/upkeep.js';
import { badOption, InputError, messageOf, StoreError } from '../puzzle/errors.js';
import { metricOf } from '../puzzle/metric.js';
import { sameSize } from '../puzzle/size.js';
import { formatBytes } from '../runtime/progress.js';
import { runPaced } from '../runtime/steps.js';
import { provePart } from '../supply/prove.js';
import { type Bundle, titleOf } from '../tables/bundle.js';
import { bytesOf, entriesOf, type Part, tablesIn } from '../tables/part.js';
import { chosenBundles, namesTables } from './chosen-tables.js';
import { EXIT, raiseExit, signal } from './exit.js';
import type { Flags } from './flags.js';
import { formatTable, plural } from './output/format.js';
import { print, showProgress, tell } from './output/terminal.js';
import { buildCommand, explain } from './output/wording.js';

/* What the subcommands of `tables` do. */

interface StoreFlags extends Flags {
  readonly deep?: boolean;
  readonly all?: boolean;
}

function storeOf(flags: Flags): Store {
  return new Store(storePath(flags.store));
}

function notStored(store: Store, bundle: Bundle): InputError {
  return badOption(`${titleOf(bundle)} are not in ${store.path}: "${buildCommand(bundle.options)}" builds them`);
}

/** The stored tables that the flags name. Without --partition that is all of the size, goal and metric, or all there are. */
async function selected(store: Store, flags: Flags): Promise<Listing[]> {
  const inventory = await store.inventory();
  const named = namesTables({ ...flags, metric: undefined }) ? chosenBundles(flags) : undefined;
  const isLike = (bundle: Bundle): boolean =>
    (flags.metric === undefined || metricOf(flags) === metricOf(bundle.options)) &&
    (!named ||
      (sameSize(bundle, named[0]) && (flags.goal === undefined || bundle.options.goal === named[0].options.goal)));
  // A partition whose tables were all stored for others is there too, though it is not listed.
  const isThere = (bundle: Bundle): boolean =>
    inventory.lists(bundle) || bundle.parts.every((part) => inventory.holder(part));
  const listings: Listing[] = [];
  for (const bundle of named && flags.partition !== undefined
    ? named.filter(isThere)
    : inventory.bundles.filter(isLike)) {
    listings.push(await listingOf(store, inventory, bundle));
  }
  return listings;
}

/** Checkpoints belong to no partition, so they count only when the flags name none. */
async function checkpointsOf(store: Store, flags: Flags): Promise<{ files: CheckpointFiles; names: string[] }> {
  const files = new CheckpointFiles(store.folder);
  return { files, names: namesTables(flags) ? [] : await files.names() };
}

/** Passes the parts on, each once it is proven. */
async function* proven(
  bundle: Bundle,
  parts: readonly Part[],
  contents: AsyncIterable<Made>,
  fail: (fault: string) => Error,
): AsyncGenerator<Made> {
  const title = titleOf(bundle);
  const total = entriesOf(parts);
  let done = 0;
  const onEntries = (count: number): void => {
    done = Math.min(done + count, total);
    showProgress(`verify ${title}`, `of ${title} proven`, done, total);
  };
  for await (const made of contents) {
    const fault = await runPaced(provePart(made, onEntries), signal);
    if (fault) throw fail(fault);
    yield made;
  }
}

export async function list(flags: Flags): Promise<void> {
  const store = storeOf(flags);
  const listings = await selected(store, flags);
  const rows = listings.map(({ bundle, bytes, formatVersion, obstacle, path, parts }) => ({
    ...bundle.options,
    bytes,
    formatVersion: formatVersion ?? null,
    path,
    tables: tablesIn(parts).length,
    missing: tablesIn(bundle.parts).length - tablesIn(parts).length,
    error: obstacle && explain(obstacle),
  }));
  for (const error of new Set(rows.flatMap((row) => row.error ?? []))) tell(error);
  if (flags.json) print(rows.map((row) => `${JSON.stringify(row)}\n`).join(''));
  else if (rows.length === 0) print(`No tables in ${store.path}\n`);
  else {
    const format = (version: number | null): string =>
      version === null ? 'damaged' : `${version}${version > FORMAT_VERSION ? ' (newer)' : ''}`;
    const lines = rows.map((row) => [
      row.size,
      row.metric ? `${row.partition} (${row.metric})` : row.partition,
      row.goal,
      row.missing > 0 ? `${row.tables} of ${row.tables + row.missing}` : String(row.tables),
      formatBytes(row.bytes),
      row.error ? 'unreadable' : format(row.formatVersion),
    ]);
    const heading = ['Size', 'Partition', 'Goal', 'Tables', 'Bytes', 'Format'];
    print(`Tables in ${store.path}\n${formatTable([heading, ...lines], 'lllrrl')}`);
  }
  const { files, names } = await checkpointsOf(store, flags);
  if (names.length > 0 && !flags.json)
    print(`${plural(names.length, 'checkpoint')} for "solve --resume" in ${files.path}\n`);
}

async function verifyOne(
  store: Store,
  { bundle, parts }: Listing,
  deep: boolean,
): Promise<{ status: string; error?: string }> {
  try {
    const contents = contentsOf(store, bundle, deep ? KEEP : DISCARD, signal);
    for await (const _ of deep ? proven(bundle, parts, contents, (fault) => store.damaged(bundle, fault)) : contents);
    if (parts.length < bundle.parts.length && !bundle.piecemeal) throw store.damaged(bundle, 'a part is missing');
    return { status: 'ok' };
  } catch (error) {
    if (!(error instanceof StoreError) || (error.code !== 'STORE_DAMAGED' && error.code !== 'STORE_NEWER')) throw error;
    raiseExit(error.code === 'STORE_DAMAGED' ? EXIT.negative : EXIT.unusable);
    return { status: error.code === 'STORE_DAMAGED' ? 'damaged' : 'newer', error: explain(error) };
  }
}

async function verifyCheckpoints(store: Store, flags: Flags): Promise<void> {
  const { files, names } = await checkpointsOf(store, flags);
  for (const name of names) {
    await files.read(name).catch((fault) => {
      const [path, newer] = [join(files.path, name), fault instanceof NewerFormat];
      if (!newer && !(fault instanceof Damage)) throw store.folder.unusable(fault, false);
      const error = `the checkpoint ${path} ${newer ? 'has the newer' : 'is damaged:'} ${messageOf(fault)}`;
      raiseExit(newer ? EXIT.unusable : EXIT.negative);
      print(`${flags.json ? JSON.stringify({ path, status: newer ? 'newer' : 'damaged', error }) : error}\n`);
    });
  }
}

export async function verify(flags: StoreFlags): Promise<void> {
  const store = storeOf(flags);
  const listings = await selected(store, flags);
  for (const bundle of flags.partition === undefined ? [] : chosenBundles(flags)) {
    if (!listings.some((listing) => listing.bundle.key === bundle.key)) throw notStored(store, bundle);
  }
  if (listings.length === 0) tell(`No tables in ${store.path}`);
  for (const listing of listings) {
    const outcome = await verifyOne(store, listing, flags.deep === true);
    const fine = `ok: ${titleOf(listing.bundle)} ${flags.deep ? 'are proven right' : 'have the right checksums'}`;
    print(`${flags.json ? JSON.stringify({ ...listing.bundle.options, ...outcome }) : (outcome.error ?? fine)}\n`);
  }
  await verifyCheckpoints(store, flags);
}

export async function remove(flags: StoreFlags): Promise<void> {
  if (!flags.all && !namesTables(flags)) {
    throw badOption('say which tables to remove, with --partition, --size or --all; "tilepath tables list" shows them');
  }
  const store = storeOf(flags);
  const listings = await selected(store, flags);
  if (listings.length === 0) tell(`No such tables in ${store.path}`);
  for (const { bundle, bytes, obstacle, formatVersion = FORMAT_VERSION } of listings) {
    // They may be a newer release's.
    if (obstacle) throw obstacle;
    if (formatVersion > FORMAT_VERSION) {
      tell(`Left alone: ${titleOf(bundle)} have the newer format version ${formatVersion}`);
      raiseExit(EXIT.unusable);
      continue;
    }
    await removeBundle(store, bundle);
    const kept = tablesIn((await listingOf(store, await store.inventory(), bundle)).parts).length;
    const but = kept > 0 ? `, but for ${kept} that other partitions use` : '';
    print(`Removed ${titleOf(bundle)} (${formatBytes(bytes)})${but}\n`);
  }
  const { files, names } = await checkpointsOf(store, flags);
  await files.remove(names);
  if (names.length > 0) print(`Removed ${plural(names.length, 'checkpoint')}\n`);
}

export async function exportTables(file: string, flags: Flags): Promise<void> {
  const store = storeOf(flags);
  if (flags.partition?.includes('+')) throw badOption('an export holds one partition, so it takes no +');
  // A store with one partition leaves no doubt which is meant.
  const listings = await selected(store, flags);
  const bundle = listings.length === 1 ? listings[0].bundle : chosenBundles(flags)[0];
  const { parts } = await listingOf(store, await store.inventory(), bundle);
  if (parts.length < (bundle.piecemeal ? 1 : bundle.parts.length)) throw notStored(store, bundle);
  async function* contents(): AsyncGenerator<Made> {
    for (const part of parts) {
      let made: Made | undefined;
      const [outcome] = await store.read(
        bundle,
        [part],
        (stored, length) => {
          made = { part: stored, bytes: new Uint8Array(length) };
          return made.bytes;
        },
        signal,
      );
      if (outcome !== true) throw outcome || notStored(store, bundle);
      yield made as Made;
    }
  }
  await exportBundle(bundle, parts, contents(), file, signal);
  print(`Exported ${titleOf(bundle)} to ${file}\n`);
}

export async function importTables(file: string, flags: StoreFlags): Promise<void> {
  const store = storeOf(flags);
  // Nothing is allocated for the file until all of it has been read and checked once.
  const { bundle, parts } = await inspectExport(file, signal);
  await store.checkFormat(bundle);
  await store.checkRoom(bytesOf(parts));
  const contents = exportedParts(file, signal);
  const fail = (fault: string): Error => new InputError('INVALID_FILE', `${file} is damaged: ${fault}`);
  await store.save(bundle, flags.deep ? proven(bundle, parts, contents, fail) : contents, true, signal);
  print(`Imported ${titleOf(bundle)} into ${store.path}\n`);
}
