import type { Allowance, Search } from '../ida/search.js';
import { Wrapper } from '../ida/wrapper.js';
import type { Board } from '../puzzle/board.js';
import { manhattanOf } from '../puzzle/distances.js';
import type { Problem } from '../puzzle/problem.js';
import type { Clock } from '../runtime/steps.js';
import type { Limit } from './result.js';

/** A stopped search's answer may wait so long for its solution, beyond the time limit. */
const OVERTIME_MS = 100;
/** The search has at least this share of the time limit to itself. */
const FIRST_SHARE = 0.1;

/** About how long a first solution takes, with a margin: placing lines, and then one beam of bounded effort. */
function expectedMs(board: Board): number {
  const distance = manhattanOf(board);
  return distance / 500 + Math.min(distance / 2, 800);
}

/**
 * Has a solution at hand when a search is stopped, from the same search as `fast`. That usually takes a few milliseconds,
 * and is left until then. Only where it would take longer than the overtime does it start before the time is up.
 */
export class WithFallback extends Wrapper {
  private fallback: Search | undefined;

  constructor(
    search: Search,
    private readonly problem: Problem,
    private readonly start: () => Search | Promise<Search>,
    private readonly timeLimitMs = Infinity,
  ) {
    super(search);
  }

  override get workMs(): number {
    return super.workMs + (this.fallback?.workMs ?? 0);
  }

  private isDue(msLeft: number): boolean {
    if (msLeft === Infinity || msLeft > (1 - FIRST_SHARE) * this.timeLimitMs) return false;
    return this.fallback
      ? this.fallback.state === 'unstoppable'
      : msLeft < expectedMs(this.problem.start) - OVERTIME_MS;
  }

  private async advanceFallback(): Promise<void> {
    this.fallback ??= await this.start();
    await this.fallback.advance({ nodes: Infinity, ms: 0 });
  }

  advance(allowance: Allowance): Promise<void> {
    return this.isDue(allowance.ms) && this.nodes > 0 ? this.advanceFallback() : this.inner.advance(allowance);
  }

  override halt(): void {
    super.halt();
    this.fallback?.halt();
  }

  /** The best solution known, once the search is stopped. After a time limit that may be a rough one, or on a huge board none. */
  async bestKnown(limit: Limit, clock: Clock): Promise<string | undefined> {
    const { objective, start } = this.problem;
    const [found] = this.inner.findings().paths;
    const end = limit === 'time' ? clock.now() + OVERTIME_MS : Infinity;
    // A search that is out of reach has had beams already.
    const isNeeded = found === undefined || (limit !== 'estimate' && this.upperBound > this.lowerBound);
    try {
      if (isNeeded && !this.fallback) this.fallback = await this.start();
      while (this.fallback?.state === 'unstoppable' && clock.now() < end) await this.advanceFallback();
    } finally {
      this.fallback?.halt();
    }
    const paths = [
      found,
      this.fallback && this.fallback.upperBound < Infinity ? this.fallback.findings().paths[0] : undefined,
    ];
    return paths
      .filter((path) => path !== undefined)
      .sort((a, b) => objective.price(start, a) - objective.price(start, b))[0];
  }
}
