import { brokenLink, putInAddress, puzzleInAddress } from './address.js';
import { element, reveal } from './dom.js';
import { Game } from './game.js';
import { type Puzzle, shuffled } from './puzzle.js';
import { Setup } from './setup.js';
import { explain } from './wording.js';

const game = new Game((puzzle) => {
  putInAddress(puzzle, true);
  setup.show(puzzle);
});
const setup = new Setup(
  (puzzle, note) => {
    putInAddress(puzzle, true);
    show(puzzle, note);
    reveal('play-area');
  },
  () => game.endScramble(),
);

/** The board gets the focus, so that the arrow keys play. */
function show(puzzle: Puzzle, note = ''): void {
  element('notice').textContent = note;
  setup.show(puzzle);
  game.load(puzzle);
  element('board').focus({ preventScroll: true });
}

/** A link that can't be read stays in the address, and its board goes into the box, to be mended. */
function followAddress(): void {
  try {
    const puzzle = puzzleInAddress() ?? { board: shuffled(), metric: 'single' };
    putInAddress(puzzle, false);
    show(puzzle);
  } catch (error) {
    const { puzzle, text } = brokenLink();
    show(puzzle, `The puzzle in this link can't be read; perhaps it is cut off: ${explain(error)}`);
    element<HTMLTextAreaElement>('paste').value = text;
    element('status').textContent = 'Mend it in the box under “Puzzle”, or shuffle.';
    reveal('notice');
  }
}

addEventListener('hashchange', followAddress);
followAddress();
