import type { Board } from './board.js';
import { boardInFrame, type Domain, domainKey, domainOf, type Frame, frameOf, pathFromFrame } from './frame.js';
import { goalOf } from './goal.js';
import { turnPath } from './moves.js';
import type { Objective } from './objective.js';
import { invert } from './tiles.js';

/** A board in its goal's frame, where each tile is named by its home. */
export interface Position {
  readonly domain: Domain;
  readonly board: readonly number[];
}

/**
 * A board under an objective, as IDA* and checkpoints have it. Boards that differ only in their frames are one problem.
 * A loose goal has no frame, so its boards and paths stay as the user has them.
 */
export class Problem implements Position {
  readonly domain: Domain;
  readonly board: readonly number[];
  private readonly frame: Frame | undefined;

  constructor(
    readonly start: Board,
    readonly objective: Objective,
  ) {
    const goal = goalOf(start);
    this.frame = goal.isExact ? frameOf(goal) : undefined;
    this.domain = this.frame ?? { width: start.width, height: start.height, blankHome: 0 };
    this.board = this.frame ? boardInFrame(this.frame, start.tiles) : start.tiles;
  }

  /** Checkpoints are stored under it, so it must not change. */
  get key(): string {
    const { domain, objective, frame, board, start } = this;
    return `${domainKey(domain)}${objective.keyIn(frame)}/${board}${frame ? '' : `/${start.goal}`}`;
  }

  intoFrame(path: string): string {
    return this.frame ? turnPath(path, invert(this.frame.directions)) : path;
  }

  fromFrame(path: string): string {
    return this.frame ? pathFromFrame(this.frame, path) : path;
  }

  /** The price of a path that is given in the frame. */
  price(path: string): number {
    return this.objective.price(this.start, this.fromFrame(path));
  }
}

/**
 * The same position from its other end: the goal is the board, and each tile is named by the cell where it starts.
 * The solutions of each, undone, are those of the other.
 */
export function reversed({ domain, board }: Position): Position {
  return { domain: domainOf({ ...domain, blankHome: board.indexOf(domain.blankHome) }), board: invert(board) };
}
