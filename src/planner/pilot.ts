import { SINGLE_TILE } from '../puzzle/metric.js';
import { cellCount } from '../puzzle/size.js';
import { sameTiles } from '../puzzle/tiles.js';
import type { Watch } from '../runtime/progress.js';
import type { Steps } from '../runtime/steps.js';
import type { Limits } from '../search/budget.js';
import { type Stack, WHOLE_TREE } from '../search/proof.js';
import { type Problem, reversed } from '../search/snapshot.js';
import type { Shelved } from '../supply/shelf.js';
import type { Arena } from '../tables/arena.js';
import { bundleOf } from '../tables/bundle.js';
import type { Partition } from '../tables/partition.js';
import { tiersFor } from '../tables/tiers.js';
import { layViews, stagesOf, type ViewPlan, type Views } from '../tables/views.js';
import { type Chooser, nodeCost } from './chooser.js';
import { effortFor, saturation, thoroughnessFor } from './effort.js';
import type { Planner } from './planner.js';
import type { Sampler, Thoroughness } from './sampler.js';

/** Until then a search has cost less than a first plan would. */
export const FIRST_REVIEW_NODES = 2_000_000;
/** A smaller iteration than this is not worth choosing views for. */
const LEAST_PLANNED_NODES = 10_000_000;
/** The work after an iteration, as a multiple of it: the next is six times as large, and needed about every other time. */
const LATER_WORK = 3;
/** Few random boards above 16 cells have a solution within this many moves of their first bound. */
const USUAL_GAP = 14;
const LEAST_REVIEW_GAP = 30_000_000;
/** With this much ahead, a search that was told to use the small tables hears of others. */
const ADVICE_NODES = 300_000_000;
const NODES_PER_THREAD_MS = 40_000;

/** Which way a search goes, and by which views. */
export interface Course {
  readonly backward: boolean;
  readonly views: Shelved;
}

/** Where a search stands. */
export interface Standing {
  readonly bound: number;
  /** What is left of the iteration, and the direction that those paths are for. That need not be the course's. */
  readonly stacks: readonly Stack[];
  readonly backward: boolean;
  /** Whether this iteration is known to be the last. */
  readonly last: boolean;
  readonly nodes: number;
}

/** The count of nodes at which the present iteration is expected to end, and the search. */
export interface Forecast {
  readonly iterationEnd: number;
  readonly end: number;
}

export interface PilotOptions extends Watch, Limits {
  readonly memoryLimitMb?: number;
  readonly maxBuildBytes?: number;
  /** The most effort that is spent, as if no more nodes lay ahead than this. */
  readonly maxPlannedNodes?: number;
}

/** The nodes of the whole iteration, those that are left of it, and those that are expected in all. */
interface Work {
  readonly whole: number;
  readonly left: number;
  readonly expected: number;
}

interface Option {
  readonly plan: ViewPlan;
  readonly backward: boolean;
  readonly work: Work;
}

function costOf({ plan, work }: Pick<Option, 'plan' | 'work'>): number {
  return work.expected * (plan.palette ? 1 : nodeCost(plan.place, stagesOf(plan.views)));
}

/** Steers one board's table search: it estimates the work ahead, and for `auto` picks tables, direction and views. */
export class Pilot {
  forecast: Forecast | null = null;
  /** The time that it has spent, apart from loading and building tables. */
  workMs = 0;
  private readonly problems: readonly [forward: Problem, backward: Problem];
  private readonly firstParts: number;
  private firstBound: number | undefined;
  private reviewedBound = -1;
  private nextReview = FIRST_REVIEW_NODES;
  /** When views were last chosen: the parts that there were, and the size of iteration worth choosing again for. */
  private planned: { readonly parts: number; readonly nextNodes: number } | undefined;

  constructor(
    private readonly planner: Planner,
    problem: Problem,
    public course: Course,
    private readonly auto: boolean,
    private readonly options: PilotOptions,
  ) {
    this.problems = [problem, reversed(problem)];
    this.firstParts = course.views.arena.placed.length;
  }

  isDue(bound: number, nodes: number): boolean {
    return (
      (this.auto && this.planner.upgrades.loading !== undefined) ||
      nodes >= this.nextReview ||
      (bound > this.reviewedBound && this.reviewedBound >= 0)
    );
  }

  private async run<Result>(arena: Arena, work: (sampler: Sampler) => Steps<Result>): Promise<Result> {
    const [result, ms] = await this.planner.withSampler(arena, work, this.options.signal);
    this.workMs += ms;
    return result;
  }

  private *treeSize(
    sampler: Sampler,
    views: Views,
    backward: boolean,
    bound: number,
    open: Stack,
    care: Thoroughness,
  ): Steps<number> {
    const { board } = this.problems[Number(backward)];
    return (yield* sampler.sample({ views, board, bound, open, mode: 'share' }, care)).nodes;
  }

  /** The size of one iteration on the present course. */
  iterationSize(bound: number, care: Thoroughness): Promise<number> {
    const { views, backward } = this.course;
    return this.run(views.arena, (sampler) => this.treeSize(sampler, views, backward, bound, WHOLE_TREE, care));
  }

  /** A change of direction starts the iteration again. */
  private *workOn(
    sampler: Sampler,
    views: Views,
    backward: boolean,
    standing: Standing,
    care: Thoroughness,
  ): Steps<Work> {
    const { bound, last } = standing;
    const open = backward === standing.backward ? standing.stacks.flat() : WHOLE_TREE;
    const whole = yield* this.treeSize(sampler, views, backward, bound, WHOLE_TREE, care);
    const left =
      open[0] === '' ? whole : Math.min(whole, yield* this.treeSize(sampler, views, backward, bound, open, care));
    return { whole, left, expected: left + (last ? 0 : LATER_WORK * whole) };
  }

  private careFor(nodes: number): Thoroughness {
    return thoroughnessFor(this.course.views.place, Math.min(nodes, this.options.maxPlannedNodes ?? Infinity));
  }

  /** On a large board, the last iteration that is all but sure to be needed; 0 if that is not beyond this one. */
  private async sureWork({ bound, last, nodes }: Standing): Promise<number> {
    const { views, backward } = this.course;
    if (last || cellCount(views.place) <= 16) return 0;
    this.firstBound ??= views.arena.lookup.bound(views, this.problems[Number(backward)].board);
    const sure = Math.min(this.firstBound + USUAL_GAP - SINGLE_TILE.step, views.node.maxDepth - 4 + (bound % 2));
    return sure > bound ? this.iterationSize(sure, this.careFor(nodes)) : 0;
  }

  /** Picks two views for each direction, and then more for the better one, or for both if they are close. */
  private *choose(sampler: Sampler, choosers: readonly Chooser[], standing: Standing, nodes: number): Steps<Option[]> {
    const { bound } = standing;
    const pairs = [];
    for (const chooser of choosers) {
      const effort = effortFor(chooser.problem.place, nodes, chooser.patternCount);
      pairs.push({ chooser, effort, pair: yield* chooser.pair(bound, effort) });
    }
    const best = Math.min(...pairs.map(({ pair }) => pair.cost));
    const options: Option[] = [];
    for (const { chooser, effort, pair } of pairs) {
      const backward = chooser.problem === this.problems[1];
      // The direction that is under way has a start, which the pairs' costs don't show.
      const hasStart = backward === standing.backward && standing.last;
      if (pair.cost > best * (effort.passes > 1 ? 1.6 : 1) && !hasStart) continue;
      const plan = chooser.planOf(yield* chooser.fill(pair, bound, effort));
      options.push({
        plan,
        backward,
        work: yield* this.workOn(sampler, layViews(chooser.arena, plan), backward, standing, effort),
      });
    }
    return options.sort((a, b) => costOf(a) - costOf(b));
  }

  /** For an iteration that is not worth a choice: the partition that a board would start on now. */
  private *named(sampler: Sampler, standing: Standing): Steps<Option[]> {
    const views = this.planner.firstViews(this.problems[0].place, this.options.memoryLimitMb);
    if (!views || views === this.course.views) return [];
    const work = yield* this.workOn(sampler, views, false, standing, this.careFor(0));
    return [{ plan: views.plan, backward: false, work }];
  }

  /** The most nodes that the limits allow. */
  private get affordable(): number {
    const { nodeLimit = Infinity, timeLimitMs = Infinity } = this.options;
    return Math.min(nodeLimit, timeLimitMs * NODES_PER_THREAD_MS * this.planner.platform.threads.count);
  }

  private choosersIn(arena: Arena, standing: Standing): Chooser[] {
    const [forward, backward] = this.problems;
    // A board that is its own inverse is the same problem from both ends.
    const oneWay = forward.place.blankHome === backward.place.blankHome && sameTiles(forward.board, backward.board);
    const problems = oneWay ? [this.problems[Number(standing.backward)]] : this.problems;
    return problems.flatMap((problem) => this.planner.chooserFor(arena, problem, forward.place) ?? []);
  }

  /** Gets the tables and takes the course that pay best. Returns the work on that course. */
  private async steer(standing: Standing, work: Work, sure: number): Promise<Work> {
    const { planner, options, affordable } = this;
    const { memoryLimitMb, maxBuildBytes, maxPlannedNodes = Infinity } = options;
    const places = this.problems.map(({ place }) => place);
    const cost = costOf({ plan: this.course.views.plan, work });
    const need = {
      places,
      nodes: Math.min(Math.max(cost, sure), affordable),
      plans: true,
      memoryLimitMb,
      maxBuildBytes,
    };
    const size =
      Math.min(Math.max(work.whole, sure / 4), affordable, maxPlannedNodes) /
      (await planner.upgrades.consider(need, options));

    const arena = planner.shelf.arenaOf(places[0]) ?? this.course.views.arena;
    const parts = arena.placed.length;
    const isNew = parts > (this.planned?.parts ?? this.firstParts);
    const mustTurn = standing.backward !== this.course.backward;
    // A palette is all the choice that its metric has.
    const chooses =
      !places[0].metric && (mustTurn || size >= ((!isNew && this.planned?.nextNodes) || LEAST_PLANNED_NODES));
    if (!chooses && !isNew) return work;

    const choosers = chooses ? this.choosersIn(arena, standing) : [];
    const enough = saturation(Math.max(...choosers.map(({ coverCount }) => coverCount)));
    const [best] = await this.run(arena, (sampler) =>
      chooses ? this.choose(sampler, choosers, standing, Math.min(size, enough)) : this.named(sampler, standing),
    );
    this.planned = {
      parts,
      nextNodes: Math.max(chooses ? (size < enough ? 4 * size : Infinity) : 0, LEAST_PLANNED_NODES),
    };
    const views = best && costOf(best) * 1.1 < cost && planner.shelf.ifReady(best.plan);
    if (!views) return work;
    this.course = { backward: best.backward, views };
    return best.work;
  }

  /** Looks ahead, and may change the course. */
  async review(standing: Standing): Promise<void> {
    if (this.auto) await this.planner.upgrades.loading;
    const { course } = this;
    const care = this.careFor(10 * standing.nodes);
    const before = await this.run(course.views.arena, (sampler) =>
      this.workOn(sampler, course.views, course.backward, standing, care),
    );
    const sure = await this.sureWork(standing);
    const work = this.auto ? await this.steer(standing, before, sure) : before;
    if (!this.auto && Math.max(work.left, sure) > ADVICE_NODES && this.isOnSmallTables)
      this.planner.upgrades.advise(this.problems[0].place, false, this.options);

    const ahead = Math.max(work.expected, sure && (sure * work.whole) / Math.max(before.whole, 1));
    this.forecast = { iterationEnd: standing.nodes + work.left, end: standing.nodes + ahead };
    this.reviewedBound = standing.bound;
    // An estimate is off by a share of itself, so it is made again as the iteration runs out.
    this.nextReview = standing.nodes + Math.max(work.left / 2, standing.nodes / 20, LEAST_REVIEW_GAP);
  }

  private get isOnSmallTables(): boolean {
    const [small, stronger] = tiersFor(this.problems[0].place);
    const { palette, views } = this.course.views.plan;
    return stronger !== undefined && bundleOf(palette ?? views[0]).key === bundleOf(small.partition as Partition).key;
  }
}
