import type { Hint } from '../features/hints.js';
import { type Board, boardAfter, isGoal, isSolvable } from '../puzzle/board.js';
import { type Metric, metricOf } from '../puzzle/metric.js';
import { follow, undoPath } from '../puzzle/moves.js';
import { formatMoves } from '../text/notation.js';
import { BoardView } from './board-view.js';
import { Chart } from './chart.js';
import { Counter, type Effort } from './counter.js';
import { announce, element, reveal, setEnabled } from './dom.js';
import { Player } from './player.js';
import type { Puzzle } from './puzzle.js';
import { Solution } from './puzzle.js';
import { Review } from './review.js';
import { TablesView } from './tables-view.js';
import { explain, hintText, unsolvableText } from './wording.js';

/** The puzzle being played: the moves made on it, and what is shown about the board that they leave. */
export class Game {
  puzzle!: Puzzle;
  board!: Board;
  private played = '';
  /** What had been played when the solution was opened. */
  private beforeSolution = '';
  private hint: Hint | undefined;
  private hintWanted = false;
  private readonly view = new BoardView((path) => this.move(path));
  private readonly counter = new Counter();
  private readonly tables = new TablesView();
  private readonly chart = new Chart();
  private readonly review = new Review();
  private readonly player = new Player((solution, step) => {
    this.played = this.beforeSolution + solution.pathTo(step);
    this.chart.mark(step);
    this.show(solution.boardAfter(step), 'recall');
  });
  private readonly fail = (error: unknown): void => {
    element('status').textContent = `Something went wrong: ${explain(error)}`;
  };

  /** `onPuzzle` hears when a board that was scrambled by hand becomes the puzzle. */
  constructor(private readonly onPuzzle: (puzzle: Puzzle) => void) {
    element('solve').onclick = (): void => {
      this.endScramble();
      if (this.isOpen && this.counter.effort !== 'solve') void this.solve('solve');
    };
    element('cancel').onclick = async (): Promise<void> => {
      element('solve').focus();
      // What was found by then is still a solution.
      if (this.hint) await this.solve('recall');
      else this.counter.stop();
      this.showStatus();
      element('progress').textContent = 'Search cancelled.';
    };
    element('hint').onclick = (): void => {
      this.endScramble();
      this.hintWanted = true;
      if (this.isOpen && !this.hint && !this.counter.effort) void this.count('glance');
      this.showStatus();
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
    if (!isRecount) this.played = '';
    this.openSolution(undefined);
    this.tables.clear();
    this.view.lay(board);
    this.show(board, 'glance');
    if (isReviewed) this.showReview();
  }

  private endScramble(): void {
    if (!this.isOpen || !isGoal(this.puzzle.board)) return;
    this.puzzle = { ...this.puzzle, board: this.board };
    this.played = '';
    this.onPuzzle(this.puzzle);
  }

  private showReview(): void {
    this.review.show(this.puzzle.board, this.played, this.metric).catch(this.fail);
  }

  /** A move that the open solution makes next, or that takes its last one back, keeps it open. */
  private move(path: string): void {
    const { board, player, metric } = this;
    if (path === '' || !follow(board, path)) return;
    announce(`Tile ${formatMoves(board, path, 'words', metric)}`);
    const { solution, step } = player;
    const count = metric.lengthOf(path);
    const way = (from: number): string | undefined => solution?.moves.slice(Math.max(from, 0), from + count).join('');
    const next = way(step) === path ? step + count : way(step - count) === undoPath(path) ? step - count : undefined;
    player.pause();
    if (next === undefined) this.openSolution(undefined);
    else {
      player.mark(next);
      this.chart.mark(next);
    }
    this.played += path;
    this.show(boardAfter(board, path), next === undefined ? 'glance' : 'recall');
    if (isGoal(this.board) && !isGoal(this.puzzle.board)) this.showReview();
  }

  private show(board: Board, effort: Effort): void {
    this.board = board;
    this.hint = undefined;
    this.hintWanted = false;
    this.counter.stop();
    this.review.hide();
    this.view.show(board);
    this.tables.show(board, this.metric).then((patterns) => this.view.colour(patterns), this.fail);
    if (this.isOpen) void this.count(effort);
    // The count mostly comes at once, and a line in between would only flicker.
    if (this.isOpen && this.played !== '')
      setTimeout(() => this.board === board && !this.hint && this.showStatus(), 200);
    else this.showStatus();
    this.view.hint(undefined);
  }

  private async count(effort: Effort): Promise<Hint | undefined> {
    try {
      return await this.counter.count(this.board, this.puzzle.metric, effort, (hint) => {
        this.hint = hint;
        this.showStatus();
      });
    } catch (error) {
      this.fail(error);
      return undefined;
    }
  }

  private async solve(effort: Effort): Promise<void> {
    this.openSolution(undefined);
    const hint = await this.count(effort);
    if (!hint) return;
    this.openSolution(new Solution(this.board, hint, this.metric));
    this.showStatus();
    reveal('controls');
  }

  private openSolution(solution: Solution | undefined): void {
    this.beforeSolution = this.played;
    this.player.open(solution);
    this.chart.mark(0);
    this.chart.show(solution).catch(this.fail);
  }

  private statusText(move: string | undefined): string {
    const { board, hint, metric } = this;
    if (isGoal(board)) return 'Solved!';
    if (!isSolvable(board)) return unsolvableText(board);
    if (hint) return hintText(hint, metric, move && formatMoves(board, move, 'words', metric));
    return this.counter.effort ? `Counting the ${metric.noun}s left…` : 'Press Solve or Hint to search again.';
  }

  private showStatus(): void {
    const { hint, metric, player } = this;
    // An open solution names its next move here too, since on a phone its list is out of sight.
    const move =
      hint && (player.solution?.moves[player.step] ?? (this.hintWanted ? metric.split(hint.moves)[0] : undefined));
    element('status').textContent = this.statusText(move);
    this.view.hint(move);
    for (const id of ['solve', 'hint']) setEnabled(element(id), this.isOpen);
  }
}
