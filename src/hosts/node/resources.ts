import { readFileSync } from 'node:fs';
import { availableParallelism, cpus, freemem, totalmem } from 'node:os';
import { posix } from 'node:path';

/* The memory and the cores that this process may use. In a container, Node's own figures for both are wrong. */

/** A control group's files, in version 1 and in version 2. */
const MEMORY_FILES = {
  1: { limits: ['memory.limit_in_bytes'], used: 'memory.usage_in_bytes', cache: /^total_(?:in)?active_file (\d+)/gm },
  2: { limits: ['memory.max', 'memory.high'], used: 'memory.current', cache: /^(?:in)?active_file (\d+)/gm },
};

interface Group {
  readonly version: 1 | 2;
  /** Empty if there is no such file. */
  read(name: string): string;
}

function textOf(path: string): string {
  try {
    return readFileSync(path, 'utf8');
  } catch {
    return '';
  }
}

/** This process's control group and those around it, since any of them may set the limit. */
function groupsFor(controller: string, root: string): Group[] {
  const lines = [...textOf(`${root}/proc/self/cgroup`).matchAll(/^\d+:([^:]*):(.*)$/gm)];
  const inVersion1 = lines.find(([, names]) => names.split(',').includes(controller));
  const [, , path] = inVersion1 ?? lines.find(([, names]) => names === '') ?? [];
  const mount = `${root}/sys/fs/cgroup/${inVersion1 ? controller : ''}`;
  return (path?.split('/') ?? []).map((_, depth, names) => ({
    version: inVersion1 ? 1 : 2,
    read: (name) => textOf(posix.join(mount, ...names.slice(0, depth + 1), name)),
  }));
}

/** The kernel drops cached files before it refuses memory, so they count as free. */
function freeIn({ version, read }: Group): number {
  const files = MEMORY_FILES[version];
  const stat = read('memory.stat');
  // In version 1 a parent that the container can't see shows only here.
  const inherited = /^hierarchical_memory_limit (\d+)/m.exec(stat)?.[1] ?? '';
  const limit = Math.min(
    ...[...files.limits.map(read), inherited].map((text) => Number.parseInt(text, 10) || Infinity),
  );
  if (!(limit < totalmem())) return Infinity;
  const cache = [...stat.matchAll(files.cache)].reduce((sum, [, bytes]) => sum + Number(bytes), 0);
  return Math.max(0, limit - Math.max(0, Number(read(files.used)) - cache));
}

function coresIn({ version, read }: Group): number {
  const [quota, period] =
    version === 1 ? [read('cpu.cfs_quota_us'), read('cpu.cfs_period_us')] : read('cpu.max').split(' ');
  return Number(quota) > 0 ? Math.ceil(Number(quota) / Number(period)) : Infinity;
}

/** In bytes. macOS tells only the pages that not even its cache has, and it frees more on demand, so there all count. */
export function freeMemory(root = ''): number {
  if (process.platform === 'darwin') return totalmem() - process.memoryUsage.rss();
  return Math.min(freemem(), ...groupsFor('memory', root).map(freeIn));
}

/** The cores that the process may run on, whatever its quota. */
function allowedCores(root: string): number {
  const ranges = /^Cpus_allowed_list:\s*(.+)/m.exec(textOf(`${root}/proc/self/status`))?.[1].split(',');
  const counts = ranges?.map((range) => range.split('-').map(Number)).map(([first, last = first]) => last - first + 1);
  return Math.min(counts?.reduce((sum, count) => sum + count) ?? Infinity, cpus().length || Infinity);
}

/** Node's own figure ignores a quota in some versions, and rounds it down in others. */
export function usableCores(root = ''): number {
  const quota = Math.min(...groupsFor('cpu', root).map(coresIn));
  return quota < Infinity ? Math.min(quota, allowedCores(root)) : availableParallelism();
}
