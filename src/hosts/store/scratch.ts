import { existsSync, readFileSync, readlinkSync } from 'node:fs';
import { mkdtemp, readdir, readFile, rename, rm, stat, writeFile } from 'node:fs/promises';
import { hostname } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { crc32 } from 'node:zlib';
import { codeOf } from '../../puzzle/errors.js';

/* Folders that one process owns for a while. Their names tell the next process whether the owner is still alive. */

/**
 * Names the processes among which this one's id means something. On Linux that is one PID namespace of one running
 * kernel: containers may share a host name, and repeat each other's ids.
 */
function processSpace(): string {
  if (process.platform !== 'linux') return hostname();
  try {
    return readFileSync('/proc/sys/kernel/random/boot_id', 'utf8') + readlinkSync('/proc/self/ns/pid');
  } catch {
    return String(Math.random());
  }
}

const SPACE = crc32(processSpace()).toString(16);
const NAME = /^tilepath-scratch-([0-9a-f]+)-(\d+)-\w{6}$/;
/** Another machine's or container's processes can't be asked, but none needs a scratch folder for this long. */
const ABANDONED_MS = 24 * 3600_000;

const MAX_WAIT_MS = 2560;
const LATER = '.later';

export function makeScratch(parent: string): Promise<string> {
  return mkdtemp(join(parent, `tilepath-scratch-${SPACE}-${process.pid}-`));
}

export function removeScratch(path: string): Promise<void> {
  return rm(path, { recursive: true, force: true, maxRetries: 2 });
}

/** Whether a rename may have failed only because a program holds a file open, as scanners do on Windows. */
export function isHeld(error: unknown): boolean {
  const code = codeOf(error);
  return code === 'EPERM' || code === 'EBUSY' || (code === 'EACCES' && process.platform === 'win32');
}

/** While the files are held, it tries again, for some five seconds. */
export async function renamePatiently(from: string, to: string): Promise<void> {
  for (let waitMs = 10; ; waitMs *= 2) {
    try {
      return await rename(from, to);
    } catch (error) {
      // Windows says the same of a folder that is in the way.
      const inTheWay = await stat(to).catch(() => undefined);
      if (!isHeld(error) || waitMs > MAX_WAIT_MS || inTheWay?.isDirectory()) throw error;
      await setTimeout(waitMs);
    }
  }
}

/** Leaves a finished folder in its scratch folder, for `moveFinished` to move to the parent under that name. */
export function moveLater(folder: string, name: string): Promise<void> {
  return writeFile(folder + LATER, name);
}

/** Returns whether none of those is left. */
export async function moveFinished(scratch: string): Promise<boolean> {
  const names = await readdir(scratch).catch(() => []);
  const moves = names
    .filter((name) => name.endsWith(LATER))
    .map(async (name) => {
      const to = join(dirname(scratch), basename(await readFile(join(scratch, name), 'utf8')));
      if (!existsSync(to)) await rename(join(scratch, basename(name, LATER)), to);
    });
  return !(await Promise.allSettled(moves)).some((move) => move.status === 'rejected' && isHeld(move.reason));
}

/** Takes a folder out of sight in one step, and only then deletes its files. */
export async function discard(parent: string, name: string, move = renamePatiently): Promise<void> {
  const bin = await makeScratch(parent);
  try {
    await move(join(parent, name), join(bin, name));
  } finally {
    await removeScratch(bin);
  }
}

function isAlive(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return codeOf(error) !== 'ESRCH';
  }
}

export function isScratch(name: string): boolean {
  return NAME.test(name);
}

/** Removes a scratch folder if a killed process has left it. */
export async function removeIfAbandoned(scratch: string): Promise<void> {
  const [, space, pid] = NAME.exec(basename(scratch)) ?? [];
  const dead = space === SPACE && !isAlive(Number(pid));
  if (dead || Date.now() - (await stat(scratch)).mtimeMs > ABANDONED_MS) await removeScratch(scratch);
}

/** Removes what killed processes have left in a folder. It is housekeeping, so it never fails. */
export async function sweepScratch(parent: string): Promise<void> {
  const names = await readdir(parent).catch(() => []);
  await Promise.allSettled(names.filter(isScratch).map((name) => removeIfAbandoned(join(parent, name))));
}
