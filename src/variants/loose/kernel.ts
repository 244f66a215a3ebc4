import { DepthFirstKernel, type DepthFirstViews, type Run } from '../../ida/depth-first-kernel.js';
import type { KernelClass } from '../../ida/kernel.js';
import type { Tiles } from '../../puzzle/tiles.js';
import { wrongTable } from '../../tables/table.js';
import { CrossingsKernel } from '../multi-tile/kernel.js';
import * as A from './layout.js';
import { type LaidTable, writeTables } from './ranking.js';

export interface LooseViews extends DepthFirstViews {
  readonly tables: readonly LaidTable[];
}

interface LooseExports {
  run: Run;
  runBySlides: Run;
  tableValue(at: number, blank: number): number;
}

/** A depth-first kernel that takes the largest of its own lower bound and of the values of a loose goal's tables. */
function onAbstractions(Base: typeof DepthFirstKernel, entry: 'run' | 'runBySlides'): KernelClass {
  return class extends Base {
    protected override run = (this.area.exports as LooseExports)[entry];

    protected override use(views: LooseViews): void {
      super.use(views);
      const { block, goal } = this;
      writeTables(block, goal, views.tables);
      for (const [index, { cells, colours }] of views.tables.entries()) {
        const record = A.TABLES + index * A.TABLE_BYTES;
        for (const [cell, image] of cells.entries()) block.words[(record + A.TABLE_BITS) / 4 + cell] = 1 << image;
        for (const [tile, kind] of goal.kindOf.entries())
          if (kind >= 0) block.bytes[record + A.TABLE_COLOUR_OF + kind] = colours[tile] < 0 ? A.UNSEEN : colours[tile];
      }
    }

    protected override evaluate(views: LooseViews, tiles: Tiles): number {
      const { words } = this.block;
      for (const [index, { cells, colours }] of views.tables.entries()) {
        const masks = (A.TABLES + index * A.TABLE_BYTES + A.TABLE_MASKS) / 4;
        words.fill(0, masks, masks + A.UNSEEN);
        for (const [cell, tile] of tiles.entries())
          if (colours[tile] >= 0) words[masks + colours[tile]] |= 1 << cells[cell];
      }
      const value = (this.area.exports as LooseExports).tableValue(this.at, tiles.indexOf(0));
      if (value === A.UNREACHED) throw wrongTable();
      return Math.max(value, super.evaluate(views, tiles));
    }
  };
}

export const LooseKernel = onAbstractions(DepthFirstKernel, 'run');
export const LooseSlidesKernel = onAbstractions(CrossingsKernel, 'runBySlides');
