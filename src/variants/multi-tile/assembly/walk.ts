import * as L from '../../../kernel/layout';
import * as S from '../layout';
import { beginRank, bitAt, codeFor, crossing, lengthOf, readingsFor, stepped } from './lines';
import { finishRanks } from './rank';

function rankIn(work: usize, reading: usize, tiles: v128): u32 {
  beginRank(reading, tiles, work + S.BATCH_RANKS);
  finishRanks(work + S.BATCH_RANKS, work + S.BATCH_RANKS + 4);
  return load<u32>(work, S.BATCH_RANKS);
}

function bitOf(work: usize, reading: usize, tiles: v128): u32 {
  return bitAt(load<u32>(reading, S.READING_PLANE), rankIn(work, reading, tiles));
}

/** Counts the steps downhill to the goal's node. `left` is the distance, mod 4. */
function walk(work: usize, view: usize, last: u32, start: u32): i32 {
  const goalLine = <u32>load<u8>(work + last, S.GOAL_LINES);
  const atGoal = readingsFor(work, 0, goalLine) + view;
  const goal = rankIn(work, atGoal, v128.load(work + (last << 4), S.GOAL_TILES));
  let tiles = v128.load(work + L.WORK_ROOT, L.NODE_BOARD);
  let line = start;
  let left = (line >> 3) ^ last;
  left |= bitOf(work, readingsFor(work, left, line) + view, tiles) << 1;
  for (let steps = 0; steps < S.MAX_SLIDES; steps++) {
    if (line === goalLine && (left & 3) === 0 && rankIn(work, atGoal, tiles) === goal) return steps;
    left--;
    let position = lengthOf(work, line);
    let next: u32;
    do {
      if (position-- === 0) return -1;
      next = crossing(line, position);
    } while (
      bitOf(work, readingsFor(work, left, next) + view, stepped(work, tiles, codeFor(line, next))) !==
      ((left >> 1) & 1)
    );
    tiles = stepped(work, tiles, codeFor(line, next));
    line = next;
  }
  return -1;
}

/** Writes each view's distance of the root's tiles on a line, for one axis of the last slide; -1 if there is no way. */
export function walkLines(work: usize, line: u32, last: u32): void {
  for (let view: u32 = 0; view < load<u32>(work, L.VIEWS_COUNT); view++)
    store<i32>(work + (view << 2), walk(work, view * S.READING_BYTES, last, line), L.WORK_VALUES);
}
