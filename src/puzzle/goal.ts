import { badOption, messageOf, quote } from './errors.js';
import { cellCount, type Size, sameSize, sizeName } from './size.js';
import { type Grid, invert, type Rows, sameTiles, type Tiles, tilesFault, toGrid } from './tiles.js';

export const GOAL_NAMES = ['last', 'first', 'snail'] as const;
export type GoalName = (typeof GOAL_NAMES)[number];

/** A goal's name, or the goal itself: a Board, rows, a flat list or text. */
export type GoalInput = string | Grid | Rows | ArrayLike<number>;

export const GOAL_DESCRIPTIONS: Record<GoalName, string> = {
  last: 'blank at bottom right',
  first: 'blank at top left',
  snail: 'a clockwise spiral',
};

export function isGoalName(text: unknown): text is GoalName {
  return GOAL_NAMES.includes(text as GoalName);
}

function snail({ width, height }: Size): number[] {
  const tiles = new Array<number>(width * height).fill(0);
  let [row, column, down, right] = [0, 0, 0, 1];
  for (let tile = 1; tile < tiles.length; tile++) {
    tiles[row * width + column] = tile;
    const [nextRow, nextColumn] = [row + down, column + right];
    const inside = nextRow >= 0 && nextRow < height && nextColumn >= 0 && nextColumn < width;
    if (!inside || tiles[nextRow * width + nextColumn] !== 0) [down, right] = [right, -down];
    row += down;
    column += right;
  }
  return tiles;
}

const namedGoals: Record<GoalName, Map<number, Tiles>> = { last: new Map(), first: new Map(), snail: new Map() };

/** Boards share their goal's frozen array, so whatever derives from a goal is cached by that array. */
const checkedGoals = new WeakMap<object, { width: number; homes: Tiles }>();

function register(tiles: number[], width: number): Tiles {
  checkedGoals.set(Object.freeze(tiles), { width, homes: invert(tiles) });
  return tiles;
}

export function namedGoal(name: GoalName, size: Size): Tiles {
  const key = size.width * 256 + size.height;
  let goal = namedGoals[name].get(key);
  if (!goal) {
    const length = cellCount(size);
    const shift = name === 'last' ? 1 : 0;
    const tiles = name === 'snail' ? snail(size) : Array.from({ length }, (_, cell) => (cell + shift) % length);
    goal = register(tiles, size.width);
    namedGoals[name].set(key, goal);
  }
  return goal;
}

export function nameOfGoal(goal: Tiles, size: Size): GoalName | undefined {
  return GOAL_NAMES.find((name) => sameTiles(namedGoal(name, size), goal));
}

/** The home cell of each tile. */
export function homesOf(goal: Tiles): Tiles {
  return checkedGoals.get(goal)?.homes ?? invert(goal);
}

function goalGrid(input: GoalInput, size: Size): Grid {
  if (typeof input !== 'string')
    return typeof input === 'object' && input && 'tiles' in input ? input : toGrid(input, size);
  if (!/^[\d\s,/]+$/.test(input)) throw new Error(`${quote(input)} is not ${GOAL_NAMES.join(', ')} or a board`);
  const rows = input.split('/').map((row) => (row.match(/\d+/g) ?? []).map(Number));
  return toGrid(rows.length > 1 ? rows : rows[0], size);
}

let lastOwnGoal: Tiles = [];

export function toGoal(input: GoalInput | undefined, size: Size): Tiles {
  if (input === undefined) return namedGoal('last', size);
  if (isGoalName(input)) return namedGoal(input, size);
  const isChecked = (goal: Tiles): boolean =>
    checkedGoals.get(goal)?.width === size.width && goal.length === cellCount(size);
  if (isChecked(input as Tiles)) return input as Tiles;

  let grid: Grid;
  try {
    grid = goalGrid(input, size);
  } catch (error) {
    throw badOption(`the goal: ${messageOf(error)}`);
  }
  if (!sameSize(grid, size)) throw badOption(`the goal is ${sizeName(grid)}, but the board is ${sizeName(size)}`);
  if (isChecked(lastOwnGoal) && sameTiles(lastOwnGoal, grid.tiles)) return lastOwnGoal;
  const fault = tilesFault(grid.tiles);
  if (fault) throw badOption(`the goal: ${fault}`);
  const name = nameOfGoal(grid.tiles, size);
  lastOwnGoal = name ? namedGoal(name, size) : register([...grid.tiles], size.width);
  return lastOwnGoal;
}
