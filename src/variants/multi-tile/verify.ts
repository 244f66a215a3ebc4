import type { Abstraction } from './abstraction.js';

/*
 * Proves an abstraction as `pdb/verify.ts` proves a pattern's table, with no code of the builder or the kernel. Here an
 * order of colours is three numbers, one for each run of five, with an octal digit for each colour.
 */

const DIGITS = 5;
const NUMBERS = 8 ** DIGITS;

function digitsOf(number: number, length: number): number[] {
  return Array.from({ length }, (_, at) => (number >> (3 * (length - 1 - at))) & 7);
}

class Orders {
  readonly lengths: number[];
  /** For each run: the groups of numbers with the same digits, and each number's group and position in it. */
  private readonly groups: number[][][];
  private readonly groupOf = [0, 1, 2].map(() => new Int32Array(NUMBERS));
  private readonly placeOf = [0, 1, 2].map(() => new Int32Array(NUMBERS));
  private readonly sizeOf = [0, 1, 2].map(() => new Int32Array(NUMBERS));
  private readonly starts: Int32Array;
  readonly blocks: { start: number; runs: number[][] }[] = [];

  constructor(colours: readonly number[]) {
    this.lengths = [0, 1, 2].map((run) => colours.slice(DIGITS * run, DIGITS * (run + 1)).length);
    const without = (all: string | undefined, digits: readonly number[]): string | undefined =>
      digits.reduce((rest, digit) => (rest?.includes(`${digit}`) ? rest.replace(`${digit}`, '') : undefined), all);
    const all = colours.toSorted().join('');
    const named = this.lengths.map((length, run) => {
      const groups = new Map<string, number[]>();
      for (let number = 0; number < 8 ** length; number++) {
        const digits = digitsOf(number, length).sort();
        if (without(all, digits) !== undefined)
          groups.set(digits.join(''), [...(groups.get(digits.join('')) ?? []), number]);
      }
      for (const [group, numbers] of [...groups.values()].entries()) {
        for (const [position, number] of numbers.entries())
          [this.groupOf[run][number], this.placeOf[run][number], this.sizeOf[run][number]] = [
            group,
            position,
            numbers.length,
          ];
      }
      return groups;
    });
    this.groups = named.map((groups) => [...groups.values()]);
    this.starts = new Int32Array(this.groups[0].length * this.groups[2].length);
    let start = 0;
    for (const [row, first] of this.groups[0].entries()) {
      for (const [column, last] of this.groups[2].entries()) {
        const rest = without(all, [...digitsOf(first[0], this.lengths[0]), ...digitsOf(last[0], this.lengths[2])]);
        if (rest === undefined) continue;
        const runs = [first, named[1].get(rest) as number[], last];
        this.starts[row * this.groups[2].length + column] = start;
        this.blocks.push({ start, runs });
        start += runs[0].length * runs[1].length * runs[2].length;
      }
    }
  }

  rank(first: number, second: number, third: number): number {
    const { groupOf, placeOf, sizeOf } = this;
    const within = (placeOf[0][first] * sizeOf[1][second] + placeOf[1][second]) * sizeOf[2][third] + placeOf[2][third];
    return this.starts[groupOf[0][first] * this.groups[2].length + groupOf[2][third]] + within;
  }

  /** At `2 * (run * NUMBERS + number)`: what a run adds to the first two numbers, and to the third, when its colours go to new positions. */
  scattering(positions: readonly number[]): Int32Array {
    const sums = new Int32Array(6 * NUMBERS);
    for (const [run, groups] of this.groups.entries()) {
      for (const number of groups.flat()) {
        for (const [at, digit] of digitsOf(number, this.lengths[run]).entries()) {
          const to = positions[DIGITS * run + at];
          const target = Math.floor(to / DIGITS);
          const shift = 3 * (this.lengths[target] - 1 - (to % DIGITS)) + (target === 1 ? 15 : 0);
          sums[2 * (run * NUMBERS + number) + (target >> 1)] += digit << shift;
        }
      }
    }
    return sums;
  }
}

/** For each plane: the planes that cross it, and how the order changes on the way to each. */
function crossings({ width, height }: Abstraction, orders: Orders): { plane: number; sums: Int32Array }[][] {
  const planes = Array.from({ length: width + height }, (): { plane: number; sums: Int32Array }[] => []);
  for (let blank = 0; blank < width * height; blank++) {
    const byRows = [...Array(width * height).keys()].filter((cell) => cell !== blank);
    const byColumns = byRows.toSorted((a, b) => (a % width) - (b % width));
    const [row, column] = [Math.floor(blank / width), height + (blank % width)];
    planes[row].push({ plane: column, sums: orders.scattering(byRows.map((cell) => byColumns.indexOf(cell))) });
    planes[column].push({ plane: row, sums: orders.scattering(byColumns.map((cell) => byRows.indexOf(cell))) });
  }
  return planes;
}

export function* verifyAbstraction(abstraction: Abstraction, table: Uint8Array): Generator<number, string | undefined> {
  const { colours, goalLine, ranks, height } = abstraction;
  const orders = new Orders(colours);
  const planes = crossings(abstraction, orders);
  const words = Math.ceil(ranks / 32);
  const [reached, closed, expected] = [0, 1, 2].map(() => new Int32Array(planes.length * words));
  const [first, second, third] = [0, 1, 2].map((run) =>
    Number(`0o0${colours.slice(DIGITS * run, DIGITS * (run + 1)).join('')}`),
  );
  const goal = orders.rank(first, second, third);
  reached[(goalLine < 8 ? goalLine : height + goalLine - 8) * words + (goal >> 5)] = 1 << goal;

  const batch = new Int32Array(3 * 4096);
  const found = new Int32Array(4096);
  const spread = (plane: number, count: number): void => {
    for (const { plane: other, sums } of planes[plane]) {
      for (let node = 0; node < count; node++) {
        const [a, b, c] = [
          2 * batch[3 * node],
          2 * (NUMBERS + batch[3 * node + 1]),
          2 * (2 * NUMBERS + batch[3 * node + 2]),
        ];
        const both = sums[a] + sums[b] + sums[c];
        found[node] = orders.rank(both & (NUMBERS - 1), both >> 15, sums[a + 1] + sums[b + 1] + sums[c + 1]);
      }
      for (let node = 0; node < count; node++) reached[other * words + (found[node] >> 5)] |= 1 << found[node];
    }
  };
  /** Closes the nodes of a plane from a word on, up to a batch. Returns their count, and the next word. */
  const gather = (plane: number, from: number, depth: number): [number, number] => {
    let [count, block, word] = [0, 0, from];
    for (; word < words && count + 32 <= found.length; word++) {
      const at = plane * words + word;
      let layer = reached[at] & ~closed[at];
      closed[at] |= layer;
      if (depth & 2) expected[at] |= layer;
      for (; layer !== 0; layer &= layer - 1, count++) {
        const rank = word * 32 + 31 - Math.clz32(layer & -layer);
        while (block + 1 < orders.blocks.length && orders.blocks[block + 1].start <= rank) block++;
        const { start, runs } = orders.blocks[block];
        for (let run = 2, rest = rank - start; run >= 0; rest = (rest / runs[run--].length) | 0)
          batch[3 * count + run] = runs[run][rest % runs[run].length];
      }
    }
    return [count, word];
  };

  for (let depth = 0, size = 1; size > 0; depth++) {
    size = 0;
    for (let plane = 0; plane < planes.length; plane++) {
      if ((plane < height === goalLine < 8) === (depth % 2 === 1)) continue;
      for (let word = 0, count = 0; word < words; size += count) {
        [count, word] = gather(plane, word, depth);
        spread(plane, count);
        yield count;
      }
    }
  }
  const bytes = new Uint8Array(expected.buffer);
  const wrong = bytes.findIndex((byte, at) => byte !== table[at]);
  return wrong < 0 ? undefined : `byte ${wrong} is wrong for the distances of its entries`;
}
