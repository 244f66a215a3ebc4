import type { Board } from './board.js';
import { badOption } from './errors.js';
import { frameOf } from './frame.js';
import { goalOf, plainGoal } from './goal.js';
import type { Metric } from './metric.js';
import { straightPath } from './moves.js';
import { cellCount, type Size, sizeName } from './size.js';

/** The most single moves and the most slides that any board needs, for a goal with the blank in a corner. */
const DIAMETERS: Record<string, Record<Metric['noun'], number> | undefined> = {
  '2x2': { move: 6, slide: 6 },
  '2x3': { move: 21, slide: 20 },
  '2x4': { move: 36, slide: 25 },
  '2x5': { move: 55, slide: 36 },
  '2x6': { move: 80, slide: 41 },
  '2x7': { move: 108, slide: 52 },
  '2x8': { move: 140, slide: 57 },
  '3x3': { move: 31, slide: 24 },
  '3x4': { move: 53, slide: 33 },
  '3x5': { move: 84, slide: 44 },
  '4x4': { move: 80, slide: 43 },
};

/** No board of this size needs more moves, for a goal with the blank in a corner. */
function mostMoves({ width, height }: Size): number {
  const known = DIAMETERS[`${width}x${height}`]?.move ?? (width === 5 && height === 5 ? 205 : undefined);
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
  const detour = metric.lengthOf(straightPath(frame.width, frame.blankHome, cellCount(frame) - 1));
  const known = DIAMETERS[sizeName(frame)]?.[metric.noun];
  const most = (known ?? mostMoves(frame)) + detour;
  if (length <= most) return;
  const limit = detour === 0 && known && goalOf(goal).isExact ? 'the most is' : 'none needs more than';
  throw badOption(`no ${sizeName(goal)} board needs ${length} ${metric.noun}s: ${limit} ${most}`);
}
