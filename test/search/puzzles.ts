import fc from 'fast-check';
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
