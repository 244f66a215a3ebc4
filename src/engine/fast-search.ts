import type { Board } from '../puzzle/board.js';
import { MB } from '../runtime/memory.js';
import { Meter } from '../runtime/steps.js';
import type { Work } from '../search/beam/attempt.js';
import { Shortener } from '../search/beam/shortener.js';
import type { Allowance } from '../search/driver.js';
import type { Lanes } from './lanes.js';
import type { Plan } from './plan.js';
import type { Search } from './search-types.js';

/** The proof's share of the work: where it always comes to an end, where it may, and where it can only raise the bound. */
const PROOF_SHARES = { sure: 0.8, possible: 0.5, hopeless: 0.04 };
/** So many moves above the bound, a solution may be proven without tables. */
const NARROW_GAP = 12;

export interface Aim {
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
  private readonly meter: Meter;
  private readonly shortener: Shortener;
  private work: Work;
  private hasFirst = false;

  constructor(
    private readonly board: Board,
    private readonly plan: Plan,
    private readonly optimal: Search,
    private readonly lanes: Lanes,
    private readonly aim: Aim,
  ) {
    this.meter = new Meter(board.tiles.length);
    this.shortener = new Shortener(
      board,
      { metric: plan.metric, memoryBytes: plan.memoryLimitMb * MB, meter: this.meter },
      lanes.count,
    );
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
    return this.meter.nodes + this.lanes.nodes + this.optimal.nodes;
  }

  get workMs(): number {
    return this.lanes.workMs + this.optimal.workMs;
  }

  private get isProofsTurn(): boolean {
    const { plan, board } = this;
    const hasTables = plan.heuristic === 'tables' || plan.heuristic === 'labellings';
    const mayEnd = hasTables || this.upperBound - this.lowerBound <= NARROW_GAP;
    const share = PROOF_SHARES[board.tiles.length <= 16 ? 'sure' : mayEnd ? 'possible' : 'hopeless'];
    return this.hasFirst && this.optimal.workMs < share * this.workMs;
  }

  private *improvement(): Work {
    if (this.aim.given !== undefined) yield* this.shortener.begin();
    yield* this.shortener.improve();
  }

  async advance(allowance: Allowance): Promise<void> {
    if (this.aim.proves && this.isProofsTurn) await this.optimal.advance(allowance);
    else if (await this.lanes.advance(this.work, allowance.ms)) {
      this.hasFirst = true;
      this.work = this.improvement();
    }
  }

  halt(): void {
    this.optimal.halt();
    this.lanes.close();
  }

  findings(): ReturnType<Search['findings']> {
    const { plan, optimal } = this;
    const own = this.shortener.result();
    const proof = optimal.findings();
    return optimal.upperBound <= plan.metric.cost(own) ? proof : { ...proof, paths: [own] };
  }
}
