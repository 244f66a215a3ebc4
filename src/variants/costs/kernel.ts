import { DepthFirstKernel } from '../../ida/depth-first-kernel.js';
import type { Mode } from '../../ida/kernel.js';
import { regionShifts } from '../../pdb/cohorts.js';
import { boardInFrame, frameOf } from '../../puzzle/frame.js';
import { factorial, invert, type Tiles } from '../../puzzle/tiles.js';
import * as C from './layout.js';
import { CostReader, type CostViews } from './lookup.js';

/** A weight makes fractions, whose rounding must cut no node that is on the limit. */
const MARGIN = 0.5;
/** A child's f is at most a few dear moves above the limit, and has to be exact too. */
const MAX_LIMIT = 2 ** 52;

/** The depth-first kernel, where tiles have costs. It searches beyond the proven bound, as branch and bound. */
export class CostKernel extends DepthFirstKernel {
  private reader!: CostReader;

  private get doubles(): Float64Array {
    const { buffer, length } = this.block.bytes;
    return new Float64Array(buffer, this.at, Math.floor(length / 8));
  }

  protected override use(views: CostViews): void {
    super.use(views);
    const { domain, partitions, automaton } = views;
    const [{ bytes, words }, { doubles }] = [this.block, this];
    this.reader = new CostReader(views, this.area);

    words[C.VIEW_COUNT / 4] = partitions.length;
    words[C.AUTOMATON / 4] = automaton;
    words[C.RECORD_BYTES / 4] = C.RECORD_VIEWS + partitions.length * C.VIEW_BYTES;
    doubles[C.ENTRY_WORTH / 8] = this.reader.worth;
    doubles.set(this.reader.remainders, C.REMAINDERS / 8);
    if (partitions.length > 0) bytes.set(regionShifts(domain), C.REGION_SHIFTS);
  }

  /** What is left of the work area goes to the levels, and then their records. */
  protected override evaluate(views: CostViews, board: Tiles): number {
    super.evaluate(views, board);
    const { at, reader, first } = this;
    const { words } = this.block;
    const { domain, partitions, automaton } = views;
    const cellOf = invert(boardInFrame(frameOf(this.goal), board));
    const levels = Math.floor((words.length - first - 16) / (1 + words[C.RECORD_BYTES / 4]));
    const root = 16 * Math.ceil((first + levels) / 16);
    words[C.MAX_DEPTH / 4] = levels - 2;
    words[C.RECORDS / 4] = at + 4 * root;
    words[root + C.RECORD_STATE / 4] = automaton && this.area.words[automaton / 4 + cellOf[domain.blankHome]];
    const base = reader.distance([...board.keys()], cellOf);
    this.doubles[root / 2 + C.RECORD_BASE / 8] = base;

    let [pattern, most] = [C.PATTERNS, 0];
    for (const [view, patterns] of partitions.entries()) {
      let sum = 0;
      for (const laid of patterns) {
        const { mask, rank, entry } = reader.read(laid, cellOf);
        words[(pattern + C.PATTERN_STATE) / 4] = mask | (rank << 16);
        words[(pattern + C.PATTERN_ENTRY) / 4] = entry;
        words[(pattern + C.PATTERN_TABLE) / 4] = laid.table;
        words[(pattern + C.PATTERN_SHIFTS) / 4] = laid.shifts;
        words[(pattern + C.PATTERN_RANKS) / 4] = factorial(laid.cells.length);
        words[(pattern + C.PATTERN_ROW_LENGTH) / 4] = laid.rowLength;
        for (const tile of laid.cells) words[C.PATTERN_OF / 4 + tile * C.MAX_VIEWS + view] = at + pattern;
        pattern += C.PATTERN_BYTES;
        sum += entry;
      }
      words[root + (C.RECORD_VIEWS + view * C.VIEW_BYTES + C.VIEW_SUM) / 4] = sum;
      most = Math.max(most, sum);
    }
    return base + most * reader.worth;
  }

  /** Once a solution is known, only the proof is left, and that is smaller without the weight. */
  protected override setBound(limit: number, mode: Mode): void {
    const { doubles } = this;
    const views = this.views as CostViews;
    const weight = mode === 'prove' ? 1 : views.weight;
    doubles[C.LIMIT / 8] = limit + MARGIN;
    doubles[C.LEAST_CUT / 8] = MAX_LIMIT + 1;
    for (const [kind, cost] of views.domain.costs.entries()) doubles[C.COST_OF / 8 + kind] = cost / weight;
    this.block.words[C.IS_TOO_DEEP / 4] = Number(limit > MAX_LIMIT);
  }

  get leastCut(): number {
    return Math.ceil(this.doubles[C.LEAST_CUT / 8] - MARGIN);
  }

  get overflowed(): boolean {
    return this.block.words[C.IS_TOO_DEEP / 4] !== 0;
  }
}
