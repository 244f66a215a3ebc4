import { setImmediate } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { Session } from '../../src/api/session.js';
import { fewAtATime } from '../../src/engine/scheduler.js';
import { nodePlatform } from '../../src/hosts/node/platform.js';
import { generate } from '../../src/index.js';
import { Turns } from '../../src/runtime/turns.js';
import { eagerSession, expectOptimal, steppingClock } from '../helpers.js';
import { distance } from '../reference.js';

/* Boards that come together share jobs, and must not notice. */

const gist = ({ moves, nodes }) => ({ moves, nodes });

test.each([
  ['at once', () => new Session(nodePlatform({ threads: 1 }))],
  ['in several tasks', () => eagerSession(1, 5000)],
  ['while jobs run out of time', () => new Session({ ...nodePlatform({ threads: 1 }), clock: steppingClock(30) })],
])('boards that are solved %s get the same moves and nodes in any company', async (_, open) => {
  const [session, options] = [open(), { partition: '6-6-3' }];
  const boards = [
    ...(await generate({ count: 40, seed: 5 })),
    ...(await generate({ length: 0 })),
    ...(await generate({ length: 1, seed: 1 })),
  ];
  const alone = [];
  for (const board of boards) alone.push(gist(await session.solve(board, options)));
  expect((await Promise.all(boards.map((board) => session.solve(board, options)))).map(gist)).toEqual(alone);
  const backward = await Promise.all(boards.toReversed().map((board) => session.solve(board, options)));
  expect(backward.toReversed().map(gist)).toEqual(alone);
});

test('boards of several sizes and goals, on three threads, each get their own answer', async () => {
  const session = eagerSession(3, 200);
  const sets = await Promise.all(
    [
      ['3x3', 'last', '1-4/5-8'],
      ['3x3', 'snail', '1-3/4-6/7,8'],
      ['4x2', 'first', 'auto'],
    ].map(async ([size, goal, partition]) =>
      (await generate({ size, goal, count: 150, seed: 6 })).map((board) => ({ board, partition })),
    ),
  );
  const calls = sets[0].flatMap((_, index) => sets.map((set) => set[index]));
  const results = await Promise.all(calls.map(({ board, partition }) => session.solve(board, { partition })));
  for (const [index, { board }] of calls.entries())
    expectOptimal(results[index], distance([...board.tiles], board.width, [...board.goal]));
  await session.close();
});

test('an abort takes only its own boards out, and closing rejects the rest', async () => {
  const session = new Session(nodePlatform({ threads: 1 }));
  const boards = await generate({ size: '3x3', count: 100, seed: 7 });
  await session.solve(boards[0], {});
  const cancel = new AbortController();
  const calls = boards.map((board, index) => session.solve(board, index % 2 ? { signal: cancel.signal } : {}));
  cancel.abort('enough');
  const outcomes = await Promise.allSettled(calls);
  expect(outcomes.map(({ reason, value }) => reason ?? value.status)).toEqual(
    boards.map((_, index) => (index % 2 ? 'enough' : 'solved')),
  );

  const late = Promise.allSettled(boards.map((board) => session.solve(board, {})));
  await session.close();
  expect(new Set((await late).map(({ reason }) => reason?.message))).toEqual(
    new Set([expect.stringContaining('closed')]),
  );
});

test('long searches take turns in the order of their calls, and the first never waits', async () => {
  const [turns, inside] = [new Turns(fewAtATime(() => 2)), []];
  for (const rank of [5, 6, 8, 7, 1, 2]) Promise.resolve(turns.enter(rank)).then(() => inside.push(rank));
  const after = async (rank) => {
    if (rank) turns.leave(rank);
    await setImmediate();
    return inside.splice(0);
  };
  expect([await after(), await after(1), await after(2), await after(6), await after(5)]).toEqual([
    [5, 6, 1],
    [2],
    [],
    [7],
    [8],
  ]);
});
