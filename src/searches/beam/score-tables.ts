import type { Goal } from '../../puzzle/goal.js';
import { cellCount, coordinates, type Size } from '../../puzzle/size.js';
import {
  FIRST_CELL_FEATURE,
  kindOf,
  MEASURES,
  measuresOf,
  pairFeature,
  TRAITS,
  traitsOf,
  wayOfKind,
} from './features.js';
import * as B from './layout.js';

/* Turns the weights of a score into the tables from which the kernel reads what a step changes. */

/** A whole number for each feature. */
export type Weights = readonly number[];

/** For each direction, the columns and rows that the blank goes. */
export const STEPS = [
  [0, -1],
  [-1, 0],
  [1, 0],
  [0, 1],
] as const;

/** The cells around a step, in the kernel's order: how far each is from the blank along the step, and across it. */
const AROUND = [-1, 0, 1, 2].flatMap((along) =>
  (along === 0 || along === 1 ? [-1, 1] : [-1, 0, 1]).map((across) => [along, across]),
);

/** The table `CHANGES`, which is the same for every board. */
export function changesFor(weights: Weights): Int16Array {
  const changes = new Int16Array((B.CHANGES_END - B.CHANGES) / 2);
  const weigh = (x: number, y: number, kind: number, other: number): number => {
    const feature = pairFeature(x, y, kind, other);
    return feature && weights[feature];
  };
  for (const [direction, [x, y]] of STEPS.entries()) {
    // For each cell around, and each kind that it may have: the weight of a kind in the blank's cell, or in the tile's.
    const beside = (steps: number, kind: number): Int16Array => {
      const row = new Int16Array(B.CHANGE_BYTES / 2);
      for (const [index, [along, across]] of AROUND.entries()) {
        const [right, down] = [(along - steps) * x + across * Math.abs(y), (along - steps) * y + across * Math.abs(x)];
        for (let other = 0; other <= B.LOOSE_KIND; other++) row[32 * index + other] = weigh(right, down, kind, other);
      }
      return row;
    };
    const [there, here] = [0, 1].map((steps) =>
      Array.from({ length: B.LOOSE_KIND + 1 }, (_, kind) => beside(steps, kind)),
    );
    for (let code = 0; code <= 2 * B.LOOSE_KIND; code++) {
      const [before, [across, down]] = [code >> 1, wayOfKind(code >> 1)];
      const after = code & 1 ? kindOf(across + x, down + y) : before;
      const withBlank = weigh(x, y, after, B.BLANK_KIND) - weigh(x, y, B.BLANK_KIND, before);
      const [arrives, leaves, blankArrives, blankLeaves] = [
        there[after],
        here[before],
        here[B.BLANK_KIND],
        there[B.BLANK_KIND],
      ];
      const start = ((64 * direction + code) * B.CHANGE_BYTES) / 2;
      for (let at = 0; at < arrives.length; at++)
        changes[start + at] = arrives[at] - leaves[at] + blankArrives[at] - blankLeaves[at] + (at < 32 ? withBlank : 0);
    }
  }
  return changes;
}

/** Writes a placement for each cell and home, as two words each. */
export function writePlacements(placements: Int32Array, size: Size, blankHome: number, weights: Weights): void {
  const { width, height } = size;
  const cells = cellCount(size);
  const [ofHomes, ofCells] = [0, 1].map(() => new Float64Array(cells * MEASURES));
  const measures = new Float64Array(cells * MEASURES);
  for (let cell = 0; cell < cells; cell++) {
    const traits = traitsOf(size, blankHome, cell);
    measures.set(measuresOf(cell % width, Math.floor(cell / width)), cell * MEASURES);
    for (let feature = 0; feature < TRAITS * MEASURES; feature++) {
      const [at, trait] = [cell * MEASURES + (feature % MEASURES), traits[Math.floor(feature / MEASURES)]];
      ofHomes[at] += trait * weights[feature];
      if (feature >= MEASURES) ofCells[at] += trait * weights[FIRST_CELL_FEATURE + feature];
    }
  }
  for (let cell = 0, at = 0; cell < cells; cell++) {
    const [x, y] = [cell % width, Math.floor(cell / width)];
    for (let down = -y, home = 0; down < height - y; down++) {
      for (let across = -x; across < width - x; across++, home++) {
        const way = (Math.abs(down) * width + Math.abs(across)) * MEASURES;
        let weight = 0;
        for (let index = 0; index < MEASURES; index++)
          weight += measures[way + index] * (ofHomes[home * MEASURES + index] + ofCells[cell * MEASURES + index]);
        placements[at++] = Math.round(weight);
        placements[at++] =
          (home << B.HOME_SHIFT) | (2 * kindOf(across, down)) | ((Math.abs(across) + Math.abs(down)) << 16);
      }
    }
  }
}

/** The weight of each step that a tile with several homes is from the nearest, and of that distance squared. */
const LOOSE_WEIGHTS = [1000, 300];

/** Overwrites the placements of such tiles. Those that share their cells with the blank may be anywhere. */
export function writeLoosePlacements(placements: Int32Array, goal: Goal): void {
  const { rows, columns } = coordinates(goal.width);
  const cells = cellCount(goal);
  for (const homes of goal.groups) {
    for (let cell = 0; cell < cells; cell++) {
      let steps = homes[0] === goal.kindOf[0] ? 0 : Infinity;
      for (const home of homes)
        steps = Math.min(steps, Math.abs(rows[home] - rows[cell]) + Math.abs(columns[home] - columns[cell]));
      for (const home of homes) {
        placements[2 * (cell * cells + home)] = steps * (LOOSE_WEIGHTS[0] + steps * LOOSE_WEIGHTS[1]);
        placements[2 * (cell * cells + home) + 1] = (home << B.HOME_SHIFT) | (2 * B.LOOSE_KIND) | (steps << 16);
      }
    }
  }
}
