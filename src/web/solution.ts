import { type Board, boardAfter } from '../puzzle/board.js';
import type { Metric } from '../puzzle/metric.js';
import type { SolvedStage } from '../searches/stages/stage.js';

/** A stage, by the moves before it and up to its end. */
export interface StageSpan {
  readonly name: string;
  readonly first: number;
  readonly end: number;
}

/**
 * A solution that is laid open, from the board where it was asked for. A place in it is a number of the blank's steps,
 * since a player may stop in the middle of a slide.
 */
export class Solution {
  /** How many moves count. */
  readonly length: number;
  /** Those that have moves. A shortest solution has none. */
  readonly stages: readonly StageSpan[];
  /** The place before each move, and at the end. */
  private readonly places = [0];

  constructor(
    readonly start: Board,
    readonly path: string,
    readonly metric: Metric,
    readonly lowerBound: number,
    stages: readonly SolvedStage[] = [],
  ) {
    for (const move of metric.split(path)) this.places.push((this.places.at(-1) as number) + move.length);
    this.length = this.places.length - 1;
    let end = 0;
    this.stages = stages.flatMap(({ name = '', length }) => {
      end += length;
      return length > 0 ? { name, first: end - length, end } : [];
    });
  }

  get isShortest(): boolean {
    return this.length <= this.lowerBound;
  }

  placeAfter(moves: number): number {
    return this.places[Math.max(0, Math.min(moves, this.length))];
  }

  /** The moves that are made whole. */
  movesAt(place: number): number {
    return this.places.findLastIndex((each) => each <= place);
  }

  /** What is left of the next move. */
  nextMove(place: number): string {
    return this.path.slice(place, this.placeAfter(this.movesAt(place) + 1));
  }

  boardAt(place: number): Board {
    return boardAfter(this.start, this.path.slice(0, place));
  }
}
