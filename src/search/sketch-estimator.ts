import type { Goal } from '../puzzle/goal.js';
import { neighborTable } from '../puzzle/moves.js';
import { type Lookup, wrongTable } from '../tables/lookup.js';
import { UNREACHED } from '../tables/sketches/sketch.js';
import { SketchIndex } from '../tables/sketches/sketch-index.js';
import type { Sketchbook } from '../tables/sketches/sketchbook.js';
import type { Views } from '../tables/views.js';
import { type Estimator, PlainEstimator } from './estimator.js';

interface OpenPage {
  readonly index: SketchIndex;
  readonly address: number;
  readonly cells: Uint8Array;
  readonly colours: Int8Array;
}

/** Reads a loose goal's tables. */
export class SketchReader {
  private readonly pages: OpenPage[];
  private readonly lookup: Lookup;
  private readonly neighbors: Int16Array;

  constructor(
    goal: Goal,
    { pages }: Sketchbook,
    { addresses, arena }: Pick<Views, 'addresses'> & { readonly arena: { readonly lookup: Lookup } },
  ) {
    this.lookup = arena.lookup;
    this.neighbors = neighborTable(goal);
    this.pages = pages.map(({ sketch, cells, colours }, page) => ({
      index: new SketchIndex(sketch),
      address: addresses?.[page] as number,
      cells: Uint8Array.from(cells),
      colours: Int8Array.from(colours),
    }));
  }

  /** Returns the address of the board's row. */
  private lay({ index, address, cells, colours }: OpenPage, tiles: ArrayLike<number>): number {
    const { masks } = index;
    for (let colour = 0; colour < masks.length; colour++) masks[colour] = 0;
    for (let cell = 0; cell < cells.length; cell++) {
      const colour = colours[tiles[cell]];
      if (colour >= 0) masks[colour] |= 1 << cells[cell];
    }
    return address + index.row();
  }

  /** The largest of their values; UNREACHED if one knows no way. */
  value(tiles: ArrayLike<number>, blank: number): number {
    const { bytes } = this.lookup;
    let most = 0;
    for (const page of this.pages)
      most = Math.max(most, bytes[this.lay(page, tiles) + page.index.offsetOf(page.cells[blank])]);
    return most;
  }

  /** The value of a solvable board. */
  first(tiles: ArrayLike<number>): number {
    const value = this.value(tiles, Array.from(tiles).indexOf(0));
    if (value === UNREACHED) throw wrongTable();
    return value;
  }

  /** The values after each legal step but `skip`. */
  valuesAround(tiles: ArrayLike<number>, blank: number, skip: number, values: Int32Array): void {
    const { bytes } = this.lookup;
    values[0] = values[1] = values[2] = values[3] = 0;
    for (const page of this.pages) {
      const { index, address, cells } = page;
      const row = this.lay(page, tiles);
      const { free } = index;
      for (let direction = 0; direction < 4; direction++) {
        const from = this.neighbors[4 * blank + direction];
        if (from < 0 || direction === skip) continue;
        const isSeen = index.move(cells[from], cells[blank]);
        const value = bytes[(isSeen ? address + index.row() : row) + index.offsetOf(cells[from])];
        values[direction] = Math.max(values[direction], value);
        if (isSeen) index.move(cells[blank], cells[from]);
        index.free = free;
      }
    }
  }
}

/** The larger of a loose goal's tables and linear conflict. A score holds both, the first in its low byte. */
export class SketchEstimator implements Estimator {
  private readonly plain: Estimator;
  private readonly values = new Int32Array(4);

  constructor(
    goal: Goal,
    private readonly reader: SketchReader,
  ) {
    this.plain = new PlainEstimator('linear-conflict', goal);
  }

  score(tiles: ArrayLike<number>): number {
    return (this.plain.score(tiles) << 8) | this.reader.first(tiles);
  }

  expand(tiles: Uint16Array, blank: number, score: number, skip: number, scores: Int32Array): void {
    this.plain.expand(tiles, blank, score >> 8, skip, scores);
    this.reader.valuesAround(tiles, blank, skip, this.values);
    for (let direction = 0; direction < 4; direction++)
      scores[direction] = (scores[direction] << 8) | this.values[direction];
  }

  bound(score: number): number {
    return Math.max(score >> 8, score & 255);
  }
}
