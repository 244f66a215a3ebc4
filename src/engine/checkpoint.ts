import type { Board } from '../puzzle/board.js';
import { boardInFrame, frameOf, pathFromFrame, pathIntoFrame } from '../puzzle/frame.js';
import { goalOf } from '../puzzle/goal.js';
import { type Metric, metricOf } from '../puzzle/metric.js';
import { WHOLE_TREE } from '../search/proof.js';
import { isProven, iterationsIn, type Problem, type Snapshot } from '../search/snapshot.js';
import type { Report } from '../search/task.js';
import { type Place, placeOf } from '../tables/partition.js';
import type { Plan } from './plan.js';
import type { Outcome } from './result.js';
import type { Search } from './search-types.js';

/* Between a search and a journal's snapshots. */

const NO_STACKS: Snapshot['stacks'] = [];

export function problemOf(board: Board, metric?: Metric): Problem {
  const goal = goalOf(board);
  if (!goal.isExact)
    return { place: placeOf({ ...board, blankHome: 0 }, metric?.name), board: board.tiles, goal: goal.tiles };
  const frame = frameOf(goal);
  return { place: placeOf(frame, metric?.name), board: boardInFrame(frame, board.tiles) };
}

function turned(board: Board, paths: readonly string[], turn: typeof pathIntoFrame): readonly string[] {
  const goal = goalOf(board);
  return goal.isExact ? paths.map((path) => turn(frameOf(goal), path)) : paths;
}

/** A search that can't take up an iteration in the middle keeps its bound, and at the end its solutions. */
export function snapshotOf(board: Board, plan: Plan, search: Search, ms: number): Snapshot {
  const { lowerBound: bound, nodes } = search;
  const { paths, partition, backward, iterations } = search.findings();
  const finished = search.state === 'finished';
  const work = search.openWork?.() ?? {
    stacks: finished ? [] : [WHOLE_TREE],
    enumerating: plan.all && finished,
    solutions: finished ? turned(board, paths, pathIntoFrame) : [],
  };
  return { bound, nodes, iterations: iterations?.map((each) => ({ ...each })), ms, partition, backward, ...work };
}

/** The answer, if the snapshot has all that the plan asks for. */
export function outcomeIn(snapshot: Snapshot, board: Board, plan: Plan): Outcome | undefined {
  const { bound, stacks, solutions, enumerating, nodes, ms, partition, backward } = snapshot;
  if (plan.all ? !enumerating || stacks.length > 0 : !isProven(snapshot, { metric: plan.metric.name }))
    return undefined;
  const paths = turned(board, plan.all ? solutions : solutions.slice(0, 1), pathFromFrame);
  return { paths, lowerBound: bound, nodes, ms, partition, backward, iterations: iterationsIn(snapshot) };
}

/** The snapshot of a search that its first task has finished, if it has: with a solution, or with a spare and no other. */
export function snapshotAfter(report: Report, place: Place, partition: string): Snapshot | undefined {
  const { bound, open, solutions, nodes, ms } = report;
  const proven = open.length === 0 && !isProven(report, place) ? bound + metricOf(place).step : bound;
  if (!isProven({ bound: proven, solutions }, place)) return undefined;
  return { bound: proven, stacks: NO_STACKS, solutions, enumerating: false, nodes, ms, partition };
}
