import type { Metric } from '../../puzzle/metric.js';
import type { Stretch } from './stretch.js';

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
      metric.slides && cut > 0 && first[cut] === first[cut - 1] ? betweenSlides(cut - 1) : cut;
    this.cuts = [0, ...stretches.flat().map(betweenSlides), first.length];
    for (let index = 1; index < this.cuts.length; index++)
      this.pieces.push(first.slice(this.cuts[index - 1], this.cuts[index]));
    this.length = this.pieces.reduce((sum, piece) => sum + metric.cost(piece), 0);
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
    return this.metric.cost(this.movesOf(stretch));
  }

  /** Takes other moves for a stretch if they are better. Which are best doesn't depend on the order of offers. */
  offer(stretch: number, moves: string): void {
    const { first, cuts, metric } = this;
    const present = this.movesOf(stretch);
    const joined = (own: string): number =>
      metric.cost(first.charAt(cuts[2 * stretch + 1] - 1) + own + first.charAt(cuts[2 * stretch + 2]));
    if ((joined(present) - joined(moves) || present.length - moves.length || Number(moves < present)) <= 0) return;
    this.pieces[2 * stretch + 1] = moves;
    this.length += metric.cost(moves) - metric.cost(present);
  }
}
