import type { Board } from '../puzzle/board.js';
import { LimitError } from '../puzzle/errors.js';
import { frameOf } from '../puzzle/frame.js';
import { goalOf } from '../puzzle/goal.js';
import { Memory } from '../runtime/memory.js';
import { type Clock, Meter, pause, type Steps } from '../runtime/steps.js';
import { astar } from '../search/best-first/astar.js';
import { bidirectional } from '../search/best-first/bidirectional.js';
import type { Allowance } from '../search/driver.js';
import { type Estimator, PlainEstimator, type PlainHeuristic, TableEstimator } from '../search/estimator.js';
import { Iterations } from '../search/iterations.js';
import { plainIda } from '../search/plain-ida.js';
import { SketchEstimator, SketchReader } from '../search/sketch-estimator.js';
import { slideIda } from '../search/slide-ida.js';
import { iterationsIn, type Snapshot } from '../search/snapshot.js';
import { Solutions } from '../search/solutions.js';
import type { Shelved } from '../supply/shelf.js';
import { listOfAll, type Plan } from './plan.js';
import type { Search } from './search-types.js';

/** For single moves. */
export function estimatorOf(board: Board, plan: Plan, views: Shelved | undefined): Estimator {
  const goal = goalOf(board);
  const { tables } = plan;
  if (!tables || !views) return new PlainEstimator(plan.heuristic as PlainHeuristic, goal);
  if (tables.sketchbook) return new SketchEstimator(goal, new SketchReader(goal, tables.sketchbook, views));
  return new TableEstimator(views.arena.lookup, views, frameOf(goal));
}

/** One of the searches that stay on this thread: A*, bidirectional search, or IDA* without the kernel. */
export class StepwiseSearch implements Search {
  state: Search['state'] = 'open';
  workMs = 0;
  private readonly meter: Meter;
  private readonly found: Solutions;
  private readonly iterations: Iterations;
  private countedNodes: number;
  private readonly steps: Steps<void>;

  constructor(
    private readonly board: Board,
    private readonly plan: Plan,
    views: Shelved | undefined,
    private readonly clock: Clock,
    start: Pick<Snapshot, 'bound' | 'nodes' | 'iterations'>,
  ) {
    this.meter = new Meter(board.tiles.length);
    this.meter.nodes = start.nodes;
    this.meter.raise(start.bound);
    this.iterations = new Iterations(iterationsIn(start));
    this.countedNodes = start.nodes;
    this.found = listOfAll(plan) ?? new Solutions();
    this.steps = plan.metric.slides ? this.bySlides(views) : this.bySteps(estimatorOf(board, plan, views));
    this.meter.onRise = (bound) => this.count(bound);
  }

  private bySlides(views: Shelved | undefined): Steps<void> {
    const { board, plan, meter, found } = this;
    const book = plan.tables?.sketchbook;
    const reader = views && book && new SketchReader(goalOf(board), book, views);
    meter.raise(Math.max(plan.metric.plainBound(board), reader?.first(board.tiles) ?? 0));
    return slideIda(board, found, meter, reader && ((tiles, blank) => reader.value(tiles, blank)));
  }

  private bySteps(estimator: Estimator): Steps<void> {
    this.meter.raise(estimator.bound(estimator.score(this.board.tiles)));
    return this.stepsWith(estimator);
  }

  private count(bound: number): void {
    this.iterations.add(this.plan.metric.roundUp(this.board, bound), this.meter.nodes - this.countedNodes);
    this.countedNodes = this.meter.nodes;
  }

  private *stepsWith(estimator: Estimator): Steps<void> {
    const { board, plan, meter, found } = this;
    const memory = new Memory(plan.memoryLimitMb);
    if (plan.algorithm !== 'astar' && plan.algorithm !== 'bidirectional') {
      const words = (length: number): Uint32Array => (plan.weight > 1 ? memory.words(length) : new Uint32Array(length));
      return yield* plainIda(board, estimator, found, meter, { weight: plan.weight, words });
    }
    const path = yield* plan.algorithm === 'astar'
      ? astar(board, estimator, memory, meter, plan.weight)
      : bidirectional(board, plan.heuristic as PlainHeuristic, memory, meter);
    if (path !== undefined) found.add(path);
  }

  get upperBound(): number {
    return this.found.paths.length > 0 ? this.plan.metric.cost(this.found.paths[0]) : Infinity;
  }

  get lowerBound(): number {
    const isProven = this.upperBound < Infinity && this.plan.weight === 1;
    return isProven ? this.upperBound : this.plan.metric.roundUp(this.board, this.meter.lowerBound);
  }

  get nodes(): number {
    return this.meter.nodes;
  }

  async advance({ nodes }: Allowance): Promise<void> {
    await pause();
    const start = this.clock.now();
    this.meter.allow(nodes);
    try {
      if (this.steps.next().done) this.state = this.found.overflowed && this.plan.all ? 'out-of-memory' : 'finished';
    } catch (error) {
      if (!(error instanceof LimitError)) throw error;
      this.state = 'out-of-memory';
    }
    this.workMs += this.clock.now() - start;
  }

  /** Between two steps nothing is under way. */
  halt(): void {}

  findings(): ReturnType<Search['findings']> {
    this.count(this.meter.lowerBound);
    return { paths: this.found.paths, partition: this.plan.tables?.name, iterations: this.iterations.list };
  }
}
