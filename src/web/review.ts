import type { CheckResult } from '../features/check.js';
import type { Board } from '../puzzle/board.js';
import type { Metric } from '../puzzle/metric.js';
import { formatMoves } from '../text/notation.js';
import { element, make, reveal } from './dom.js';
import { check } from './engine.js';
import { counted } from './wording.js';

const SHOWN_LOSSES = 12;

function comparison({ length, optimum, lowerBound }: CheckResult): string {
  if (optimum === length) return 'No solution is shorter.';
  return optimum === undefined
    ? `The shortest solution has at least ${lowerBound}.`
    : `The shortest solution has ${optimum}.`;
}

/** The card that tells a player who has finished where they lost moves. */
export class Review {
  private under: AbortController | undefined;

  get isShown(): boolean {
    return !element('review').hidden;
  }

  hide(): void {
    this.under?.abort();
    element('review').hidden = true;
  }

  async show(start: Board, path: string, metric: Metric): Promise<void> {
    this.hide();
    this.under = new AbortController();
    const { signal } = this.under;
    const took = `You took ${counted(metric.lengthOf(path), metric)}.`;
    element('verdict').textContent = `${took} Looking for a shorter way…`;
    element('losses').replaceChildren();
    element('review').hidden = false;
    reveal('verdict');
    const options = { steps: true, metric: metric.name, signal };
    const result = await check(start, formatMoves(start, path, 'words', metric), options).catch((error) => {
      if (!signal.aborted) throw error;
    });
    if (!result) return;
    const { steps = [] } = result;
    const unproven = steps.findLastIndex(({ proven }) => !proven) + 1;
    const doubt = unproven > 0 ? ` Up to ${metric.noun} ${unproven}, more may be lost than it could find.` : '';
    element('verdict').textContent = `${took} ${comparison(result)}${doubt}`;
    const losses = steps.flatMap(({ move, wasted, better }, index) =>
      wasted > 0
        ? make(
            'li',
            make('strong', `Move ${index + 1}`),
            `, ${move}, lost ${wasted}.${better ? ` Better: ${better}.` : ''}`,
          )
        : [],
    );
    const rest = losses.splice(SHOWN_LOSSES);
    const more = make('li', make('details', make('summary', `${rest.length} more`), make('ul', ...rest)));
    element('losses').replaceChildren(...losses, ...(rest.length > 0 ? [more] : []));
  }
}
