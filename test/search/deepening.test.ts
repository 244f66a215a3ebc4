import { expect, test } from 'vitest';
import { Deepening } from '../../src/search/deepening.js';

const allowance = {
  nodes: Infinity,
  ms: Infinity,
  upperBound: () => Infinity,
  signal: undefined,
  onReport: () => undefined,
};
const report = (task, fields) => ({
  bound: task.bound,
  open: [],
  solutions: [],
  nodes: 1,
  nodesAtBound: 1,
  ms: 0,
  ...fields,
});

test('a bound is passed only when every dealt node has been searched, and counts stay exact past 2^32', async () => {
  const nodes = ['UL', 'UR', 'DL', 'DR', 'LL', 'RR', 'UU'];
  const searched = [];
  const executor = {
    wanted: 3,
    taskSize: { least: 1, most: 1 },
    run: async (task) => {
      if (task.bound === 6) {
        expect(searched.toSorted()).toEqual(nodes.toSorted());
        return report(task, { solutions: ['ULDRUL'] });
      }
      if (task.open[0] === '') return report(task, { open: nodes });
      await new Promise((resolve) => setTimeout(resolve, task.open.length * 3));
      searched.push(task.open[0]);
      return report(task, { open: task.open.slice(1), nodes: 2 ** 32 + 1 });
    },
  };
  const search = new Deepening(executor, [], 4, false);
  await search.advance(allowance);
  expect([search.solved, search.bound, search.nodes]).toEqual([true, 6, 7 * (2 ** 32 + 1) + 2]);
});

test('a spare solution gives way to a shorter one that turns up later', async () => {
  const replies = [{ solutions: ['ULDRUL'], open: ['D'] }, { solutions: ['DRUL'] }];
  const executor = { wanted: 1, taskSize: { least: 1, most: 1 }, run: async (task) => report(task, replies.shift()) };
  const search = new Deepening(executor, [], 4, false);
  await search.advance(allowance);
  expect([search.solutions, search.bound]).toEqual([['DRUL'], 4]);
});
