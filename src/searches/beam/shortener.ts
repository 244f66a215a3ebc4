import { type Board, boardAfter, isGoal, untilSolved } from '../../puzzle/board.js';
import { manhattanOf } from '../../puzzle/distances.js';
import { goalOf } from '../../puzzle/goal.js';
import { withoutLoops } from '../../puzzle/loops.js';
import type { Metric } from '../../puzzle/metric.js';
import { undoPath } from '../../puzzle/moves.js';
import { cellCount, type Size } from '../../puzzle/size.js';
import { runToEnd, type Steps } from '../../runtime/steps.js';
import { type Attempts, beamFor, type Finding, firstWidth, fitsBeam, leastNodes } from './beam.js';
import { modelOf } from './model.js';
import { type NodeCount, placeLines } from './reduce.js';
import { boardFor, type Shuffle, shuffleOf, solvedBy, trimmed, turnedRound } from './shuffle.js';
import { blanksAlong, Incumbent, longestWithin, type Stretch, slackest, tiled } from './stretch.js';

/** A beam that is stuck goes on from its best board, so many times as wide, unless it has taken so many nodes. */
const WIDENINGS = [1, 4, 16];
const MAX_NODES = 12e6;

export interface Means {
  readonly metric: Metric;
  readonly memoryBytes: number;
  readonly meter: NodeCount;
}

/** A solution by one beam, with an effort that depends only on the board. What it can't do is left to placing lines. */
function* beamThrough(board: Board, toBeat: number, { metric, memoryBytes, meter }: Means): Attempts<string> {
  let [rest, path, nodes] = [board, '', 0];
  const accept = (finding: Finding): void => {
    path += finding.path;
    nodes += finding.nodes;
    rest = boardAfter(rest, finding.path);
  };
  for (const times of WIDENINGS) {
    const shuffle = goalOf(board).isExact ? trimmed(shuffleOf(rest)) : shuffleOf(rest);
    const wanted = { shuffle, metric, toBeat: toBeat - metric.lengthOf(path) };
    const beam = beamFor(wanted, times * firstWidth(board, metric), memoryBytes);
    if (!beam || nodes > MAX_NODES) break;
    yield { ...beam, accept };
    yield 'wait';
  }
  return isGoal(rest) ? path : path + (yield* placeLines(rest, meter));
}

/** Where placing lines takes long, the first beam gets fewer nodes. */
const LARGE_BOARD = { cells: 2500, nodes: 3e5 };
/** Placing lines takes about three times the Manhattan distance. */
const PLACED_BY_DISTANCE = 3.5;
/** A beam of slides that gets through needs fewer than this share of it, and a beam of single moves more. */
const SLID_BY_DISTANCE = 0.7;
/** From one round to the next, the beams' effort grows by this. */
const GROWTH = 2;
/** A round's stretches, as shares of the main one. */
const SHARES = [1, 0.85, 0.72, 0.61, 0.52];
const SWEEP_MOVES = 80;
const FIRST_SWEEP_WIDTH = 50;

/**
 * Finds short solutions of a solvable board without proof, and shortens them. What it tries next depends only on what
 * it has found, and never on the time, so a longer run goes through all that a shorter one did.
 */
export class Shortener {
  /** Undefined until there is a solution. */
  private incumbent: Incumbent | undefined;
  private reworks = 0;

  /** So many beams may run at once, and have the memory between them. */
  constructor(
    private readonly board: Board,
    private readonly means: Means,
    private readonly threads: number,
  ) {}

  get length(): number {
    return this.incumbent?.length ?? Infinity;
  }

  private get mainNodes(): number {
    return modelOf(this.means.metric).mainNodes;
  }

  private get path(): string {
    return this.incumbent?.path ?? '';
  }

  /** The path, less any loops that have formed where its pieces meet. A first solution is left as it is. */
  result(): string {
    const path = untilSolved(this.board, this.path);
    return this.reworks > 0 ? runToEnd(this.unlooped(path)) : path;
  }

  private unlooped(path: string): Steps<string> {
    const { board, means } = this;
    return withoutLoops({ ...board, tiles: goalOf(board).merged(board.tiles) }, path, means.metric);
  }

  private offer(path: string): void {
    const incumbent = new Incumbent(untilSolved(this.board, path), [], this.means.metric);
    if (incumbent.length < this.length) this.incumbent = incumbent;
  }

  private blanks(): Uint16Array {
    return blanksAlong(this.board, this.board.tiles.indexOf(0), this.path);
  }

  private split(stretches: readonly Stretch[]): Incumbent {
    this.incumbent = new Incumbent(this.path, stretches, this.means.metric);
    return this.incumbent;
  }

  /** The whole solution if a beam can take the tiles that it displaces, and else as much of it as one can. */
  private mainStretch(blanks: Uint16Array, nodes: number): Stretch {
    const { board, means } = this;
    const fits = (part: Size): boolean => fitsBeam(part) && leastNodes(part, means.metric) <= nodes;
    const whole = goalOf(board).isExact ? trimmed(shuffleOf(board)) : solvedBy(board, blanks[0], this.path);
    return fits(whole) ? [0, blanks.length - 1] : longestWithin(board, blanks, fits);
  }

  /** Takes a solution to start from, less its loops. */
  *adopt(path: string): Attempts {
    this.offer(yield* this.unlooped(path));
  }

  /** A good solution, with an effort that depends only on the board. One that was given is first gone over quickly. */
  *begin(): Attempts {
    const { board, means } = this;
    const isGiven = this.incumbent !== undefined;
    if (!isGiven || this.path.length > PLACED_BY_DISTANCE * manhattanOf(board))
      this.offer(yield* placeLines(board, means.meter));
    if (isGiven) yield* this.sweep(0, FIRST_SWEEP_WIDTH);
    if (!goalOf(board).isExact) this.offer(yield* beamThrough(board, this.length, means));
    const blanks = this.blanks();
    const incumbent = this.split([
      this.mainStretch(blanks, cellCount(board) > LARGE_BOARD.cells ? LARGE_BOARD.nodes : this.mainNodes),
    ]);
    const main = boardFor(solvedBy(board, blanks[incumbent.startOf(0)], incumbent.movesOf(0)));
    incumbent.offer(0, yield* beamThrough(main, incumbent.lengthOf(0), means));
    const { fallback } = modelOf(means.metric);
    if (!fallback || cellCount(board) <= 25 || this.length <= SLID_BY_DISTANCE * manhattanOf(board)) return;
    const other = new Shortener(board, { ...means, metric: fallback }, this.threads);
    yield* other.begin();
    this.offer(other.path);
  }

  /** Beams for a stretch: from both ends if both are boards, and more of them if threads are idle. */
  private *attempts(incumbent: Incumbent, stretch: number, shuffle: Shuffle, width: number, count: number): Attempts {
    const { metric, memoryBytes } = this.means;
    const beam = beamFor({ shuffle, metric, toBeat: incumbent.lengthOf(stretch) }, width, memoryBytes / this.threads);
    const ends = shuffle.goal ? 1 : 2;
    for (let turn = 0; beam && turn < Math.max(ends, count); turn++) {
      const backward = turn % ends === 1;
      yield {
        ...beam,
        shuffle: backward ? turnedRound(shuffle) : shuffle,
        // The least change of width makes another beam of it.
        keep: Math.max(1, beam.keep - Math.floor(turn / ends) - (this.reworks % Math.ceil(beam.keep / 32))),
        accept: ({ path, solves }) => solves && incumbent.offer(stretch, backward ? undoPath(path) : path),
      };
    }
    yield;
  }

  private *rework(blanks: Uint16Array, stretches: readonly Stretch[], width: number): Attempts {
    const incumbent = this.split(stretches);
    this.reworks++;
    for (let index = stretches.length - 1; index >= 0; index--) {
      const shuffle = solvedBy(this.board, blanks[incumbent.startOf(index)], incumbent.movesOf(index));
      yield* this.attempts(incumbent, index, shuffle, width, this.threads / stretches.length);
    }
    yield 'wait';
  }

  /** With a loose goal, the last moves may be replaced by some that end on another board. */
  private *endAnew(share: number, width: number): Attempts {
    const { board, path } = this;
    const incumbent = this.split([[Math.floor((1 - share) * path.length), path.length]]);
    const start = boardAfter(board, path.slice(0, incumbent.startOf(0)));
    yield* this.attempts(incumbent, 0, shuffleOf(start), width, this.threads);
    yield 'wait';
  }

  /** Goes over the whole solution, a short stretch at a time. Each round cuts it in other places. */
  *sweep(round: number, width: number): Attempts {
    const blanks = this.blanks();
    const length = SWEEP_MOVES * (1 + (round % 3) / 2);
    yield* this.rework(blanks, tiled(blanks.length - 1, length, length / (1 + (round % 2))), width);
  }

  /**
   * Rounds of ever wider beams, without end. A beam wastes few moves at its start and many near its end. So each round
   * tries the main stretch, and then ever shorter parts of it, where it is slackest.
   */
  *improve(): Attempts {
    const { board, means } = this;
    for (let round = 1; ; round++) {
      let blanks = this.blanks();
      const [start, end] = this.mainStretch(blanks, this.mainNodes * GROWTH ** (round - 1));
      const width =
        GROWTH ** round * firstWidth(solvedBy(board, blanks[start], this.path.slice(start, end)), means.metric);
      const after = blanks.length - 1 - end;
      for (const share of SHARES) {
        if (!goalOf(board).isExact) yield* this.endAnew(share, width);
        blanks = this.blanks();
        const main = blanks.subarray(start, Math.max(0, blanks.length - after));
        if (main.length < 2) break;
        const [from, to] = slackest(board, main, Math.ceil(share * (main.length - 1)));
        yield* this.rework(blanks, [[start + from, start + to]], width);
      }
      yield* this.sweep(round, width);
    }
  }
}
