import * as L from '../kernel/layout.js';
import { neighbor } from '../puzzle/moves.js';
import { cellCount, cellDistance, type Size } from '../puzzle/size.js';
import { symmetriesOf } from '../puzzle/symmetry.js';
import { cellsWhere, maskOf, regionShifts, writeLowRanks } from './cohorts.js';
import { passingChange } from './ranks.js';

/* What the kernel needs to know of a board's size, as `kernel/layout.ts` describes it. */

export function oddCells(size: Size): number {
  return cellsWhere(size, (cell) => cellDistance(size.width, 0, cell) % 2 === 1);
}

function writeNearer(words: Uint32Array, size: Size): void {
  for (let move = 0; move < cellCount(size) * 4; move++) {
    const [cell, next] = [move >> 2, neighbor(size, move >> 2, move & 3)];
    for (let home = 0; next >= 0 && home < cellCount(size); home++) {
      const nearer = cellDistance(size.width, next, home) < cellDistance(size.width, cell, home);
      if (nearer) words[L.NEARER / 4 + home * 4 + (move & 3)] |= 1 << cell;
    }
  }
}

export function passingLane(position: number, other: number): number {
  return other > position ? other : L.MAX_PATTERN_TILES + position;
}

function writeConstants(words: Uint32Array): void {
  const bytes = new Int8Array(words.buffer);
  for (let position = 0; position < L.MAX_PATTERN_TILES; position++) {
    for (let other = 0; other < L.MAX_PATTERN_TILES; other++) {
      if (other === position) continue;
      const change = passingChange(position, other);
      words[L.PASSING / 4 + position * 16 + other] = change;
      bytes[L.PASSING_LOW + passingLane(position, other)] = change & 127;
      bytes[L.PASSING_HIGH + passingLane(position, other)] = change >> 7;
    }
  }
  for (let lanes = 0; lanes < 16; lanes++) {
    const kept = [0, 1, 2, 3].filter((lane) => (lanes >> lane) & 1);
    for (const [to, from] of kept.entries()) words[L.PACKINGS / 4 + lanes * 4 + to] = 0x03020100 + from * 0x04040404;
  }
}

function writeMoves(words: Uint32Array, size: Size): void {
  const bytes = new Uint8Array(words.buffer);
  const shifts = regionShifts(size);
  for (const [index, image] of symmetriesOf(size).entries()) {
    bytes.set(image, L.IMAGES + index * L.IMAGES_BYTES);
    for (let move = 0; move < cellCount(size) * 4; move++) {
      const next = neighbor(size, move >> 2, move & 3);
      if (next < 0) continue;
      const record = L.MOVES + index * L.MOVES_BYTES + move * L.MOVE_BYTES;
      const shift = shifts[image[next]];
      words[(record + L.MOVE_FLIP) / 4] = maskOf([image[next], image[move >> 2]]);
      words[(record + L.MOVE_REGION_FACTOR) / 4] = 2 ** (28 - (shift % 32)) + (shift < 32 ? 0 : 2 ** 31);
      const [from, to] = [image[next], image[move >> 2]];
      for (let step = 1; step <= 4; step++) {
        bytes[record + L.MOVE_PASSED + step - 1] =
          step < Math.abs(to - from) ? image.indexOf(Math.min(from, to) + step) : next;
      }
      words[(record + L.MOVE_SIGN) / 4] = to > from ? 0x10001 : -1;
    }
  }
}

export function writeGeometry(buffer: ArrayBufferLike, size: Size): void {
  const words = new Uint32Array(buffer);
  const hasLeft = cellsWhere(size, (cell) => cell % size.width > 0);
  words[L.SHAPE_WIDTH / 4] = size.width;
  words[L.SHAPE_CELLS / 4] = cellCount(size);
  words[L.SHAPE_HAS_LEFT / 4] = hasLeft;
  words[L.SHAPE_HAS_RIGHT / 4] = hasLeft >> 1;
  words[L.SHAPE_ODD_CELLS / 4] = oddCells(size);
  new Int8Array(buffer).set([-size.width, -1, 1, size.width], L.STEP_SIZES);
  new Uint8Array(buffer).set(regionShifts(size), L.REGION_SHIFTS);
  writeLowRanks(buffer, size);
  writeNearer(words, size);
  writeConstants(words);
  writeMoves(words, size);
}
