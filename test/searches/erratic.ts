import { expect } from 'vitest';
import { Session } from '../../src/api/session.js';
import { planFor } from '../../src/engine/plan.js';
import { toResult } from '../../src/engine/result.js';
import { nodePlatform } from '../../src/hosts/node/platform.js';
import { snapshotOf } from '../../src/ida/search.js';
import { isSnapshot, onlyBound } from '../../src/ida/snapshot.js';
import { goalOf } from '../../src/puzzle/goal.js';
import { Problem } from '../../src/puzzle/problem.js';
import { erraticResources } from '../helpers.js';
import { dice } from '../reference.js';

const base = nodePlatform({ threads: 1 });
export const session = new Session({
  ...base,
  store: undefined,
  threads: { ...base.threads, taskSize: { least: 30, most: 30 } },
});
/** A search with so many nodes behind it is dealt out. */
const LONG_UNDER_WAY = { ...onlyBound(0), nodes: 1e9, iterations: [{ bound: 0, nodes: 1e9 }] };

/** In tiny tasks that end in any order, and killed and resumed now and then. */
export async function solveErratically(board, options, seed) {
  const roll = dice(seed);
  const plan = planFor(goalOf(board), { ...options, threads: 2 });
  const problem = new Problem(board, plan.puzzle.objective);
  const open = (earlier) => plan.start(problem, erraticResources(session, roll), { earlier });
  let search = await open({ ...LONG_UNDER_WAY, bound: problem.objective.roundUp(board, 0) });
  for (let step = 1; search.state === 'open'; step++) {
    if (roll(2 + step) === 0) {
      const snapshot = JSON.parse(JSON.stringify(snapshotOf(search, plan.honours)));
      search.halt();
      expect(isSnapshot(snapshot, problem)).toBe(true);
      search = await open(snapshot);
    }
    await search.advance({ nodes: Infinity, ms: Infinity });
  }
  search.halt();
  return toResult(problem, search, undefined, 0, options);
}
