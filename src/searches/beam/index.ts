import type { Allowance, Findings, Search } from '../../ida/search.js';
import { Wrapper } from '../../ida/wrapper.js';
import type { Problem } from '../../puzzle/problem.js';
import { heapLimitMb } from '../../runtime/memory.js';
import { honoured, type PlanOptions } from '../options.js';
import type { Resources, SearchKind } from '../plan.js';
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
export class FastSearch extends Wrapper {
  private readonly beams: Beams;

  constructor(
    private readonly problem: Problem,
    optimal: Search,
    resources: Resources,
    private readonly aim: Aim,
  ) {
    super(optimal);
    this.beams = new Beams(problem, resources, heapLimitMb(aim.options), aim.given);
  }

  override get state(): Search['state'] {
    if (!this.beams.hasFirst) return 'unstoppable';
    return !this.aim.improves || this.lowerBound >= this.upperBound ? 'finished' : 'open';
  }

  override get upperBound(): number {
    return Math.min(this.beams.length, super.upperBound);
  }

  override get nodes(): number {
    return this.beams.nodes + super.nodes;
  }

  override get workMs(): number {
    return this.beams.workMs + super.workMs;
  }

  override get holdsMemory(): boolean {
    return true;
  }

  private get isProofsTurn(): boolean {
    const mayEnd = this.aim.options.heuristic === 'tables' || this.upperBound - this.lowerBound <= NARROW_GAP;
    const share = PROOF_SHARES[this.problem.board.length <= 16 ? 'sure' : mayEnd ? 'possible' : 'hopeless'];
    return this.beams.hasFirst && this.inner.workMs < share * this.workMs;
  }

  advance(allowance: Allowance): Promise<void> {
    return this.aim.proves && this.isProofsTurn ? this.inner.advance(allowance) : this.beams.advance(allowance.ms);
  }

  override halt(): void {
    super.halt();
    this.beams.halt();
  }

  override findings(): Findings {
    const [path, proof] = [this.beams.result(), super.findings()];
    return this.inner.upperBound <= this.problem.objective.metric.lengthOf(path) ? proof : { ...proof, paths: [path] };
  }
}

export const FAST: SearchKind = {
  option: 'fast',
  isAsked: ({ fast }) => Boolean(fast),
  accepts: [],
  plan: (puzzle, options, planInner) => {
    const optimal = planInner(puzzle, { ...options, fast: false, beamShare: 0 });
    const { heuristic, partition } = optimal.honours;
    // The first solution takes one thread, and what nodes it needs.
    const improves = Boolean(options.timeLimitMs);
    const honours = improves ? honoured(options, 'fast', 'nodeLimit', 'threads') : honoured(options, 'fast');
    return {
      title: 'a first solution, which only a time limit improves',
      honours: { ...honours, heuristic, ...(partition && { partition }) },
      start: async (problem, resources, { known }) => {
        const aim = { options: optimal.honours, given: known?.path, improves, proves: improves };
        return new FastSearch(problem, await optimal.start(problem, resources, { withBound: true }), resources, aim);
      },
    };
  },
};
