import type { Course } from '../planner/pilot.js';
import type { Board } from '../puzzle/board.js';
import { type Frame, frameOf } from '../puzzle/frame.js';
import { goalOf } from '../puzzle/goal.js';
import { viewsName } from '../tables/catalog.js';
import { partitionFromPicture } from '../tables/partition.js';
import { problemOf } from './checkpoint.js';

const names = new WeakMap<Course['views'], WeakMap<Frame, string>>();

/** What the partition option would take for a course's views, in the user's tiles. */
export function courseName({ views, backward }: Course, of: Board): string {
  if (views.plan.palette) return views.plan.palette.name;
  const frame = frameOf(goalOf(of));
  if (backward) {
    const { place, board } = problemOf(of);
    // There a tile is named by the cell where it starts.
    const byHomes = views.plan.views.map(({ patterns }) => {
      const picture = board.map(() => '_');
      for (const [index, cells] of patterns.entries()) for (const cell of cells) picture[board[cell]] = String(index);
      return partitionFromPicture(place, picture);
    });
    return viewsName(byHomes, frame);
  }
  const known = names.get(views)?.get(frame);
  if (known) return known;
  const name = viewsName(views.plan.views, frame);
  names.set(views, (names.get(views) ?? new WeakMap()).set(frame, name));
  return name;
}
