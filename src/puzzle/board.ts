import type { Notation } from '../text/notation.js';
import { illegalMove, playMoves } from '../text/playback.js';
import { conflictMoves, hamming, manhattan } from './distances.js';
import { badBoard, badOption, InputError, quote } from './errors.js';
import { type Goal, type GoalInput, goalOf, toGoal } from './goal.js';
import { boardError } from './kinds.js';
import { type MetricName, metricOf } from './metric.js';
import { type Direction, directionAt, follow, movesFrom, nameSlide, Replay } from './moves.js';
import { swapTwoTiles } from './parity.js';
import { type Size, type SizeInput, sameSize, sizeName, toSize } from './size.js';
import { surplusMoves } from './surplus.js';
import { type Rows, sameTiles, toGrid, toRows } from './tiles.js';

export interface BoardOptions {
  /** `last` (the default), `first`, `snail`, `first-row`, `fringe`, `rows`, or a board, which may have `?` and repeat numbers. */
  readonly goal?: GoalInput;
  /** Needed only for a flat list that is not a square. */
  readonly size?: SizeInput;
}

export interface MoveOptions {
  /** By default numbers are tiles, and letters by themselves are the blank's moves. */
  readonly notation?: Notation;
  /** With `multi`, a tile anywhere in the blank's row or column can move, with those between. */
  readonly metric?: MetricName;
}

/** An immutable sliding-tile board, which knows its goal. */
export class Board {
  readonly width: number;
  readonly height: number;
  /** The tile in each cell, row by row, with 0 for the blank. */
  readonly tiles: readonly number[];
  /** The goal, in the same form as `tiles`. A `?` is -1, and in `rows` every cell but the blank's is -2. */
  readonly goal: readonly number[];

  /** The same tiles, not frozen, since V8 reads frozen arrays slowly. */
  readonly #tiles: readonly number[];
  readonly #goal: Goal;
  #hamming?: number;
  #manhattan?: number;
  #linearConflict?: number;
  #solvable?: boolean;

  constructor(rows: Rows | ArrayLike<number>, options: BoardOptions = {}) {
    const { size } = options;
    const grid = toGrid(rows, size === undefined ? undefined : toSize(size));
    this.#goal = toGoal(options.goal, grid);
    const error = boardError(grid.tiles, this.#goal);
    if (error) throw error;
    this.width = grid.width;
    this.height = grid.height;
    this.#tiles = grid.tiles;
    this.tiles = Object.freeze(grid.tiles.slice());
    this.goal = this.#goal.tiles;
    Object.freeze(this);
  }

  /** The side of a square board. */
  dimension(): number {
    if (this.width !== this.height) throw badBoard(`a ${sizeName(this)} board is not square: use width and height`);
    return this.width;
  }

  /** The tile at a row and column, both counted from 0. */
  tileAt(row: number, col: number): number {
    const inside = (index: number, side: number): boolean => Number.isInteger(index) && index >= 0 && index < side;
    if (!inside(row, this.height) || !inside(col, this.width)) {
      throw badOption(`row ${row}, column ${col} is outside a ${sizeName(this)} board`);
    }
    return this.tiles[row * this.width + col];
  }

  /** The number of tiles out of place. */
  hamming(): number {
    this.#hamming ??= hamming(this.#tiles, this.#goal);
    return this.#hamming;
  }

  /** The sum of the tiles' distances from home. */
  manhattan(): number {
    this.#manhattan ??= manhattan(this.#tiles, this.#goal.homes, this.width) + surplusMoves(this.#tiles, this.#goal);
    return this.#manhattan;
  }

  /** The Manhattan distance, plus two for each tile that must leave its row or column to let others pass. */
  linearConflict(): number {
    this.#linearConflict ??= this.manhattan() + conflictMoves(this.#tiles, this.#goal.homes, this.width);
    return this.#linearConflict;
  }

  isGoal(): boolean {
    return this.#goal.isReached(this.#tiles);
  }

  isSolvable(): boolean {
    this.#solvable ??= this.#goal.canBeReached(this.#tiles);
    return this.#solvable;
  }

  /** This board with two tiles swapped. With an exact goal, exactly one of the two is solvable. */
  twin(): Board {
    const tiles = [...this.tiles];
    swapTwoTiles(tiles);
    return boardOf(tiles, this, this.goal);
  }

  /** The boards that are one move away. */
  neighbors(options: Pick<MoveOptions, 'metric'> = {}): Board[] {
    return movesFrom(this, metricOf(options).slides).map((move) => boardAfter(this, move));
  }

  /** Where the blank is, counted from 0. */
  get blank(): { row: number; col: number } {
    const cell = this.#tiles.indexOf(0);
    return { row: Math.floor(cell / this.width), col: cell % this.width };
  }

  /** The same moves, each as the blank's direction and the tile that it moves. With `multi`, each slide and its farthest tile. */
  legalMoves(options: Pick<MoveOptions, 'metric'> = {}): { direction: Direction; tile: number }[] {
    return movesFrom(this, metricOf(options).slides).map((move) => nameSlide(this, move));
  }

  /** The board after one move: the blank's direction, or a tile's number. An illegal one throws. */
  move(move: Direction | number, options: MoveOptions = {}): Board {
    if (typeof move === 'number' ? Number.isInteger(move) && move >= 0 : /^[ULRD]$/i.test(move))
      return this.apply(String(move), { ...options, ...(typeof move === 'number' && { notation: 'numbers' }) });
    throw new InputError('INVALID_MOVES', `a move is U, D, L, R or a tile's number, not ${quote(move)}`);
  }

  /** The board after some moves, in any notation. An illegal one throws. */
  apply(moves: string, options: MoveOptions = {}): Board {
    const metric = metricOf(options);
    const playback = playMoves(this, moves, options.notation, metric);
    const error = illegalMove(playback, metric);
    if (error) throw error;
    return boardOf(playback.tiles, this, this.goal);
  }

  /** Whether `other` is a board of this size with the same tiles in the same cells. */
  equals(other: unknown): boolean {
    return other instanceof Board && sameSize(this, other) && sameTiles(this.tiles, other.tiles);
  }

  /** The side on a line (`WxH` for a rectangle), then the rows. */
  toString(): string {
    const rows = toRows(this).map((row) => row.map((tile) => `${String(tile).padStart(2)} `).join(''));
    return `${this.width === this.height ? this.width : sizeName(this)}\n${rows.join('\n')}\n`;
  }
}

export function boardOf(tiles: ArrayLike<number>, size: Size, goal: GoalInput | undefined): Board {
  return new Board(tiles, { size, goal });
}

/** For a legal path. */
export function boardAfter(board: Board, path: string): Board {
  return boardOf(follow(board, path) as number[], board, board.goal);
}

/** The board, and then the board after each move of a legal path. */
export function* boardsAlong(board: Board, path: string): Generator<Board> {
  const replay = new Replay(board);
  yield board;
  for (let index = 0; index < path.length; index++) {
    replay.move(directionAt(path, index));
    yield boardOf(replay.tiles, board, board.goal);
  }
}

export function solves(board: Board, path: string): boolean {
  return goalOf(board).isReached(follow(board, path) ?? []);
}

/** A solution, without its moves after the first time that a loose goal is met. */
export function untilSolved(board: Board, path: string): string {
  const { isExact, kindAt, kindOf } = goalOf(board);
  if (isExact) return path;
  const replay = new Replay(board);
  let moves = 0;
  for (let astray = board.hamming(); astray > 0; moves++) {
    const to = replay.blank;
    const kind = kindOf[replay.move(directionAt(path, moves))];
    astray += Number(kindAt[replay.blank] === kind) - Number(kindAt[to] === kind);
  }
  return path.slice(0, moves);
}
