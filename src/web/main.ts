import { boardOf } from '../puzzle/board.js';
import { badBoard } from '../puzzle/errors.js';
import { goalOf, namedGoal } from '../puzzle/goal.js';
import { metricOf } from '../puzzle/metric.js';
import { DEFAULT_SIZE } from '../puzzle/size.js';
import { parseGoal, readGoal } from '../text/goal-text.js';
import { boardLine, goalText } from '../text/write.js';
import { element, reveal } from './dom.js';
import { Game } from './game.js';
import { type Puzzle, playable, shuffled } from './puzzle.js';
import { Setup } from './setup.js';
import { explain } from './wording.js';

function fields(): URLSearchParams {
  return new URLSearchParams(location.hash.slice(1) || location.search);
}

function boardTextInAddress(): string | undefined {
  return fields().get('board') ?? undefined;
}

/** From `#board=1,2,3/4,0,5/7,8,6&goal=last&metric=multi`. It throws if there is one and it is wrong. */
function puzzleInAddress(): Puzzle | undefined {
  const text = boardTextInAddress();
  if (text === undefined) return undefined;
  const grid = /\d/.test(text) && parseGoal(text, undefined);
  if (typeof grid !== 'object') throw badBoard('it has no tiles');
  const metric = metricOf({ metric: (fields().get('metric') ?? undefined) as Puzzle['metric'] }).name ?? 'single';
  return { board: playable(boardOf(grid.tiles, grid, readGoal(fields().get('goal') ?? undefined, grid))), metric };
}

/** With `isNew`, the browser's Back leads to the puzzle before. */
function putInAddress({ board, metric }: Puzzle, isNew: boolean): void {
  const hash =
    `#board=${boardLine(board)}&goal=${goalText(goalOf(board))}${metric === 'multi' ? '&metric=multi' : ''}`.replaceAll(
      ' ',
      ',',
    );
  if (hash !== location.hash) history[isNew ? 'pushState' : 'replaceState'](null, '', hash);
}

const game = new Game((puzzle) => {
  putInAddress(puzzle, true);
  setup.show(puzzle);
});
const setup = new Setup((puzzle, note) => {
  putInAddress(puzzle, true);
  show(puzzle, note);
  reveal('play-area');
});

function show(puzzle: Puzzle, note = ''): void {
  element('notice').textContent = note;
  setup.show(puzzle);
  game.load(puzzle);
}

/** A link that can't be read stays in the address, and its board goes into the box, to be mended. */
function followAddress(): void {
  try {
    const puzzle = puzzleInAddress() ?? { board: shuffled(), metric: 'single' };
    putInAddress(puzzle, false);
    show(puzzle);
  } catch (error) {
    const board = boardOf(namedGoal('last', DEFAULT_SIZE).tiles, DEFAULT_SIZE, undefined);
    show(
      { board, metric: 'single' },
      `The puzzle in this link can't be read; perhaps it is cut off: ${explain(error)}`,
    );
    element<HTMLTextAreaElement>('paste').value = boardTextInAddress() ?? '';
    element('status').textContent = 'Mend it in the box under “Puzzle”, or shuffle.';
    reveal('notice');
  }
}

addEventListener('hashchange', followAddress);
followAddress();
element('board').focus({ preventScroll: true });
