import { Heap } from '../../kernel/machine.js';
import type { Threads } from '../../runtime/host.js';
import { type BuildHooks, type Built, callsOver, type TableBuilder } from '../../tables/kind.js';
import { type Abstraction, planeOffset } from './abstraction.js';
import { ColourIndex } from './colour-index.js';
import * as S from './layout.js';
import { allLines, axisOf, linesOn, writeSteps } from './lines.js';

/** A call on this many ranks takes some milliseconds. */
const CALL_RANKS = 2 ** 20;
const BLOCKS_AHEAD = S.BLOCK_STRIDE + 1;
/** A node that pulls stops at the first neighbour that is reached, and one that pushes must lock a word. */
const PULL_ADVANTAGE = 1.2;

/** Builds abstractions of one size in a memory of its own, which goes when the builder does. */
export class SlideBuilder implements TableBuilder {
  private readonly heap: Heap;
  private readonly settings: number;
  private readonly bitmaps: number[];
  readonly workspace: TableBuilder['workspace'];

  constructor(abstractions: readonly Abstraction[], { count, sharesMemory }: Threads) {
    const heap = Heap.open('multi-tile', sharesMemory);
    this.heap = heap;
    this.settings = heap.take(S.SWEEP_SETTINGS_END);
    this.bitmaps = [0, 1, 2].map(() => heap.take(Math.max(...abstractions.map(({ bytes }) => bytes))));
    const scratch = Array.from({ length: count }, () => heap.take(S.SWEEP_SCRATCH_BYTES));
    this.workspace = { machine: heap.machine, scratch };
    writeSteps(new Uint8Array(heap.buffer, this.settings), abstractions[0]);
  }

  /** What takes a rank back to its order of colours. Returns the address of the blocks. */
  private writeBlocks({ runs, blocks }: ColourIndex): number {
    const { heap } = this;
    const vectors = runs.map((kinds, run) =>
      kinds.map(({ orders }) => {
        const address = heap.take(16 * orders.length);
        const bytes = new Uint8Array(heap.buffer, address);
        for (const [rank, order] of orders.entries()) bytes.set(order, 16 * rank + run * S.RUN_LENGTH);
        return address;
      }),
    );
    const size = S.SWEEP_BLOCK_BYTES / 4;
    const address = heap.take((blocks.length + BLOCKS_AHEAD) * S.SWEEP_BLOCK_BYTES);
    const words = new Uint32Array(heap.buffer, address, (blocks.length + BLOCKS_AHEAD) * size).fill(2 ** 32 - 1);
    for (const [index, { start, kinds }] of blocks.entries()) {
      const addresses = kinds.map(({ number }, run) => vectors[run][number]);
      words.set([start, kinds[1].orders.length, kinds[2].orders.length, ...addresses], index * size);
    }
    return address;
  }

  /** Makes the goal the only node that is reached. */
  private seed(abstraction: Abstraction): void {
    const { heap, bitmaps } = this;
    const index = new ColourIndex(abstraction.counts);
    const [address, blocks] = [heap.take(index.bytes), this.writeBlocks(index)];
    index.write(heap.buffer, address);
    const settings = new Uint32Array(heap.buffer, this.settings);
    settings[S.SWEEP_INDEX / 4] = address;
    settings[S.SWEEP_BLOCKS / 4] = blocks;
    for (const line of allLines(abstraction)) settings[S.SWEEP_PLANES / 4 + line] = planeOffset(abstraction, line);
    [settings[S.SWEEP_REACHED / 4], settings[S.SWEEP_CLOSED / 4], settings[S.SWEEP_BITS / 4]] = bitmaps;
    settings[S.SWEEP_RANKS / 4] = abstraction.ranks;
    for (const bitmap of bitmaps) new Uint32Array(heap.buffer, bitmap, abstraction.bytes / 4).fill(0);
    const goal = index.rankOf(abstraction.colours);
    new Uint8Array(heap.buffer, bitmaps[0] + planeOffset(abstraction, abstraction.goalLine))[goal >> 3] =
      1 << (goal & 7);
  }

  async build(abstraction: Abstraction, hooks: BuildHooks): Promise<Built> {
    const { ranks, goalLine } = abstraction;
    const { settings } = this;
    this.seed(abstraction);
    const linesAt = (depth: number): number[] => linesOn(abstraction, (axisOf(goalLine) + depth) % 2);
    const sweep = (depth: number, work: number): Promise<number> =>
      hooks.run(
        linesAt(depth).flatMap((line) =>
          callsOver(ranks, CALL_RANKS, (first, end) => ['sweep', settings, line, first, end, depth, work]),
        ),
      );

    const histogram = [1];
    const unreached = [0, 1].map((depth) => linesAt(depth).length * ranks);
    for (let depth = 0; histogram[depth] > 0; depth++) {
      unreached[depth % 2] -= histogram[depth];
      const pulls =
        unreached[1 - (depth % 2)] * linesAt(depth).length <
        PULL_ADVANTAGE * histogram[depth] * linesAt(depth + 1).length;
      const pushed = await sweep(depth, pulls ? S.CLOSE : S.PUSH);
      histogram.push(pulls ? await sweep(depth + 1, S.PULL) : pushed);
    }
    const bytes = new Uint8Array(this.heap.buffer, this.bitmaps[2], abstraction.bytes);
    return { bytes, histogram: histogram.slice(0, -1) };
  }
}
