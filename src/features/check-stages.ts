import { type Board, firstMeeting, stageBoard } from '../puzzle/board.js';
import { toGoal } from '../puzzle/goal.js';
import type { Metric } from '../puzzle/metric.js';
import { follow } from '../puzzle/moves.js';
import type { Tiles } from '../puzzle/tiles.js';

/** A stage as `check` shows it. */
export interface CheckedStage {
  goal: number[];
  /** Absent if the moves never meet the goal. */
  length?: number;
  /** From the board that the stage starts on. If it is not proven in time, there is a `lowerBound` instead. */
  optimum?: number;
  lowerBound?: number;
}

/** The optimum of a board that has a solution of this length, and in any case a bound. */
type Prove = (board: Board, length: number, isLast: boolean) => Promise<{ optimum?: number; lowerBound?: number }>;

/**
 * Splits a legal path where it first meets each goal in turn. The board's own goal takes all the moves that are left.
 * A slide that meets a goal on its way counts whole for that stage.
 */
export async function checkStages(
  board: Board,
  path: string,
  stages: readonly Tiles[],
  metric: Metric,
  prove: Prove,
): Promise<CheckedStage[]> {
  const checked: CheckedStage[] = [];
  /** The steps up to the last goal that was met, and up to the end of that move. */
  let [met, counted] = [0, 0];
  for (const [index, tiles] of [...stages, board.goal].entries()) {
    const [goal, isLast] = [toGoal(tiles, board), index === stages.length];
    const after = (steps: number): Board =>
      stageBoard({ ...board, tiles: follow(board, path.slice(0, steps)) as number[] }, goal, index);
    const from = isLast ? path.length : met;
    const more = firstMeeting(after(from), path.slice(from));
    if (more === undefined) {
      checked.push({ goal: [...tiles] });
      continue;
    }
    const start = counted;
    met = from + more;
    counted = Math.max(counted, met);
    while (counted > 0 && counted < path.length && metric.continues(path[counted - 1], path[counted])) counted++;
    const length = metric.lengthOf(path.slice(start, counted));
    const { optimum, lowerBound } = length > 0 ? await prove(after(start), length, isLast) : { optimum: 0 };
    checked.push({ goal: [...tiles], length, optimum, ...(optimum === undefined && { lowerBound }) });
  }
  return checked;
}
