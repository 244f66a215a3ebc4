import { type Board, boardOf } from './board.js';
import { cached } from './cached.js';
import { type Goal, goalOf, plainGoal } from './goal.js';
import { coordinates } from './size.js';
import { canReach, type Tiles } from './tiles.js';

/*
 * An assignment gives each tile one of the cells that would do for it, and so makes an ordinary puzzle of a board with a
 * loose goal. Each solution of the board solves exactly one of its assignments, and the other way round.
 */

/** Seven alike tiles have so many solvable assignments. With more, a loose goal needs tables of its own. */
export const MAX_ASSIGNMENTS = 2520;
/** Among more tiles of a kind than this, comparing all pairs takes too long. */
const MAX_MATCHED = 300;

const knownGoals = new WeakMap<Goal, readonly Goal[]>();

/** The exact goals of a loose one's assignments: one for each home of the blank. */
export function exactGoalsOf(goal: Goal): readonly Goal[] {
  const { width, height } = goal;
  return cached(knownGoals, goal, () => goal.blankHomes.map((blankHome) => plainGoal({ width, height, blankHome })));
}

/** About how many of a board's assignments are solvable. */
export function assignmentCount({ groups }: Goal): number {
  let count = 1 / 2;
  for (const { length } of groups) for (let factor = 2; factor <= length; factor++) count *= factor;
  return count;
}

/** For each kind with several tiles: the cells where they stand, and their homes, once the blank has its own. */
function matchings(board: Board, exact: Goal): { readonly cells: number[]; readonly homes: number[] }[] {
  const { groups, kindOf } = goalOf(board);
  const all = new Map(
    groups.map((cells) => [
      cells[0],
      { cells: [] as number[], homes: cells.filter((cell) => cell !== exact.homes[0]) },
    ]),
  );
  for (const [cell, tile] of board.tiles.entries()) if (tile !== 0) all.get(kindOf[tile])?.cells.push(cell);
  return [...all.values()];
}

/** The home of what stands in each cell, as far as there is no choice. */
function fixedHomes(board: Board, exact: Goal): number[] {
  const { homes } = goalOf(board);
  return board.tiles.map((tile) => (tile === 0 ? exact.homes[0] : homes[tile]));
}

function assigned(homes: Tiles, exact: Goal): Board {
  return boardOf(
    homes.map((home) => exact.tiles[home]),
    exact,
    exact,
  );
}

function isSolvableAs(homes: Tiles, exact: Goal): boolean {
  return canReach(
    homes.map((home) => exact.tiles[home]),
    exact.homes,
    exact.width,
  );
}

/** The board's solvable assignments that have this exact goal. */
export function assignmentsOf(board: Board, exact: Goal): Board[] {
  const homes = fixedHomes(board, exact);
  const choices = matchings(board, exact).flatMap(({ cells, homes: kindHomes }) =>
    cells.map((cell) => ({ cell, kindHomes })),
  );
  const taken = new Uint8Array(homes.length);
  const all: Board[] = [];
  const choose = (index: number): void => {
    if (index === choices.length && isSolvableAs(homes, exact)) all.push(assigned(homes, exact));
    for (const home of choices[index]?.kindHomes ?? []) {
      if (taken[home]) continue;
      taken[home] = 1;
      homes[choices[index].cell] = home;
      choose(index + 1);
      taken[home] = 0;
    }
  };
  choose(0);
  return all;
}

/** A solvable assignment of a solvable board, in which the tiles have no long ways to go. */
export function nearAssignment(board: Board): Board {
  const goal = goalOf(board);
  if (goal.isExact) return board;
  const { width, height, blankHomes, kindAt } = goal;
  const exact = plainGoal({ width, height, blankHome: blankHomes.at(-1) as number });
  const { rows, columns } = coordinates(width);
  const homes = fixedHomes(board, exact);
  const way = (cell: number, home: number): number =>
    (rows[cell] - rows[home]) ** 2 + (columns[cell] - columns[home]) ** 2;
  const swapCost = ([a, b]: Tiles): number => way(a, homes[b]) + way(b, homes[a]) - way(a, homes[a]) - way(b, homes[b]);
  const swap = ([a, b]: Tiles): void => {
    [homes[a], homes[b]] = [homes[b], homes[a]];
  };
  const pairs: Tiles[] = [];
  for (const { cells, homes: kindHomes } of matchings(board, exact)) {
    const stays = new Set(cells.filter((cell) => kindAt[cell] === kindAt[kindHomes[0]] && cell !== exact.homes[0]));
    const free = kindHomes.filter((home) => !stays.has(home)).reverse();
    for (const cell of cells) homes[cell] = stays.has(cell) ? cell : (free.pop() as number);
    const few = cells.slice(cells.length > MAX_MATCHED ? -2 : 0);
    for (const [index, cell] of few.entries()) for (const other of few.slice(0, index)) pairs.push([cell, other]);
  }
  for (let isBetter = true; isBetter; ) {
    isBetter = false;
    for (const pair of pairs) {
      if (swapCost(pair) >= 0) continue;
      swap(pair);
      isBetter = true;
    }
  }
  if (isSolvableAs(homes, exact)) return assigned(homes, exact);
  if (pairs.length === 0) return exactGoalsOf(goal).flatMap((each) => assignmentsOf(board, each))[0];
  swap(pairs.reduce((best, pair) => (swapCost(pair) < swapCost(best) ? pair : best)));
  return assigned(homes, exact);
}
