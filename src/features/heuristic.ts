import { checkOptions } from '../engine/options.js';
import { type BoardFields, boardFields } from '../engine/result.js';
import { assignmentsOf } from '../puzzle/assignments.js';
import { type Board, boardOf, isSolvable } from '../puzzle/board.js';
import { linearConflictOf, manhattanOf } from '../puzzle/distances.js';
import { badBoard, quote } from '../puzzle/errors.js';
import { type Goal, goalOf } from '../puzzle/goal.js';
import { boardError, hamming } from '../puzzle/kinds.js';
import type { Objective } from '../puzzle/objective.js';
import { cellCount, cellDistance, sizeName } from '../puzzle/size.js';
import type { BulkReader, PartitionInput, PatternValue, TableHeuristic, TableSet } from '../tables/kind.js';
import type { Puzzle, TableOptions } from '../tables/puzzle.js';
import { wrongTable } from '../tables/table.js';
import { puzzleFor } from '../variants/index.js';

/** The way to read a set's tables for a goal, if they are at hand. */
export type Ready = (set: TableSet, goal: Goal) => TableHeuristic | undefined;

export interface HeuristicResult extends BoardFields {
  /** The lower bound that the search starts from, in the metric's moves. With `cost`, it and the patterns' values are costs. */
  value: number;
  /** Empty for a board too large for tables, with `metric`, and with alike tiles or `?`. Of several partitions, the one that gives `value`. */
  direct: PatternValue[];
  /** The same tables, read in the mirror image. Absent where there is none. */
  mirrored?: PatternValue[];
  /** These three are bounds on single moves, in either metric and with any cost. */
  linearConflict: number;
  manhattan: number;
  hamming: number;
  solvable: boolean;
  partition?: string;
}

/** What the tables say of one board. */
interface Reading {
  readonly value: number;
  /** For each view, if the value is a sum. */
  readonly shares?: PatternValue[][];
  readonly partition?: string;
}

/** The sets that a puzzle's values are read from. */
export function setsToRead(puzzle: Puzzle, { partition }: TableOptions): TableSet[] {
  return (puzzle.solvedAs(partition) ?? [puzzle]).flatMap((each) =>
    each.hasTables(partition) ? each.tables(partition) : [],
  );
}

/** Of several partitions, each is read by itself. */
export function membersOf(set: TableSet): readonly TableSet[] {
  return set.sources ?? [set];
}

/** Only an unsolvable board can have a pattern with no way home. Its tiles' own distances then stand in. */
function strandedValue(board: Board, tiles: readonly number[]): number {
  if (isSolvable(board)) throw wrongTable();
  const { homes } = goalOf(board);
  return tiles.reduce((sum, tile) => sum + cellDistance(board.width, board.tiles.indexOf(tile), homes[tile]), 0);
}

function readSet(tables: TableHeuristic, board: Board, objective: Objective, partition: string): Reading {
  const shares = tables.shares?.(board.tiles);
  if (!shares) {
    const value = tables.value(board.tiles);
    if (value < 0 && isSolvable(board)) throw wrongTable();
    return { value: Math.max(value, objective.bestBound(board)), partition };
  }
  let value = 0;
  for (const view of shares) {
    let sum = 0;
    for (const share of view) {
      if (share.value < 0) share.value = strandedValue(board, share.tiles);
      sum += share.value;
    }
    value = Math.max(value, sum);
  }
  return { value, shares, partition };
}

/** The largest value of the board's sets, or the least of its assignments' values. Undefined if a table is not at hand. */
function read(ready: Ready, board: Board, puzzle: Puzzle, partition: PartitionInput | undefined): Reading | undefined {
  const { goal, objective } = puzzle;
  const all = puzzle
    .solvedAs(partition)
    ?.flatMap((exact) => assignmentsOf(board, exact.goal).map((assigned) => read(ready, assigned, exact, partition)));
  if (all) {
    if (!all.every((reading) => reading !== undefined)) return undefined;
    const least = all.length > 0 ? Math.min(...all.map(({ value }) => value)) : 0;
    return { value: Math.max(least, objective.bestBound(board)), partition: all[0]?.partition };
  }
  if (!puzzle.hasTables(partition)) return { value: objective.bestBound(board) };
  const set = puzzle.tables(partition);
  let best: Reading | undefined;
  for (const member of membersOf(set)) {
    const tables = ready(member, goal);
    if (!tables) return undefined;
    const reading = readSet(tables, board, objective, set.nameFor(goal));
    if (!best || reading.value > best.value) best = reading;
  }
  return best;
}

/** The heuristic values, or undefined if the tables that they need are not loaded yet. */
export function heuristicFrom(ready: Ready, board: Board, options: TableOptions): HeuristicResult | undefined {
  const puzzle = puzzleFor(goalOf(board), options);
  const { toValue, fields } = puzzle.objective;
  const reading = read(ready, board, puzzle, options.partition);
  if (!reading) return undefined;
  const { value, shares, partition } = reading;
  const result = boardFields(board) as HeuristicResult;
  result.value = toValue(value);
  for (const view of shares ?? []) for (const share of view) share.value = toValue(share.value);
  result.direct = shares?.[0] ?? [];
  if (shares?.[1]) result.mirrored = shares[1];
  result.linearConflict = linearConflictOf(board);
  result.manhattan = manhattanOf(board);
  result.hamming = hamming(board.tiles, goalOf(board));
  result.solvable = isSolvable(board);
  if (partition) result.partition = partition;
  return Object.assign(result, fields);
}

/** More than any board of bytes can need, so it marks one whose value is still to be found. */
const UNKNOWN = 0xffff;

function countBoards(goal: Board, tiles: Uint8Array): number {
  const cells = cellCount(goal);
  if (!ArrayBuffer.isView(tiles) || tiles.BYTES_PER_ELEMENT !== 1)
    throw badBoard(`values takes a Uint8Array of boards, one after another, not ${quote(tiles)}`);
  if (cells > 256) throw badBoard(`the tiles of a ${sizeName(goal)} board don't fit in bytes: use heuristic`);
  if (tiles.length % cells !== 0)
    throw badBoard(`found ${tiles.length} tiles, which is no whole number of ${sizeName(goal)} boards of ${cells}`);
  return tiles.length / cells;
}

/** The `value` of `heuristic` for each of many boards with one goal. Its tables must be ready. */
export function valuesFrom(
  ready: Ready,
  solved: Board,
  boards: Uint8Array,
  options: TableOptions,
  bulk?: () => BulkReader | undefined,
): Uint16Array {
  checkOptions(options, 'values');
  const [goal, cells] = [goalOf(solved), cellCount(solved)];
  const puzzle = puzzleFor(goal, options);
  const values = new Uint16Array(countBoards(solved, boards)).fill(UNKNOWN);
  const bytes = new Uint8Array(boards.buffer, boards.byteOffset, boards.length);
  const sets = goal.isExact
    ? setsToRead(puzzle, options)
        .flatMap(membersOf)
        .map((set) => ready(set, goal) as TableHeuristic)
    : [];
  // A sum needs no other bound beside it, and its shares only if one of them is missing.
  const sums = sets.filter(({ shares }) => shares);
  bulk?.()?.read(bytes, values);
  for (let index = values.indexOf(UNKNOWN); index >= 0; index = values.indexOf(UNKNOWN, index + 1)) {
    const tiles = [...bytes.subarray(index * cells, (index + 1) * cells)];
    const fault = boardError(tiles, goal)?.fact;
    if (fault) throw badBoard(`the board at index ${index}: ${fault}`);
    const found = sums.map((tables) => tables.value(tiles));
    const isKnown = found.length > 0 && !found.includes(-1);
    values[index] = isKnown
      ? Math.max(...found)
      : (read(ready, boardOf(tiles, goal, goal), puzzle, options.partition) as Reading).value;
  }
  return values;
}
