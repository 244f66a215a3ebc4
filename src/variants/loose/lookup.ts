import { type Estimator, PlainEstimator } from '../../puzzle/estimator.js';
import type { Goal } from '../../puzzle/goal.js';
import { neighborTable } from '../../puzzle/moves.js';
import type { Objective } from '../../puzzle/objective.js';
import type { TableHeuristic } from '../../tables/kind.js';
import { wrongTable } from '../../tables/table.js';
import type { WorkArea } from '../../tables/work-area.js';
import type { Projection } from './choice.js';
import { UNREACHED } from './layout.js';
import { numberingOf, Ranking } from './ranking.js';

interface LoadedProjection {
  readonly index: Ranking;
  readonly address: number;
  readonly cells: Uint8Array;
  readonly colours: Int8Array;
}

/** Reads a loose goal's tables outside the kernel. */
export class LooseHeuristic implements TableHeuristic {
  private readonly projections: LoadedProjection[];
  private readonly neighbors: Int16Array;

  constructor(
    private readonly goal: Goal,
    private readonly objective: Objective,
    projections: readonly Projection[],
    addresses: readonly number[],
    private readonly area: WorkArea,
  ) {
    this.neighbors = neighborTable(goal);
    this.projections = projections.map(({ abstraction, cells, colours }, projection) => ({
      index: new Ranking(numberingOf(abstraction, addresses[projection])),
      address: addresses[projection],
      cells: Uint8Array.from(cells),
      colours: Int8Array.from(colours),
    }));
  }

  /** Returns the address of the board's row. */
  private lay({ index, address, cells, colours }: LoadedProjection, tiles: ArrayLike<number>): number {
    const { masks } = index;
    for (let colour = 0; colour < masks.length; colour++) masks[colour] = 0;
    for (let cell = 0; cell < cells.length; cell++) {
      const colour = colours[tiles[cell]];
      if (colour >= 0) masks[colour] |= 1 << cells[cell];
    }
    return address + index.row();
  }

  private get bytes(): Uint8Array {
    this.area.refresh();
    return this.area.bytes;
  }

  /** As in the kernel, the best bound without tables counts too. */
  value(tiles: ArrayLike<number>): number {
    const { width, height, tiles: goal } = this.goal;
    const board = { width, height, tiles: Array.from(tiles), goal };
    const value = this.tableValue(board.tiles);
    return value < 0 ? value : Math.max(value, this.objective.bestBound(board));
  }

  tableValue(tiles: ArrayLike<number>): number {
    const blank = Array.from(tiles).indexOf(0);
    const { bytes } = this;
    let most = 0;
    for (const projection of this.projections)
      most = Math.max(most, bytes[this.lay(projection, tiles) + projection.index.offsetOf(projection.cells[blank])]);
    return most === UNREACHED ? -1 : most;
  }

  estimator(): Estimator {
    return new LooseEstimator(this.goal, this);
  }

  /** The values after each legal step but `skip`. */
  valuesAround(tiles: ArrayLike<number>, blank: number, skip: number, values: Int32Array): void {
    const { bytes } = this;
    values[0] = values[1] = values[2] = values[3] = 0;
    for (const projection of this.projections) {
      const { index, address, cells } = projection;
      const row = this.lay(projection, tiles);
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
class LooseEstimator implements Estimator {
  private readonly plain: Estimator;
  private readonly values = new Int32Array(4);

  constructor(
    goal: Goal,
    private readonly reader: LooseHeuristic,
  ) {
    this.plain = new PlainEstimator('linear-conflict', goal);
  }

  score(tiles: ArrayLike<number>): number {
    const value = this.reader.tableValue(tiles);
    if (value < 0) throw wrongTable();
    return (this.plain.score(tiles) << 8) | value;
  }

  expand(tiles: Uint16Array, blank: number, score: number, skip: number, scores: Float64Array): void {
    this.plain.expand(tiles, blank, score >> 8, skip, scores);
    this.reader.valuesAround(tiles, blank, skip, this.values);
    for (let direction = 0; direction < 4; direction++)
      scores[direction] = (scores[direction] << 8) | this.values[direction];
  }

  bound(score: number): number {
    return Math.max(score >> 8, score & 255);
  }
}
