import { Memory } from '../classic/memory.js';
import type { Board } from '../puzzle/board.js';
import { LimitError } from '../puzzle/errors.js';
import { Random } from '../puzzle/random.js';
import { type Estimator, PlainEstimator } from '../search/estimator.js';
import type { Meter, Steps } from '../search/steps.js';
import { beamSearch } from './beam.js';
import { Reduction } from './reduce.js';

/** A board without tables is reduced to this many cells, and each later round leaves the beam half as many again. */
const FIRST_REST_CELLS = 25;
const MAX_REST_CELLS = 121;
/** Wider beams than this are slower than their gain is worth. */
const MAX_WIDTH = 200_000;

function firstWidth(cells: number): number {
  return cells <= 16 ? 150 : 700;
}

/** Finds solutions of a solvable board without proof, each round with more effort, and keeps the shortest. */
export class Shortener {
  /** The shortest so far, once a round has run. */
  best = '';
  private found = false;
  private round = 0;
  private widthCap = MAX_WIDTH;

  constructor(
    private readonly board: Board,
    private readonly tables: Estimator | undefined,
    private readonly memoryLimitMb: number,
    private readonly meter: Meter,
  ) {}

  /** Whether more rounds can't help. With tables they are all alike, once the beam is as wide as it can be. */
  get exhausted(): boolean {
    return this.tables !== undefined && this.widthFor(this.round) === this.widthFor(this.round - 1);
  }

  private widthFor(round: number): number {
    const first = this.tables ? firstWidth(this.board.tiles.length) : 500;
    return Math.ceil(Math.min(first * (this.tables ? 3 : 1.5) ** round, this.widthCap));
  }

  private offer(path: string | undefined): void {
    if (path === undefined || (this.found && this.best.length <= path.length)) return;
    this.best = path;
    this.found = true;
  }

  private *beam(board: Board, estimator: Estimator, toBeat: number): Steps<string | undefined> {
    const width = this.widthFor(this.round);
    try {
      return yield* beamSearch(board, estimator, {
        width,
        toBeat,
        memory: new Memory(this.memoryLimitMb),
        meter: this.meter,
      });
    } catch (error) {
      if (!(error instanceof LimitError)) throw error;
      this.widthCap = Math.max(1, width / 3);
      return undefined;
    }
  }

  /** The first round always finds a solution: placing lines can't fail, though a beam can. */
  *nextRound(): Steps<void> {
    const { board, meter, round, tables } = this;
    if (tables) {
      if (round === 0) this.offer(yield* new Reduction(board, meter).finish());
      this.offer(yield* this.beam(board, tables, this.best.length));
    } else {
      const reduction = new Reduction(board, meter, round === 0 ? undefined : new Random(round));
      yield* reduction.shrinkTo(Math.min(FIRST_REST_CELLS * 1.5 ** round, MAX_REST_CELLS));
      const rest = reduction.rest();
      const placed = yield* new Reduction(rest, meter).finish();
      const beamed = yield* this.beam(rest, new PlainEstimator('linear-conflict', rest, rest.goal), placed.length);
      this.offer(reduction.finishWith(beamed ?? placed));
    }
    this.round++;
  }
}
