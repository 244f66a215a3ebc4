import { boardOf } from '../puzzle/board.js';
import { badBoard } from '../puzzle/errors.js';
import { type Goal, goalOf } from '../puzzle/goal.js';
import { metricOf } from '../puzzle/metric.js';
import { DEFAULT_SIZE } from '../puzzle/size.js';
import { parseGoal, readGoal, sizeOfGoal } from '../text/goal-text.js';
import { boardLine, goalText } from '../text/write.js';
import { type Puzzle, playable } from './puzzle.js';

/* The address holds the puzzle, as in `#board=1,2,3/4,0,5/7,8,6&goal=last&metric=multi`. */

/** The state of the history's entry for an open dialog. */
const DIALOG = 'dialog';
const RETRY_MS = 1000;

function field(name: string): string | undefined {
  return new URLSearchParams(location.hash.slice(1) || location.search).get(name) ?? undefined;
}

/** Link detectors cut a `?` off the end of a link, and links of earlier releases could end in one. */
function goalTextInAddress(): string | undefined {
  return field('goal')?.replace(/,$/, ',?');
}

/** It throws if there is one and it is wrong. */
export function puzzleInAddress(): Puzzle | undefined {
  const text = field('board');
  if (text === undefined) return undefined;
  const grid = /\d/.test(text) && parseGoal(text, undefined);
  if (typeof grid !== 'object') throw badBoard('it has no tiles');
  const metric = metricOf({ metric: field('metric') as Puzzle['metric'] }).name ?? 'single';
  return { board: playable(boardOf(grid.tiles, grid, readGoal(goalTextInAddress(), grid))), metric };
}

/**
 * For a link that is wrong: a solved board with its goal and its metric, as far as those can be read, and the text that
 * is left to be mended.
 */
export function brokenLink(): { readonly puzzle: Puzzle; readonly text: string } {
  const metric = /^(multi|mtm)$/.test(field('metric') ?? '') ? 'multi' : 'single';
  const [text = '', wanted = 'last'] = [field('board'), goalTextInAddress()];
  const solved = (goal: Goal): Puzzle => ({ board: playable(boardOf(goal.example, goal, goal)), metric });
  try {
    return { puzzle: solved(readGoal(wanted, sizeOfGoal(wanted) ?? DEFAULT_SIZE)), text };
  } catch {
    return { puzzle: solved(readGoal('last', DEFAULT_SIZE)), text: `start: ${text}\ngoal: ${wanted}` };
  }
}

let retry: number | undefined;

/** WebKit throws after 100 changes in 10 seconds. The latest one is then made when it allows that again. */
function write(isNew: boolean, state: string | null, hash: string): void {
  clearTimeout(retry);
  try {
    history[isNew && history.state !== DIALOG ? 'pushState' : 'replaceState'](state, '', hash);
  } catch {
    retry = window.setTimeout(() => write(isNew, state, hash), RETRY_MS);
  }
}

/** With `isNew`, the browser's Back leads to the puzzle before. */
export function putInAddress({ board, metric }: Puzzle, isNew: boolean): void {
  const fields = `board=${boardLine(board)}&goal=${goalText(goalOf(board))}${metric === 'multi' ? '&metric=multi' : ''}`;
  const hash = `#${fields.replaceAll(' ', ',').replace(/\?$/, '%3F')}`;
  if (hash !== location.hash) write(isNew, null, hash);
}

/** Opens a dialog that the browser's Back closes. A puzzle that comes of it takes over its entry in the history. */
export function showDialog(dialog: HTMLDialogElement): void {
  dialog.showModal();
  write(true, DIALOG, location.hash);
  window.onpopstate = (): void => dialog.close();
  dialog.onclose = (): void => {
    window.onpopstate = null;
    if (history.state === DIALOG) history.back();
  };
}
