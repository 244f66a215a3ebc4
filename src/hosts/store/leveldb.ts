import { chmod, copyFile, link, readdir, symlink } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import type { Level } from 'level';
import { codeOf, messageOf, printable, StoreError } from '../../puzzle/errors.js';
import { CHUNK_BYTES, Damage } from './envelope.js';
import { makeScratch, removeScratch, sweepScratch } from './scratch.js';

/*
 * A LevelDB is written once, and never opened again. Opening writes to the folder,
 * locks out other processes, and deletes files. So a reader opens a private folder of links to the data files instead.
 */

type Database = Level<string, Uint8Array> & { compactRange(start: string, end: string): Promise<void> };

/** LevelDB maps its files, and they count as resident memory until it is closed. */
const REOPEN_BYTES = 12 * CHUNK_BYTES;

function keyOf(file: number, chunk: number): string {
  return `file/${String(file).padStart(2, '0')}/${String(chunk).padStart(6, '0')}`;
}

let loading: Promise<{ Level: typeof Level }> | undefined;

/** LevelDB is a native addon, which some systems have no build of, and which bundlers leave behind. */
export async function loadLevel(): Promise<typeof Level> {
  try {
    loading ??= import('level');
    return (await loading).Level;
  } catch (error) {
    const [cause] = messageOf(error).split('\n');
    throw new StoreError(
      'STORE_UNAVAILABLE',
      `tables can't be stored, since LevelDB doesn't load (${printable(cause)}); in a bundle, keep tilepath external`,
    );
  }
}

async function open(folder: string, createIfMissing: boolean): Promise<Database> {
  const database = new (await loadLevel())(folder, {
    valueEncoding: 'view',
    compression: false,
    cacheSize: 0,
    createIfMissing,
  });
  await database.open();
  return database as unknown as Database;
}

/** Writes files into an empty folder. */
export async function writeDatabase(
  folder: string,
  files: Iterable<Uint8Array>[],
  signal?: AbortSignal,
): Promise<void> {
  const database = await open(folder, true);
  try {
    for (const [file, chunks] of files.entries()) {
      let chunk = 0;
      for (const bytes of chunks) {
        signal?.throwIfAborted();
        await database.put(keyOf(file, chunk++), bytes);
      }
    }
    // Any compaction first moves the log into data files. Otherwise each reader would have to replay it.
    await database.compactRange('~', '~');
  } finally {
    await database.close();
  }
}

async function mirrorFile(from: string, to: string): Promise<void> {
  if (/\.(ldb|sst)$/.test(from)) {
    // Windows allows symbolic links only to some users, and a hard link can't cross drives.
    await symlink(from, to).catch(() => link(from, to).catch(() => copyFile(from, to)));
    return;
  }
  await copyFile(from, to);
  await chmod(to, 0o600);
}

/** A data file that is gone or cut short, in the words of POSIX and of Windows. */
const BROKEN_FILE =
  /^IO error: (?!.*\bLOCK\b).*(No such file or directory|Invalid argument|cannot find the file|parameter is incorrect|end of the file)/s;

/** Only what is known to be damage is called that. A system's errors are many, and come in its own words and language. */
export function faultIn(message: string): Error {
  const isDamage = /^(Corruption|Invalid argument|NotFound)/.test(message) || BROKEN_FILE.test(message);
  return isDamage ? new Damage(`LevelDB can't read them (${printable(message)})`) : new Error(message);
}

const NEEDS_FOLDER = 'reading stored tables needs a folder to write in, such as one named by TMPDIR';
let swept: Promise<void> | undefined;

async function makeView(folder: string): Promise<string> {
  swept ??= sweepScratch(tmpdir());
  await swept;
  try {
    return await makeScratch(tmpdir());
  } catch (first) {
    return makeScratch(dirname(folder)).catch((second) => {
      const causes = `the temporary folder ${tmpdir()} (${codeOf(first)}) and the store (${codeOf(second)})`;
      throw new StoreError('STORE_READ_ONLY', `${NEEDS_FOLDER}, and both ${causes} are read-only or unusable`);
    });
  }
}

/** The bytes of some of the files in a folder's LevelDB, one after another. They end before one that is missing. */
export async function* readDatabase(
  folder: string,
  files: readonly number[],
  signal?: AbortSignal,
): AsyncGenerator<Uint8Array> {
  await loadLevel();
  const view = await makeView(folder);
  let database: Database | undefined;
  let next: Promise<Uint8Array | undefined> | undefined;
  const get = async (key: string): Promise<Uint8Array | undefined> => {
    try {
      database ??= await open(view, false);
      return await database.get(key);
    } catch (error) {
      throw faultIn(messageOf((error as Error).cause ?? error).replaceAll(join(view, '/'), ''));
    }
  };
  try {
    const names = (await readdir(folder)).filter((name) => /^(CURRENT|MANIFEST-\d+|\d+\.(ldb|sst|log))$/.test(name));
    const mirrored = await Promise.allSettled(names.map((name) => mirrorFile(join(folder, name), join(view, name))));
    const failure = mirrored.find((outcome) => outcome.status === 'rejected')?.reason;
    if (/ENOSPC|EDQUOT|EFBIG/.test(codeOf(failure)))
      throw new StoreError('STORE_UNUSABLE', `${NEEDS_FOLDER}, and ${dirname(view)} is full (${codeOf(failure)})`);
    if (failure) throw failure;
    let mapped = 0;
    const fetch = async (file: number, chunk: number): Promise<Uint8Array | undefined> => {
      if (mapped >= REOPEN_BYTES) {
        await database?.close();
        [database, mapped] = [undefined, 0];
      }
      const bytes = await get(keyOf(file, chunk));
      mapped += bytes?.length ?? 0;
      return bytes;
    };
    for (const file of files) {
      // LevelDB fetches the next chunk on a thread of its own while the caller checks this one.
      let chunk = 0;
      for (next = fetch(file, chunk); ; ) {
        const bytes = await next;
        signal?.throwIfAborted();
        if (!bytes) break;
        next = fetch(file, ++chunk);
        next.catch(() => undefined);
        yield bytes;
      }
      if (chunk === 0) return;
    }
  } finally {
    await next?.catch(() => undefined);
    await database?.close();
    await removeScratch(view);
  }
}
