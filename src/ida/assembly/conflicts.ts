import * as G from '../depth-first-layout';
import { axisOf, homeLineOf, lineOf, neighbor, tileAt } from './board';

/* Linear conflict, as `puzzle/distances.ts` defines it. Only a tile that enters or leaves its home line changes it. */

/** A line's lists of bytes lie in the block that is set aside for the lower bound. */
const HOMES = G.BOUND_BLOCK;
const RUN_ENDS = HOMES + G.MAX_LINES;

/** The longest increasing subsequence of the listed homes, if one of them is left out. */
function longestRun(at: usize, count: u32, omitted: u32): u32 {
  let longest: u32 = 0;
  for (let index: u32 = 0; index < count; index++) {
    const home = <u32>load<u8>(at + index, HOMES);
    if (home === omitted) continue;
    let length: u32 = 0;
    for (let run: u32 = 0; run < longest; run++) length += u32(load<u8>(at + run, RUN_ENDS) < home);
    store<u8>(at + length, home, RUN_ENDS);
    longest = max(longest, length + 1);
  }
  return longest;
}

/** Whether one more tile must leave a line if the tile stands in this cell of it than if it doesn't. */
function addsConflict(at: usize, tile: u32, cell: u32, axis: u32): bool {
  const width = load<u32>(at, G.WIDTH);
  const line = lineOf(at, cell, axis);
  const step = axis ? width : 1;
  const length = axis ? load<u32>(at, G.HEIGHT) : width;
  const home = <u32>homeLineOf(tile, 1 - axis);
  let count: u32 = 0;
  let isReversed: u32 = 0;
  for (
    let lineCell: u32 = axis ? line : line * width, end = lineCell + length * step;
    lineCell < end;
    lineCell += step
  ) {
    const other = select<u32>(tile, tileAt(at, lineCell), lineCell === cell);
    const isMember = u32(homeLineOf(other, axis) === line);
    const otherHome = <u32>homeLineOf(other, 1 - axis);
    store<u8>(at + count, otherHome, HOMES);
    count += isMember;
    isReversed |= isMember & (u32(lineCell < cell) ^ u32(otherHome < home));
  }
  if (!isReversed || count === 2) return isReversed !== 0;
  return longestRun(at, count, home) === longestRun(at, count, 255);
}

/** Whether the conflicts change by two moves if the blank steps this way. They then undo the step's own change. */
export function changesConflict(at: usize, blank: u32, direction: u32): bool {
  const from = neighbor(at, blank, direction);
  const tile = tileAt(at, from);
  const axis = axisOf(direction);
  const line = homeLineOf(tile, axis);
  const enters = line === lineOf(at, blank, axis);
  if (!(u32(enters) | u32(line === lineOf(at, from, axis)))) return false;
  return addsConflict(at, tile, select<u32>(blank, from, enters), axis);
}
