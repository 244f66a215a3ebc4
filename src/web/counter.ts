import type { Hint } from '../features/hints.js';
import type { Board } from '../puzzle/board.js';
import { type MetricName, metricOf } from '../puzzle/metric.js';
import type { Progress } from '../runtime/progress.js';
import { element } from './dom.js';
import { guideFor } from './engine.js';
import { progressWords } from './wording.js';

/** How hard to look: not at all if a plan is known, unasked after a move, or for Solve. */
export type Effort = 'recall' | 'glance' | 'solve';

/** Each limit in turn, until there is a proof. Most boards up to 4x4 have one in a blink, and beyond that it can take days. */
function limitsFor(effort: Effort, board: Board): number[] {
  const isSmall = board.tiles.length <= 16;
  if (effort === 'solve') return [0, isSmall ? Infinity : 5000];
  return effort === 'recall' ? [0] : [isSmall ? 150 : 0, 1000];
}

/** Asks the guide about one board at a time, and shows how that is going. */
export class Counter {
  effort: Effort | undefined;
  private search: AbortController | undefined;
  /** One for each metric, kept so that a puzzle that comes back finds its proof again. */
  private readonly guides = new Map<MetricName, ReturnType<typeof guideFor>>();

  stop(): void {
    this.search?.abort();
    this.effort = undefined;
    element('progress').textContent = '';
    element('cancel').hidden = true;
  }

  /** Hands on ever better hints. Returns the last, unless it is stopped. */
  async count(
    board: Board,
    metric: MetricName,
    effort: Effort,
    onHint: (hint: Hint) => void,
  ): Promise<Hint | undefined> {
    this.stop();
    this.search = new AbortController();
    this.effort = effort;
    element('cancel').hidden = effort !== 'solve';
    const { signal } = this.search;
    const guide = this.guides.get(metric) ?? guideFor(metric);
    this.guides.set(metric, guide);
    const words = progressWords(metricOf({ metric }));
    const onProgress = (progress: Progress): void => {
      const text = (effort === 'solve' || progress.type === 'build') && words(progress);
      if (text) element('progress').textContent = text;
    };
    let hint: Hint | undefined;
    try {
      for (const timeLimitMs of limitsFor(effort, board)) {
        if (hint?.optimal) break;
        hint = await guide.hint(board, { timeLimitMs, signal, onProgress });
        signal.throwIfAborted();
        if (effort !== 'solve') element('progress').textContent = '';
        onHint(hint);
      }
      return hint;
    } catch (error) {
      if (signal.aborted) return undefined;
      throw error;
    } finally {
      if (!signal.aborted) this.stop();
    }
  }
}
