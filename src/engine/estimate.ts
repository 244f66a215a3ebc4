import { FIRST_REVIEW_NODES, Pilot } from '../planner/pilot.js';
import type { Planner } from '../planner/planner.js';
import type { Board } from '../puzzle/board.js';
import type { Clock } from '../runtime/steps.js';
import { Budget } from '../search/budget.js';
import { WHOLE_TREE } from '../search/proof.js';
import { reversed } from '../search/snapshot.js';
import type { Shelved } from '../supply/shelf.js';
import { problemOf } from './checkpoint.js';
import { courseName } from './course-name.js';
import type { Crew } from './crew.js';
import type { SearchOptions } from './options.js';
import type { Plan } from './plan.js';
import { boardFields, type EstimateResult, type IterationEstimate, metricField } from './result.js';
import type { Search } from './search-types.js';

/** Without a time limit, beams look for an upper bound for this long. */
const BEAM_MS = 100;
/** An estimate comes within seconds, so it builds only what takes no more, and plans with bounded effort. */
const QUICK = { maxBuildBytes: 50e6, maxPlannedNodes: 1e9 };
const CARE = { width: 250, passes: 4 };
/** The speed is measured on this many nodes, after as many that warm the caches. */
const TIMED_NODES = 2_000_000;

async function upperBoundOf(beams: Search, clock: Clock, options: SearchOptions): Promise<number> {
  const { timeLimitMs = BEAM_MS, nodeLimit, signal } = options;
  const budget = new Budget({ timeLimitMs, nodeLimit }, clock, 0);
  try {
    while (beams.state === 'unstoppable' || (beams.state === 'open' && !budget.usedUp)) {
      signal?.throwIfAborted();
      await beams.advance(budget.left);
      budget.charge(beams);
    }
  } finally {
    beams.halt();
  }
  return beams.upperBound;
}

/** Goes through the bounds as a search would, with the same changes of course, but samples each iteration. */
export async function estimateSearch(
  board: Board,
  plan: Plan & { readonly heuristic: 'tables' },
  views: Shelved,
  beams: Search,
  { planner, crew }: { readonly planner: Planner; readonly crew: Crew },
  options: SearchOptions,
): Promise<EstimateResult> {
  const { clock, threads } = planner.platform;
  const { signal, onProgress, memoryLimitMb } = options;
  const problem = problemOf(board, plan.metric);
  const start = clock.now();
  const { lowerBound } = beams;
  const upperBound = await upperBoundOf(beams, clock, options);
  let ms = clock.now() - start;

  const pilot = new Pilot(planner, problem, { backward: false, views }, plan.auto, {
    signal,
    onProgress,
    memoryLimitMb,
    ...QUICK,
  });
  const msPerNode = new Map<Shelved, number>();
  const speedAt = async (bound: number): Promise<number> => {
    const { views: own, backward } = pilot.course;
    const { board: tiles } = backward ? reversed(problem) : problem;
    const task = {
      board: tiles,
      bound,
      open: WHOLE_TREE,
      mode: 'prove',
      maxNodes: TIMED_NODES,
      maxMs: Infinity,
    } as const;
    const warm = await crew.run(own, task);
    const timed = warm.open.length > 0 ? await crew.run(own, { ...task, open: warm.open }) : warm;
    ms += warm.ms + timed.ms;
    const speed = timed.ms / Math.max(timed.nodes, 1);
    if (timed.nodes >= TIMED_NODES / 2) msPerNode.set(own, speed);
    return speed;
  };

  const estimates: IterationEstimate[] = [];
  let [total, plannedAt] = [0, 0];
  for (let bound = lowerBound; bound <= upperBound; bound += plan.metric.step) {
    const before = estimates.at(-1);
    if (before && bound + 2 > pilot.course.views.node.maxDepth) {
      estimates.push({ bound, nodes: before.nodes * plan.metric.growth, ms: before.ms * plan.metric.growth });
      continue;
    }
    let nodes = await pilot.iterationSize(bound, CARE);
    if (plan.auto && total + nodes > 2 * FIRST_REVIEW_NODES && plannedAt < QUICK.maxPlannedNodes) {
      const { course } = pilot;
      await pilot.review({ bound, stacks: [WHOLE_TREE], backward: course.backward, last: false, nodes: total });
      if (pilot.course !== course) nodes = await pilot.iterationSize(bound, CARE);
      plannedAt = nodes;
    }
    total += nodes;
    const speed = msPerNode.get(pilot.course.views) ?? (await speedAt(bound));
    const hands = Math.max(1, Math.min(threads.count, (total * speed) / (4 * threads.hireAfterMs)));
    estimates.push({ bound, nodes: Math.round(nodes), ms: Number(((nodes * speed) / hands).toPrecision(3)) });
  }

  const { course } = pilot;
  const partition = plan.auto ? courseName(course, board) : plan.tables.name;
  ms = Math.round((ms + pilot.workMs) * 1000) / 1000;
  return {
    ...boardFields(board),
    status: 'estimated',
    lowerBound,
    upperBound,
    estimates,
    nodes: 0,
    ms,
    partition,
    ...metricField(options),
    ...(course.backward && { backward: true }),
  };
}
