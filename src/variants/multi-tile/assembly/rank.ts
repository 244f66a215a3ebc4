import { gather, lanes } from '../../../kernel/assembly/lanes';
import * as S from '../layout';

/*
 * Ranks a list of orders in two passes, so that the cache misses of each overlap. A row is an address in the first of
 * five u32 columns: the three runs' entries, and where the index has its starts, and how many of those make a row.
 */

const STARTS = 3 * S.RANKING_COLUMN;
const KINDS = 4 * S.RANKING_COLUMN;

/** Three bits a colour, eight colours to each half. V8 would build constant weights anew at each use, so they are loaded. */
function packed(index: usize, colours: v128): u64 {
  const pairs = i16x8.shr_u(i16x8.mul(colours, v128.load(index, S.INDEX_WEIGHTS)), 8);
  const fours = i32x4.dot_i16x8_s(pairs, v128.load(index, S.INDEX_WEIGHTS + 16));
  const eights = i32x4.dot_i16x8_s(i16x8.narrow_i32x4_s(fours, fours), v128.load(index, S.INDEX_WEIGHTS + 32));
  return i64x2.extract_lane(eights, 0);
}

/** With fifteen tiles the runs are equally long, so one table serves all three. */
function runAt(index: usize, run: u32, code: u32): u32 {
  return load<u32>(index + (code << 2) + (FIXED_CELLS === 16 ? 0 : run * 4 * S.RUN_CODES));
}

/** The first pass, for one row. Lanes past the last tile must be 0. */
export function findRuns(index: usize, colours: v128, row: usize): void {
  const both = packed(index, colours);
  const high = <u32>(both >> 32);
  store<u32>(row, runAt(index, 0, <u32>both & (S.RUN_CODES - 1)));
  store<u32>(row, runAt(index, 1, (<u32>both >> 15) | ((high & 63) << 9)), S.RANKING_COLUMN);
  store<u32>(row, runAt(index, 2, high >> 6), 2 * S.RANKING_COLUMN);
  store<u32>(row, index + S.INDEX_STARTS, STARTS);
  store<u32>(row, load<u32>(index, S.INDEX_KINDS), KINDS);
}

/** `a * b + c`, where `a` and `b` are below 2^15. */
function timesPlus(a: v128, b: v128, c: v128): v128 {
  return i32x4.add(i32x4.dot_i16x8_s(a, b), c);
}

/** The second pass. It leaves each row's rank in the first column. */
export function finishRanks(firstRow: usize, endRow: usize): void {
  const field = lanes((1 << S.RUN_FIELD_BITS) - 1);
  // The lanes past the end then read address 0.
  v128.store(endRow, lanes(0), 2 * S.RANKING_COLUMN);
  v128.store(endRow, lanes(0), STARTS);
  v128.store(endRow, lanes(0), KINDS);
  for (let row = firstRow; row < endRow; row += 16) {
    const first = v128.load(row);
    const second = v128.load(row, S.RANKING_COLUMN);
    const third = v128.load(row, 2 * S.RANKING_COLUMN);
    const firstKind = i32x4.shr_u(first, 2 * S.RUN_FIELD_BITS);
    const pair = timesPlus(firstKind, v128.load(row, KINDS), i32x4.shr_u(third, 2 * S.RUN_FIELD_BITS));
    const secondCount = v128.and(i32x4.shr_u(second, S.RUN_FIELD_BITS), field);
    const thirdCount = v128.and(i32x4.shr_u(third, S.RUN_FIELD_BITS), field);
    const upper = timesPlus(v128.and(first, field), secondCount, v128.and(second, field));
    const start = gather(i32x4.add(v128.load(row, STARTS), i32x4.shl(pair, 2)));
    v128.store(row, i32x4.add(start, timesPlus(upper, thirdCount, v128.and(third, field))));
  }
}
