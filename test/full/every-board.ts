import { ball, lastGoal } from '../reference.js';

const known = new Map();

/** The tiles of every board that can reach the goal `last`. */
export function solvableBoards(width, height) {
  const size = `${width}x${height}`;
  if (!known.has(size))
    known.set(
      size,
      ball(lastGoal(width * height), width).map(({ tiles }) => tiles),
    );
  return known.get(size);
}

export async function lengthsOf(engine, boards) {
  const lengths = [];
  for (let first = 0; first < boards.length; first += 200)
    for (const { length } of await Promise.all(boards.slice(first, first + 200).map((tiles) => engine.solve(tiles))))
      lengths.push(length);
  return lengths;
}
