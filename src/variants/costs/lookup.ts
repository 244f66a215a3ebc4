import type { DepthFirstViews } from '../../ida/depth-first-kernel.js';
import { cohortFinder } from '../../pdb/cohorts.js';
import type { Pattern } from '../../pdb/partition.js';
import { estimatorBy } from '../../puzzle/estimator.js';
import { boardInFrame, frameOf, tilesOf } from '../../puzzle/frame.js';
import type { Goal } from '../../puzzle/goal.js';
import { cellDistance } from '../../puzzle/size.js';
import { invert } from '../../puzzle/tiles.js';
import type { TableHeuristic } from '../../tables/kind.js';
import type { WorkArea } from '../../tables/work-area.js';
import type { CostDomain } from './objective.js';
import { MAX_ENTRY, remaindersOf, weightUnit } from './table.js';

/** A pattern, and the addresses of its table and of its table of shifts. */
export interface LaidPattern {
  readonly cells: Pattern;
  readonly rowLength: number;
  readonly table: number;
  readonly shifts: number;
}

export interface CostViews extends DepthFirstViews {
  readonly domain: CostDomain;
  /** The patterns of each view. */
  readonly partitions: readonly (readonly LaidPattern[])[];
  /** The address of the pruning automaton, or 0 for none. */
  readonly automaton: number;
}

/** Where a pattern's tiles stand, and their entry. */
interface Reading {
  readonly mask: number;
  readonly rank: number;
  readonly entry: number;
}

/** Reads the tables outside the kernel. It takes a board as the cell of each tile, in the frame. */
export class CostReader {
  /** What an entry of 1 is worth. */
  readonly worth: number;
  /** What is left of each tile's cost beside the tables. */
  readonly remainders: readonly number[];
  private readonly finders: ReturnType<typeof cohortFinder>[] = [];

  private readonly domain: CostDomain;

  constructor(
    { domain, partitions }: CostViews,
    private readonly area: WorkArea,
  ) {
    this.domain = domain;
    this.worth = weightUnit(domain);
    this.remainders = partitions.length > 0 ? remaindersOf(domain) : domain.costs;
  }

  read({ cells, rowLength, table }: LaidPattern, cellOf: readonly number[]): Reading {
    let [mask, rank, ranks] = [0, 0, 1];
    for (let tile = 0; tile < cells.length; ranks *= ++tile) {
      mask |= 1 << cellOf[cells[tile]];
      for (let lower = 0; lower < tile; lower++) if (cellOf[cells[lower]] > cellOf[cells[tile]]) rank += ranks;
    }
    this.finders[cells.length] ??= cohortFinder(this.domain, cells.length);
    const cohort = this.finders[cells.length](mask, cellOf[this.domain.blankHome]);
    const at = table + 2 * (cohort * rowLength + rank);
    if (at >= this.area.bytes.length) this.area.refresh();
    const entry = this.area.bytes[at] | (this.area.bytes[at + 1] << 8);
    return { mask, rank, entry };
  }

  /** The Manhattan distance of some tiles, by their remainders or by other costs. */
  distance(tiles: readonly number[], cellOf: readonly number[], costs = this.remainders): number {
    const { domain } = this;
    return tiles.reduce((sum, tile) => sum + costs[tile] * cellDistance(domain.width, tile, cellOf[tile]), 0);
  }
}

export function costHeuristic(views: CostViews, area: WorkArea, goal: Goal): TableHeuristic {
  const { domain, partitions } = views;
  const [reader, frame] = [new CostReader(views, area), frameOf(goal)];
  const all = [...domain.costs.keys()];
  /** The view with the largest sum, and its entries. */
  const best = (cellOf: readonly number[]): { view: number; sum: number } => {
    const sums = partitions.map((view) => view.reduce((sum, each) => sum + reader.read(each, cellOf).entry, 0));
    const sum = Math.max(0, ...sums);
    return { view: sums.indexOf(sum), sum };
  };
  const value = (tiles: ArrayLike<number>): number => {
    const cellOf = invert(boardInFrame(frame, tiles));
    return reader.distance(all, cellOf) + reader.worth * best(cellOf).sum;
  };
  return {
    value,
    estimator: () => estimatorBy(goal, value),
    shares: (tiles) => {
      const cellOf = invert(boardInFrame(frame, tiles));
      const shareOf = (pattern: LaidPattern): number => {
        const { entry } = reader.read(pattern, cellOf);
        if (entry === MAX_ENTRY) return reader.distance(pattern.cells, cellOf, domain.costs);
        return reader.distance(pattern.cells, cellOf) + reader.worth * entry;
      };
      return [
        partitions[best(cellOf).view].map((each) => ({ tiles: tilesOf(each.cells, frame), value: shareOf(each) })),
      ];
    },
  };
}
