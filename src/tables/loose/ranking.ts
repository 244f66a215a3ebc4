import { cellCount } from '../../puzzle/size.js';
import type { Abstraction } from './abstraction.js';

/** At `32 * k + n`: the ways to choose k of n. */
const CHOICES = new Int32Array(32 * 26).fill(1, 0, 32);
for (let at = 32; at < CHOICES.length; at++) CHOICES[at] = at % 32 === 0 ? 0 : CHOICES[at - 1] + CHOICES[at - 33];

function bitCount(mask: number): number {
  const pairs = mask - ((mask >> 1) & 0x55555555);
  const fours = (pairs & 0x33333333) + ((pairs >> 2) & 0x33333333);
  return Math.imul((fours + (fours >> 4)) & 0x0f0f0f0f, 0x01010101) >> 24;
}

/**
 * Numbers an abstraction's entries. Each colour in turn chooses its cells among those that are left, and last the blank does.
 * Each choice is a digit, the first the highest. It holds one board, as a mask of cells for each colour.
 */
export class Ranking {
  readonly masks: Int32Array;
  /** The cells without a colour. */
  free = 0;
  /** How many of those there are, and so how many entries share their masks. */
  readonly rowLength: number;
  private readonly counts: Int32Array;
  private readonly bases: Int32Array;
  private readonly allCells: number;

  constructor(abstraction: Abstraction) {
    let left = cellCount(abstraction);
    this.allCells = 2 ** left - 1;
    this.counts = Int32Array.from(abstraction.counts);
    this.masks = new Int32Array(abstraction.counts.length);
    this.bases = this.counts.map((count) => {
      left -= count;
      return CHOICES[32 * count + left + count];
    });
    this.rowLength = left;
  }

  /** The first entry with these masks. It also sets `free`. */
  row(): number {
    const { masks, bases } = this;
    let row = 0;
    let free = this.allCells;
    for (let colour = 0; colour < masks.length; colour++) {
      row *= bases[colour];
      for (let rest = masks[colour], chosen = 32; rest !== 0; rest &= rest - 1, chosen += 32)
        row += CHOICES[chosen + bitCount(free & ~rest & (rest - 1))];
      free ^= masks[colour];
    }
    this.free = free;
    return row * this.rowLength;
  }

  /** How far into its row the entry with the blank in this cell is. */
  offsetOf(blank: number): number {
    return bitCount(this.free & ((1 << blank) - 1));
  }

  /** Sets the masks to those of a row. */
  select(row: number): void {
    const { masks, bases, counts } = this;
    for (let colour = masks.length - 1, rest = row / this.rowLength; colour >= 0; colour--) {
      masks[colour] = rest % bases[colour];
      rest = (rest / bases[colour]) | 0;
    }
    let free = this.allCells;
    for (let colour = 0; colour < masks.length; colour++) {
      let digit = masks[colour];
      let mask = 0;
      for (let count = counts[colour], position = bitCount(free) - 1, rest = free; count > 0; position--) {
        const highest = 1 << (31 - Math.clz32(rest));
        rest ^= highest;
        if (CHOICES[32 * count + position] > digit) continue;
        digit -= CHOICES[32 * count-- + position];
        mask |= highest;
      }
      masks[colour] = mask;
      free ^= mask;
    }
    this.free = free;
  }

  /** Moves the tile in one cell to the blank's. Returns whether it has a colour. */
  move(from: number, to: number): boolean {
    const { masks } = this;
    for (let colour = 0; colour < masks.length; colour++) {
      if (((masks[colour] >> from) & 1) === 0) continue;
      masks[colour] ^= (1 << from) | (1 << to);
      return true;
    }
    return false;
  }
}
