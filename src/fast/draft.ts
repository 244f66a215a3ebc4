import type { Metric } from '../puzzle/metric.js';
import type { Stretch } from './stretch.js';

/** A solution, in pieces that can be replaced side by side. */
export class Draft {
  /** The sum of the pieces' lengths. Two slides may join where pieces meet, so the whole is at most this long. */
  length: number;
  /** The stretches have the odd numbers. */
  private readonly pieces: string[] = [];

  /** The stretches are in order, and don't overlap. None cuts a slide in two. */
  constructor(
    path: string,
    stretches: readonly Stretch[],
    private readonly metric: Metric,
  ) {
    const cuts = [0, ...stretches.flat(), path.length];
    for (let index = 1; index < cuts.length; index++) this.pieces.push(path.slice(cuts[index - 1], cuts[index]));
    this.length = this.pieces.reduce((sum, piece) => sum + metric.cost(piece), 0);
  }

  get path(): string {
    return this.pieces.join('');
  }

  movesOf(stretch: number): string {
    return this.pieces[2 * stretch + 1];
  }

  /** Takes other moves for a stretch if they are better. Which are best doesn't depend on the order of offers. */
  offer(stretch: number, moves: string): void {
    const present = this.movesOf(stretch);
    const saved = this.metric.cost(present) - this.metric.cost(moves);
    if ((saved || present.length - moves.length || Number(moves < present)) <= 0) return;
    this.pieces[2 * stretch + 1] = moves;
    this.length -= saved;
  }
}
