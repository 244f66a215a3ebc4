import { createReadStream } from 'node:fs';
import { lstat, rename, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import type { Made, Receiver } from '../../engine/platform.js';
import { codeOf, InputError, messageOf, StoreError, TilepathError } from '../../puzzle/errors.js';
import { type Bundle, bundleOfKey } from '../../tables/bundle.js';
import { distinct, type Part } from '../../tables/part.js';
import { CHUNK_BYTES, Damage, FileReader, NewerFormat } from './envelope.js';
import { unreadable } from './files.js';
import { DISCARD, encodeManifest, encodePart, KEEP, readManifest, readParts } from './part-files.js';
import { makeScratch, removeScratch, sweepScratch } from './scratch.js';

/* An exported file is a bundle's files, one after another. */

/** Whether there is nothing at the path, or only an empty file or an earlier export. */
async function mayReplace(path: string): Promise<boolean> {
  const stats = await lstat(path).catch(() => undefined);
  if (!stats?.isFile() || stats.size === 0) return !stats || stats.isFile();
  const stream = createReadStream(path);
  try {
    await readManifest(new FileReader(stream[Symbol.asyncIterator]()));
    return true;
  } catch (error) {
    if (error instanceof Damage || error instanceof NewerFormat) return false;
    throw unreadable(path, error);
  } finally {
    stream.destroy();
  }
}

/** Writes all of the file or none of it. It replaces an earlier export, and nothing else. */
export async function exportBundle(
  bundle: Bundle,
  parts: readonly Part[],
  contents: AsyncIterable<Made>,
  path: string,
  signal?: AbortSignal,
): Promise<void> {
  if (!(await mayReplace(path))) {
    throw new InputError(
      'INVALID_FILE',
      `${path} exists and is no tilepath export, so it is left alone: name a new file`,
    );
  }
  async function* chunks(): AsyncGenerator<Uint8Array> {
    yield* encodeManifest(bundle.key, parts);
    for await (const made of contents) yield* encodePart(made);
  }
  let scratch: string | undefined;
  try {
    await sweepScratch(dirname(path));
    scratch = await makeScratch(dirname(path));
    await writeFile(join(scratch, 'export'), chunks(), { signal, flush: true });
    await rename(join(scratch, 'export'), path);
  } catch (error) {
    signal?.throwIfAborted();
    if (error instanceof TilepathError) throw error;
    const missing = codeOf(error) === 'ENOENT';
    throw new StoreError(
      'STORE_UNUSABLE',
      `can't write ${path}: ${missing ? 'its folder does not exist' : messageOf(error)}`,
    );
  } finally {
    if (scratch) await removeScratch(scratch);
  }
}

interface Contents {
  readonly bundle: Bundle;
  readonly parts: readonly Part[];
}

async function* readExport(path: string, receive: Receiver, signal?: AbortSignal): AsyncGenerator<Made, Contents> {
  const stream = createReadStream(path, { highWaterMark: CHUNK_BYTES, signal });
  try {
    const reader = new FileReader(stream[Symbol.asyncIterator]());
    const manifest = await readManifest(reader);
    const bundle = bundleOfKey(manifest.key);
    const parts = distinct(manifest.parts);
    const belong = parts.every(({ key }) => bundle?.parts.some((part) => part.key === key));
    if (!bundle || !belong || (parts.length < bundle.parts.length && !bundle.piecemeal))
      throw new Damage('the manifest names no valid partition');
    yield* readParts(reader, manifest, receive);
    return { bundle, parts };
  } catch (error) {
    signal?.throwIfAborted();
    if (error instanceof NewerFormat)
      throw new StoreError('STORE_NEWER', `${path} has the newer ${error.message}: upgrade tilepath`);
    if (error instanceof Damage)
      throw new InputError('INVALID_FILE', `${path} is damaged, or no tilepath export: ${error.message}`);
    throw unreadable(path, error);
  } finally {
    stream.destroy();
  }
}

/** Checks all of an exported file, and says what it holds. */
export async function inspectExport(path: string, signal?: AbortSignal): Promise<Contents> {
  for (const parts = readExport(path, DISCARD, signal); ; ) {
    const step = await parts.next();
    if (step.done) return step.value;
  }
}

export function exportedParts(path: string, signal?: AbortSignal): AsyncIterable<Made> {
  return readExport(path, KEEP, signal);
}
