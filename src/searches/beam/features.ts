import { cellDistance, type Size } from '../../puzzle/size.js';
import { BLANK_KIND, LOOSE_KIND, WALL_KIND } from './layout.js';

/*
 * What a beam's score is made of. It is a weighted sum of three sorts of features, the same for every size:
 *
 * - for each tile, each measure of its way home, times each trait of its home and of its cell;
 * - the reversed pairs of tiles in their home row or column, inside the board and along its edge;
 * - for each two cells that touch, by a side or a corner, the kinds of what stands in them.
 */

export const MEASURES = 5;
/** A home has these traits, and a cell has the same but the first. */
export const TRAITS = 5;
export const FIRST_CELL_FEATURE = MEASURES * (TRAITS - 1);
export const FIRST_REVERSED_FEATURE = MEASURES * (2 * TRAITS - 1);
export const FIRST_PAIR_FEATURE = FIRST_REVERSED_FEATURE + 2;
const KINDS = WALL_KIND + 1;

/** Of a tile with so many columns and rows to go. All are 0 at home. */
export function measuresOf(across: number, down: number): number[] {
  const square = across * across + down * down;
  return [Math.sign(square), Math.abs(across) + Math.abs(down), Math.sqrt(square), square, Math.abs(across * down)];
}

export function isEdge(line: number, lines: number): boolean {
  return line === 0 || line === lines - 1;
}

/** 1; how far the cell is from the blank's home, from 0 to 1, and that squared; whether it is on an edge; in a corner. */
export function traitsOf({ width, height }: Size, blankHome: number, cell: number): number[] {
  const [x, y] = [blankHome % width, Math.floor(blankHome / width)];
  const far = cellDistance(width, cell, blankHome) / (Math.max(x, width - 1 - x) + Math.max(y, height - 1 - y));
  const edges = Number(isEdge(cell % width, width)) + Number(isEdge(Math.floor(cell / width), height));
  return [1, far, far * far, Math.sign(edges), edges >> 1];
}

export function kindOf(across: number, down: number): number {
  return 5 * Math.min(Math.max(down, -2), 2) + Math.min(Math.max(across, -2), 2) + 12;
}

/** The columns and rows that a kind of tile has to go. */
export function wayOfKind(kind: number): [across: number, down: number] {
  return [(kind % 5) - 2, Math.floor(kind / 5) - 2];
}

function pairAt(across: number, down: number, kind: number, other: number): number {
  return ((3 * down + across + 4) * KINDS + kind) * KINDS + other;
}

/** Pairs that the board's symmetries, or a change of order, turn into each other are one feature. */
function numberPairs(): Uint16Array {
  const features = new Uint16Array(9 * KINDS * KINDS);
  const turns = [0, 1, 2, 3, 4, 5, 6, 7].map((bits) => (x: number, y: number): [number, number] => {
    const [across, down] = bits & 4 ? [y, x] : [x, y];
    return [bits & 1 ? -across : across, bits & 2 ? -down : down];
  });
  const images = turns.map((turn) =>
    Array.from({ length: KINDS }, (_, kind) => (kind < BLANK_KIND ? kindOf(...turn(...wayOfKind(kind))) : kind)),
  );
  let next = FIRST_PAIR_FEATURE;
  for (const down of [0, 1]) {
    const ways = turns.map((turn) => turn(1, down));
    for (let both = 0; both < KINDS * KINDS; both++) {
      const [kind, other] = [Math.floor(both / KINDS), both % KINDS];
      if (features[pairAt(1, down, kind, other)] > 0) continue;
      for (let turn = 0; turn < 8; turn++) {
        const [way, image] = [ways[turn], images[turn]];
        features[pairAt(way[0], way[1], image[kind], image[other])] = next;
        features[pairAt(-way[0], -way[1], image[other], image[kind])] = next;
      }
      next++;
    }
  }
  return features;
}

let pairFeatures: Uint16Array | undefined;

/** The feature for one kind with another so many columns and rows from it; 0 if their cells don't touch. */
export function pairFeature(across: number, down: number, kind: number, other: number): number {
  pairFeatures ??= numberPairs();
  const seeming = (actual: number): number => (actual === LOOSE_KIND ? kindOf(0, 0) : actual);
  return Math.abs(across) > 1 || Math.abs(down) > 1
    ? 0
    : pairFeatures[pairAt(across, down, seeming(kind), seeming(other))];
}
