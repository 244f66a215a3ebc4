import { boardOf } from '../puzzle/board.js';
import { badBoard } from '../puzzle/errors.js';
import { goalOf } from '../puzzle/goal.js';
import { metricOf } from '../puzzle/metric.js';
import { parseGoal, readGoal } from '../text/goal-text.js';
import { boardLine, goalText } from '../text/write.js';
import { type Puzzle, playable } from './puzzle.js';

function fields(): URLSearchParams {
  return new URLSearchParams(location.hash.slice(1) || location.search);
}

export function boardTextInAddress(): string | undefined {
  return fields().get('board') ?? undefined;
}

/** From `#board=1,2,3/4,0,5/7,8,6&goal=last&metric=multi`. It throws if there is one and it is wrong. */
export function puzzleInAddress(): Puzzle | undefined {
  const text = boardTextInAddress();
  if (text === undefined) return undefined;
  const grid = /\d/.test(text) && parseGoal(text, undefined);
  if (typeof grid !== 'object') throw badBoard('it has no tiles');
  const metric = metricOf({ metric: (fields().get('metric') ?? undefined) as Puzzle['metric'] }).name ?? 'single';
  return { board: playable(boardOf(grid.tiles, grid, readGoal(fields().get('goal') ?? undefined, grid))), metric };
}

/** With `isNew`, the browser's Back leads to the puzzle before. */
export function putInAddress({ board, metric }: Puzzle, isNew: boolean): void {
  const hash =
    `#board=${boardLine(board)}&goal=${goalText(goalOf(board))}${metric === 'multi' ? '&metric=multi' : ''}`.replaceAll(
      ' ',
      ',',
    );
  if (hash !== location.hash) history[isNew ? 'pushState' : 'replaceState'](null, '', hash);
}
