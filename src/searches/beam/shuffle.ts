import { nearAssignment } from '../../puzzle/assignments.js';
import { type Board, boardOf } from '../../puzzle/board.js';
import { type Goal, goalOf } from '../../puzzle/goal.js';
import { directionAt, neighbor } from '../../puzzle/moves.js';
import { coordinates, type Size } from '../../puzzle/size.js';
import { invert } from '../../puzzle/tiles.js';

/** The lines around the tiles that are out of place, which a beam may use too. */
export const MARGIN = 1;

/** A board and its goal in one: for each cell, the home of what stands in it. */
export interface Shuffle extends Size {
  readonly homes: readonly number[];
  readonly blank: number;
  /** If that is loose, a tile may end in any cell of its home's kind. Such a shuffle is never trimmed or turned. */
  readonly goal?: Goal;
}

export function shuffleOf(board: Board): Shuffle {
  const [goal, labelled] = [goalOf(board), nearAssignment(board)];
  const { width, height, tiles } = labelled;
  const { homes } = goalOf(labelled);
  return {
    width,
    height,
    homes: tiles.map((tile) => homes[tile]),
    blank: tiles.indexOf(0),
    ...(!goal.isExact && { goal }),
  };
}

export function boardFor(shuffle: Shuffle): Board {
  const { homes, blank } = shuffle;
  const goal = homes.map((_, cell) => (cell + homes.length - homes[blank]) % homes.length);
  return boardOf(
    homes.map((home) => goal[home]),
    shuffle,
    goal,
  );
}

/** From the goal to the board. */
export function turnedRound({ width, height, homes, blank }: Shuffle): Shuffle {
  return { width, height, homes: invert(homes), blank: homes[blank] };
}

/** The smallest part of a board that holds the blank and the tiles out of place, and a margin. */
function partFor(size: Size, blank: number, tiles: readonly (readonly [cell: number, home: number])[]): Shuffle {
  const { rows, columns } = coordinates(size.width);
  const astray = tiles.filter(([cell, home]) => cell !== home || cell === blank);
  const span = (lineOf: Uint8Array, count: number): [first: number, count: number] => {
    const lines = astray.map(([cell]) => lineOf[cell]);
    const first = Math.max(Math.min(...lines) - MARGIN, 0);
    return [first, Math.min(Math.max(...lines) + MARGIN + 1, count) - first];
  };
  const [[left, width], [top, height]] = [span(columns, size.width), span(rows, size.height)];
  const inPart = (cell: number): number => (rows[cell] - top) * width + columns[cell] - left;
  const homes = Array.from({ length: width * height }, (_, cell) => cell);
  for (const [cell, home] of astray) homes[inPart(cell)] = inPart(home);
  return { width, height, homes, blank: inPart(blank) };
}

/** Without the lines that can be left alone. Its solutions are the whole board's. */
export function trimmed(shuffle: Shuffle): Shuffle {
  return partFor(shuffle, shuffle.blank, [...shuffle.homes.entries()]);
}

/** What some moves solve, trimmed. Which tiles stand in their way doesn't matter. */
export function solvedBy(size: Size, blank: number, path: string): Shuffle {
  /** For each cell that the blank has passed: where the tile started that is there now. */
  const origins = new Map([[blank, blank]]);
  for (let index = 0, cell = blank; index < path.length; index++) {
    const next = neighbor(size, cell, directionAt(path, index));
    origins.set(cell, origins.get(next) ?? next).set(next, blank);
    cell = next;
  }
  return partFor(
    size,
    blank,
    Array.from(origins, ([cell, origin]) => [origin, cell]),
  );
}
