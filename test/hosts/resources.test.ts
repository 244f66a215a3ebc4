import { mkdirSync, writeFileSync } from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import os, { availableParallelism, cpus, totalmem } from 'node:os';
import { dirname, join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { freeMemory, usableCores } from '../../src/hosts/node/resources.js';
import { tempFolder } from '../helpers.js';

function machine(groups, files) {
  const root = tempFolder();
  const all = Object.entries(files).map(([path, text]) => [`sys/fs/cgroup/${path}`, text]);
  for (const [path, text] of [['proc/self/cgroup', groups], ...all]) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), `${text}\n`);
  }
  return root;
}

function pretend(platform) {
  const own = process.platform;
  Object.defineProperty(process, 'platform', { value: platform });
  onTestFinished(() => void Object.defineProperty(process, 'platform', { value: own }));
}

test.each([
  [
    'version 2, with the limits on a group further out',
    '0::/pod/box',
    {
      'pod/memory.max': 100e6,
      'pod/memory.current': 99e6,
      'pod/memory.stat': 'anon 29000000\nfile 70000000\ninactive_file 40000000\nactive_file 30000000',
      'pod/cpu.max': '50000 100000',
      'pod/box/memory.max': 'max',
      'pod/box/cpu.max': 'max 100000',
    },
  ],
  [
    'version 1, where a container sees its own group as the root',
    '4:memory:/docker/abc\n2:cpu,cpuacct:/docker/abc\n0::/',
    {
      'memory/memory.limit_in_bytes': 100e6,
      'memory/memory.usage_in_bytes': 99e6,
      'memory/memory.stat': 'inactive_file 1\ntotal_inactive_file 40000000\ntotal_active_file 30000000',
      'cpu/cpu.cfs_quota_us': 100000,
      'cpu/cpu.cfs_period_us': 100000,
    },
  ],
  [
    'version 2, throttled below its limit',
    '0::/',
    { 'memory.max': 500e6, 'memory.high': 100e6, 'memory.current': 29e6, 'cpu.max': '100000 100000' },
  ],
  [
    'version 1, with the limit on a parent that is out of sight',
    '4:memory:/docker/abc\n2:cpu:/',
    {
      'memory/memory.limit_in_bytes': '9223372036854771712',
      'memory/memory.usage_in_bytes': 29e6,
      'memory/memory.stat': 'cache 0\nhierarchical_memory_limit 100000000',
      'cpu/cpu.cfs_quota_us': 100000,
      'cpu/cpu.cfs_period_us': 100000,
    },
  ],
])('cached files count as free, and a quota limits the threads: %s', (_, groups, files) => {
  pretend('linux');
  const root = machine(groups, files);
  expect([freeMemory(root), usableCores(root)]).toEqual([71e6, 1]);
});

test.runIf(cpus().length > 1).each([
  ['0-3,8', 2],
  ['5', 1],
])('a quota of one and a half is rounded up, whatever Node makes of it, within the cores %s', (allowed, threads) => {
  const root = machine('0::/', { 'cpu.max': '150000 100000' });
  writeFileSync(join(root, 'proc/self/status'), `Cpus_allowed:\tf\nCpus_allowed_list:\t${allowed}\n`);
  const rounding = vi.spyOn(os, 'availableParallelism').mockReturnValue(1);
  syncBuiltinESMExports();
  onTestFinished(() => {
    rounding.mockRestore();
    syncBuiltinESMExports();
  });
  expect(usableCores(root)).toBe(threads);
});

test('without a limit, the machine counts', () => {
  const root = machine('4:memory:/\n2:cpu:/', {
    'memory/memory.limit_in_bytes': '9223372036854771712',
    'cpu/cpu.cfs_quota_us': -1,
    'cpu/cpu.cfs_period_us': 100000,
  });
  expect(usableCores(root)).toBe(availableParallelism());
  expect(freeMemory(root)).toSatisfy((bytes) => bytes > 1e8 && bytes < totalmem());
});

test('on macOS, all counts that this process does not hold', () => {
  pretend('darwin');
  expect(Math.abs(totalmem() - process.memoryUsage.rss() - freeMemory())).toBeLessThan(50e6);
});
