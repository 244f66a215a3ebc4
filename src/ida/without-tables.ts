import { PATTERN_DATABASES } from '../pdb/sets.js';
import { PLAIN_HEURISTICS, type PlainHeuristic, plainValue } from '../puzzle/estimator.js';
import { domainOf, frameOf } from '../puzzle/frame.js';
import { type Goal, isGoalName, nameOfGoal, toGoal } from '../puzzle/goal.js';
import type { Objective } from '../puzzle/objective.js';
import { cellCount, sizeName, toSize } from '../puzzle/size.js';
import type { TableSet } from '../tables/kind.js';
import { depthFirstViews } from './depth-first-kernel.js';

/** For the key of a set that serves one goal. */
export function goalKey(goal: Goal): string {
  return `${sizeName(goal)}:${nameOfGoal(goal) ?? goal.tiles}`;
}

export function goalOfKey(key = ''): Goal | undefined {
  const [name, tiles = ''] = key.split(':');
  try {
    const size = toSize(name);
    const goal = toGoal(isGoalName(tiles) ? tiles : tiles.split(',').map(Number), size);
    return goal.tiles.length === cellCount(size) ? goal : undefined;
  } catch {
    return undefined;
  }
}

/** A search without tables is given an empty set of them, so that its tasks go the same way as any others. */
export function emptySet(goal: Goal, objective: Objective, heuristic: PlainHeuristic): TableSet {
  const domain = domainOf(goal.isExact ? frameOf(goal) : { ...goal, blankHome: 0 });
  const { width, height, tiles: wanted } = goal;
  const isBest = heuristic === objective.heuristic;
  return {
    kind: PATTERN_DATABASES,
    key: `${heuristic}/${objective.name}/${goalKey(goal)}`,
    module: 'depth-first',
    domain,
    metric: objective.metric,
    goal,
    tables: [],
    options: { size: sizeName(goal), goal: '', partition: '' },
    title: 'no tables',
    small: true,
    tricks: [],
    nameFor: () => '',
    lay: (_, tuning) => depthFirstViews({ domain, goal }, objective, tuning, heuristic),
    heuristic: () => ({
      value: (tiles) =>
        isBest
          ? objective.bestBound({ width, height, tiles: Array.from(tiles), goal: wanted })
          : plainValue(heuristic, tiles, goal),
    }),
  };
}

/** The goal and the heuristic in the key of such a set, if it is for this objective. */
export function readEmptyKey(key: string, objective: Objective): [Goal, Objective, PlainHeuristic] | undefined {
  const [name, objectiveName, goalPart] = key.split('/');
  const heuristic = PLAIN_HEURISTICS.find((each) => each === name);
  const goal = heuristic && objectiveName === objective.name ? goalOfKey(goalPart) : undefined;
  return goal && heuristic && [goal, objective, heuristic];
}
