import { type Board, boardOf } from '../puzzle/board.js';
import { EXACT_GOAL_NAMES, GOAL_DESCRIPTIONS, type GoalInput, goalOf, nameOfGoal, toGoal } from '../puzzle/goal.js';
import { freshSeed, Random, randomBoard } from '../puzzle/random.js';
import { DEFAULT_SIZE, type Size, sizeName, toSize } from '../puzzle/size.js';
import { parseBoards } from '../text/boards.js';
import { playable } from './address.js';
import { element } from './dom.js';
import { explain } from './wording.js';

const SIZES = ['2x2', '3x2', '3x3', '4x3', '3x4', '4x4', '5x4', '5x5', '6x6', '8x8', '10x10'];
const OWN_GOAL = 'own';

export function shuffled(size: Size = DEFAULT_SIZE, goal?: GoalInput): Board {
  for (;;) {
    const board = randomBoard(new Random(freshSeed()), toGoal(goal, size));
    if (!board.isGoal()) return board;
  }
}

export function showError(message: string): void {
  element('paste-error').textContent = message;
  element('paste').setAttribute('aria-invalid', String(message !== ''));
}

/** The controls that choose another board: size, goal and the box to paste into. */
export class Setup {
  private readonly size = element<HTMLSelectElement>('size');
  private readonly goal = element<HTMLSelectElement>('goal');
  private readonly paste = element<HTMLTextAreaElement>('paste');

  constructor(current: () => Board, load: (board: Board) => void) {
    this.size.onchange = (): void => load(shuffled(toSize(this.size.value), this.namedGoal()));
    this.goal.onchange = (): void => {
      // The board stays, so that a pasted one can be given its goal, unless it can reach only the old one.
      const board = boardOf(current().tiles, current(), this.namedGoal());
      load(board.isSolvable() || !current().isSolvable() ? board : shuffled(board, board.goal));
    };
    element('paste-form').onsubmit = (event): void => {
      event.preventDefault();
      try {
        const [board, note] = this.read(this.paste.value, current());
        load(board);
        showError(note);
      } catch (error) {
        showError(explain(error));
      }
    };
  }

  private namedGoal(): string | undefined {
    return this.goal.value === OWN_GOAL ? undefined : this.goal.value;
  }

  /** The text's own size and goal come first; the chosen ones fill in what it doesn't show. */
  private read(text: string, chosen: Size): [Board, string] {
    const attempts = [{ goal: this.namedGoal() }, {}, { goal: this.namedGoal(), size: chosen }];
    let failure: unknown;
    for (const options of attempts) {
      try {
        const boards = parseBoards(text, options);
        return [playable(boards[0]), boards.length > 1 ? `That is ${boards.length} boards; this is the first.` : ''];
      } catch (error) {
        failure ??= error;
      }
    }
    throw failure;
  }

  show(board: Board): void {
    const sizes = [...new Set([...SIZES, sizeName(board)])];
    const goal = nameOfGoal(goalOf(board));
    this.size.replaceChildren(...sizes.map((size) => new Option(size.replace('x', ' × '), size)));
    this.size.value = sizeName(board);
    this.goal.replaceChildren(...EXACT_GOAL_NAMES.map((name) => new Option(GOAL_DESCRIPTIONS[name], name)));
    if (!goal) this.goal.add(new Option("the board's own", OWN_GOAL));
    this.goal.value = goal ?? OWN_GOAL;
    showError('');
  }
}
