import { spawn } from 'node:child_process';
import { chmodSync, existsSync, mkdtempSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { delimiter, join, resolve } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { expect, inject, onTestFinished } from 'vitest';
import { setsFor } from '../src/api/front-door.js';
import { Session } from '../src/api/session.js';
import { nodePlatform } from '../src/hosts/node/platform.js';
import { freeMemory } from '../src/hosts/node/resources.js';
import { gaugeMemoryBy } from '../src/runtime/memory.js';
import { buildTables } from '../src/tables/build.js';
import { withoutAutomata } from '../src/tables/table.js';
import { countSlides, meets, play } from './reference.js';

export const CLI = resolve('dist/node/cli.js');
export const EXAMPLE = '15 14 1 6/9 11 4 12/0 10 7 3/13 8 5 2';
/** No test waits for the solution of this one. */
export const ENDLESS = '9 15 10 13 14/8 22 11 19 21/2 18 16 4 20/3 6 0 1 12/7 24 5 17 23';

export function tempFolder() {
  const folder = mkdtempSync(join(inject('folder'), 'case-'));
  chmodSync(folder, 0o755);
  return folder;
}

/** Starts a program. `done` gives its exit code and output. */
export function start(command, args, { input = '', env = {}, ...options } = {}) {
  const child = spawn(command, args, { ...options, env: { ...process.env, ...env } });
  const output = { stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr']) {
    child[name].setEncoding('utf8').on('data', (text) => {
      output[name] += text;
    });
  }
  child.stdin.on('error', () => undefined);
  if (input !== null) child.stdin.end(input);
  const done = new Promise((resolve) => child.on('close', (code) => resolve({ code, ...output })));
  return { child, output, done };
}

/** The output of a program that must not fail. */
export async function succeed(command, args, cwd, env = {}) {
  const run = await start(command, args, { cwd, env }).done;
  expect(run.code, `${command} ${args.join(' ')}\n${run.stdout}${run.stderr}`).toBe(0);
  return run.stdout;
}

/** The machine's own certificates are left out, since reading them adds a third to the time of a short run. */
export function startCli(args, { env, ...options } = {}) {
  return start(process.execPath, [CLI, ...args], { ...options, env: { NODE_EXTRA_CA_CERTS: undefined, ...env } });
}

export function cli(args, options) {
  return startCli(args, options).done;
}

export function jsonLines({ stdout }) {
  return stdout
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line));
}

export async function until(condition) {
  while (!(await condition())) await setTimeout(10);
}

/** The result is a proven solution of this length, and its moves really lead to the goal. */
export function expectOptimal(result, length) {
  expect(result).toMatchObject({ status: 'solved', optimal: true, length, lowerBound: length });
  expect(result.metric ? countSlides(result.moves) : result.moves.length).toBe(length);
  expect(play(result.board, result.width, result.moves)).toEqual(result.goal);
}

/** A session whose threads start at once, and whose tasks are so small that every board is split. */
export function eagerSession(threads, nodes = 300) {
  const platform = nodePlatform({ threads });
  return new Session({
    ...platform,
    threads: { ...platform.threads, startAfterMs: 0, taskSize: { least: nodes, most: nodes } },
  });
}

/** Each table of a partition, with its bytes and its histogram. */
export async function builtTables(options, threads = 1) {
  const base = nodePlatform({ threads });
  const platform = { ...base, threads: { ...base.threads, startAfterMs: 0 } };
  const [{ set }] = setsFor(options);
  const tables = [];
  for await (const made of buildTables(platform, set, withoutAutomata(set.tables), {}))
    tables.push({ ...made, bytes: made.bytes.slice() });
  return tables;
}

/** A clock that moves on by a step each time that it is read, whatever the real time does. */
export function steppingClock(stepMs) {
  let readings = 0;
  return { now: () => ++readings * stepMs };
}

/** For the rest of the test. */
export function pretendFreeMemory(bytes) {
  gaugeMemoryBy(() => bytes);
  onTestFinished(() => gaugeMemoryBy(freeMemory));
}

export function filesIn(folder) {
  return readdirSync(folder, { recursive: true })
    .map((name) => join(folder, name))
    .filter((path) => statSync(path).isFile())
    .sort();
}

/** Every name and byte in a folder. */
export function contentsOf(folder) {
  return {
    names: readdirSync(folder, { recursive: true }).sort(),
    bytes: filesIn(folder).map((path) => readFileSync(path, 'base64')),
  };
}

/** The path of a program that some tests need. Without it they are skipped aloud, or in CI they fail. */
export function program(...names) {
  const paths = names.flatMap((name) => (process.env.PATH ?? '').split(delimiter).map((folder) => join(folder, name)));
  const found = paths.find((path) => existsSync(path));
  if (!found && process.env.TILEPATH_REQUIRE_PROGRAMS) throw new Error(`${names[0]} is not installed`);
  if (!found) process.stderr.write(`Skipped: the tests that need ${names[0]}, which is not installed\n`);
  return found;
}

export const RELEASES = ['1.0', '1.1'];

/** What a release gave, as it was recorded then. */
export function pinned(release, name) {
  return JSON.parse(readFileSync(`test/fixtures/release-${release}/${name}.json`, 'utf8'));
}

/** The executor stands for threads: it wants several tasks, and answers them in any order. */
export function erraticResources(session, roll) {
  const executor = {
    taskSize: session.platform.threads.taskSize,
    wanted: 1 + roll(4),
    run: async (tables, task) => {
      const [report] = await session.scheduler.threads.run(tables, { tasks: [task], maxMs: 0 });
      for (let turns = roll(20); turns > 0; turns--) await undefined;
      return report;
    },
  };
  return { ...session.scheduler.resources, executor };
}

/** The result is stopped, has no length, and its known moves solve the board at their stated price. */
export function expectKnown(result, limit, priceOf = (moves) => moves.length) {
  const { board, width, goal, knownMoves, upperBound, lowerBound } = result;
  expect(result).toMatchObject({ status: 'stopped', limit });
  expect([result.length, result.moves, result.optimal]).toEqual([undefined, undefined, undefined]);
  expect(meets(play(board, width, knownMoves), goal)).toBe(true);
  expect([upperBound, upperBound >= lowerBound]).toEqual([priceOf(knownMoves), true]);
}
