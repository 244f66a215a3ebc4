import { type Board, boardOf } from '../puzzle/board.js';
import type { TilepathError } from '../puzzle/errors.js';
import { GOAL_DESCRIPTIONS, GOAL_NAMES, goalOf, nameOfGoal } from '../puzzle/goal.js';
import { hasAlikeTiles, OWN_ROW } from '../puzzle/kinds.js';
import { type MetricName, metricOf } from '../puzzle/metric.js';
import { cellCount, sizeName, toSize } from '../puzzle/size.js';
import type { ReadBoard } from '../text/entries.js';
import { readGoal } from '../text/goal-text.js';
import { kindColour } from './board-view.js';
import { element, make, setSize } from './dom.js';
import { SIDES } from './edited-puzzle.js';
import { Editor, tileText } from './editor.js';
import { type Puzzle, playable, shuffled } from './puzzle.js';
import { explain, goalName, noteText } from './wording.js';

const LENGTHS = [2, 3, 4, 5, 6];
const SIZES = [
  ...LENGTHS.flatMap((width) => LENGTHS.map((height) => `${width}x${height}`)),
  ...[7, 8, 9, 10, 12, 15, 20].map((side) => `${side}x${side}`),
];
const CUSTOM_GOAL = 'own';

/** Starts a puzzle, with a note for the player if there is one. */
export type Load = (puzzle: Puzzle, note?: string) => void;

function showError(message: string): void {
  element('paste-error').textContent = message;
  element('paste').setAttribute('aria-invalid', String(message !== ''));
}

/** The controls that choose another puzzle. */
export class Setup {
  private readonly size = element<HTMLSelectElement>('size');
  private readonly goal = element<HTMLSelectElement>('goal');
  private readonly metric = element<HTMLSelectElement>('metric');
  private readonly paste = element<HTMLTextAreaElement>('paste');
  private puzzle!: Puzzle;
  /** A size that was chosen for the text in the box, which can't be read without one. */
  private wantsSize = false;

  /** `settle` is called before the puzzle is changed in part, and may `show` another first. */
  constructor(
    private readonly load: Load,
    private readonly settle: () => void,
  ) {
    const editor = new Editor((board) => load({ ...this.puzzle, board }));
    for (const side of SIDES)
      element(`edit-${side}`).onclick = (): void => {
        settle();
        editor.open(this.puzzle.board, side);
      };
    element('shuffle').onclick = (): void => this.take(shuffled(this.puzzle.board, this.puzzle.board.goal));
    element('restart').onclick = (): void => load(this.puzzle);
    this.metric.onchange = (): void => load({ ...this.puzzle, metric: this.metric.value as MetricName });
    this.size.onchange = (): void => {
      if (this.wantsSize) void this.readPaste();
      else this.take(shuffled(toSize(this.size.value), this.namedGoal));
    };
    this.goal.onchange = (): void => this.changeGoal();
    this.paste.oninput = (): void => {
      this.wantsSize = false;
    };
    element('paste-form').onsubmit = (event): void => {
      event.preventDefault();
      void this.readPaste();
    };
  }

  private get namedGoal(): string | undefined {
    return this.goal.value === CUSTOM_GOAL ? undefined : this.goal.value;
  }

  /** A goal never changes without a word, and neither does the metric. */
  private take({ metric = this.puzzle.metric, ...board }: ReadBoard, note = ''): void {
    const before = this.puzzle.board;
    const isKept = this.namedGoal
      ? nameOfGoal(goalOf(board)) === this.namedGoal
      : String(board.goal) === String(before.goal);
    const { name = 'single', noun } = metricOf({ metric });
    const counting = name === this.puzzle.metric ? '' : ` Each ${noun} now counts as one, as its record says.`;
    this.load(
      { board, metric: name },
      `${note}${isKept ? '' : ` The goal is now “${goalName(board)}”.`}${counting}`.trim(),
    );
  }

  /** The board stays, whether or not it can reach the goal. Only alike tiles fit no other. */
  private changeGoal(): void {
    const { namedGoal } = this;
    this.settle();
    const { board } = this.puzzle;
    try {
      this.load({ ...this.puzzle, board: boardOf(board.tiles, board, readGoal(namedGoal, board)) });
    } catch {
      this.load(
        { ...this.puzzle, board: shuffled(board, namedGoal) },
        'That goal has no alike tiles, so this is a new board. Your browser’s Back returns to yours.',
      );
    }
  }

  /** The text's own size and goal come first; the chosen ones fill in what it doesn't show. */
  private async readPaste(): Promise<void> {
    const { board } = this.puzzle;
    // The usual goal is not given, so that the reader tells of any other that the text hints at.
    const chosen = this.namedGoal === 'last' ? undefined : (this.namedGoal ?? goalOf(board));
    const { value: size } = this.size;
    const failures: unknown[] = [];
    for (const options of [{ goal: chosen }, { goal: chosen, size }, {}, { size }]) {
      try {
        const notes: string[] = [];
        const { readBoards } = await import('../text/boards.js');
        const boards = readBoards(this.paste.value, options, (note) => notes.push(noteText(note)));
        if (boards[0]?.cost) notes.push('This page counts moves, and not the costs that the record names.');
        if (boards.length > 1) notes.push(`That is ${boards.length} boards; this is the first.`);
        return this.take(playable(boards[0]), notes.join(' '));
      } catch (error) {
        failures.push(error);
      }
    }
    // The text's own fault is named, unless that is only that it has the alike tiles of the chosen goal.
    const [withGoal, , plain] = failures as TilepathError[];
    const isAlike = hasAlikeTiles(board.goal) && plain.remedy?.code === 'alike-goal';
    const message = explain(isAlike && withGoal.code === 'INVALID_BOARD' ? withGoal : plain);
    showError(message);
    this.wantsSize = message.endsWith('size above');
    this.listSizes(message.match(/\b(\d|1\d|20)x(\d|1\d|20)\b/g) ?? []);
  }

  private listSizes(more: readonly string[]): void {
    const current = sizeName(this.puzzle.board);
    const sizes = [...new Set([...SIZES, current, ...more])]
      .map(toSize)
      .sort((a, b) => cellCount(a) - cellCount(b) || b.width - a.width);
    for (const list of [this.size, element('editor-size')])
      list.replaceChildren(...sizes.map((size) => new Option(`${size.width} × ${size.height}`, sizeName(size))));
    this.size.value = current;
  }

  private drawGoal(board: Board): void {
    const { tiles, example, kindAt } = goalOf(board);
    const picture = element('goal-picture');
    setSize(picture, board);
    picture.replaceChildren(
      ...tiles.map((tile, cell) => {
        const square = make('span', board.width > 6 ? '' : tileText(tile === OWN_ROW ? example[cell] : tile));
        square.className = tile === 0 ? 'gap' : '';
        square.style.setProperty('--colour', kindColour(board, kindAt[cell]));
        return square;
      }),
    );
  }

  show(puzzle: Puzzle): void {
    const { board, metric } = puzzle;
    const goal = nameOfGoal(goalOf(board));
    this.puzzle = puzzle;
    this.wantsSize = false;
    this.listSizes([]);
    this.goal.replaceChildren(...GOAL_NAMES.map((name) => new Option(GOAL_DESCRIPTIONS[name], name)));
    if (!goal) this.goal.add(new Option(goalName(board), CUSTOM_GOAL));
    this.goal.value = goal ?? CUSTOM_GOAL;
    this.metric.value = metric;
    this.drawGoal(board);
    showError('');
  }
}
