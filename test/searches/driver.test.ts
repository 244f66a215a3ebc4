import { expect, test } from 'vitest';
import { Budget } from '../../src/engine/budget.js';
import { Driver } from '../../src/ida/driver.js';
import { Proof } from '../../src/ida/proof.js';
import { TaskRunner } from '../../src/ida/task-runner.js';
import { SINGLE_TILE } from '../../src/puzzle/metric.js';
import { byStep } from '../../src/puzzle/objective.js';
import { runToEnd } from '../../src/runtime/steps.js';

const report = (task, fields) => ({ bound: task.bound, open: [], solutions: [], nodes: 1, ms: 0, ...fields });

async function prove(wanted, run) {
  const proof = new Proof(SINGLE_TILE.lengthOf, 4, byStep(2));
  const driver = new Driver({ wanted, taskSize: { least: 1, most: 1 }, run: (_, task) => run(task) }, {}, proof, {
    board: [],
    undealtNodes: 0,
  });
  while (!proof.finished) await driver.advance({ nodes: Infinity, ms: Infinity });
  return proof;
}

test('a bound is passed only when every dealt node has been searched, and counts stay exact past 2^32', async () => {
  const nodes = ['UL', 'UR', 'DL', 'DR', 'LL', 'RR', 'UU'];
  const searched = [];
  const proof = await prove(3, async (task) => {
    if (task.bound === 6) {
      expect(searched.toSorted()).toEqual(nodes.toSorted());
      return report(task, { solutions: ['ULDRUL'] });
    }
    if (task.open[0] === '') return report(task, { open: nodes });
    await new Promise((resolve) => setTimeout(resolve, task.open.length * 3));
    searched.push(task.open[0]);
    return report(task, { open: task.open.slice(1), nodes: 2 ** 32 + 1 });
  });
  expect([proof.bound, proof.nodes]).toEqual([6, 7 * (2 ** 32 + 1) + 2]);
});

test('a spare solution gives way to a shorter one that turns up later', async () => {
  const replies = [{ solutions: ['ULDRUL'], open: ['D'] }, { solutions: ['DRUL'] }];
  const proof = await prove(1, async (task) => report(task, replies.shift()));
  expect([proof.best, proof.bound]).toEqual(['DRUL', 4]);
});

test('a solution that meets a weighted bound only by rounding leaves the rest of its stack open', () => {
  // The depth-first kernel finds that 63 / 1.4 is 45, but 1.4 * 45 is less than 63.
  const [weight, bound, path] = [1.4, 45, 'U'.repeat(63)];
  class Finder {
    count = 1;
    openPaths = ['D'];
    found = [];
    maxTasks = () => 1;
    setRoot = () => bound;
    load = () => undefined;
    search = () => this.found.push(path);
    takeSolutions = () => this.found.splice(0);
    takeExpanded = () => 0;
  }
  const runner = new TaskRunner({ refresh: () => undefined }, { finder: Finder }, performance);
  const proof = new Proof(SINGLE_TILE.lengthOf, bound, byStep(2), weight);
  const ticket = proof.take();
  const task = { board: [], bound, open: ticket.open, mode: 'deepen', maxNodes: 100, maxMs: Infinity };
  proof.accept(ticket, runToEnd(runner.run({ kernel: 'finder', step: 2, weight }, [task], Infinity))[0]);
  expect([proof.best, proof.bound, proof.stacks]).toEqual([path, bound, [['D']]]);
});

test('a budget charges neither a wait, nor two threads twice, nor an earlier run', () => {
  let time = 0;
  const budget = new Budget({ timeLimitMs: 100, nodeLimit: 50 }, { now: () => time }, 1000);
  time = 30;
  budget.charge({ nodes: 1010, workMs: 60 });
  expect(budget.left).toEqual({ nodes: 40, ms: 70 });
  time = 5000;
  budget.charge({ nodes: 1020, workMs: 70 });
  expect([budget.left, budget.usedUp]).toEqual([{ nodes: 30, ms: 60 }, undefined]);
  time = 5060;
  budget.charge({ nodes: 1030, workMs: 130 });
  expect(budget.usedUp).toBe('time');
});
