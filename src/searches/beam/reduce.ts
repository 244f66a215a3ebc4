import { nearAssignment } from '../../puzzle/assignments.js';
import { type Board, untilSolved } from '../../puzzle/board.js';
import { boardInFrame, type Frame, frameOf, pathFromFrame } from '../../puzzle/frame.js';
import { goalOf } from '../../puzzle/goal.js';
import { directionAt, follow, straightPath, undoPath } from '../../puzzle/moves.js';
import { invert } from '../../puzzle/tiles.js';
import type { Steps } from '../../runtime/steps.js';
import { Mover } from './mover.js';

/** Counts the moves that are tried. */
export interface NodeCount {
  nodes: number;
}

/** The cell `along` a line, and `across` lines further into the unsolved part. */
type Line = (along: number, across: number) => number;

/** Brings a line's tiles home, and locks them. Two more lines must be free beside it. */
export function* placeLine(mover: Mover, cellAt: Line, length: number, meter: NodeCount): Steps<void> {
  for (let along = 0; along < length - 2; along++) {
    const tile = cellAt(along, 0);
    const before = mover.moveCount;
    while (mover.cellOf[tile] !== tile) mover.nudge(tile, tile);
    mover.locked[tile] = 1;
    meter.nodes += Math.max(0, mover.moveCount - before);
    yield;
  }

  // The last two go in together, from the two by three cells at the line's end.
  const pair = [cellAt(length - 2, 0), cellAt(length - 1, 0)];
  const window = [0, 1, 2].flatMap((across) => [cellAt(length - 2, across), cellAt(length - 1, across)]);
  if (pair.some((tile) => mover.cellOf[tile] !== tile)) {
    while (mover.cellOf[pair[0]] !== pair[1]) mover.nudge(pair[0], pair[1]);
    mover.locked[pair[1]] = 1;
    while (!window.includes(mover.cellOf[pair[1]])) mover.nudge(pair[1], cellAt(length - 1, 1));
    const second = mover.cellOf[pair[1]];
    mover.locked[second] = 1;
    mover.routeBlank((cell) => window.includes(cell), second);
    mover.locked[second] = 0;
    mover.locked[pair[1]] = 0;
    mover.arrange(pair, window);
  }
  for (const tile of pair) mover.locked[tile] = 1;
}

/** Solves a board the way people do: it places the top row or the left column, and goes on with what is left. */
class Reduction {
  private readonly frame: Frame;
  private readonly mover: Mover;
  /** The moves from the goal to the goal that is worked toward, whose blank is in the bottom right corner. */
  private readonly toCorner: string;

  constructor(
    board: Board,
    private readonly meter: NodeCount,
  ) {
    const frame = frameOf(goalOf(board));
    const corner = board.tiles.length - 1;
    this.frame = frame;
    this.toCorner = straightPath(frame.width, frame.blankHome, corner);
    const goal = { width: frame.width, height: frame.height, tiles: frame.tiles };
    const homes = invert(follow(goal, this.toCorner) ?? []);
    const tiles = boardInFrame(frame, board.tiles).map((name) => homes[frame.tiles[name]]);
    this.mover = new Mover(frame, tiles, corner);
  }

  *solve(): Steps<string> {
    const { frame, mover, meter } = this;
    const { width, height } = frame;
    let [top, left] = [0, 0];
    while (width - left > 2 || height - top > 2) {
      const origin = top * width + left;
      if (height - top >= width - left) {
        yield* placeLine(mover, (along, across) => origin + along + across * width, width - left, meter);
        top++;
      } else {
        yield* placeLine(mover, (along, across) => origin + along * width + across, height - top, meter);
        left++;
      }
    }
    const last = [0, 1, width, width + 1].map((offset) => top * width + left + offset);
    mover.arrange(last.slice(0, 3), last);
    const back = undoPath(this.toCorner);
    for (let index = 0; index < back.length; index++) mover.move(directionAt(back, index));
    return pathFromFrame(frame, mover.path());
  }
}

/** A solution of a solvable board. It can't fail. */
export function* placeLines(board: Board, meter: NodeCount): Steps<string> {
  return untilSolved(board, yield* new Reduction(nearAssignment(board), meter).solve());
}
