import { type SpawnSyncOptions, spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { packageFile } from '../src/hosts/node/package.js';
import { readBoard } from '../src/text/boards.js';

/* What the benchmark and the charts share. They measure the built package, not the source. */

export const CLI = packageFile('dist/node/cli.js');

export type Library = typeof import('../src/index.js');

export interface Known {
  readonly tiles: number[];
  readonly size: string;
  readonly length: number;
}

/** A file with a board on each line, and its optimal length after a `#`. */
export function readKnown(path: string): Known[] {
  return readFileSync(path, 'utf8')
    .split(/\r?\n/)
    .filter((line) => /^\s*[^#\s]/.test(line))
    .map((line) => {
      const length = Number(/#\s*(\d+)/.exec(line)?.[1]);
      if (Number.isNaN(length)) throw new Error(`${path}: "${line}" has no "# length" after the board`);
      const { tiles, width, height } = readBoard(line, {});
      return { tiles: [...tiles], size: `${width}x${height}`, length };
    });
}

export function median(values: readonly number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

export interface Run {
  readonly ms: number;
  readonly stdout: string;
  readonly stderr: string;
}

export function run(command: string, args: readonly string[], options: SpawnSyncOptions = {}): Run {
  const start = performance.now();
  const { status, stdout, stderr, error } = spawnSync(command, args, {
    ...options,
    encoding: 'utf8',
    maxBuffer: 2 ** 30,
  });
  // 3 means that a limit stopped a search, which a comparison expects.
  if (error || (status !== 0 && status !== 3))
    throw new Error(`${command} ${args.join(' ')} failed: ${error ?? stderr}`);
  return { ms: performance.now() - start, stdout, stderr };
}

/** Runs the command, and also returns its peak resident memory in MB of a million bytes. */
export function runCli(args: readonly string[], input?: string): Run & { readonly peakMb: number } {
  const report = `import { peakBytes } from ${JSON.stringify(pathToFileURL(packageFile('dist/node/process-memory.js')))};
    process.on('exit', () => process.stderr.write('peak ' + peakBytes()));`;
  const result = run(
    process.execPath,
    ['--import', `data:text/javascript,${encodeURIComponent(report)}`, CLI, ...args],
    { input },
  );
  return { ...result, peakMb: Number(/peak (\d+)$/.exec(result.stderr)?.[1]) / 1e6 };
}
