import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { formatTable } from '../src/cli/output/format.js';
import { packageFile } from '../src/hosts/node/package.js';
import { formatCount } from '../src/puzzle/words.js';
import { CLI, median, readKnown, run } from './measure.js';

/* Times whole commands of this build and of another. All take turns, so that a slow spell of the machine hits them alike. */

const TYPICAL = '15 14 1 6/9 11 4 12/0 10 7 3/13 8 5 2';
/** About 0.3 s on one thread, on 7-8. */
const LONGER = '0 11 9 13/12 15 10 14/3 7 6 2/4 8 5 1';

interface Work {
  readonly name: string;
  /** Node's arguments, for the package in a folder. */
  args(folder: string): string[];
  /** By default the store has all tables. */
  readonly store?: 'small' | 'empty';
  /** How many copies run at once. */
  readonly processes?: number;
}

function allWork(boards: string, scratch: string): Work[] {
  const command = (name: string, args: string[], more?: Partial<Work>): Work => ({
    name,
    args: (folder) => [join(folder, 'dist/node/cli.js'), ...args, '--json'],
    ...more,
  });
  const lines = (file: string): string[] => readKnown(join(boards, file)).map(({ tiles }) => tiles.join(' '));
  const both = (name: string, input: string[], partition: string, ...more: string[]): Work[] =>
    ['auto', partition].map((each) => command(`${name}, ${each}`, ['solve', ...input, '--partition', each, ...more]));
  const random = join(scratch, 'random.txt');
  writeFileSync(random, run(process.execPath, [CLI, 'generate', '--count', '20000', '--seed', '1']).stdout);
  const program = (folder: string): string =>
    `await (await import('${pathToFileURL(join(folder, 'dist/node/index.js'))}')).solve('${TYPICAL}')`;
  const longer = ['solve', LONGER, '--partition', '7-8', '--threads'];
  return [
    { name: 'start: node -e 0', args: () => ['-e', '0'] },
    command('start: solve a typical board', ['solve', TYPICAL], { store: 'small' }),
    command('start: heuristic', ['heuristic', TYPICAL], { store: 'small' }),
    {
      name: "start: a program's solve",
      args: (folder) => ['--input-type=module', '-e', program(folder)],
      store: 'small',
    },
    ...['korf100', 'random1000', 'antipodes', 'hard', 'hard-asymmetric'].flatMap((name) =>
      both(name, [join(boards, `${name}.txt`)], '7-8'),
    ),
    command('korf100, 6-6-3', ['solve', join(boards, 'korf100.txt'), '--partition', '6-6-3']),
    ...both('korf100 by slides', [join(boards, 'korf100.txt')], 'large', '--metric', 'multi'),
    ...both('five 5x5', lines('korf-felner-5x5.txt').slice(0, 5), '6-6-6-6'),
    command('one board: no search', [...longer, '1', '--node-limit', '0']),
    command('one board: one thread', [...longer, '1']),
    command('one board: two threads', [...longer, '2']),
    command('one board: twice at once', [...longer, '1'], { processes: 2 }),
    ...lines('hard.txt')
      .slice(0, 4)
      .map((board, index) => command(`empty store: hard ${index + 1}`, ['solve', board], { store: 'empty' })),
    command('20,000 boards: one thread', ['solve', random, '--partition', '7-8', '--threads', '1']),
    command('20,000 boards: two threads', ['solve', random, '--partition', '7-8', '--threads', '2']),
  ];
}

/** The time that it takes, and the lengths that it prints. */
async function timed(args: string[], store: string): Promise<[number, string]> {
  const start = performance.now();
  const child = spawn(process.execPath, args, {
    env: { ...process.env, TILEPATH_STORE: store },
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  const [chunks, [code]] = await Promise.all([child.stdout.toArray(), once(child, 'close')]);
  const ms = performance.now() - start;
  if (code !== 0 && code !== 3) throw new Error(`node ${args.join(' ')} ended with code ${code}`);
  return [ms, String(chunks.join('').match(/"length":\d+/g))];
}

interface Settings {
  /** The folder of another build of the package. */
  readonly against: string;
  /** The folder of the published board sets. */
  readonly boards: string;
  readonly store: string;
  readonly runs: number;
  readonly only?: string;
}

export async function benchCommands({ against, boards, store, runs, only = '' }: Settings): Promise<void> {
  const scratch = mkdtempSync(join(tmpdir(), 'tilepath-bench-'));
  const stores = { all: store, small: join(scratch, 'small'), empty: join(scratch, 'empty') };
  const folders = [packageFile(''), resolve(against)];
  try {
    const chosen = allWork(boards, scratch).filter(({ name }) => new RegExp(only).test(name));
    run(process.execPath, [CLI, 'build', '--store', stores.small]);
    for (const tables of [[], ['--size', '5x5'], ['--metric', 'multi']])
      run(process.execPath, [CLI, 'build', '--partition', 'all', ...tables, '--store', store]);
    const times = chosen.map(() => folders.map((): number[] => []));
    for (let round = 0; round < runs; round++) {
      for (const [index, { name, args, store: which = 'all' as const, processes = 1 }] of chosen.entries()) {
        const lengths = new Set<string>();
        for (const side of round % 2 ? [1, 0] : [0, 1]) {
          rmSync(stores.empty, { recursive: true, force: true });
          const all = await Promise.all(
            Array.from({ length: processes }, () => timed(args(folders[side]), stores[which])),
          );
          times[index][side].push(Math.max(...all.map(([ms]) => ms)));
          lengths.add(all[0][1]);
        }
        if (lengths.size > 1) throw new Error(`the two builds give different lengths for "${name}"`);
      }
    }
    const rows = times.map(([own, other], index) => [
      chosen[index].name,
      ...[own, other].map((list) => `${formatCount(median(list))} (${formatCount(Math.min(...list))})`),
      (median(other) / median(own)).toFixed(2),
    ]);
    console.log(formatTable([['Median ms (least)', 'This build', 'The other', 'Times as fast'], ...rows], 'lrrr'));
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}
