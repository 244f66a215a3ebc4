import { MB } from '../classic/memory.js';
import { type Board, boardOf } from '../puzzle/board.js';
import { withoutLoops } from '../puzzle/loops.js';
import type { Metric } from '../puzzle/metric.js';
import { follow, undoPath } from '../puzzle/moves.js';
import { cellCount, type Size } from '../puzzle/size.js';
import { type Meter, runToEnd, type Steps } from '../search/steps.js';
import { type Beam, type Finding, fitsBeam, keepFor, withinMemory } from './beam.js';
import { Draft } from './draft.js';
import { Reduction } from './reduce.js';
import { boardFor, type Shuffle, shuffleOf, solvedBy, trimmed, turnedRound } from './shuffle.js';
import { blanksAlong, longestWithin, type Stretch, slackest } from './stretch.js';

/** A beam to run, on any thread, and what to do with its finding. */
export interface Attempt extends Beam {
  accept(finding: Finding): void;
}

/** Yields attempts, which may run side by side; `wait`, to go on only when all have ended; and pauses. */
// biome-ignore lint/suspicious/noConfusingVoidType: it hands on the pauses of `Steps`
export type Work<Result = void> = Generator<Attempt | 'wait' | void, Result>;

/** The first beam's layers have this many boards, unless it would then make more than so many in all. */
const FIRST_WIDTH = 2000;
const FIRST_NODES = 2e6;
/** The most cells for the first beam. Where placing lines takes long by itself, it gets fewer. */
const FIRST_CELLS = 576;
const LARGE_BOARD = { cells: 2500, firstCells: 144 };
/** A beam that is stuck goes on from its best board, so many times wider, so many times. */
const RETRIES = [1, 4, 16];
/** Placing lines takes about three times the Manhattan distance. */
const PLACED_BY_DISTANCE = 3.5;
/** From one round to the next, the beams' width grows by this. */
const GROWTH = 2;
/** Within a round, each stretch is this share of the one before. */
const NARROWING = [1, 0.85, 0.85, 0.85, 0.85];
const SWEEP_MOVES = 80;

/**
 * Finds short solutions of a solvable board without proof, and shortens them. What it tries next depends only on what
 * it has found, and never on the time, so a longer run goes through all that a shorter one did.
 */
export class Shortener {
  /** Undefined until there is a solution. */
  private draft: Draft | undefined;
  private reworks = 0;

  /** `lanes` beams may run at once, and have the memory between them. */
  constructor(
    private readonly board: Board,
    private readonly metric: Metric,
    private readonly limits: { readonly memoryLimitMb: number; readonly lanes: number },
    private readonly meter: Meter,
  ) {}

  get length(): number {
    return this.draft?.length ?? Infinity;
  }

  private get path(): string {
    return this.draft?.path ?? '';
  }

  /** The path, less any loops that have formed where its pieces meet. A first solution of its own is left as it is. */
  result(): string {
    return this.reworks > 0 ? runToEnd(this.unlooped(this.path)) : this.path;
  }

  private unlooped(path: string): Steps<string> {
    return withoutLoops(this.board, path, this.metric.name !== undefined);
  }

  private offer(path: string): void {
    if (this.metric.cost(path) < this.length) this.draft = new Draft(path, [], this.metric);
  }

  /** Takes a solution to start from, less its loops. */
  *adopt(path: string): Work {
    this.offer(yield* this.unlooped(path));
    this.reworks++;
  }

  private blanks(): Uint16Array {
    return blanksAlong(this.board, this.board.tiles.indexOf(0), this.path);
  }

  /** Cuts the solution into pieces, between slides. Returns what each stretch solves. */
  private split(blanks: Uint16Array, wanted: readonly Stretch[]): (stretch: number) => Shuffle {
    const { board, metric, path } = this;
    const betweenSlides = (cut: number): number =>
      metric.name && cut > 0 && path[cut] === path[cut - 1] ? betweenSlides(cut - 1) : cut;
    const stretches = wanted.map(([from, to]): Stretch => [betweenSlides(from), betweenSlides(to)]);
    this.draft = new Draft(path, stretches, metric);
    return (index) => solvedBy(board, blanks[stretches[index][0]], path.slice(...stretches[index]));
  }

  /** The whole solution if a beam can take the tiles that are out of place, and else as much of it as one can. */
  private mainStretch(blanks: Uint16Array, mostCells: number): Stretch {
    const fits = (part: Size): boolean => fitsBeam(part) && cellCount(part) <= mostCells;
    return fits(trimmed(shuffleOf(this.board))) ? [0, blanks.length - 1] : longestWithin(this.board, blanks, fits);
  }

  private beamFor(shuffle: Shuffle, width: number, toBeat: number, lanes: number): Beam | undefined {
    const { metric } = this;
    if (!fitsBeam(shuffle) || shuffle.homes.every((home, cell) => home === cell)) return undefined;
    const beam = { shuffle, metric, keep: keepFor(width, shuffle, metric), toBeat };
    return withinMemory(beam, (this.limits.memoryLimitMb * MB) / lanes);
  }

  /** The best that one beam finds. Where it is stuck for good, the rest is left to placing lines. */
  private *beamThrough(shuffle: Shuffle, toBeat: number): Work<string> {
    let [rest, path] = [boardFor(shuffle), ''];
    for (const times of RETRIES) {
      const left = toBeat - this.metric.cost(path);
      const beam = this.beamFor(trimmed(shuffleOf(rest)), times * firstWidth(shuffle), left, 1);
      if (!beam) break;
      const accept = (finding: Finding): void => {
        path += finding.path;
        rest = boardOf(follow(rest, finding.path) ?? [], rest, rest.goal);
      };
      yield { ...beam, accept };
      yield 'wait';
    }
    return rest.isGoal() ? path : path + (yield* new Reduction(rest, this.meter).solve());
  }

  /** A good solution, with an effort that depends only on the board. */
  *begin(): Work {
    const { board, metric } = this;
    if (!this.draft || this.path.length > PLACED_BY_DISTANCE * board.manhattan())
      this.offer(yield* new Reduction(board, this.meter).solve());
    const blanks = this.blanks();
    const mostCells = cellCount(board) > LARGE_BOARD.cells ? LARGE_BOARD.firstCells : FIRST_CELLS;
    const shuffle = this.split(blanks, [this.mainStretch(blanks, mostCells)])(0);
    const draft = this.draft as Draft;
    draft.offer(0, yield* this.beamThrough(shuffle, metric.cost(draft.movesOf(0))));
  }

  /** Beams from both ends of each stretch, and more of them if there are lanes to spare. */
  private *rework(blanks: Uint16Array, stretches: readonly Stretch[], width: number): Work {
    const { metric, limits } = this;
    const shuffleFor = this.split(blanks, stretches);
    const draft = this.draft as Draft;
    this.reworks++;
    const tries = Math.max(2, Math.ceil(limits.lanes / stretches.length));
    for (let index = stretches.length - 1; index >= 0; index--) {
      const [shuffle, toBeat] = [shuffleFor(index), metric.cost(draft.movesOf(index))];
      const beam = this.beamFor(shuffle, width, toBeat, limits.lanes);
      for (let turn = 0; beam && turn < tries; turn++) {
        const backward = turn % 2 === 1;
        yield {
          ...beam,
          shuffle: backward ? turnedRound(shuffle) : shuffle,
          // The least change of width makes another beam of it.
          keep: Math.max(1, beam.keep - (turn >> 1) - (this.reworks % Math.ceil(beam.keep / 32))),
          accept: ({ path, solves }) => solves && draft.offer(index, backward ? undoPath(path) : path),
        };
      }
      yield;
    }
    yield 'wait';
  }

  /** Goes over the whole solution, a short stretch at a time. */
  *sweep(round: number, width: number): Work {
    const blanks = this.blanks();
    const length = SWEEP_MOVES * (1 + (round % 3) / 2);
    const stretches: Stretch[] = [];
    for (let to = blanks.length - 1, size = length / (1 + (round % 2)); to > 0; to -= size, size = length)
      stretches.push([Math.max(to - size, 0), to]);
    yield* this.rework(blanks, stretches.reverse(), width);
  }

  /**
   * Rounds of ever wider beams, without end. A beam wastes few moves at its start and many near its end. So each round
   * tries the main stretch, and then ever shorter parts of it, where it is slackest.
   */
  *improve(): Work {
    for (let round = 1; ; round++) {
      let blanks = this.blanks();
      let [from, to] = this.mainStretch(blanks, FIRST_CELLS * GROWTH ** ((round - 1) / 3));
      const width = GROWTH ** round * firstWidth(solvedBy(this.board, blanks[from], this.path.slice(from, to)));
      const [before, after] = [from, blanks.length - 1 - to];
      let share = 1;
      for (const narrowing of NARROWING) {
        share *= narrowing;
        const main = blanks.subarray(before, blanks.length - after);
        [from, to] = slackest(this.board, main, Math.ceil(share * (main.length - 1)));
        yield* this.rework(blanks, [[before + from, before + to]], width);
        blanks = this.blanks();
      }
      yield* this.sweep(round, width);
    }
  }
}

function firstWidth(size: Size): number {
  const cells = cellCount(size);
  // A random board takes about this many moves.
  const moves = (cells * (size.width + size.height)) / 2;
  return Math.min(FIRST_WIDTH, 3 * cells ** 2, FIRST_NODES / moves);
}
