import type { Goal } from './goal.js';
import { coordinates } from './size.js';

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
    const own = surpluses.get(kind);
    if (!own) return;
    own[rows[cell]] += amount;
    own[height + columns[cell]] += amount;
  };
  for (let cell = 0; cell < tiles.length && counted.length > 0; cell++) {
    count(kindOf[tiles[cell]], cell, 1);
    count(kindAt[cell], cell, -1);
  }
  for (const own of surpluses.values()) for (let line = 1; line < own.length; line++) own[line] += own[line - 1];
  return surpluses;
}

export function surplusMoves(tiles: ArrayLike<number>, goal: Goal): number {
  let moves = 0;
  if (goal.isExact) return moves;
  for (const own of surplusesOf(tiles, goal).values()) for (const surplus of own) moves += Math.abs(surplus);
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
