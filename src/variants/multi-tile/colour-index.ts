import * as S from './layout.js';

/** Every order of some colours, in the alphabet's order. */
type Kind = { readonly number: number; readonly tally: number; readonly orders: number[][] };

/** The orders whose three runs are of these kinds have consecutive ranks. */
interface Block {
  readonly start: number;
  readonly kinds: readonly [Kind, Kind, Kind];
}

/** A number with a hexadecimal digit for each colour's count. */
function tallyOf(colours: readonly number[]): number {
  return colours.reduce((sum, colour) => sum + 16 ** colour, 0);
}

/** The kinds of run that these colours can make, by their tallies, in the order of their first orders. */
function kindsOf(counts: readonly number[], length: number): Map<number, Kind> {
  const kinds = new Map<number, Kind>();
  const left = [...counts];
  const extend = (order: number[]): void => {
    if (order.length === length) {
      const tally = tallyOf(order);
      const kind = kinds.get(tally) ?? { number: kinds.size, tally, orders: [] };
      kinds.set(tally, kind);
      kind.orders.push(order);
      return;
    }
    for (let colour = 0; colour < left.length; colour++) {
      if (left[colour]-- > 0) extend([...order, colour]);
      left[colour]++;
    }
  };
  extend([]);
  return kinds;
}

function codeOf(order: readonly number[]): number {
  return order.reduceRight((code, colour) => 8 * code + colour, 0);
}

/** Ranks the orders of some colours, as `layout.ts` lays that out. */
export class ColourIndex {
  readonly runs: readonly (readonly Kind[])[];
  readonly blocks: Block[] = [];

  constructor(counts: readonly number[]) {
    const tiles = counts.reduce((sum, count) => sum + count);
    const lengths = [0, 1, 2].map((run) => Math.max(0, Math.min(S.RUN_LENGTH, tiles - run * S.RUN_LENGTH)));
    const byLength = new Map([...new Set(lengths)].map((length) => [length, kindsOf(counts, length)]));
    const runs = lengths.map((length) => byLength.get(length) as Map<number, Kind>);
    this.runs = runs.map((kinds) => [...kinds.values()]);
    const all = counts.reduce((sum, count, colour) => sum + count * 16 ** colour, 0);
    let start = 0;
    for (const first of this.runs[0]) {
      for (const last of this.runs[2]) {
        const middle = runs[1].get(all - first.tally - last.tally);
        if (!middle) continue;
        this.blocks.push({ start, kinds: [first, middle, last] });
        start += first.orders.length * middle.orders.length * last.orders.length;
      }
    }
  }

  get bytes(): number {
    return S.INDEX_STARTS + 4 * this.runs[0].length * this.runs[2].length;
  }

  write(buffer: ArrayBufferLike, address: number): void {
    const words = new Uint32Array(buffer, address, this.bytes / 4);
    for (const [run, kinds] of this.runs.entries()) {
      for (const { number, orders } of kinds) {
        const fields = ((number << S.RUN_FIELD_BITS) | orders.length) << S.RUN_FIELD_BITS;
        for (let rank = 0; rank < orders.length; rank++)
          words[run * S.RUN_CODES + codeOf(orders[rank])] = fields | rank;
      }
    }
    for (const [step, weights] of [0x0108_0108, 0x0040_0001, 0x1000_0001].entries())
      words.fill(weights, S.INDEX_WEIGHTS / 4 + 4 * step, S.INDEX_WEIGHTS / 4 + 4 * (step + 1));
    const lastKinds = this.runs[2].length;
    words[S.INDEX_KINDS / 4] = lastKinds;
    for (const { start, kinds } of this.blocks)
      words[S.INDEX_STARTS / 4 + kinds[0].number * lastKinds + kinds[2].number] = start;
  }

  rankOf(colours: readonly number[]): number {
    const runs = [0, 1, 2].map((run) => colours.slice(run * S.RUN_LENGTH, (run + 1) * S.RUN_LENGTH));
    const tallies = runs.map(tallyOf);
    const { start, kinds } = this.blocks.find((each) =>
      each.kinds.every(({ tally }, run) => tally === tallies[run]),
    ) as Block;
    const within = (rank: number, { orders }: Kind, run: number): number =>
      rank * orders.length + orders.findIndex((order) => codeOf(order) === codeOf(runs[run]));
    return start + kinds.reduce(within, 0);
  }
}
