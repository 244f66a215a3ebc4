/*
 * An optimal solver for the 15-puzzle, in one file that is meant to be read from top to bottom.
 *
 *   npm run textbook
 *   npm run textbook -- "1 2 3 4/5 6 7 8/9 10 11 12/0 13 14 15" [FOLDER]
 *
 * It builds three pattern databases by breadth-first search, stores them in LevelDB, and uses their sum as the
 * heuristic of IDA*. The method is that of Korf and Felner, "Disjoint pattern database heuristics" (2002).
 */
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { Level } from 'level';

// 1. The puzzle

/** A board lists the tile in each cell. The cells are numbered from 0 to 15, row by row. */
type Board = number[];

const WIDTH = 4;
const CELLS = WIDTH * WIDTH;
const BLANK = 0;
const GOAL: Board = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, BLANK];

const rowOf = (cell: number): number => Math.floor(cell / WIDTH);
const columnOf = (cell: number): number => cell % WIDTH;

/** A move is named for the direction in which the blank goes, and `to` is the cell where it arrives. */
type Move = { name: string; to: number };

function movesFrom(cell: number): Move[] {
  const moves: Move[] = [];
  if (rowOf(cell) > 0) moves.push({ name: 'U', to: cell - WIDTH });
  if (columnOf(cell) > 0) moves.push({ name: 'L', to: cell - 1 });
  if (columnOf(cell) < WIDTH - 1) moves.push({ name: 'R', to: cell + 1 });
  if (rowOf(cell) < WIDTH - 1) moves.push({ name: 'D', to: cell + WIDTH });
  return moves;
}

/** IDA* asks for the moves from a cell millions of times, so they are listed once. */
const MOVES: Move[][] = Array.from({ length: CELLS }, (_, cell) => movesFrom(cell));

function parseBoard(text: string): Board {
  const words = text.split(/[\s,/]+/).filter((word) => word !== '');
  if (words.length !== CELLS || !GOAL.every((tile) => words.includes(String(tile)))) {
    throw new Error('A board must list each number from 0 to 15 once, row by row, with 0 for the blank.');
  }
  return words.map(Number);
}

function countSmallerAfter(tiles: number[], i: number): number {
  let count = 0;
  for (let j = i + 1; j < tiles.length; j++) {
    if (tiles[j] < tiles[i]) count++;
  }
  return count;
}

/**
 * Half of all boards cannot reach the goal, and IDA* would search them forever. An inversion is a pair of tiles in
 * the wrong order. A sideways move changes no inversion. A vertical move takes a tile past three others, and changes
 * the blank's row by one. So the inversions plus the blank's row stay odd or stay even, and in the goal they are odd.
 */
function isSolvable(board: Board): boolean {
  const tiles = board.filter((tile) => tile !== BLANK);
  let inversions = 0;
  for (let i = 0; i < tiles.length; i++) inversions += countSmallerAfter(tiles, i);
  return (inversions + rowOf(board.indexOf(BLANK))) % 2 === 1;
}

// 2. Numbering the states of a pattern
//
// A pattern is a group of tiles. Its database holds the fewest moves of those tiles that take them to their goal cells.
// Moves of other tiles are not counted, so the blank moves for free within its region: the cells that it can reach
// without moving a tile of the pattern. Korf and Felner keep only the least value over all positions of the blank.
// Here each region has its own entry, which gives higher values.
//
// So a state has two parts, which are numbered separately. Its layout is the set of cells that the pattern occupies,
// with the blank's region. Its order is the sequence in which the pattern's tiles appear, row by row.

/** These patterns are disjoint, and their sizes give the 6-6-3 partition its name. Each must be in ascending order. */
const PATTERNS: number[][] = [
  [1, 5, 6, 9, 10, 13],
  [7, 8, 11, 12, 14, 15],
  [2, 3, 4],
];

/** Lists every order of some tiles, in lexicographic order, so the ascending one comes first. */
function listOrders(tiles: number[]): number[][] {
  if (tiles.length === 0) return [[]];
  return tiles.flatMap((first, i) => listOrders(tiles.toSpliced(i, 1)).map((rest) => [first, ...rest]));
}

/** An order's rank is its place in that list. Each tile gives one digit of it, in the factorial number system. */
function rank(order: number[]): number {
  let result = 0;
  for (let i = 0; i < order.length; i++) result = result * (order.length - i) + countSmallerAfter(order, i);
  return result;
}

function regionOf(cells: number[], blank: number): number[] {
  const region = [blank];
  // A loop over an array also visits the elements that are added while it runs.
  for (const cell of region) {
    for (const { to } of MOVES[cell]) {
      if (!cells.includes(to) && !region.includes(to)) region.push(to);
    }
  }
  return region;
}

/** Writes the blank's cell and the occupied cells as the digits of one base-16 number, which can be a key in a Map. */
function keyOf(cells: number[], blank: number): number {
  return cells.reduce((key, cell) => key * CELLS + cell, blank);
}

/** A move of a pattern's tile leads to another layout, and turns the order of rank r into that of `nextRank[r]`. */
type PatternMove = { nextLayout: number; nextRank: number[] };

/** The state with layout number n and an order of rank r has the index n * orderCount + r. The goal's index is 0. */
type StateSpace = { orderCount: number; layoutNumbers: Map<number, number>; layoutMoves: PatternMove[][] };

/** Six tiles have millions of states but only thousands of layouts, so moves are worked out once for each layout. */
function describeStates(pattern: number[]): StateSpace {
  // A move takes a tile from place i of the order to some place j, and `nextRanks[i][j]` holds the ranks after that.
  const orders = listOrders(pattern);
  const nextRanks = pattern.map((_, i) =>
    pattern.map((_, j) => orders.map((order) => rank(order.toSpliced(i, 1).toSpliced(j, 0, order[i])))),
  );

  const layouts: { cells: number[]; region: number[] }[] = [];
  const layoutNumbers = new Map<number, number>();
  function numberLayout(cells: number[], blank: number): number {
    const known = layoutNumbers.get(keyOf(cells, blank));
    if (known !== undefined) return known;
    const region = regionOf(cells, blank);
    for (const cell of region) layoutNumbers.set(keyOf(cells, cell), layouts.length);
    layouts.push({ cells, region });
    return layouts.length - 1;
  }

  // The goal's layout is numbered first, and every other layout is added when a move first leads to it.
  const goalCells = pattern.map((tile) => GOAL.indexOf(tile));
  numberLayout(goalCells, GOAL.indexOf(BLANK));
  const layoutMoves: PatternMove[][] = [];
  for (const { cells, region } of layouts) {
    const moves: PatternMove[] = [];
    for (const [i, from] of cells.entries()) {
      for (const { to } of MOVES[from]) {
        // A tile can move only to a cell that the blank can reach, and the blank then takes the tile's old cell.
        if (!region.includes(to)) continue;
        const nextCells = cells.with(i, to).sort((a, b) => a - b);
        moves.push({ nextLayout: numberLayout(nextCells, from), nextRank: nextRanks[i][nextCells.indexOf(to)] });
      }
    }
    layoutMoves.push(moves);
  }
  return { orderCount: orders.length, layoutNumbers, layoutMoves };
}

// 3. Building and storing the pattern databases

type PatternDatabase = { pattern: number[]; space: StateSpace; table: Uint8Array };

const UNREACHED = 255;

/**
 * Every move can be undone, so one breadth-first search backward from the goal finds the distance of every state. It
 * needs no queue, because the states to expand next are those whose entry in the table equals the current depth.
 */
function buildTable({ orderCount, layoutMoves }: StateSpace): Uint8Array {
  const table = new Uint8Array(layoutMoves.length * orderCount).fill(UNREACHED);
  table[0] = 0;
  for (let depth = 0; table.includes(depth); depth++) {
    for (let state = table.indexOf(depth); state !== -1; state = table.indexOf(depth, state + 1)) {
      const layout = Math.floor(state / orderCount);
      const orderRank = state % orderCount;
      for (const { nextLayout, nextRank } of layoutMoves[layout]) {
        const next = nextLayout * orderCount + nextRank[orderRank];
        if (table[next] === UNREACHED) table[next] = depth + 1;
      }
    }
  }
  return table;
}

/** The tables depend only on the goal, so they are built once and serve every later board. */
export async function loadOrBuild(folder: string, log: (line: string) => void): Promise<PatternDatabase[]> {
  // LevelDB deletes any file in its folder whose name looks like one of its own, so it gets a subfolder to itself.
  const store = new Level(join(folder, 'textbook-tables'), { valueEncoding: 'view', compression: true });
  await store.open();
  try {
    const stored = new Map<string, Uint8Array>();
    for await (const [key, table] of store.iterator()) stored.set(key, table);

    const databases: PatternDatabase[] = [];
    for (const pattern of PATTERNS) {
      const key = pattern.join(' ');
      const space = describeStates(pattern);
      let table = stored.get(key);
      log(`${table ? 'Loaded' : 'Building'} the pattern database of tiles ${key}`);
      if (!table) {
        table = buildTable(space);
        // LevelDB keeps all of one write or none of it, so an interrupted run never leaves a part of a table.
        await store.put(key, table);
      }
      databases.push({ pattern, space, table });
    }
    return databases;
  } finally {
    await store.close();
  }
}

// 4. The heuristic

export function lookUp({ pattern, space, table }: PatternDatabase, board: Board): number {
  const order = board.filter((tile) => pattern.includes(tile));
  const cells = order.map((tile) => board.indexOf(tile));
  const layout = space.layoutNumbers.get(keyOf(cells, board.indexOf(BLANK)));
  if (layout === undefined) throw new Error('This board cannot be reached from the goal.');
  return table[layout * space.orderCount + rank(order)];
}

/**
 * A move moves one tile, and that tile is in only one pattern, so no move is counted twice. The values are therefore
 * additive: their sum is still admissible, which means that it never overestimates the number of moves that are left.
 */
export function heuristic(databases: PatternDatabase[], board: Board): number {
  let sum = 0;
  for (const database of databases) sum += lookUp(database, board);
  return sum;
}

// 5. IDA*

/**
 * Each iteration is a depth-first search that cuts off a node when its cost f = g + h exceeds a threshold, where g is
 * the number of moves made and h is the heuristic. The next threshold is the least cost that was cut off. As h never
 * overestimates, no solution is shorter than the threshold, and so the first solution that is found is optimal.
 */
export function solve(databases: PatternDatabase[], start: Board): string[] {
  const board = start.slice();
  const path: string[] = [];
  let threshold = heuristic(databases, board);
  let nextThreshold = Infinity;

  function search(blank: number, previousBlank?: number): boolean {
    const h = heuristic(databases, board);
    const f = path.length + h;
    if (f > threshold) {
      nextThreshold = Math.min(nextThreshold, f);
      return false;
    }
    // Every tile is in some pattern, so h is zero only at the goal.
    if (h === 0) return true;

    for (const { name, to } of MOVES[blank]) {
      // An optimal solution never undoes the move that it has just made.
      if (to === previousBlank) continue;
      board[blank] = board[to];
      board[to] = BLANK;
      path.push(name);
      if (search(to, blank)) return true;
      // The whole search shares one board and one path, so the move must be taken back.
      path.pop();
      board[to] = board[blank];
      board[blank] = BLANK;
    }
    return false;
  }

  while (!search(board.indexOf(BLANK))) {
    threshold = nextThreshold;
    nextThreshold = Infinity;
  }
  return path;
}

// 6. The command

const EXAMPLE = '15 14 1 6/9 11 4 12/0 10 7 3/13 8 5 2';
const DEFAULT_FOLDER = fileURLToPath(new URL('../pdb', import.meta.url));

async function main(text: string = EXAMPLE, folder: string = DEFAULT_FOLDER): Promise<void> {
  const board = parseBoard(text);
  if (!isSolvable(board)) throw new Error('This board is unsolvable: no sequence of moves leads to the goal.');
  const databases = await loadOrBuild(folder, console.log);
  console.log(`Heuristic: ${heuristic(databases, board)}`);
  const moves = solve(databases, board);
  console.log(`Optimal length: ${moves.length}`);
  console.log(`Moves of the blank: ${moves.join('')}`);
}

// The tests import this file, and importing it must not run the command.
if (process.argv[1] === fileURLToPath(import.meta.url)) {
  main(process.argv[2], process.argv[3]).catch((error: Error) => {
    // LevelDB gives its reason, such as another run that is using the folder, as the cause of its error.
    console.error(error.cause instanceof Error ? `${error.message}: ${error.cause.message}` : error.message);
    process.exitCode = 1;
  });
}
