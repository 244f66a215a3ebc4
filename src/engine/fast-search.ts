import { Shortener } from '../fast/shorten.js';
import type { Board } from '../puzzle/board.js';
import { pause } from '../runtime/pace.js';
import type { Allowance } from '../search/driver.js';
import type { Estimator } from '../search/estimator.js';
import { type Clock, Meter, type Steps } from '../search/steps.js';
import type { Plan } from './plan.js';
import type { Search } from './search-types.js';

/**
 * A short solution at once. Given time, two things then take turns: ever wider beams shorten the solution, and the
 * optimal search raises the bound. They end when the two meet.
 */
export class FastSearch implements Search {
  private readonly meter: Meter;
  private readonly shortener: Shortener;
  private readonly firstBound: number;
  private round: Steps<void> | undefined;
  private rounds = 0;
  private beamMs = 0;
  private optimal: Search | undefined;
  private optimalStep: Promise<void> | undefined;
  private failure: { readonly error: unknown } | undefined;

  /** Without a way to start the optimal search, it ends with its first solution. */
  constructor(
    board: Board,
    private readonly plan: Plan,
    estimator: Estimator,
    private readonly clock: Clock,
    private readonly startOptimal: (() => Search) | undefined,
  ) {
    this.meter = new Meter(board.tiles.length);
    this.shortener = new Shortener(
      board,
      plan.tables && !plan.metric.name ? estimator : undefined,
      plan.memoryLimitMb,
      this.meter,
    );
    this.firstBound = plan.metric.name
      ? plan.metric.plainBound(board)
      : plan.metric.roundUp(board, estimator.bound(estimator.score(board.tiles)));
  }

  get state(): Search['state'] {
    if (this.rounds === 0) return 'unstoppable';
    return !this.startOptimal || this.lowerBound >= this.upperBound ? 'finished' : 'open';
  }

  get lowerBound(): number {
    return Math.max(this.firstBound, this.optimal?.lowerBound ?? 0);
  }

  get upperBound(): number {
    return Math.min(
      this.rounds > 0 ? this.plan.metric.cost(this.shortener.best) : Infinity,
      this.optimal?.upperBound ?? Infinity,
    );
  }

  get nodes(): number {
    return this.meter.nodes + (this.optimal?.nodes ?? 0);
  }

  get workMs(): number {
    return this.beamMs + (this.optimal?.workMs ?? 0);
  }

  private async stepOptimal(optimal: Search, allowance: Allowance): Promise<void> {
    try {
      await optimal.advance(allowance);
    } catch (error) {
      this.failure = { error };
    }
    this.optimalStep = undefined;
  }

  private async stepBeam(): Promise<void> {
    await pause();
    const start = this.clock.now();
    this.round ??= this.shortener.nextRound();
    if (this.round.next().done) {
      this.round = undefined;
      this.rounds++;
    }
    this.beamMs += this.clock.now() - start;
  }

  async advance(allowance: Allowance): Promise<void> {
    if (this.rounds > 0 && this.startOptimal) {
      this.optimal ??= this.startOptimal();
      this.optimalStep ??= this.stepOptimal(this.optimal, allowance);
    }
    await (this.rounds > 0 && this.shortener.exhausted ? this.optimalStep : this.stepBeam());
    if (this.failure) throw this.failure.error;
  }

  halt(): void {
    this.optimal?.halt();
  }

  findings(): ReturnType<Search['findings']> {
    const { best } = this.shortener;
    const own = { paths: [best], partition: this.plan.tables?.name };
    const proof = this.optimal?.findings() ?? own;
    return proof.paths.length > 0 && this.plan.metric.cost(proof.paths[0]) <= this.plan.metric.cost(best)
      ? proof
      : { ...proof, paths: own.paths };
  }
}
