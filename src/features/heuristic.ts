import { type NamedTables, tablesNamed, usesLabellings, wantsTables } from '../engine/named-tables.js';
import type { TableOptions } from '../engine/options.js';
import { type BoardFields, boardFields, metricField } from '../engine/result.js';
import { endsOf, labellingsOf } from '../puzzle/assignments.js';
import { type Board, boardOf, isSolvable } from '../puzzle/board.js';
import { linearConflictOf, manhattanOf } from '../puzzle/distances.js';
import { badBoard, quote } from '../puzzle/errors.js';
import { boardInFrame, type Frame, frameOf } from '../puzzle/frame.js';
import { type Goal, goalOf } from '../puzzle/goal.js';
import { boardError, hamming } from '../puzzle/kinds.js';
import { MULTI_TILE, metricOf } from '../puzzle/metric.js';
import { cellCount, cellDistance, sizeName } from '../puzzle/size.js';
import { SketchReader } from '../search/sketch-estimator.js';
import { tilesOf } from '../tables/catalog.js';
import { type Lookup, slideBound, wrongTable } from '../tables/lookup.js';
import type { Sketchbook } from '../tables/sketches/sketchbook.js';
import type { Unpacked } from '../tables/unpacked.js';
import type { ViewPlan, Views } from '../tables/views.js';

/** Views, and the way to read their tables. */
export type Readable = Omit<Views, 'machine'> & { readonly arena: { readonly lookup: Lookup } };
/** A plan's views, if its tables are at hand. */
export type Ready = (plan: ViewPlan) => Readable | undefined;

export interface PatternValue {
  tiles: number[];
  /** The fewest moves of these tiles that bring them all home. */
  value: number;
}

export interface HeuristicResult extends BoardFields {
  /** The lower bound that the search starts from, in the metric's moves. */
  value: number;
  /** Empty for a board too large for tables, with `metric`, and with alike tiles or `?`. Of several partitions, the one that gives `value`. */
  direct: PatternValue[];
  /** The same tables, read in the mirror image. Absent where there is none. */
  mirrored?: PatternValue[];
  /** These three are bounds on single moves, in either metric. */
  linearConflict: number;
  manhattan: number;
  hamming: number;
  solvable: boolean;
  partition?: string;
}

function resultOf(
  board: Board,
  fields: BoardFields,
  views: PatternValue[][],
  value: number,
  partition?: string,
): HeuristicResult {
  const result = fields as HeuristicResult;
  result.value = value;
  result.direct = views[0];
  if (views.length > 1) result.mirrored = views[1];
  result.linearConflict = linearConflictOf(board);
  result.manhattan = manhattanOf(board);
  result.hamming = hamming(board.tiles, goalOf(board));
  result.solvable = isSolvable(board);
  if (partition) result.partition = partition;
  return result;
}

/** Only an unsolvable board can have a pattern with no way home. Its tiles' own distances then stand in. */
function strandedValue(board: Board, tiles: readonly number[]): number {
  if (isSolvable(board)) throw wrongTable();
  const homes = goalOf(board).homes;
  return tiles.reduce((sum, tile) => sum + cellDistance(board.width, board.tiles.indexOf(tile), homes[tile]), 0);
}

/** For each view, the user's tiles in each pattern. */
const tileLists = new WeakMap<Readable, WeakMap<Frame, number[][][]>>();

function listsFor(views: Readable, frame: Frame): number[][][] {
  let lists = tileLists.get(views)?.get(frame);
  if (!lists) {
    lists = views.plan.views.map(({ patterns }) => patterns.map((pattern) => tilesOf(pattern, frame)));
    tileLists.set(views, (tileLists.get(views) ?? new WeakMap()).set(frame, lists));
  }
  return lists;
}

/** The values of one partition and its mirror image, in the goal's own numbering. */
function heuristicByTables(board: Board, views: Readable, partition: string): HeuristicResult {
  const frame = frameOf(goalOf(board));
  const fields = boardFields(board);
  const values = views.arena.lookup.evaluate(views, boardInFrame(frame, fields.board));
  let best = 0;
  const shares = listsFor(views, frame).map((patterns, view) => {
    let sum = 0;
    const own = patterns.map((tiles, pattern) => {
      const found = values[views.slots[view][pattern]];
      const value = found < 0 ? strandedValue(board, tiles) : found;
      sum += value;
      return { tiles: tiles.slice(), value };
    });
    best = Math.max(best, sum);
    return own;
  });
  return resultOf(board, fields, shares, best, partition);
}

/** Colourings don't add up, so there are no shares to tell. An unsolvable board may be in none of them. */
function heuristicBySlides(ready: Ready, board: Board, tables: NamedTables | undefined): HeuristicResult | undefined {
  const views = tables && ready(tables.members[0]);
  if (tables && !views) return undefined;
  const tiles = boardInFrame(frameOf(goalOf(board)), board.tiles);
  const stored = views ? slideBound(tiles, views.arena.lookup.linesOf(views, tiles)) : 0;
  if (stored < 0 && isSolvable(board)) throw wrongTable();
  const value = Math.max(stored, MULTI_TILE.bestBound(board));
  return { ...resultOf(board, boardFields(board), [[]], value, tables?.name), metric: MULTI_TILE.name };
}

/** The least of the values of its labellings, or else that of its goal's own tables. They have no shares to tell. */
function looseHeuristic(ready: Ready, board: Board, options: TableOptions): HeuristicResult | undefined {
  const [goal, metric] = [goalOf(board), metricOf(options)];
  let found: readonly (Pick<HeuristicResult, 'value' | 'partition'> | undefined)[] = [];
  if (usesLabellings(goal, options))
    found = endsOf(goal).flatMap((end) => labellingsOf(board, end).map((each) => heuristicFrom(ready, each, options)));
  else if (wantsTables(goal, options)) {
    const { members, name, sketchbook } = tablesNamed(options, goal);
    const views = ready(members[0]);
    const reader = views && new SketchReader(goal, sketchbook as Sketchbook, views);
    found = [reader && { value: isSolvable(board) ? reader.first(board.tiles) : 0, partition: name }];
  }
  if (!found.every((each) => each !== undefined)) return undefined;
  const plain = metric.bestBound(board);
  const value = found.length > 0 ? Math.max(plain, Math.min(...found.map((each) => each.value))) : plain;
  return { ...resultOf(board, boardFields(board), [[]], value, found[0]?.partition), ...metricField(options) };
}

/** The tables that a goal's values are read from, if it has any. */
export function tablesForValues(goal: Goal, options: TableOptions): NamedTables | undefined {
  return wantsTables(goal, options) ? tablesNamed(options, goal) : undefined;
}

/** The heuristic values, or undefined if the tables that they need are not loaded yet. */
export function heuristicFrom(ready: Ready, board: Board, options: TableOptions): HeuristicResult | undefined {
  if (!goalOf(board).isExact) return looseHeuristic(ready, board, options);
  const tables = tablesForValues(goalOf(board), options);
  if (metricOf(options).slides) return heuristicBySlides(ready, board, tables);
  if (!tables) return resultOf(board, boardFields(board), [[]], linearConflictOf(board));
  const { name, members } = tables;
  let best: HeuristicResult | undefined;
  for (const member of members) {
    const views = ready(member);
    if (!views) return undefined;
    const result = heuristicByTables(board, views, name);
    if (!best || result.value > best.value) best = result;
  }
  return best;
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

/** By walking each table to the goal; UNKNOWN if one has no way there. */
function walkedValue(members: readonly Readable[], board: readonly number[]): number {
  let best = 0;
  for (const views of members) {
    const values = views.arena.lookup.evaluate(views, board);
    for (const slots of views.slots)
      best = Math.max(
        best,
        slots.reduce((sum, slot) => sum + (values[slot] < 0 ? UNKNOWN : values[slot]), 0),
      );
  }
  return Math.min(best, UNKNOWN);
}

/** The `value` of `heuristic` for each of many boards with one goal. Its tables must be ready. */
export function valuesFrom(
  ready: Ready,
  goal: Board,
  boards: Uint8Array,
  options: TableOptions,
  unpacked?: () => Unpacked | undefined,
): Uint16Array {
  const values = new Uint16Array(countBoards(goal, boards)).fill(UNKNOWN);
  const { isExact } = goalOf(goal);
  const tables = isExact ? tablesForValues(goalOf(goal), options) : undefined;
  const members = tables?.palette ? undefined : (tables?.members.map(ready) as Readable[] | undefined);
  const cells = cellCount(goal);
  const bytes = new Uint8Array(boards.buffer, boards.byteOffset, boards.length);
  unpacked?.()?.read(bytes, values);
  for (let index = values.indexOf(UNKNOWN); index >= 0; index = values.indexOf(UNKNOWN, index + 1)) {
    const tiles = [...bytes.subarray(index * cells, (index + 1) * cells)];
    const fault = boardError(tiles, goalOf(goal))?.fact;
    if (fault) throw badBoard(`the board at index ${index}: ${fault}`);
    if (members) values[index] = walkedValue(members, boardInFrame(frameOf(goalOf(goal)), tiles));
    if (values[index] === UNKNOWN)
      values[index] = (heuristicFrom(ready, boardOf(tiles, goal, goal.goal), options) as HeuristicResult).value;
  }
  return values;
}
