import * as L from '../../kernel/layout';
import { cells } from './shape';

export const INDEX_ENTRY_BYTES = 12;

/** A mask of occupied cells is ranked in two halves. */
export function lowBits(): u32 {
  return (cells() + 1) >> 1;
}

/** The cohort of the occupied cells `mask`, with the blank in the given cell. */
export function cohortOf(mask: u32, blank: u32): u32 {
  let entry: usize = L.INDEX + (mask << 3);
  if (cells() > <u32>L.DIRECT_CELLS) {
    const lowRank = <u32>load<u16>((mask & ((1 << lowBits()) - 1)) << 1, L.LOW_RANKS);
    const highHalf = (popcnt(mask) << L.HIGH_HALVES_SHIFT) + ((mask >> lowBits()) << 2);
    entry = load<u32>(highHalf, L.INDEX) + lowRank * INDEX_ENTRY_BYTES;
  }
  return load<u32>(entry) + (<u32>(load<u64>(entry, 4) >> load<u8>(blank, L.REGION_SHIFTS)) & 15);
}

export function tableBit(row: usize, cohort: u32): u32 {
  return (<u32>load<u8>(row + (cohort >> 3)) >> (cohort & 7)) & 1;
}
