import type { Hint } from '../features/hints.js';
import { type Board, boardAfter, isGoal, isSolvable } from '../puzzle/board.js';
import { goalOf } from '../puzzle/goal.js';
import { type Metric, metricOf } from '../puzzle/metric.js';
import { follow, undoPath } from '../puzzle/moves.js';
import { formatMoves } from '../text/notation.js';
import { BoardView } from './board-view.js';
import { Chart } from './chart.js';
import { Counter, type Effort, isProvable } from './counter.js';
import { announce, element, reveal, setEnabled } from './dom.js';
import { objectiveOf } from './engine.js';
import { Player } from './player.js';
import type { Puzzle } from './puzzle.js';
import { nothingPlayed, type Played, Review, rewound, withMoves } from './review.js';
import { Solution } from './solution.js';
import { TablesView } from './tables-view.js';
import { capitalized, counted, explain, leftText, unsolvableText } from './wording.js';

/** The move to name, if any, with its stage, and the words for what is left. */
interface Outlook {
  readonly stage?: string;
  readonly move?: string;
  readonly left: string;
}

/** The puzzle being played: the moves made on it, and what is shown about the board that they leave. */
export class Game {
  puzzle!: Puzzle;
  board!: Board;
  private played!: Played;
  private hint: Hint | undefined;
  private hintWanted = false;
  private readonly view = new BoardView((path) => this.move(path));
  private readonly counter = new Counter();
  private readonly tables = new TablesView();
  private readonly chart = new Chart();
  private readonly fail = (error: unknown): void => {
    element('status').textContent = `Something went wrong: ${explain(error)}`;
  };
  private readonly review = new Review(this.fail);
  private readonly player = new Player((solution, from, to) => {
    const steps = solution.path.slice(Math.min(from, to), Math.max(from, to));
    this.played = to < from ? rewound(this.played, steps) : withMoves(this.played, steps, false);
    this.show(solution.boardAt(to));
  });

  /** `onPuzzle` hears when a board that was scrambled by hand becomes the puzzle. */
  constructor(private readonly onPuzzle: (puzzle: Puzzle) => void) {
    const whenOpen = (id: string, act: () => unknown): void => {
      element(id).onclick = (): void => {
        if (!this.isOpen) return;
        this.endScramble();
        act();
      };
    };
    whenOpen('solve', () => this.counter.effort === 'solve' || this.solve('solve'));
    whenOpen('lines', () => this.solveByLines().catch(this.fail));
    whenOpen('hint', () => this.giveHint());
    element('cancel').onclick = async (): Promise<void> => {
      element('solve').focus();
      // What was found by then is still a solution.
      if (this.hint) await this.solve('recall');
      else this.counter.stop();
      this.showStatus();
      element('progress').textContent = 'Search cancelled.';
    };
  }

  private get metric(): Metric {
    return metricOf(this.puzzle);
  }

  private get isOpen(): boolean {
    return isSolvable(this.board) && !isGoal(this.board);
  }

  /** Where only the metric is another, the moves made so far stay. */
  load(puzzle: Puzzle): void {
    const isRecount = puzzle.board === this.puzzle?.board && puzzle.metric !== this.puzzle.metric;
    const isReviewed = isRecount && this.review.isShown;
    const board = isRecount ? this.board : puzzle.board;
    this.puzzle = puzzle;
    if (!isRecount) this.played = nothingPlayed(board);
    element('lines').hidden = !goalOf(board).isExact;
    this.openSolution(undefined);
    this.tables.clear();
    this.view.lay(board);
    this.show(board);
    if (isReviewed) this.review.show(this.played, this.metric);
  }

  /** Makes a board that was scrambled by hand the puzzle. */
  endScramble(): void {
    if (!this.isOpen || !isGoal(this.puzzle.board)) return;
    this.puzzle = { ...this.puzzle, board: this.board };
    this.played = nothingPlayed(this.board);
    this.onPuzzle(this.puzzle);
  }

  /** Steps that the open solution makes next, or that take its last ones back, keep it open. */
  private move(path: string): void {
    const { board, player, metric } = this;
    if (path === '' || !follow(board, path)) return;
    announce(`Tile ${formatMoves(board, path, 'words', metric)}`);
    const { solution, place } = player;
    player.pause();
    if (solution?.path.startsWith(path, place)) player.mark(place + path.length);
    else if (solution?.path.endsWith(undoPath(path), place)) player.mark(place - path.length);
    else this.openSolution(undefined);
    // A move away from the goal starts another game.
    this.played = withMoves(isGoal(board) && !player.solution ? nothingPlayed(board) : this.played, path, true);
    this.show(boardAfter(board, path));
    if (isGoal(this.board) && !isGoal(board)) this.review.show(this.played, metric);
  }

  private show(board: Board): void {
    const { solution, place } = this.player;
    this.board = board;
    this.hint = undefined;
    this.hintWanted = false;
    this.counter.stop();
    this.review.hide();
    this.view.show(board);
    this.view.hint(undefined);
    this.chart.mark(solution?.movesAt(place) ?? 0);
    this.tables.show(board, this.metric).then((patterns) => this.view.colour(patterns), this.fail);
    const isCounted = this.isOpen && !solution;
    if (isCounted) void this.count('glance');
    // The count mostly comes at once, and a line in between would only flicker.
    if (isCounted && this.played.path !== '')
      setTimeout(() => this.board === board && this.counter.effort && !this.hint && this.showStatus(), 200);
    else this.showStatus();
  }

  /** A hint is named only once no search can change it. Where a proof is out of reach, that is not waited for. */
  private giveHint(): void {
    this.hintWanted = true;
    if (!this.hint && !this.counter.effort && !this.player.solution) void this.count('glance');
    this.settleHint();
  }

  private settleHint(): void {
    if (this.hintWanted && this.hint && this.counter.effort === 'glance' && !isProvable(this.board))
      this.counter.stop();
    this.showStatus();
  }

  private async count(effort: Effort): Promise<Hint | undefined> {
    try {
      const last = await this.counter.count(this.board, this.metric, effort, (hint) => {
        this.hint = hint;
        this.settleHint();
      });
      if (last) this.showStatus();
      return last;
    } catch (error) {
      this.fail(error);
      return undefined;
    }
  }

  private async solve(effort: Effort): Promise<void> {
    this.openSolution(undefined);
    const hint = await this.count(effort);
    if (hint) this.openSolution(new Solution(this.board, hint.moves, this.metric, hint.lowerBound));
  }

  private async solveByLines(): Promise<void> {
    const { board, metric } = this;
    this.openSolution(undefined);
    const hint = await this.count('recall');
    const found = hint && (await this.counter.solveByLines(board, metric));
    if (!hint || !found) return;
    const lowerBound = Math.max(Number(found.lowerBound), hint.lowerBound);
    this.openSolution(new Solution(board, found.moves as string, metric, lowerBound, found.stages));
  }

  private openSolution(solution: Solution | undefined): void {
    this.player.open(solution);
    this.chart.mark(0);
    this.chart.show(solution).catch(this.fail);
    if (!solution) return;
    this.showStatus();
    reveal('play-area');
  }

  /** An open solution speaks for itself, so that the two never disagree. */
  private outlook(): Outlook | undefined {
    const { board, hint, metric } = this;
    const { solution, place } = this.player;
    if (solution) {
      const made = solution.movesAt(place);
      const [left, stage] = [solution.length - made, solution.stages.find(({ end }) => end > made)?.name];
      const isShortest = solution.isShortest || left <= objectiveOf(metric).bestBound(board);
      const text = stage ? `${counted(left, metric)} left this way` : leftText(left, isShortest, metric);
      return { stage, move: solution.nextMove(place), left: text };
    }
    const move = hint && this.hintWanted && !this.counter.effort ? metric.split(hint.moves)[0] : undefined;
    return hint && { move, left: leftText(hint.left, hint.optimal, metric) };
  }

  private statusText(outlook: Outlook | undefined): string {
    const { board, metric } = this;
    if (isGoal(board)) return 'Solved!';
    if (!isSolvable(board)) return unsolvableText(board);
    if (!outlook)
      return this.counter.effort ? `Counting the ${metric.noun}s left…` : 'Press Solve or Hint to search again.';
    const { stage, move, left } = outlook;
    const advice = move ? `Slide ${formatMoves(board, move, 'words', metric)}: ` : '';
    return `${stage ? `${capitalized(stage)}. ` : ''}${advice}${left}`;
  }

  private showStatus(): void {
    const { isOpen } = this;
    const outlook = isOpen ? this.outlook() : undefined;
    element('status').textContent = this.statusText(outlook);
    this.view.hint(outlook?.move);
    for (const id of ['solve', 'lines', 'hint']) setEnabled(element(id), isOpen);
  }
}
