import { MAX_PATTERN_TILES } from '../../kernel/layout.js';
import { cohortIndex } from '../../pdb/cohorts.js';
import type { Pattern } from '../../pdb/partition.js';
import { patternIn } from '../../pdb/table.js';
import { cellCount, type Size, sizeName } from '../../puzzle/size.js';
import { factorial } from '../../puzzle/tiles.js';
import { sizeInKey, type Table } from '../../tables/table.js';
import { MAX_TABLE_CELLS } from './layout.js';
import type { CostDomain } from './objective.js';

/**
 * A pattern's table, where tiles have costs. An entry is a u16: the least sum of weights that brings its tiles home. The
 * entries lie at [cohort][rank].
 *
 * A tile's weight is its cost in whole `weightUnit`s. What is left of the cost counts by the tile's Manhattan distance, so
 * each move is paid for once, and the sum of both is a lower bound.
 */
export interface CostTable extends Table {
  readonly blankHome: number;
  readonly cells: Pattern;
  /** The ranks, padded to a multiple of eight. */
  readonly rowLength: number;
  readonly weights: readonly number[];
}

/** It stands for any larger sum too, and for no way home. */
export const MAX_ENTRY = 0xffff;
/** An entry has space for 65 moves of the dearest tile. */
const MAX_WEIGHT = 1000;

/** The units that a weight of 1 stands for. */
export function weightUnit({ costs }: CostDomain): number {
  return Math.ceil(Math.max(...costs) / MAX_WEIGHT);
}

export function remaindersOf(domain: CostDomain): number[] {
  const unit = weightUnit(domain);
  return domain.costs.map((cost) => cost % unit);
}

function tableWith({ width, height }: Size, blankHome: number, cells: Pattern, weights: readonly number[]): CostTable {
  const size = { width, height };
  const marks: string[] = Array.from({ length: cellCount(size) }, (_, cell) => (cells.includes(cell) ? 'a' : 'o'));
  const picture = marks.with(blankHome, '_').join('');
  const cohorts = cohortIndex(size, cells.length).count;
  const rowLength = 8 * Math.ceil(factorial(cells.length) / 8);
  return {
    ...size,
    key: `cost-${sizeName(size)}-${picture}-${weights.join('_')}`,
    picture,
    description: `the table for the cells ${cells.join(',')}`,
    header: { kind: 'cost', width, height, blankHome, cells, weights },
    entries: cohorts * factorial(cells.length),
    bytes: 2 * cohorts * rowLength,
    buildBytes: 2 * cohorts * rowLength,
    rowLength,
    blankHome,
    cells,
    weights,
  };
}

export function tableFor(domain: CostDomain, cells: Pattern): CostTable {
  const weights = cells.map((cell) => Math.floor(domain.costs[cell] / weightUnit(domain)));
  return tableWith(domain, domain.blankHome, cells, weights);
}

export function costTableOfKey(key: string): CostTable | undefined {
  const [, width, height, picture, list] = /^cost-(\d)x(\d\d?)-([ao]*_[ao]*)-([\d_]+)$/.exec(key) ?? [];
  const size = sizeInKey(width, height);
  if (!size || picture.length !== cellCount(size) || picture.length > MAX_TABLE_CELLS) return undefined;
  const cells = patternIn(picture);
  const weights = list.split('_').map(Number);
  const isSound = cells.length === weights.length && cells.length <= MAX_PATTERN_TILES;
  return isSound && Math.max(...weights) <= MAX_WEIGHT
    ? tableWith(size, picture.indexOf('_'), cells, weights)
    : undefined;
}
