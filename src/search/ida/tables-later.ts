import type { Shortage } from '../../planner/planner.js';
import type { Board } from '../../puzzle/board.js';
import { type Goal, goalOf } from '../../puzzle/goal.js';
import { type Metric, metricFor } from '../../puzzle/metric.js';
import { Random, randomBoard } from '../../puzzle/random.js';
import type { Progress } from '../../runtime/progress.js';
import type { TableSet } from '../../tables/kind.js';
import type { PlanOptions } from '../options.js';
import { type Allowance, type Findings, type Plan, type Resources, type Search, snapshotOf } from '../search.js';
import type { OpenWork, Snapshot } from '../snapshot.js';

/* Where its tables would first have to be built, a search starts without them. It may well be over sooner. */

/** A board that is as far out as a random one is hopeless, unless it falls to this share of the nodes. */
const GLANCE = 1 / 500;
/** Nearly all random boards have more than this share of their mean bound. */
const SHUFFLED = 2 / 3;
const RANDOM_BOARDS = 8;
/** The least that a board counts for, and its first turn. Each later turn doubles its nodes. */
const LEAST_NODES = 1000;
/** A caller that is in a hurry looks at its limit so often while tables are built. */
const PATIENCE_MS = 10;

const meanBounds = new WeakMap<Goal, Map<Metric, number>>();

function isShuffled(board: Board, metric: Metric): boolean {
  const goal = goalOf(board);
  let mean = meanBounds.get(goal)?.get(metric);
  if (mean === undefined) {
    const random = new Random(1);
    const bounds = Array.from({ length: RANDOM_BOARDS }, () => metric.plainBound(randomBoard(random, goal)));
    mean = bounds.reduce((sum, bound) => sum + bound) / RANDOM_BOARDS;
    meanBounds.set(goal, (meanBounds.get(goal) ?? new Map()).set(metric, mean));
  }
  return metric.plainBound(board) > SHUFFLED * mean;
}

/** Searches without tables for about as long as they would take to build, and then goes on with the plan's own search. */
class TablesLater implements Search {
  private phase: 'without' | 'waiting' | 'with' = 'without';
  private earlierMs = 0;
  /** For a caller that is in a hurry: the tables on their way, and whether it still listens. */
  private building: Promise<true> | undefined;
  private listens = true;

  constructor(
    private readonly board: Board,
    private search: Search,
    private readonly plan: Plan,
    private readonly shortage: Shortage,
    private readonly resources: Resources,
    private readonly options: PlanOptions,
  ) {}

  get state(): Search['state'] {
    return this.phase === 'waiting' && this.search.state === 'out-of-memory' ? 'open' : this.search.state;
  }

  get lowerBound(): number {
    return this.search.lowerBound;
  }

  get upperBound(): number {
    return this.search.upperBound;
  }

  get nodes(): number {
    return this.search.nodes;
  }

  get workMs(): number {
    return this.earlierMs + this.search.workMs;
  }

  get holdsMemory(): boolean {
    return this.search.holdsMemory;
  }

  get forecast(): Search['forecast'] {
    return this.phase === 'with' ? this.search.forecast : null;
  }

  private async advanceWithout({ nodes, ms }: Allowance): Promise<void> {
    const { search, shortage } = this;
    const metric = metricFor(goalOf(this.board), this.options);
    const [before, bound] = [search.nodes, search.lowerBound];
    await search.advance({ nodes: Math.min(nodes, Math.max(LEAST_NODES, before)), ms });
    shortage.spent += Math.max(search.nodes - before, before === 0 ? LEAST_NODES : 0);
    if (search.state === 'out-of-memory' && !this.options.all) this.phase = 'waiting';
    if (search.state !== 'open') return;
    // An iteration that has just begun is about so many times as large as all before it.
    const isOutgrown = search.lowerBound > bound && before * metric.growth > shortage.nodes;
    const isHopeless = search.nodes >= GLANCE * shortage.nodes && isShuffled(this.board, metric);
    if (isOutgrown || isHopeless || Math.max(shortage.spent, search.nodes) >= shortage.nodes) {
      shortage.spent = Infinity;
      this.phase = 'waiting';
    }
  }

  /** Has the tables built whether or not this search lives to use them. Returns whether they are there. */
  private async waitBriefly({ ms }: Allowance): Promise<boolean> {
    const { planner, host } = this.resources;
    const { memoryLimitMb, onProgress } = this.options;
    const watch = { memoryLimitMb, onProgress: (progress: Progress) => this.listens && onProgress?.(progress) };
    this.building ??= Promise.all(this.shortage.sets.map((set) => planner.cache.load(planner.host, set, watch))).then(
      () => true,
    );
    const start = host.clock.now();
    const isBuilt = await Promise.race([
      this.building,
      new Promise<false>((resolve) => setTimeout(resolve, Math.min(ms, PATIENCE_MS), false)),
    ]);
    this.earlierMs += host.clock.now() - start;
    return isBuilt;
  }

  private async switchToTables(): Promise<void> {
    const { board, search, plan } = this;
    search.halt();
    try {
      const earlier = snapshotOf(search, board, plan.honours);
      this.search = await plan.start(board, this.resources, { earlier });
    } catch (error) {
      // The scheduler reports an abort, with the bound so far.
      if (this.options.signal?.aborted) return;
      throw error;
    }
    this.earlierMs += search.workMs;
    this.phase = 'with';
  }

  async advance(allowance: Allowance): Promise<void> {
    this.listens = true;
    if (this.phase === 'with') await this.search.advance(allowance);
    else if (this.phase === 'without') await this.advanceWithout(allowance);
    else if (!this.options.isUrgent || (await this.waitBriefly(allowance))) await this.switchToTables();
  }

  halt(): void {
    this.listens = false;
    this.search.halt();
  }

  findings(): Findings {
    return this.search.findings();
  }

  openWork(): OpenWork {
    return (this.search.openWork as () => OpenWork)();
  }
}

/** Work that was saved on tables goes on there. */
function wasOnTables(earlier: Snapshot | undefined): boolean {
  return earlier !== undefined && earlier.partition !== undefined;
}

/** The same plan, but for boards that come while its tables are neither in memory nor stored. */
export function withTablesLater(
  plan: Plan,
  sets: readonly TableSet[],
  plainPlan: () => Plan,
  options: PlanOptions,
): Plan {
  let plain: Plan | undefined;
  return {
    ...plan,
    start: (board, resources, from) => {
      const shortage = wasOnTables(from.earlier) ? undefined : resources.planner.shortageOf(sets, options);
      if (!shortage) return plan.start(board, resources, from);
      return shortage.then(async (own) => {
        if (!own) return plan.start(board, resources, from);
        plain ??= plainPlan();
        return new TablesLater(board, await plain.start(board, resources, from), plan, own, resources, options);
      });
    },
  };
}
