import { type Partition, partitionFromPicture, partitionKey } from '../../pdb/partition.js';
import { cellDistance } from '../../puzzle/size.js';
import { type CostDomain, greatestDivisor } from './objective.js';

/*
 * The partitions that `auto` takes for some costs. A table sees how its own tiles get in each other's way. Two tiles do that
 * most if their homes are near, and the cheaper one then makes the detour. So a pair in one pattern is worth its lower cost
 * over the distance of its homes, and half as much for each partition that has it already.
 */

/** Each of these halves the nodes on 4x4. A fourth would save less time than it takes to build. */
const PARTITIONS = 3;
const PATTERN_TILES = 6;
/** So few tiles make one pattern. */
const MOST_WHOLE = 8;
/** A smaller share of the worth may be an error of rounding. */
const LEAST_GAIN = 1e-9;

/** The worth of each pair of tiles. */
type Pairs = readonly (readonly number[])[];

/** What a tile is worth to a pattern. `patterns` has the pattern of each tile. */
function worthIn(pattern: number, tile: number, patterns: readonly number[], pairs: Pairs): number {
  return patterns.reduce((sum, otherPattern, other) => sum + (otherPattern === pattern ? pairs[tile][other] : 0), 0);
}

/** Swaps tiles between patterns for as long as that gains anything, and returns what the patterns are then worth. */
function improve(patterns: number[], pairs: Pairs): number {
  const worth = (pattern: number, tile: number): number => worthIn(pattern, tile, patterns, pairs);
  for (let isBetter = true; isBetter; ) {
    isBetter = false;
    for (let a = 0; a < patterns.length; a++) {
      for (let b = 0; b < a; b++) {
        if (patterns[a] === patterns[b]) continue;
        const before = worth(patterns[a], a) + worth(patterns[b], b) + 2 * pairs[a][b];
        if (worth(patterns[b], a) + worth(patterns[a], b) <= before * (1 + LEAST_GAIN)) continue;
        [patterns[a], patterns[b], isBetter] = [patterns[b], patterns[a], true];
      }
    }
  }
  return patterns.reduce((sum, pattern, tile) => sum + worth(pattern, tile), 0);
}

/** The best that swaps reach from several ways to deal the tiles out. */
function bestPatterns(pairs: Pairs): number[] {
  const tiles = [...pairs.keys()];
  const steps = [1, 2, 3, 4].filter((step) => greatestDivisor(tiles.length, step) === 1);
  const dealt = steps.flatMap((step) =>
    tiles.map((turn) => tiles.map((tile) => Math.floor(((tile * step + turn) % tiles.length) / PATTERN_TILES))),
  );
  const worths = dealt.map((patterns) => improve(patterns, pairs));
  return dealt[worths.indexOf(Math.max(...worths))];
}

export function partitionsFor(domain: CostDomain): Partition[] {
  const { costs, width, blankHome } = domain;
  const homes = [...costs.keys()].filter((cell) => cell !== blankHome);
  const partitionOf = (patterns: readonly number[]): Partition =>
    partitionFromPicture(domain, patterns.map(String).toSpliced(blankHome, 0, '_'));
  if (homes.length <= MOST_WHOLE) return [partitionOf(homes.map(() => 0))];
  let pairs = homes.map((a) =>
    homes.map((b) => (a === b ? 0 : Math.min(costs[a], costs[b]) / cellDistance(width, a, b))),
  );
  const partitions = Array.from({ length: PARTITIONS }, () => {
    const patterns = bestPatterns(pairs);
    pairs = pairs.map((row, a) => row.map((worth, b) => (patterns[a] === patterns[b] ? worth / 2 : worth)));
    return partitionOf(patterns);
  });
  return [...new Map(partitions.map((partition) => [partitionKey(partition), partition])).values()];
}
