import { createReadStream } from 'node:fs';
import { lstat, rename, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { InputError, messageOf, StoreError } from '../puzzle/errors.js';
import type { Partition } from '../tables/partition.js';
import type { TableSet } from '../tables/table-set.js';
import { unreadable } from './files.js';
import { makeScratch, removeScratch, sweepScratch } from './scratch.js';
import { encodeSet, readManifest, readSet } from './set-files.js';
import { CHUNK_BYTES, Damage, FileReader, NewerFormat } from './table-file.js';

/* An exported file is a partition's files, one after another. */

/** Whether there is nothing at the path, or only an empty file or an earlier export. */
async function mayReplace(path: string): Promise<boolean> {
  const stats = await lstat(path).catch(() => undefined);
  if (!stats?.isFile() || stats.size === 0) return !stats || stats.isFile();
  const stream = createReadStream(path);
  try {
    await readManifest(new FileReader(stream[Symbol.asyncIterator]()));
    return true;
  } catch {
    return false;
  } finally {
    stream.destroy();
  }
}

/** Writes all of the file or none of it. It replaces an earlier export, and nothing else. */
export async function exportSet(set: TableSet, path: string, signal?: AbortSignal): Promise<void> {
  if (!(await mayReplace(path))) {
    throw new InputError(
      'INVALID_FILE',
      `${path} exists and is no tilepath export, so it is left alone: name a new file`,
    );
  }
  let scratch: string | undefined;
  try {
    await sweepScratch(dirname(path));
    scratch = await makeScratch(dirname(path));
    await writeFile(
      join(scratch, 'export'),
      encodeSet(set).flatMap((chunks) => [...chunks]),
      { signal, flush: true },
    );
    await rename(join(scratch, 'export'), path);
  } catch (error) {
    signal?.throwIfAborted();
    const missing = (error as NodeJS.ErrnoException).code === 'ENOENT';
    throw new StoreError(
      'STORE_UNUSABLE',
      `can't write ${path}: ${missing ? 'its folder does not exist' : messageOf(error)}`,
    );
  } finally {
    if (scratch) await removeScratch(scratch);
  }
}

/** Checks an exported file, and returns its partition. Given a set of that partition, it also fills it. */
export async function readExport(path: string, set?: TableSet, signal?: AbortSignal): Promise<Partition> {
  const stream = createReadStream(path, { highWaterMark: CHUNK_BYTES, signal });
  try {
    return await readSet(stream[Symbol.asyncIterator](), set?.partition, set);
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
