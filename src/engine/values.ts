import { type Board, boardOf } from '../puzzle/board.js';
import { badBoard, quote } from '../puzzle/errors.js';
import { boardInFrame, frameOf } from '../puzzle/frame.js';
import { goalOf } from '../puzzle/goal.js';
import { boardError } from '../puzzle/kinds.js';
import { cellCount, sizeName } from '../puzzle/size.js';
import type { Unpacked } from '../tables/unpacked.js';
import { type HeuristicResult, heuristicFrom, type Readable, type Ready, tablesForValues } from './heuristic.js';
import type { TableOptions } from './options.js';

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
