import type { Forecast, Search } from '../ida/search.js';
import { goalOf } from '../puzzle/goal.js';
import type { Problem } from '../puzzle/problem.js';
import { cellCount } from '../puzzle/size.js';
import type { SearchOptions } from '../searches/options.js';

const REPORT_MS = 100;
/** A search that has taken this long has shown enough of itself for a warning. */
const WARNING_MS = 2500;
const VERY_LONG_MS = 60_000;
/** The speed is that of at least the last second, and the last eighth of the run, since beams add no nodes while they work. */
const SPEED_SPAN = { ms: 1000, share: 1 / 8 };

interface Reading {
  readonly nodes: number;
  readonly ms: number;
}

/** Tells a caller how its search is going, and sees when it will be very long. */
export class ProgressReporter {
  private firstBound: number | undefined;
  private bound = 0;
  /** The nodes generated before the present bound, and before the one before. */
  private nodesBefore = [0, 0];
  /** The speed counts from `since`. Once `next` is old enough, it takes that place. */
  private readings: Record<'first' | 'since' | 'next' | 'last', Reading> | undefined;
  private warned = false;

  constructor(
    private readonly problem: Problem,
    private readonly options: SearchOptions,
  ) {}

  private byGrowth({ lowerBound, nodes }: Search): Forecast {
    const [before, earlier] = this.nodesBefore;
    const { start, objective } = this.problem;
    const [usual, { step, firstLead }] = [objective.growth, objective.deepeningFor(goalOf(start))];
    const growth = Math.min(earlier > 0 ? before / earlier : usual, 2 * usual);
    // On a large board the optimum is usually a fifth or more above the first bound, and at least two iterations away.
    // An iteration that searches beyond the proven bound may well be the last.
    const expected = cellCount(start) > 16 ? 1.2 * (this.firstBound ?? 0) : 0;
    const iterations = Math.max((expected - lowerBound) / Math.max(step, firstLead), firstLead > 0 ? 1 : 2);
    return {
      iterationEnd: before * growth,
      end: nodes * Math.max(growth, usual) ** iterations,
    };
  }

  /** Returns true once: when the search first shows that it will be very long. */
  update(search: Search, ms: number): boolean {
    const { options } = this;
    const { toValue, unit } = this.problem.objective;
    if (search.state !== 'open') return false;
    const { lowerBound, upperBound, nodes } = search;
    this.firstBound ??= lowerBound;
    if (lowerBound > this.bound) this.nodesBefore = [nodes, this.nodesBefore[0]];
    this.bound = lowerBound;
    const now = { nodes, ms };
    this.readings ??= { first: now, since: now, next: now, last: now };
    const { readings } = this;
    if (ms - readings.last.ms < REPORT_MS) return false;
    readings.last = now;
    if (ms - readings.next.ms >= Math.max(SPEED_SPAN.ms, SPEED_SPAN.share * (ms - readings.first.ms)))
      [readings.since, readings.next] = [readings.next, now];

    const msPerNode = (ms - readings.since.ms) / Math.max(nodes - readings.since.nodes, 1);
    const { iterationEnd = 0, end = 0 } =
      (search.forecast === undefined ? this.byGrowth(search) : search.forecast) ?? {};
    const [iterationMs, totalMs] = [iterationEnd, end].map((at) => (at - nodes) * msPerNode);
    options.onProgress?.({
      type: 'search',
      lowerBound: toValue(lowerBound),
      ...(upperBound < Infinity && { upperBound: toValue(upperBound) }),
      nodes,
      ms,
      ...(iterationMs > 0 && { iterationMsLeft: iterationMs }),
      ...unit.progress,
    });
    const mayLast = Math.min(totalMs, options.timeLimitMs ?? Infinity, (options.nodeLimit ?? Infinity) * msPerNode);
    if (this.warned || options.fast || ms < WARNING_MS || mayLast <= VERY_LONG_MS) return false;
    this.warned = true;
    return true;
  }
}
