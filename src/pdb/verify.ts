import { cellCount, type Size } from '../puzzle/size.js';
import type { PatternTable } from './table.js';

/*
 * Proves a table right without trusting the builder, with which it shares no code. A table is right just if
 *
 *   1. each entry that a breadth-first search from the goal reaches holds bit 1 of the depth that first reaches it, and
 *   2. every other bit, padding and unreachable entries alike, is 0.
 *
 * Rules about neighbouring entries would not do: most wrong bits obey them all.
 */

interface Edge {
  readonly cohort: number;
  /** The rank after the move, for each rank before it. */
  readonly ranks: Uint16Array;
}

/** Every order of the tiles, at the index of its rank. */
function ordersByRank(tiles: number): number[][] {
  let orders: number[][] = [[]];
  for (let tile = 0; tile < tiles; tile++) {
    const shorter = orders;
    orders = [];
    for (let after = 0; after <= tile; after++)
      for (const order of shorter) orders.push(order.toSpliced(tile - after, 0, tile));
  }
  return orders;
}

class PatternSpace {
  readonly orders: number[][];
  /** For each cohort, the occupied cells and the blank's region, as masks. */
  readonly occupied: number[] = [];
  private readonly regions: number[] = [];
  private readonly firstCohorts = new Map<number, number>();
  private readonly adjacent: number[][];
  private readonly rankOf: Map<string, number>;
  private readonly reorderings: Uint16Array[] = [];

  constructor(size: Size, tiles: number) {
    const { width } = size;
    const cells = [...Array(cellCount(size)).keys()];
    const touches = (a: number, b: number): boolean =>
      Math.abs(a - b) === width || (Math.abs(a - b) === 1 && Math.max(a, b) % width > 0);
    this.adjacent = cells.map((cell) => cells.filter((other) => touches(cell, other)));
    this.orders = ordersByRank(tiles);
    this.rankOf = new Map(this.orders.map((order, rank) => [order.join(''), rank]));
    this.addMasks(0, tiles, cells.length);
  }

  /** Adds, in ascending order, each mask that has `missing` more cells, all below `below`. */
  private addMasks(mask: number, missing: number, below: number): void {
    if (missing > 0) {
      for (let cell = missing - 1; cell < below; cell++) this.addMasks(mask | (1 << cell), missing - 1, cell);
      return;
    }
    this.firstCohorts.set(mask, this.occupied.length);
    for (let cell = 0, taken = mask; cell < this.adjacent.length; cell++) {
      if ((taken >> cell) & 1) continue;
      const region = this.fill(cell, taken) ^ taken;
      this.occupied.push(mask);
      this.regions.push(region);
      taken |= region;
    }
  }

  private fill(cell: number, taken: number): number {
    return this.adjacent[cell].reduce(
      (all, next) => ((all >> next) & 1 ? all : this.fill(next, all)),
      taken | (1 << cell),
    );
  }

  cohortOf(mask: number, blank: number): number {
    let cohort = this.firstCohorts.get(mask) ?? 0;
    while (((this.regions[cohort] >> blank) & 1) === 0) cohort++;
    return cohort;
  }

  private reordering(from: number, to: number): Uint16Array {
    this.reorderings[from * 8 + to] ??= Uint16Array.from(this.orders, (order) => {
      return this.rankOf.get(order.toSpliced(from, 1).toSpliced(to, 0, order[from]).join('')) ?? 0;
    });
    return this.reorderings[from * 8 + to];
  }

  edgesOf(cohort: number): Edge[] {
    const mask = this.occupied[cohort];
    const placeOf = (cells: number, cell: number): number => {
      let position = 0;
      for (let before = cells & ((1 << cell) - 1); before !== 0; before &= before - 1) position++;
      return position;
    };
    const edges: Edge[] = [];
    for (let from = 0; from < this.adjacent.length; from++) {
      if (((mask >> from) & 1) === 0) continue;
      for (const to of this.adjacent[from]) {
        if (((this.regions[cohort] >> to) & 1) === 0) continue;
        const moved = mask - (1 << from) + (1 << to);
        edges.push({
          cohort: this.cohortOf(moved, from),
          ranks: this.reordering(placeOf(mask, from), placeOf(moved, to)),
        });
      }
    }
    return edges;
  }
}

function countOnes(bytes: Uint8Array): number {
  let ones = 0;
  for (let index = 0; index < bytes.length; index++) for (let byte = bytes[index]; byte !== 0; byte &= byte - 1) ones++;
  return ones;
}

export function* verifyTable(
  { width, height, cells: pattern, blankHome }: PatternTable,
  table: Uint8Array,
): Generator<number, string | undefined> {
  const space = new PatternSpace({ width, height }, pattern.length);
  const cohorts = space.occupied.length;
  const rowBytes = table.length / space.orders.length;
  const words = Math.ceil(space.orders.length / 32);
  const [seen, ...layers] = [0, 1, 2].map(() => new Int32Array(cohorts * words));
  const ranks = new Uint16Array(space.orders.length);
  const homes = pattern.reduce((mask, cell) => mask | (1 << cell), 0);
  const goal = space.cohortOf(homes, blankHome) * words;
  seen[goal] = 1;
  layers[0][goal] = 1;

  let ones = 0;
  for (let depth = 0, layerSize = 1; layerSize > 0; depth++) {
    const [layer, next] = [layers[depth % 2], layers[1 - (depth % 2)]];
    const bit = (depth >> 1) & 1;
    layerSize = 0;
    for (let cohort = 0; cohort < cohorts; cohort++) {
      let count = 0;
      for (let word = 0; word < words; word++) {
        for (let bits = layer[cohort * words + word]; bits !== 0; bits &= bits - 1) {
          ranks[count++] = word * 32 + 31 - Math.clz32(bits & -bits);
        }
        layer[cohort * words + word] = 0;
      }
      if (count === 0) continue;
      for (let index = 0; index < count; index++) {
        if (((table[ranks[index] * rowBytes + (cohort >> 3)] >> (cohort & 7)) & 1) === bit) continue;
        return `the entry for cohort ${cohort}, rank ${ranks[index]} is wrong for its distance of ${depth}`;
      }
      for (const edge of space.edgesOf(cohort)) {
        for (let index = 0; index < count; index++) {
          const rank = edge.ranks[ranks[index]];
          const word = edge.cohort * words + (rank >> 5);
          next[word] |= (1 << rank) & ~seen[word];
          seen[word] |= 1 << rank;
        }
      }
      ones += bit * count;
      layerSize += count;
      yield count;
    }
  }
  return countOnes(table) === ones ? undefined : 'a bit is set that belongs to no reachable entry';
}
