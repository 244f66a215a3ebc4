import { type Board, isSolvable } from '../../puzzle/board.js';
import { printable } from '../../puzzle/errors.js';
import { GOAL_DESCRIPTIONS, goalOf, nameOfGoal } from '../../puzzle/goal.js';
import type { Grid } from '../../puzzle/tiles.js';
import type { ReadBoard } from '../../text/entries.js';
import { byColumns } from '../../text/numbering.js';
import { boardRows, goalText, reachableGoals } from '../../text/write.js';
import type { Flags } from '../flags.js';
import { print } from './terminal.js';

export function boardBlock(grid: Grid): string {
  return boardRows(grid)
    .map((row) => `  ${row}\n`)
    .join('');
}

export function goalLine(board: Board): string {
  const name = nameOfGoal(goalOf(board));
  return `Goal: ${goalText(goalOf(board))}${name ? ` (${GOAL_DESCRIPTIONS[name]})` : ''}\n`;
}

/** For a batch: prints the goal above the first board, and again wherever it changes. */
export function goalAnnouncer(): (board: Board) => void {
  let goal: Board['goal'] | undefined;
  let line = '';
  return (board) => {
    if (board.goal === goal) return;
    goal = board.goal;
    if (line !== goalLine(board)) print(goalLine(board));
    line = goalLine(board);
  };
}

export function unsolvableText(board: Board): string {
  return `This board can't reach the goal "${goalText(goalOf(board))}". Check the typing; if it is right, two tiles must be swapped.`;
}

/** The id of a board in a batch, to stand before it. */
export function idText({ id }: Pick<ReadBoard, 'id'>): string {
  return id === undefined ? '' : `${printable(String(id))}  `;
}

/** The other ways to read a board in which it can be solved, each as its flag and what that means. */
function solvableReadings(board: Board, { blank, order }: Flags): string[] {
  const highest = board.tiles.length - 1;
  const fromZero = board.tiles.map((tile) => (tile === highest ? 0 : tile + 1));
  const readings = reachableGoals(board).map(({ name, description }) => `--goal ${name} (${description})`);
  if (!goalOf(board).isExact) return readings;
  if (blank === undefined && isSolvable({ ...board, tiles: fromZero }))
    readings.push(`--blank ${highest} (0 is a tile)`);
  if (order === undefined && isSolvable({ ...board, ...byColumns(board) }))
    readings.push('--order columns (a flat list goes down the columns)');
  return readings;
}

/** Advice for an input with unsolvable boards. It names only the flags that would make all its boards solvable. */
export class UnsolvableAdvice {
  private readings: string[] | undefined;
  private isNeeded = false;
  private boards = 0;

  constructor(private readonly flags: Flags) {}

  add(board: Board, solvable: boolean): void {
    this.boards++;
    this.isNeeded ||= !solvable;
    if (this.readings?.length === 0) return;
    const readings = solvableReadings(board, this.flags);
    this.readings = this.readings?.filter((reading) => readings.includes(reading)) ?? readings;
  }

  print(): void {
    if (this.isNeeded && this.readings?.length)
      print(
        `${this.boards > 1 ? 'All these boards' : 'As it is, it'} can be solved if you add ${this.readings.join(', or ')}\n`,
      );
  }
}
