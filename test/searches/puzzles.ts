import fc from 'fast-check';
import { Board } from '../../src/index.js';
import { lastGoal } from '../reference.js';

/** Options for `generate`: any shape up to a side, often a narrow one, with any goal. */
export function puzzles(maxSide) {
  const sides = fc.oneof(fc.constant(2), fc.integer({ min: 2, max: maxSide }));
  return fc.tuple(sides, sides).chain(([width, height]) => {
    const cells = width * height;
    const goal = fc.oneof(
      fc.constantFrom('last', 'first', 'snail'),
      fc.shuffledSubarray(lastGoal(cells), { minLength: cells }),
    );
    return fc.record({ size: fc.constant({ width, height }), goal, seed: fc.nat() });
  });
}

export const ANY = -1;

/** A goal that has lost some of its numbers, to `?` or to others of them, and a board with its tiles. */
export function loosePuzzles(...sizes) {
  return fc.constantFrom(...sizes).chain(([width, height]) => {
    const cells = width * height;
    const shuffled = fc.shuffledSubarray(lastGoal(cells), { minLength: cells });
    const parts = [shuffled, shuffled, fc.nat(cells), fc.array(fc.nat(cells), { maxLength: cells - 2 })];
    return fc.tuple(...parts).map(([solved, start, open, twins]) => {
      const unnamed = new Set(solved.toSorted((a, b) => start[a] - start[b]).slice(0, open));
      const named = solved.filter((tile) => tile > 0 && !unnamed.has(tile));
      const renamed = (tile) => named[twins[named.indexOf(tile)] % named.length] ?? tile;
      const goal = solved.map((tile) => (unnamed.has(tile) ? ANY : renamed(tile)));
      return { width, height, goal, tiles: start.map(renamed) };
    });
  });
}

export function looseBoard({ width, height, goal, tiles }) {
  const text = goal.map((tile) => (tile === ANY ? '?' : tile)).join(' ');
  return new Board(tiles, { size: { width, height }, goal: text });
}
