import type { Board } from './board.js';
import { type Goal, goalOf } from './goal.js';
import { coordinates, MAX_SIDE } from './size.js';

/*
 * The lower bounds that need no table. `tiles` is the tile in each cell, and `homes` the home cell of each tile.
 * The blank counts in none of them, and a tile without a home of its own only by its kind's surplus.
 */

/** With weights, each tile's steps count for its weight. */
export function manhattan(
  tiles: ArrayLike<number>,
  homes: ArrayLike<number>,
  width: number,
  weights?: readonly number[],
): number {
  const { rows, columns } = coordinates(width);
  let steps = 0;
  for (let cell = 0; cell < tiles.length; cell++) {
    const home = homes[tiles[cell]];
    if (tiles[cell] !== 0 && home >= 0)
      steps +=
        (Math.abs(rows[home] - rows[cell]) + Math.abs(columns[home] - columns[cell])) *
        (weights ? weights[tiles[cell]] : 1);
  }
  return steps;
}

const runEnds = new Int32Array(MAX_SIDE);

/**
 * How many tiles must leave a line so that the others can pass: of those whose home is in the line, all but a longest
 * increasing subsequence. Counting reversed pairs instead would overestimate.
 */
export function lineConflicts(
  tiles: ArrayLike<number>,
  homes: ArrayLike<number>,
  width: number,
  line: number,
  isRow: boolean,
): number {
  const first = isRow ? line * width : line;
  const end = isRow ? first + width : tiles.length;
  const step = isRow ? 1 : width;
  let members = 0;
  let longest = 0;
  const { columns } = coordinates(width);
  for (let cell = first; cell < end; cell += step) {
    const tile = tiles[cell];
    const home = homes[tile];
    if (tile === 0 || (isRow ? home < first || home >= end : columns[home] !== line)) continue;
    members++;
    let length = longest;
    while (length > 0 && runEnds[length - 1] > home) length--;
    runEnds[length] = home;
    if (length === longest) longest++;
  }
  return members - longest;
}

/** What linear conflict adds to the Manhattan distance: two moves for each tile that must leave its line. */
export function conflictMoves(tiles: ArrayLike<number>, homes: ArrayLike<number>, width: number): number {
  let leavers = 0;
  for (let row = 0; row * width < tiles.length; row++) leavers += lineConflicts(tiles, homes, width, row, true);
  for (let column = 0; column < width; column++) leavers += lineConflicts(tiles, homes, width, column, false);
  return 2 * leavers;
}

/** The Manhattan distance, with what alike tiles add to it. */
export function manhattanOf(board: Board): number {
  const goal = goalOf(board);
  return manhattan(board.tiles, goal.homes, board.width) + surplusMoves(board.tiles, goal);
}

export function linearConflictOf(board: Board): number {
  return manhattanOf(board) + conflictMoves(board.tiles, goalOf(board).homes, board.width);
}

/*
 * Alike tiles have no homes of their own. But if more of them stand on one side of a border between two lines than
 * belong there, that surplus must cross it. For a tile by itself, these crossings add up to its Manhattan distance.
 */

/** For each kind that is counted so: the surplus above each border between rows, and then left of each between columns. */
export function surplusesOf(tiles: ArrayLike<number>, goal: Goal): Map<number, Int32Array> {
  const { width, height, kindOf, kindAt } = goal;
  const { rows, columns } = coordinates(width);
  // The tiles that share their cells with the blank are left out.
  const counted = goal.groups.filter(([kind]) => kind !== kindOf[0]);
  const surpluses = new Map(counted.map(([kind]) => [kind, new Int32Array(height + width)]));
  const count = (kind: number, cell: number, amount: number): void => {
    const borders = surpluses.get(kind);
    if (!borders) return;
    borders[rows[cell]] += amount;
    borders[height + columns[cell]] += amount;
  };
  for (let cell = 0; cell < tiles.length && counted.length > 0; cell++) {
    count(kindOf[tiles[cell]], cell, 1);
    count(kindAt[cell], cell, -1);
  }
  for (const borders of surpluses.values())
    for (let line = 1; line < borders.length; line++) borders[line] += borders[line - 1];
  return surpluses;
}

export function surplusMoves(tiles: ArrayLike<number>, goal: Goal): number {
  let moves = 0;
  if (goal.isExact) return moves;
  for (const borders of surplusesOf(tiles, goal).values()) for (const surplus of borders) moves += Math.abs(surplus);
  return moves;
}

/** What one step of a tile that has no home of its own adds to those. */
export function surplusChange(tiles: ArrayLike<number>, goal: Goal, from: number, to: number): number {
  const { kindOf, kindAt } = goal;
  const kind = kindOf[tiles[from]];
  if (kind === kindOf[0]) return 0;
  const lines = coordinates(goal.width)[Math.abs(from - to) === 1 ? 'columns' : 'rows'];
  const border = Math.min(lines[from], lines[to]);
  let surplus = 0;
  for (let cell = 0; cell < tiles.length; cell++)
    if (lines[cell] <= border) surplus += Number(kindOf[tiles[cell]] === kind) - Number(kindAt[cell] === kind);
  return Math.abs(surplus + Math.sign(from - to)) - Math.abs(surplus);
}
