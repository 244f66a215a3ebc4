import { cpSync, readdirSync, readFileSync, rmSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { expect } from 'vitest';
import { cli, expectOptimal, filesIn, jsonLines, startCli, tempFolder } from '../helpers.js';
import { dice } from '../reference.js';

/* Small stores, and the damage and crashes that they must survive. */

export const BOARD = '0 3 2 1/8 7 6 5/4 11 10 9';
export const LENGTH = 53;
export const TABLES = ['--size', '4x3'];

export async function expectSolves(store) {
  const run = await cli(['solve', BOARD, '--json', '--store', store]);
  expect(run.code, run.stderr).toBe(0);
  expectOptimal(jsonLines(run)[0], LENGTH);
  return run.stderr;
}

export async function fullStore() {
  const store = tempFolder();
  expect((await cli(['build', ...TABLES, '--store', store])).code).toBe(0);
  return store;
}

/** Whatever their generations. */
export function namesIn(store) {
  return readdirSync(join(store, 'tilepath-tables'))
    .map((name) => name.replace(/\.\d+$/, ''))
    .sort();
}

export function copyOf(store) {
  const copy = tempFolder();
  cpSync(store, copy, { recursive: true });
  return copy;
}

export async function damageTrials(count) {
  const whole = await fullStore();
  const roll = dice(7);
  let rebuilt = 0;
  for (let trial = 0; trial < count; trial++) {
    const store = copyOf(whole);
    const files = filesIn(store).filter((path) => readFileSync(path).length > 0);
    const file = trial % 2 ? files[roll(files.length)] : files.find((path) => path.endsWith('.ldb'));
    const bytes = readFileSync(file);
    // LevelDB's own index is at a file's end, and the headers are at its start.
    const near = roll(Math.min(bytes.length, 400));
    const at = [roll(bytes.length), near, bytes.length - 1 - near][roll(3)];
    const kind = ['flip', 'flip', 'flip', 'cut', 'delete'][trial % 5];
    if (kind === 'flip') writeFileSync(file, bytes.with(at, bytes[at] ^ (1 + roll(255))));
    else if (kind === 'cut') truncateSync(file, at);
    else rmSync(file);

    if (trial % 4 === 3) expect((await cli(['build', '--force', ...TABLES, '--store', store])).code).toBe(0);
    if (/damaged.*tilepath build/.test(await expectSolves(store))) rebuilt++;
    expect((await cli(['tables', 'verify', '--store', store])).code).toBe(0);
    rmSync(store, { recursive: true });
  }
  expect(rebuilt).toBeGreaterThan(count / 5);
}

export async function crashTrials(count) {
  const whole = await fullStore();
  const file = join(tempFolder(), 'export');
  await cli(['tables', 'export', file, '--store', whole]);
  const commands = [
    ['build', ...TABLES],
    ['build', '--force', ...TABLES],
    ['tables', 'import', file],
  ];
  const roll = dice(11);
  for (let trial = 0; trial < count; trial++) {
    const wasWhole = trial % 3 > 0;
    const [store, env] = [wasWhole ? copyOf(whole) : tempFolder(), { TMPDIR: tempFolder() }];
    const { child, done } = startCli([...commands[trial % 3], '--store', store], { env });
    let ended = false;
    done.then(() => {
      ended = true;
    });
    // Half the moments fall anywhere. The others fall in the short while in which the store is being written.
    const isWriting = () => {
      try {
        return readdirSync(store, { recursive: true }).some((name) => /scratch.*table-/.test(name));
      } catch {
        return true;
      }
    };
    if (trial % 2) await setTimeout(roll(500));
    else {
      while (!ended && !isWriting()) await setTimeout(1);
      await setTimeout(roll(30));
    }
    child.kill(roll(4) ? 'SIGKILL' : 'SIGINT');
    await done;

    const next = await cli(['solve', BOARD, '--json', '--store', store], { env });
    expectOptimal(jsonLines(next)[0], LENGTH);
    expect(next.stderr).toMatch(wasWhole ? /^$/ : /^(Building.*\n)?$/);
    expect(namesIn(store)).toEqual(namesIn(whole));
    expect(readdirSync(env.TMPDIR)).toEqual([]);
  }
}

export async function expectCrowdSolves(store, count) {
  await Promise.all(Array.from({ length: count }, () => expectSolves(store)));
}
