import type { Board } from '../../puzzle/board.js';
import { type Metric, metricOf } from '../../puzzle/metric.js';
import { heapLimitMb, MB } from '../../runtime/memory.js';
import { ONLY_IDA_ON_A_QUEUE } from '../ida/index.js';
import { honoured, type PlanOptions } from '../options.js';
import type { Allowance, Findings, Resources, Search, SearchKind } from '../search.js';
import type { Attempts } from './beam.js';
import { BeamRunner } from './runner.js';
import { Shortener } from './shortener.js';

/** The proof's share of the work: where it always comes to an end, where it may, and where it can only raise the bound. */
const PROOF_SHARES = { sure: 0.8, possible: 0.5, hopeless: 0.04 };
/** So many moves above the bound, a solution may be proven without tables. */
const NARROW_GAP = 12;

interface Aim {
  /** Those that the optimal search honours. */
  readonly options: PlanOptions;
  /** A solution to start from. */
  readonly given?: string;
  /** Whether to go on after the first solution, until it is stopped. */
  readonly improves: boolean;
  /** Whether the optimal search runs too, and doesn't only give its first bound. */
  readonly proves: boolean;
}

/**
 * A short solution at once. Given time, two things then take turns: ever wider beams shorten the solution, and the
 * optimal search raises the bound. They end when the two meet.
 */
export class FastSearch implements Search {
  readonly holdsMemory = true;
  private readonly meter = { nodes: 0 };
  private readonly metric: Metric;
  private readonly runner: BeamRunner;
  private readonly shortener: Shortener;
  private work: Attempts;
  private hasFirst = false;

  constructor(
    private readonly board: Board,
    private readonly optimal: Search,
    { host, beams }: Resources,
    private readonly aim: Aim,
  ) {
    const { meter } = this;
    const memoryLimitMb = heapLimitMb(aim.options);
    const metric = metricOf(aim.options);
    this.metric = metric;
    this.runner = new BeamRunner(host, beams, memoryLimitMb);
    this.shortener = new Shortener(board, { metric, memoryBytes: memoryLimitMb * MB, meter }, this.runner.count);
    this.work = aim.given === undefined ? this.shortener.begin() : this.shortener.adopt(aim.given);
  }

  get state(): Search['state'] {
    if (!this.hasFirst) return 'unstoppable';
    return !this.aim.improves || this.lowerBound >= this.upperBound ? 'finished' : 'open';
  }

  get lowerBound(): number {
    return this.optimal.lowerBound;
  }

  get upperBound(): number {
    return Math.min(this.shortener.length, this.optimal.upperBound);
  }

  get nodes(): number {
    return this.meter.nodes + this.runner.nodes + this.optimal.nodes;
  }

  get workMs(): number {
    return this.runner.workMs + this.optimal.workMs;
  }

  private get isProofsTurn(): boolean {
    const { board } = this;
    const mayEnd = this.aim.options.heuristic === 'tables' || this.upperBound - this.lowerBound <= NARROW_GAP;
    const share = PROOF_SHARES[board.tiles.length <= 16 ? 'sure' : mayEnd ? 'possible' : 'hopeless'];
    return this.hasFirst && this.optimal.workMs < share * this.workMs;
  }

  private *improvement(): Attempts {
    if (this.aim.given !== undefined) yield* this.shortener.begin();
    yield* this.shortener.improve();
  }

  async advance(allowance: Allowance): Promise<void> {
    if (this.aim.proves && this.isProofsTurn) await this.optimal.advance(allowance);
    else if (await this.runner.advance(this.work, allowance.ms)) {
      this.hasFirst = true;
      this.work = this.improvement();
    }
  }

  halt(): void {
    this.optimal.halt();
    this.runner.close();
  }

  findings(): Findings {
    const { metric, optimal } = this;
    const own = this.shortener.result();
    const proof = optimal.findings();
    return optimal.upperBound <= metric.lengthOf(own) ? proof : { ...proof, paths: [own] };
  }
}

const OWN_SEARCH = 'fast picks its own algorithm and heuristic';
const REFUSALS = {
  cost: "a cost can't go with fast, which counts moves; a weight gives a cheap solution sooner",
  without: "fast picks its own search, so it can't go with without",
  stats: "stats counts the iterations of a search, so it can't go with fast",
  weight: "a weight above 1 can't go with fast",
  all: 'fast finds one short solution, and all finds every shortest one: choose one of them',
  bestMoves: "fast proves no length, so it can't tell the best moves",
  resume: 'fast saves nothing, so it has nothing to resume',
  algorithm: OWN_SEARCH,
  heuristic: OWN_SEARCH,
  queue: ONLY_IDA_ON_A_QUEUE,
};

export const FAST: SearchKind = {
  refusals: ({ fast }) => (fast ? REFUSALS : undefined),
  plan: (goal, options, plan) => {
    if (!options.fast) return undefined;
    const optimal = plan(goal, { ...options, fast: false });
    const { heuristic, partition } = optimal.honours;
    // The first solution takes one thread, and what nodes it needs.
    const improves = Boolean(options.timeLimitMs);
    const own = improves ? honoured(options, 'fast', 'nodeLimit', 'threads') : honoured(options, 'fast');
    return {
      title: 'a first solution, which only a time limit improves',
      honours: { ...own, heuristic, ...(partition && { partition }) },
      start: async (board, resources, { known }) => {
        const aim = { options: optimal.honours, given: known?.path, improves, proves: improves };
        return new FastSearch(board, await optimal.start(board, resources, {}), resources, aim);
      },
    };
  },
};
