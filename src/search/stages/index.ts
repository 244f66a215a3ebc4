import { type Board, isSolvable, stageBoard } from '../../puzzle/board.js';
import { badBoard, badOption } from '../../puzzle/errors.js';
import { type Goal, toGoal } from '../../puzzle/goal.js';
import { type Part, unfinishedPart, wholeOf } from '../../puzzle/parts.js';
import type { Tiles } from '../../puzzle/tiles.js';
import { LINES } from '../../text/stages.js';
import { honoured, isGiven, type OptionName, type PlanOptions } from '../options.js';
import type { Plan, SearchKind } from '../search.js';
import { lineStages } from './lines.js';
import type { Stage } from './stage.js';
import { StagedSearch } from './staged-search.js';

/* Solving by way of other goals, and with finished lines locked. Each stage is planned as a board of its own would be. */

type Planner = Parameters<SearchKind['plan']>[2];

const NOT_IN_STAGES: readonly OptionName[] = ['all', 'bestMoves', 'estimate', 'stats'];

/** The boards of a batch have the same few goals. */
function plannerFor(plan: Planner, options: PlanOptions): Stage['planFor'] {
  const plans = new WeakMap<Goal, Plan>();
  return (goal) => {
    if (!plans.has(goal)) plans.set(goal, plan(goal, options));
    return plans.get(goal) as Plan;
  };
}

function stagedPlan(
  title: string,
  honours: PlanOptions,
  options: PlanOptions,
  stagesOf: (board: Board) => Stage[],
): Plan {
  const { stages, lock, signal } = options;
  const own = { ...honours, stages: isGiven(options, 'stages') ? stages : undefined, lock };
  return {
    title,
    honours: own,
    start: (board, resources, { earlier }) =>
      new StagedSearch(board, stagesOf(board), resources, { ...own, signal }).begin(earlier),
  };
}

export const STAGES: SearchKind = {
  refusals: (options) => ({
    ...(options.lock && { cost: "a cost can't go with lock" }),
    ...(isGiven(options, 'stages') && {
      ...Object.fromEntries(NOT_IN_STAGES.map((name) => [name, `stages can't go with ${name}`])),
      cost: "a cost can't go with stages",
    }),
  }),
  plan: (goal, options, plan) => {
    const { stages = [], lock, signal, onProgress } = options;
    if (stages.length === 0 && !lock) return undefined;
    const partOf = (board: Board): Part => (lock ? unfinishedPart(board, goal) : wholeOf(board));
    if (stages[0] === LINES) {
      if (!goal.isExact) throw badOption('the stage "lines" needs an exact goal, with neither alike tiles nor "?"');
      const honours = honoured(options, 'nodeLimit', 'threads', 'queue');
      const own = { ...honours, signal, onProgress };
      const planners = {
        shortest: plannerFor(plan, own),
        fast: plannerFor(plan, { ...own, fast: true, timeLimitMs: undefined }),
      };
      return stagedPlan('solving by lines', honours, options, (board) =>
        lineStages(goal, partOf(board), own, planners),
      );
    }
    // A partition is for one size and goal.
    const own = { ...options, stages: undefined, lock: false };
    const early = plannerFor(plan, { ...own, partition: undefined });
    const last = lock ? early : plannerFor(plan, own);
    const goals = [...stages.map((stage) => toGoal(stage as Tiles, goal)), goal];
    const { partition, ...honours } = last(goal).honours;
    const title = options.fast ? last(goal).title : lock ? 'a search with locked lines' : 'a search in stages';
    return stagedPlan(title, lock || !partition ? honours : { ...honours, partition }, options, (board) =>
      goals.map((each, index) => {
        if (!isSolvable(stageBoard(board, each, index))) throw badBoard(`stage ${index + 1}: the board can't reach it`);
        return { goal: () => each, partOf, planFor: index < stages.length ? early : last };
      }),
    );
  },
};
