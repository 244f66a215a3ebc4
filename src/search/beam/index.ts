import type { Board } from '../../puzzle/board.js';
import { type Metric, metricOf } from '../../puzzle/metric.js';
import { heapLimitMb } from '../../runtime/memory.js';
import { ONLY_IDA_ON_A_QUEUE } from '../ida/index.js';
import { honoured, type PlanOptions } from '../options.js';
import type { Allowance, Findings, Resources, Search, SearchKind } from '../search.js';
import { Beams } from './beams.js';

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
  private readonly metric: Metric;
  private readonly beams: Beams;

  constructor(
    private readonly board: Board,
    private readonly optimal: Search,
    resources: Resources,
    private readonly aim: Aim,
  ) {
    this.metric = metricOf(aim.options);
    const settings = { metric: this.metric, memoryLimitMb: heapLimitMb(aim.options), given: aim.given };
    this.beams = new Beams(board, resources, settings);
  }

  get state(): Search['state'] {
    if (!this.beams.hasFirst) return 'unstoppable';
    return !this.aim.improves || this.lowerBound >= this.upperBound ? 'finished' : 'open';
  }

  get lowerBound(): number {
    return this.optimal.lowerBound;
  }

  get upperBound(): number {
    return Math.min(this.beams.length, this.optimal.upperBound);
  }

  get nodes(): number {
    return this.beams.nodes + this.optimal.nodes;
  }

  get workMs(): number {
    return this.beams.workMs + this.optimal.workMs;
  }

  private get isProofsTurn(): boolean {
    const { board } = this;
    const mayEnd = this.aim.options.heuristic === 'tables' || this.upperBound - this.lowerBound <= NARROW_GAP;
    const share = PROOF_SHARES[board.tiles.length <= 16 ? 'sure' : mayEnd ? 'possible' : 'hopeless'];
    return this.beams.hasFirst && this.optimal.workMs < share * this.workMs;
  }

  advance(allowance: Allowance): Promise<void> {
    return this.aim.proves && this.isProofsTurn ? this.optimal.advance(allowance) : this.beams.advance(allowance.ms);
  }

  halt(): void {
    this.optimal.halt();
    this.beams.halt();
  }

  findings(): Findings {
    const { metric, optimal } = this;
    const own = this.beams.result();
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
    const optimal = plan(goal, { ...options, fast: false, beamShare: 0 });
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
