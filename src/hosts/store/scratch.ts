import { readFileSync, readlinkSync } from 'node:fs';
import { mkdtemp, readdir, rename, rm, stat } from 'node:fs/promises';
import { hostname } from 'node:os';
import { join } from 'node:path';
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

export function makeScratch(parent: string): Promise<string> {
  return mkdtemp(join(parent, `tilepath-scratch-${SPACE}-${process.pid}-`));
}

export function removeScratch(path: string): Promise<void> {
  return rm(path, { recursive: true, force: true, maxRetries: 2 });
}

/** Takes a folder out of sight in one step, and only then deletes its files. */
export async function discard(parent: string, name: string): Promise<void> {
  const bin = await makeScratch(parent);
  try {
    await rename(join(parent, name), join(bin, name));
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

/** Removes what killed processes left. It is housekeeping, so it never fails. */
export async function sweepScratch(parent: string, listed?: readonly string[]): Promise<void> {
  const sweep = async (name: string): Promise<void> => {
    const [, space, pid] = NAME.exec(name) ?? [];
    if (!pid) return;
    const path = join(parent, name);
    const dead = space === SPACE && !isAlive(Number(pid));
    if (dead || Date.now() - (await stat(path)).mtimeMs > ABANDONED_MS) await removeScratch(path);
  };
  const names = listed ?? (await readdir(parent).catch(() => []));
  await Promise.allSettled(names.filter((name) => NAME.test(name)).map(sweep));
}
