import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { cli, jsonLines } from '../helpers.js';

const SHARED = process.env.TILEPATH_SHARED;
if (!SHARED) process.stderr.write('Skipped: the check on reported inputs, since TILEPATH_SHARED names no folder\n');

function rowsOf(folder) {
  const rows = readFileSync(join(folder, 'expected.tsv'), 'utf8').trim().split('\n').slice(1);
  expect(rows.length).toBeGreaterThan(0);
  return rows.map((row) => row.split('\t'));
}

/** Each row has a file, options, and its lengths, or `error: CAUSE`, or lengths `or error`. */
test.runIf(SHARED)('the reported inputs have their answers', async () => {
  const folder = join(SHARED, 'inputs', 'reported');
  for (const [name, options, expected] of rowsOf(folder)) {
    const run = await cli(['solve', join(folder, name), '--json', ...options.split(' ').filter(Boolean)]);
    const answers = jsonLines(run).map(({ length, status }) => length ?? status);
    const isRefused = expected.startsWith('error') || (expected.endsWith(' or error') && answers[0] === 'invalid');
    expect.soft(answers.join(' '), name).toBe(isRefused ? 'invalid' : expected.replace(' or error', ''));
    expect.soft(run.code, name).toBe(answers.includes('invalid') ? 2 : 0);
    if (!isRefused) continue;
    expect.soft(run.stderr.trim().split('\n'), name).toHaveLength(1);
    // The cause is named if its first word is, as "tile" or "PDDL".
    expect.soft(run.stderr, name).toContain(/^error: (\w+)/.exec(expected)?.[1] ?? name);
  }
});

/**
 * Each row has lengths, and perhaps `or error (names WORD|WORD)` or `or a note that names the WORD`. Options that hold
 * `FILE` are the whole command.
 */
test.runIf(SHARED).each(['misread', 'forms'])(
  'the inputs in %s/ have their answers, or one message with the cause',
  async (set) => {
    const folder = join(SHARED, set);
    for (const [name, options, expected] of rowsOf(folder)) {
      const words = (options.match(/"[^"]*"|\S+/g) ?? []).map((word) => word.replaceAll('"', ''));
      const command = words.includes('FILE') ? words : ['solve', 'FILE', ...words];
      const run = await cli([...command.map((word) => (word === 'FILE' ? join(folder, name) : word)), '--json']);
      const lengths = jsonLines(run).flatMap(({ length }) => length ?? []);
      // The file's name may hold the word too.
      const message = run.stderr.replaceAll(join(folder, name), '').trim();
      const [, meant, cause, noted] =
        /^([\d ]*\d)?(?:(?: or )?error \(names (.*)\)| or a note that names the (.*))?$/.exec(expected);
      const isRefused = cause !== undefined && (run.code !== 0 || !meant);
      expect.soft(run.code, name).toBe(isRefused ? 2 : 0);
      if (isRefused) {
        expect.soft([lengths, message.split('\n').length], name).toEqual([[], 1]);
        expect.soft(message, name).toMatch(new RegExp(cause));
      } else if (noted && message.includes(noted)) expect.soft(lengths.join(' '), name).toContain(meant);
      else expect.soft(lengths.join(' '), name).toBe(meant);
    }
  },
);
