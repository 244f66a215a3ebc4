import type { Board } from '../../puzzle/board.js';
import { GOAL_DESCRIPTIONS, goalOf, nameOfGoal } from '../../puzzle/goal.js';
import type { Grid } from '../../puzzle/tiles.js';
import { boardRows, goalText, reachableGoals } from '../../text/write.js';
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
  const others = reachableGoals(board);
  const fact = `This board can't reach the goal "${goalText(goalOf(board))}". Check the typing; if it is right, two tiles must be swapped.`;
  if (others.length === 0) return fact;
  const names = others.map(({ name, description }) => `"${name}" (${description})`).join(' and ');
  return `${fact} As it is, it can reach ${names}: add ${others.map(({ name }) => `--goal ${name}`).join(' or ')}`;
}
