import { PLAIN_HEURISTICS, type PlainHeuristic } from '../../puzzle/estimator.js';
import { frameOf } from '../../puzzle/frame.js';
import type { Goal } from '../../puzzle/goal.js';
import { type Metric, MULTI_TILE, SINGLE_TILE } from '../../puzzle/metric.js';
import { sizeName } from '../../puzzle/size.js';
import { GeneralStack } from '../general-stack.js';
import { generalViews, goalKey, goalOfKey } from '../general-views.js';
import type { TableKind, TableSet } from '../kind.js';
import { domainOf } from '../table.js';

/* A search without tables is given an empty set of them, so that its tasks go the same way as any others. */

export function noTables(goal: Goal, metric: Metric, heuristic: PlainHeuristic): TableSet {
  const domain = domainOf(goal.isExact ? frameOf(goal) : { ...goal, blankHome: 0 }, metric.name);
  return {
    kind: NO_TABLES,
    key: `${heuristic}/${metric.name ?? ''}/${goalKey(goal)}`,
    domain,
    goal,
    tables: [],
    options: { size: sizeName(goal), goal: '', partition: '' },
    small: true,
    tricks: [],
    nodeCost: 1,
    nameFor: () => '',
    lay: (_, tuning) => generalViews(domain, goal, tuning, heuristic),
    heuristic: () => ({ value: () => 0 }),
  };
}

function refuse(): never {
  throw new Error('a search without tables has none to name, build or verify');
}

export const NO_TABLES: TableKind = {
  serves: () => false,
  isDefault: () => false,
  setFor: refuse,
  setOfKey: (key) => {
    const [name, metric, own] = key.split('/');
    const heuristic = PLAIN_HEURISTICS.find((each) => each === name);
    const goal = heuristic && goalOfKey(own);
    return goal && noTables(goal, metric ? MULTI_TILE : SINGLE_TILE, heuristic);
  },
  tableOfKey: () => undefined,
  KernelStack: GeneralStack,
  openBuilder: refuse,
  verifier: refuse,
};
