import { plainGoal } from './assignments.js';
import type { Board } from './board.js';
import { badOption } from './errors.js';
import { frameOf } from './frame.js';
import { goalOf } from './goal.js';
import type { Metric } from './metric.js';
import { straightPath } from './moves.js';
import { cellCount, type Size, sizeName } from './size.js';

/** The most moves that any board needs, where that is known, for a goal with the blank in a corner. */
const DIAMETERS: Record<string, number> = {
  '2x2': 6,
  '2x3': 21,
  '2x4': 36,
  '2x5': 55,
  '2x6': 80,
  '2x7': 108,
  '2x8': 140,
  '3x3': 31,
  '3x4': 53,
  '3x5': 84,
  '4x4': 80,
};

/** The same in slides. */
const SLIDE_DIAMETERS: Record<string, number> = {
  '2x2': 6,
  '2x3': 20,
  '2x4': 25,
  '2x5': 36,
  '2x6': 41,
  '2x7': 52,
  '2x8': 57,
  '3x3': 24,
  '3x4': 33,
  '3x5': 44,
  '4x4': 43,
};

/** No board of this size needs more moves, for a goal with the blank in a corner. */
function mostMoves({ width, height }: Size): number {
  const known = DIAMETERS[`${width}x${height}`] ?? (width === 5 && height === 5 ? 205 : undefined);
  if (known) return known;
  // Place the top row, and go on with the rest. A tile takes at most five moves a step, and the blank's way to it one
  // a step; 30 more a tile cover their detours, and turning the row's last two into place.
  const row = width * (6 * (width + height) + 30);
  return row + mostMoves({ width: Math.min(width, height - 1), height: Math.max(width, height - 1) });
}

/** Refuses a length that no board can have. */
export function checkLength(goal: Board, length: number, metric: Metric): void {
  const frame = frameOf(plainGoal({ ...goal, blankHome: goal.tiles.indexOf(0) }));
  // Any other goal is that many moves from one with the blank in a corner.
  const detour = metric.cost(straightPath(frame.width, frame.blankHome, cellCount(frame) - 1));
  const known = (metric.slides ? SLIDE_DIAMETERS : DIAMETERS)[sizeName(frame)];
  const most = (known ?? mostMoves(frame)) + detour;
  if (length <= most) return;
  const limit = detour === 0 && known && goalOf(goal).isExact ? 'the most is' : 'none needs more than';
  throw badOption(`no ${sizeName(goal)} board needs ${length} ${metric.noun}s: ${limit} ${most}`);
}
