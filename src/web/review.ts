import type { CheckResult } from '../features/check.js';
import { type Board, boardAfter, boardsAlong, isGoal } from '../puzzle/board.js';
import { linearConflictOf } from '../puzzle/distances.js';
import type { Metric } from '../puzzle/metric.js';
import { undoPath } from '../puzzle/moves.js';
import { largest } from '../puzzle/tiles.js';
import { formatMoves } from '../text/notation.js';
import { element, make, reveal } from './dom.js';
import { check } from './engine.js';
import { capitalized, counted } from './wording.js';

const SHOWN_LOSSES = 12;
const FIRST_LIMIT_MS = 3000;
/** Each further look starts again, with so many times the limit. */
const LIMIT_GROWTH = 4;

/** The steps of one game, and for each whether the player made it, and not a solution that was played back. */
export interface Played {
  readonly start: Board;
  readonly path: string;
  readonly byHand: readonly boolean[];
}

export function nothingPlayed(start: Board): Played {
  return { start, path: '', byHand: [] };
}

export function withMoves({ start, path, byHand }: Played, more: string, isByHand: boolean): Played {
  return { start, path: path + more, byHand: byHand.concat(new Array(more.length).fill(isByHand)) };
}

/** After a solution is played backward over some steps. Where they were the last, it is as if they had not been made. */
export function rewound(played: Played, steps: string): Played {
  if (!played.path.endsWith(steps)) return withMoves(played, undoPath(steps), false);
  const length = played.path.length - steps.length;
  return { ...played, path: played.path.slice(0, length), byHand: played.byHand.slice(0, length) };
}

/** A game that starts at the goal starts with a scramble. That is taken to end on the board that is farthest out. */
function scrambleOf({ start, path }: Played): string {
  if (!isGoal(start)) return '';
  const bounds = Array.from(boardsAlong(start, path), linearConflictOf);
  return path.slice(0, bounds.indexOf(largest(bounds)));
}

/** What is reviewed: a solution, which of its moves are the player's own, and the words for that. */
interface Attempt {
  readonly start: Board;
  readonly path: string;
  readonly metric: Metric;
  readonly byHand: readonly boolean[];
  readonly lead: string;
}

function attemptOf(played: Played, metric: Metric): Attempt {
  const scramble = scrambleOf(played);
  const path = played.path.slice(scramble.length);
  let place = scramble.length;
  const byHand = metric.split(path).map((move) => {
    place += move.length;
    return played.byHand[place - 1];
  });
  const [made, all] = [byHand.filter(Boolean).length, counted(byHand.length, metric)];
  const deed = made < byHand.length ? `you made ${made} of the ${all} yourself.` : `you took ${all}.`;
  const lead = scramble
    ? `After a scramble of ${counted(metric.lengthOf(scramble), metric)}, ${deed}`
    : capitalized(deed);
  return { start: boardAfter(played.start, scramble), path, metric, byHand, lead };
}

function comparison({ length, optimum, lowerBound }: CheckResult): string {
  if (optimum === length) return 'No solution is shorter.';
  return optimum === undefined
    ? `The shortest solution has at least ${lowerBound}.`
    : `The shortest solution has ${optimum}.`;
}

/** The card that tells a player who has finished where they lost moves. */
export class Review {
  private under: AbortController | undefined;
  private readonly more = element('keep-looking');

  constructor(private readonly onError: (error: unknown) => void) {}

  get isShown(): boolean {
    return !element('review').hidden;
  }

  hide(): void {
    this.under?.abort();
    element('review').hidden = true;
  }

  show(played: Played, metric: Metric): void {
    element('losses').replaceChildren();
    element('review').hidden = false;
    this.look(attemptOf(played, metric), FIRST_LIMIT_MS);
    reveal('verdict');
  }

  private look(attempt: Attempt, timeLimitMs: number): void {
    const { start, path, metric, lead } = attempt;
    this.under?.abort();
    this.under = new AbortController();
    const { signal } = this.under;
    element('verdict').textContent = `${lead} Looking for a shorter way…`;
    this.more.hidden = true;
    this.more.onclick = (): void => {
      element('board').focus({ preventScroll: true });
      this.look(attempt, LIMIT_GROWTH * timeLimitMs);
    };
    check(start, formatMoves(start, path, 'words', metric), {
      steps: true,
      metric: metric.name,
      timeLimitMs,
      signal,
    }).then(
      (result) => this.fill(attempt, result),
      (error) => signal.aborted || this.onError(error),
    );
  }

  private fill({ metric, byHand, lead }: Attempt, result: CheckResult): void {
    const { steps = [] } = result;
    const unproven = steps.findLastIndex(({ proven }) => !proven) + 1;
    const doubt = unproven > 0 ? ` Up to ${metric.noun} ${unproven}, more may be lost than it could find.` : '';
    element('verdict').textContent = `${lead} ${comparison(result)}${doubt}`;
    this.more.hidden = unproven === 0 && result.optimum !== undefined;
    const losses = steps.flatMap(({ move, wasted, better }, index) =>
      wasted > 0 && byHand[index]
        ? make(
            'li',
            make('strong', `${capitalized(metric.noun)} ${index + 1}`),
            `, ${move}, lost ${wasted}.${better ? ` Better: ${better}.` : ''}`,
          )
        : [],
    );
    const rest = losses.splice(SHOWN_LOSSES);
    const more = make('li', make('details', make('summary', `${rest.length} more`), make('ul', ...rest)));
    element('losses').replaceChildren(...losses, ...(rest.length > 0 ? [more] : []));
  }
}
