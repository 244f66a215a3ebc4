import type { Forecast } from '../planner/board-planner.js';
import type { Board } from '../puzzle/board.js';
import { asCost, typicalDetour } from '../puzzle/costs.js';
import { goalOf } from '../puzzle/goal.js';
import { metricFor } from '../puzzle/metric.js';
import { cellCount } from '../puzzle/size.js';
import type { SearchOptions } from '../search/options.js';
import type { Search } from '../search/search.js';

const REPORT_MS = 100;
/** A search that has taken this long has shown enough of itself for a warning. */
const WARNING_MS = 2500;
const VERY_LONG_MS = 60_000;
const SPEED_REPORTS = 20;

/** Tells a caller how its search is going, and sees when it will be very long. */
export class ProgressReporter {
  private firstBound: number | undefined;
  private bound = 0;
  /** The nodes generated before the present bound, and before the one before. */
  private nodesBefore = [0, 0];
  /** The last reports, which give the present speed. */
  private readonly recent: { readonly nodes: number; readonly ms: number }[] = [];
  private warned = false;

  constructor(
    private readonly board: Board,
    private readonly options: SearchOptions,
  ) {}

  private byGrowth({ lowerBound, nodes }: Search): Forecast {
    const [before, earlier] = this.nodesBefore;
    const { growth: usual, costs, ...metric } = metricFor(goalOf(this.board), this.options);
    const step = costs ? typicalDetour(costs) : metric.step;
    const growth = Math.min(earlier > 0 ? before / earlier : usual, 2 * usual);
    // On a large board the optimum is usually a fifth or more above the first bound, and at least two iterations away.
    // With costs, the iteration under way may well be the last.
    const expected = cellCount(this.board) > 16 ? 1.2 * (this.firstBound ?? 0) : 0;
    const iterations = Math.max((expected - lowerBound) / step, costs ? 1 : 2);
    return {
      iterationEnd: before * growth,
      end: nodes * Math.max(growth, usual) ** iterations,
    };
  }

  /** Returns true once: when the search first shows that it will be very long. */
  update(search: Search, ms: number): boolean {
    const { options, recent } = this;
    if (search.state !== 'open') return false;
    const { lowerBound, upperBound, nodes } = search;
    this.firstBound ??= lowerBound;
    if (lowerBound > this.bound) this.nodesBefore = [nodes, this.nodesBefore[0]];
    this.bound = lowerBound;
    if (recent.length === 0) recent.push({ nodes, ms });
    if (ms - recent[recent.length - 1].ms < REPORT_MS) return false;
    if (recent.push({ nodes, ms }) > SPEED_REPORTS) recent.shift();

    const msPerNode = (ms - recent[0].ms) / Math.max(nodes - recent[0].nodes, 1);
    const { iterationEnd = 0, end = 0 } =
      (search.forecast === undefined ? this.byGrowth(search) : search.forecast) ?? {};
    const [iterationMs, totalMs] = [iterationEnd, end].map((at) => (at - nodes) * msPerNode);
    options.onProgress?.({
      type: 'search',
      lowerBound: asCost(lowerBound, this.board, options),
      ...(upperBound < Infinity && { upperBound: asCost(upperBound, this.board, options) }),
      nodes,
      ms,
      ...(iterationMs > 0 && { iterationMsLeft: iterationMs }),
      ...(options.cost !== undefined && { isCost: true }),
    });
    const mayLast = Math.min(totalMs, options.timeLimitMs ?? Infinity, (options.nodeLimit ?? Infinity) * msPerNode);
    if (this.warned || options.fast || ms < WARNING_MS || mayLast <= VERY_LONG_MS) return false;
    this.warned = true;
    return true;
  }
}
