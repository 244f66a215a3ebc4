import * as S from '../layout';
import { findRuns } from './rank';

export function lengthOf(work: usize, line: u32): u32 {
  return load<u8>(work + (line >> 3), S.LINE_LENGTHS);
}

/** The line that crosses this one at a position. */
export function crossing(line: u32, position: u32): u32 {
  return (~line & 8) | position;
}

export function stepped(work: usize, tiles: v128, code: u32): v128 {
  return i8x16.swizzle(tiles, v128.load(work + (code << 4), S.STEPS));
}

export function codeFor(line: u32, next: u32): u32 {
  return ((line & 7) << 4) | next;
}

/** The address of the first view's record. */
export function readingsFor(work: usize, left: u32, line: u32): usize {
  return work + S.READINGS + (((left & 1) << 4) | line) * (8 * S.READING_BYTES);
}

/** Starts to find where a node is in the reading's plane. */
export function beginRank(reading: usize, tiles: v128, row: usize): void {
  const colours = i8x16.swizzle(v128.load(reading, S.READING_COLOURS), tiles);
  inline.always(
    findRuns(load<u32>(reading, S.READING_INDEX), i8x16.swizzle(colours, v128.load(reading, S.READING_ORDER)), row),
  );
}

export function bitAt(plane: usize, rank: u32): u32 {
  return (load<u32>(plane + ((rank >> 5) << 2)) >> rank) & 1;
}
