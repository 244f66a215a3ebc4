import {
  FIRST_CELL_FEATURE,
  FIRST_REVERSED_FEATURE,
  isEdge,
  kindOf,
  MEASURES,
  measuresOf,
  pairFeature,
  traitsOf,
} from '../../src/searches/beam/features.js';
import { BLANK_KIND, WALL_KIND } from '../../src/searches/beam/layout.js';
import type { Shuffle } from '../../src/searches/beam/shuffle.js';

/** The pair of two walls that touch by a corner is numbered last. */
export const FEATURES = pairFeature(1, 1, WALL_KIND, WALL_KIND) + 1;

const FORWARD = [
  [1, 0],
  [-1, 1],
  [0, 1],
  [1, 1],
];

/** A board's features, counted plainly. The kernel knows only how a move changes their weighted sum. */
export function featuresOf(shuffle: Shuffle): Float64Array {
  const { width, height, homes, blank } = shuffle;
  const features = new Float64Array(FEATURES);
  const traits = homes.map((_, cell) => traitsOf(shuffle, homes[blank], cell));
  const across = homes.map((home, cell) => (home % width) - (cell % width));
  const down = homes.map((home, cell) => Math.floor(home / width) - Math.floor(cell / width));
  for (const [cell, home] of homes.entries()) {
    if (cell === blank) continue;
    const measures = measuresOf(across[cell], down[cell]);
    for (let feature = 0; feature < FIRST_CELL_FEATURE + MEASURES; feature++) {
      const [measure, trait] = [measures[feature % MEASURES], Math.floor(feature / MEASURES)];
      features[feature] += measure * traits[home][trait];
      if (trait > 0) features[FIRST_CELL_FEATURE + feature] += measure * traits[cell][trait];
    }
    const [x, y] = [cell % width, Math.floor(cell / width)];
    for (let other = y * width; other < cell && down[cell] === 0; other++)
      if (other !== blank && down[other] === 0 && homes[other] > home)
        features[FIRST_REVERSED_FEATURE + Number(isEdge(y, height))]++;
    for (let other = x; other < cell && across[cell] === 0; other += width)
      if (other !== blank && across[other] === 0 && homes[other] > home)
        features[FIRST_REVERSED_FEATURE + Number(isEdge(x, width))]++;
  }

  const kindAt = (x: number, y: number): number => {
    if (x < 0 || y < 0 || x >= width || y >= height) return WALL_KIND;
    const cell = y * width + x;
    return cell === blank ? BLANK_KIND : kindOf(across[cell], down[cell]);
  };
  for (let y = -1; y < height; y++) {
    for (let x = -1; x <= width; x++) {
      const kind = kindAt(x, y);
      for (const way of FORWARD) features[pairFeature(way[0], way[1], kind, kindAt(x + way[0], y + way[1]))]++;
    }
  }
  return features;
}
