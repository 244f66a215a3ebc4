import { Heap } from '../../kernel/kernel.js';
import * as S from '../../kernel/slide-layout.js';
import type { BuildHooks, BuildStation, Built } from '../builder.js';
import { ColourIndex } from './colour-index.js';
import { type Colouring, colouringBytes, planeOffset } from './colouring.js';
import { allLines, axisOf, linesOn, writeSteps } from './lines.js';

/** A job of this many ranks takes some milliseconds. */
const JOB_RANKS = 2 ** 20;
const BLOCKS_AHEAD = S.BLOCK_STRIDE + 1;
/** A node that pulls stops at the first neighbour that is reached, and one that pushes must lock a word. */
const PULL_ADVANTAGE = 1.2;

/** Builds colourings of one size in a memory of its own, which goes when the builder does. */
export class ColouringBuilder {
  private readonly settings: number;
  private readonly bitmaps: number[];
  private readonly scratch: number[];

  private constructor(
    private readonly heap: Heap,
    colourings: readonly Colouring[],
    threads: number,
  ) {
    this.settings = heap.take(S.SWEEP_SETTINGS_END);
    this.bitmaps = [0, 1, 2].map(() => heap.take(Math.max(...colourings.map(colouringBytes))));
    this.scratch = Array.from({ length: threads }, () => heap.take(S.SWEEP_SCRATCH_BYTES));
    writeSteps(new Uint8Array(heap.buffer, this.settings), colourings[0]);
  }

  static async open(colourings: readonly Colouring[], threads: number, shared: boolean): Promise<ColouringBuilder> {
    return new ColouringBuilder(await Heap.open(colourings[0], shared), colourings, threads);
  }

  station(thread: number): BuildStation {
    return { machine: this.heap.machine, scratch: this.scratch[thread] };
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
  private seed(colouring: Colouring): void {
    const { heap, bitmaps } = this;
    const index = new ColourIndex(colouring.counts);
    const [address, blocks] = [heap.take(index.bytes), this.writeBlocks(index)];
    index.write(heap.buffer, address);
    const settings = new Uint32Array(heap.buffer, this.settings);
    settings[S.SWEEP_INDEX / 4] = address;
    settings[S.SWEEP_BLOCKS / 4] = blocks;
    for (const line of allLines(colouring)) settings[S.SWEEP_PLANES / 4 + line] = planeOffset(colouring, line);
    [settings[S.SWEEP_REACHED / 4], settings[S.SWEEP_CLOSED / 4], settings[S.SWEEP_BITS / 4]] = bitmaps;
    settings[S.SWEEP_RANKS / 4] = colouring.ranks;
    for (const bitmap of bitmaps) new Uint32Array(heap.buffer, bitmap, colouringBytes(colouring) / 4).fill(0);
    const goal = index.rankOf(colouring.colours);
    new Uint8Array(heap.buffer, bitmaps[0] + planeOffset(colouring, colouring.goalLine))[goal >> 3] = 1 << (goal & 7);
  }

  async build(colouring: Colouring, hooks: BuildHooks): Promise<Built> {
    const { ranks, goalLine } = colouring;
    const { settings } = this;
    this.seed(colouring);
    const linesAt = (depth: number): number[] => linesOn(colouring, (axisOf(goalLine) + depth) % 2);
    const sweep = async (depth: number, work: number): Promise<number> => {
      const jobs = linesAt(depth).flatMap((line) =>
        Array.from({ length: Math.ceil(ranks / JOB_RANKS) }, async (_, index) => {
          const [first, end] = [index * JOB_RANKS, Math.min((index + 1) * JOB_RANKS, ranks)];
          const found = await hooks.run({ first, end, sweep: { settings, line, depth, work } });
          hooks.onEntries(found);
          return found;
        }),
      );
      return (await Promise.all(jobs)).reduce((sum, found) => sum + found);
    };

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
    const bytes = new Uint8Array(this.heap.buffer, this.bitmaps[2], colouringBytes(colouring));
    return { bytes, histogram: histogram.slice(0, -1) };
  }
}
