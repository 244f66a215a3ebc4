import type { Board } from '../puzzle/board.js';
import { typicalDetour } from '../puzzle/costs.js';
import { manhattan } from '../puzzle/distances.js';
import { LimitError } from '../puzzle/errors.js';
import { type Estimator, estimatorBy, PlainEstimator, type PlainHeuristic } from '../puzzle/estimator.js';
import type { Goal } from '../puzzle/goal.js';
import { costOf, type Metric, metricFor } from '../puzzle/metric.js';
import { type Clock, pause, SLICE_MS, type Steps } from '../runtime/steps.js';
import { heuristicOf, type TableHeuristic } from '../tables/kind.js';
import { tablesFor } from '../tables/kinds.js';
import { type HeuristicName, honoured, isGiven, type PlanOptions, tricksIn } from './options.js';
import { Proof } from './proof.js';
import type { Allowance, Findings, Plan, Search } from './search.js';
import { iterationsIn } from './snapshot.js';

/** The Proof of a search that runs as a generator, which it tells when to yield. */
export class PacedProof extends Proof {
  private nextPause = 0;
  private readonly interval: number;

  constructor(metric: Metric, board: Board) {
    const least = metric.roundUp(board, 0);
    const rise = metric.costs && typicalDetour(metric.costs);
    super((path) => costOf(metric, board, path), least, { step: metric.roundUp(board, least + 1) - least, rise });
    this.interval = Math.ceil(2 ** 16 / board.tiles.length);
  }

  /** Has the search yield within this many more nodes. */
  allow(nodes: number): void {
    this.nextPause = Math.min(this.nextPause, this.nodes + nodes);
  }

  /** Whether the search should yield now. */
  isDue(): boolean {
    if (this.nodes < this.nextPause) return false;
    this.nextPause = this.nodes + this.interval;
    return true;
  }
}

/** An algorithm that runs on this thread, from the proof's bound on, and offers it what it finds. */
export type Stepper = (
  board: Board,
  proof: PacedProof,
  tables: TableHeuristic | undefined,
) => { readonly bound: number; readonly steps: Steps<void> };

/** Runs such an algorithm, a time slice at a time. */
export class StepwiseSearch implements Search {
  state: Search['state'] = 'open';
  workMs = 0;
  readonly holdsMemory = true;

  constructor(
    private readonly proof: PacedProof,
    private readonly steps: Steps<void>,
    private readonly clock: Clock,
    private readonly partition: string | undefined,
  ) {}

  get lowerBound(): number {
    return this.proof.bound;
  }

  get upperBound(): number {
    return this.proof.upperBound;
  }

  get nodes(): number {
    return this.proof.nodes;
  }

  async advance(allowance: Allowance): Promise<void> {
    await pause();
    const { proof, clock } = this;
    const [start, end] = [clock.now(), proof.nodes + allowance.nodes];
    let ms = 0;
    do {
      proof.allow(end - proof.nodes);
      try {
        if (this.steps.next().done) this.state = 'finished';
      } catch (error) {
        if (!(error instanceof LimitError)) throw error;
        this.state = 'out-of-memory';
      }
      ms = clock.now() - start;
    } while (this.state === 'open' && proof.nodes < end && ms < Math.min(SLICE_MS, allowance.ms));
    this.workMs += ms;
  }

  /** Between two steps nothing is under way. */
  halt(): void {}

  findings(): Findings {
    return { paths: this.proof.solutions, partition: this.partition, iterations: this.proof.iterations };
  }
}

/** The plan for such an algorithm. It stays on the tables that it starts with, and of the tricks it has only the mirror. */
export function stepwisePlan(
  title: string,
  goal: Goal,
  options: PlanOptions,
  heuristic: HeuristicName,
  stepper: Stepper,
): Plan {
  const metric = metricFor(goal, options);
  const set = heuristic === 'tables' ? tablesFor(goal, options) : undefined;
  const without = tricksIn(options.without).filter((trick) => trick === 'mirror' && set?.tricks.includes(trick));
  const partition = set?.nameFor(goal);
  return {
    title,
    honours: {
      ...honoured(options, 'algorithm', 'cost', 'weight', 'stats', 'nodeLimit'),
      ...(!isGiven(options, 'weight') && { resume: options.resume }),
      ...(set && { partition, without }),
      heuristic,
    },
    start: async (board, { host, planner }, { earlier }) => {
      const loaded = set && (await planner.cache.load(planner.host, set, options, { without, weight: 1 }));
      const proof = new PacedProof(metric, board);
      const { bound, steps } = stepper(board, proof, loaded && heuristicOf(loaded, goal));
      if (earlier) proof.count(iterationsIn(earlier));
      proof.raise(Math.max(bound, earlier?.bound ?? 0));
      return new StepwiseSearch(proof, steps, host.clock, partition);
    },
  };
}

/** For single moves: by the tables, if there are any. */
export function estimatorFor(
  goal: Goal,
  { costs }: Metric,
  heuristic: HeuristicName,
  tables: TableHeuristic | undefined,
): Estimator {
  if (tables?.estimator) return tables.estimator();
  if (!costs) return new PlainEstimator(heuristic as PlainHeuristic, goal);
  return estimatorBy(goal, (tiles) => (heuristic === 'none' ? 0 : manhattan(tiles, goal.homes, goal.width, costs)));
}
