import type { Metric } from '../../puzzle/metric.js';
import { directionAt } from '../../puzzle/moves.js';
import { cellCount, cellDistance, coordinates, type Size } from '../../puzzle/size.js';
import { MARGIN } from './shuffle.js';

/* Which of a solution's moves to look for a replacement for. */

/** The moves from one index up to another. */
export type Stretch = readonly [from: number, to: number];

/** The blank's cell after each number of moves. */
export function blanksAlong(size: Size, blank: number, path: string): Uint16Array {
  const steps = [-size.width, -1, 1, size.width];
  const cells = new Uint16Array(path.length + 1);
  cells[0] = blank;
  for (let index = 0; index < path.length; index++) cells[index + 1] = cells[index] + steps[directionAt(path, index)];
  return cells;
}

/** The longest stretch whose blank stays in a part of the board that `fits`. */
export function longestWithin(size: Size, blanks: Uint16Array, fits: (part: Size) => boolean): Stretch {
  const { rows, columns } = coordinates(size.width);
  const [inRows, inColumns] = [new Int32Array(size.height), new Int32Array(size.width)];
  let [width, height] = [2 * MARGIN, 2 * MARGIN];
  const isTooLarge = (): boolean =>
    !fits({ width: Math.min(width, size.width), height: Math.min(height, size.height) });
  let longest: Stretch = [0, 0];
  let from = 0;
  const consider = (to: number): Stretch => (to - from > longest[1] - longest[0] ? [from, to] : longest);
  for (let to = 0; to < blanks.length; to++) {
    const before = width + height;
    if (inRows[rows[blanks[to]]]++ === 0) height++;
    if (inColumns[columns[blanks[to]]]++ === 0) width++;
    if (width + height === before) continue;
    longest = consider(to - 1);
    while (from < to && isTooLarge()) {
      for (const lines = width + height; from < to && width + height === lines; from++) {
        if (--inRows[rows[blanks[from]]] === 0) height--;
        if (--inColumns[columns[blanks[from]]] === 0) width--;
      }
    }
  }
  return consider(blanks.length - 1);
}

/** Of the stretches of a length, the one that does least: its two ends are nearest to each other by Manhattan distance. */
export function slackest(size: Size, blanks: Uint16Array, length: number): Stretch {
  const [ahead, behind] = [0, 1].map(() => {
    const tiles = Array.from({ length: cellCount(size) }, (_, cell) => cell);
    return { tiles, cells: [...tiles] };
  });
  let distance = 0;
  const move = ({ tiles, cells }: typeof ahead, index: number): void => {
    const tile = tiles[blanks[index + 1]];
    distance -= cellDistance(size.width, ahead.cells[tile], behind.cells[tile]);
    tiles[blanks[index]] = tile;
    cells[tile] = blanks[index];
    distance += cellDistance(size.width, ahead.cells[tile], behind.cells[tile]);
  };
  let [least, start] = [Infinity, 0];
  for (let to = 1; to < blanks.length; to++) {
    move(ahead, to - 1);
    if (to > length) move(behind, to - length - 1);
    if (to >= length && distance < least) [least, start] = [distance, to - length];
  }
  return [start, start + length];
}

/** Stretches of a length that cover so many moves. The last has a length of its own, and the first what is left. */
export function tiled(moves: number, length: number, last: number): Stretch[] {
  const stretches: Stretch[] = [];
  for (let to = moves, span = last; to > 0; to -= span, span = length) stretches.push([Math.max(to - span, 0), to]);
  return stretches.reverse();
}

/** A solution, in pieces that can be replaced side by side. */
export class Incumbent {
  /** The sum of the pieces' lengths. Two slides may join where pieces meet, so the whole is at most this long. */
  length: number;
  private readonly cuts: readonly number[];
  /** The stretches have the odd numbers. */
  private readonly pieces: string[] = [];

  /** The stretches are in order, and don't overlap. A cut within a slide moves to its start. */
  constructor(
    private readonly first: string,
    stretches: readonly Stretch[],
    private readonly metric: Metric,
  ) {
    const betweenSlides = (cut: number): number =>
      cut > 0 && metric.continues(first[cut - 1], first[cut]) ? betweenSlides(cut - 1) : cut;
    this.cuts = [0, ...stretches.flat().map(betweenSlides), first.length];
    for (let index = 1; index < this.cuts.length; index++)
      this.pieces.push(first.slice(this.cuts[index - 1], this.cuts[index]));
    this.length = this.pieces.reduce((sum, piece) => sum + metric.lengthOf(piece), 0);
  }

  get path(): string {
    return this.pieces.join('');
  }

  /** In the path that it was made of. */
  startOf(stretch: number): number {
    return this.cuts[2 * stretch + 1];
  }

  movesOf(stretch: number): string {
    return this.pieces[2 * stretch + 1];
  }

  lengthOf(stretch: number): number {
    return this.metric.lengthOf(this.movesOf(stretch));
  }

  /** Takes other moves for a stretch if they are better. Which are best doesn't depend on the order of offers. */
  offer(stretch: number, moves: string): void {
    const { first, cuts, metric } = this;
    const present = this.movesOf(stretch);
    const joined = (middle: string): number =>
      metric.lengthOf(first.charAt(cuts[2 * stretch + 1] - 1) + middle + first.charAt(cuts[2 * stretch + 2]));
    if ((joined(present) - joined(moves) || present.length - moves.length || Number(moves < present)) <= 0) return;
    this.pieces[2 * stretch + 1] = moves;
    this.length += metric.lengthOf(moves) - metric.lengthOf(present);
  }
}
