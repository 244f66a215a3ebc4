import { type Board, boardOf } from '../puzzle/board.js';
import { badBoard, InputError, quote } from '../puzzle/errors.js';
import type { Goal } from '../puzzle/goal.js';
import { ANY } from '../puzzle/kinds.js';
import { metricOf } from '../puzzle/metric.js';
import type { ObjectiveOptions } from '../puzzle/objective.js';
import { type Size, sameSize, sizeName } from '../puzzle/size.js';
import { sameTiles } from '../puzzle/tiles.js';
import { type GoalInput, gridOfGoal, readGoal } from './goal-text.js';
import { MARK } from './grids/cells.js';
import { gridOf, linesOfMistake } from './grids/to-grid.js';
import type { CellRows, Fault, Id, StatedGoal, Whole } from './items.js';
import { goalText } from './write.js';

const FROM_ZERO = '; if the tiles count from 0, add 1 to each, or write the blank as -1';

/** A board as it is read. Its record may say how its moves count, and have an id and moves. */
export type ReadBoard = Board & Pick<Whole, 'metric' | 'cost' | 'id' | 'answer'>;

/** A result, with its board's id before its other fields. */
export function withId<Result extends object>(result: Result, { id }: Pick<ReadBoard, 'id'>): Result {
  return id === undefined ? result : { id, ...result };
}

/** The options for a board, with its record's metric and costs. The reader has seen to it that they name no others. */
export function withObjective<Options extends ObjectiveOptions>(
  options: Options,
  { metric, cost }: ReadBoard,
): Options {
  const priced = cost !== undefined && options.cost === undefined ? { ...options, cost } : options;
  return metric && metricOf({ metric }) !== metricOf(options) ? { ...priced, metric } : priced;
}

/** For a reader whose caller can't change its objective, so that a record with another is an error. */
export function fixedObjective({ metric = 'single', cost = 'unit' }: ObjectiveOptions): ObjectiveOptions {
  return { metric, cost };
}

/** A name or a list of costs, written in one way. */
function costText(cost: ObjectiveOptions['cost']): string {
  return String(
    String(cost)
      .match(/[^\s,]+/g)
      ?.map((item) => Number(item) || item),
  );
}

/** A board with the line where it starts, or why a piece of the text is none, with the line of the mistake. */
export type Entry = (
  | { readonly line: number; readonly board: ReadBoard; readonly error?: undefined }
  | { readonly line: number | undefined; readonly board?: undefined; readonly error: InputError }
) & {
  readonly id?: Id;
  /** Whether it is no half of a pair: it has a goal of its own, or it is not in the place of a board. */
  readonly single?: boolean;
  /** Cells that make no board by themselves. In a pair they may be a goal, or a board with alike tiles. */
  readonly cells?: { readonly rows: CellRows; readonly size: Size | undefined };
};

/** The error, placed on the line that holds the mistake. */
function placed(error: InputError, line: number, rows?: CellRows, lines?: readonly number[]): InputError {
  const [mistake = line, other] = rows && lines ? linesOfMistake(rows, lines) : [];
  const fact = other === undefined ? error.fact : `${error.fact} (see also line ${other})`;
  return new InputError(error.code, fact, mistake, error.remedy);
}

/** A goal in the input that can't be read is a fault of its board, and not of the options. */
function readStatedGoal({ line, value, lines }: StatedGoal, size: Size): Goal {
  try {
    if (value instanceof InputError) throw value;
    return readGoal(typeof value === 'string' ? value : gridOfGoal(value, size), size);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const fact = error.code === 'INVALID_OPTION' ? error.fact : `the goal: ${error.fact}`;
    throw placed(badBoard(fact, line, error.remedy), line, Array.isArray(value) ? value : undefined, lines);
  }
}

/** A goal is never guessed: it is the input's own, or the option's, and if there are both they must agree. */
export function settleGoal(size: Size, stated: Goal | undefined, option: GoalInput | undefined): Goal {
  if (stated === undefined || option === undefined) return stated ?? readGoal(option, size);
  const asked = readGoal(option, size);
  if (sameTiles(stated.tiles, asked.tiles)) return stated;
  throw badBoard(`the input's own goal is "${goalText(stated)}", but the goal option says "${goalText(asked)}"`);
}

function agreedGoal(goals: readonly StatedGoal[], size: Size): Goal | undefined {
  if (goals.length === 0) return undefined;
  const [goal, ...others] = goals.map((each) => readStatedGoal(each, size));
  const index = others.findIndex((other) => !sameTiles(other.tiles, goal.tiles));
  if (index < 0) return goal;
  throw badBoard(
    `the board has two goals, "${goalText(goal)}" and "${goalText(others[index])}"`,
    goals[index + 1].line,
  );
}

/** The entry for what was found, given the goals that the text around it states. A record's own come before those. */
export function entryOf(
  found: Whole | Fault,
  around: readonly StatedGoal[],
  options: { readonly size?: Size; readonly goal?: GoalInput } & ObjectiveOptions,
): Entry {
  const { line, id } = found;
  if (found.kind === 'fault') return { line, id, error: placed(found.error, line), single: found.stray };
  const { rows, lines, size, metric, cost, answer, goals = around } = found;
  const single = goals.length > 0;
  try {
    if (size && options.size && !sameSize(size, options.size))
      throw badBoard(`the size is given as ${sizeName(options.size)}, but the input says ${sizeName(size)}`, line);
    if (metric && options.metric && metricOf(found) !== metricOf(options))
      throw badBoard(`the record's own metric is "${metric}", but "${options.metric}" is asked for`, line);
    if (cost !== undefined && options.cost !== undefined && costText(cost) !== costText(options.cost))
      throw badBoard(`the record's own tileCosts are ${quote(cost)}, but ${quote(options.cost)} is asked for`, line);
    const grid = gridOf(rows, size ?? options.size);
    if (grid.tiles.includes(ANY)) throw badBoard('"?" is not a tile: only a goal can have it');
    const board = boardOf(grid.tiles, grid, settleGoal(grid, agreedGoal(goals, grid), options.goal));
    const { width, height, tiles, goal } = board;
    const isBare = !metric && cost === undefined && !answer && id === undefined;
    return { line, id, single, board: isBare ? board : { width, height, tiles, goal, metric, cost, id, answer } };
  } catch (thrown) {
    if (!(thrown instanceof InputError)) throw thrown;
    const isBoardFault = thrown.code === 'INVALID_BOARD';
    const isFromZero = isBoardFault && [0, MARK].every((blank) => rows.flat().includes(blank));
    const cause = isFromZero && /^the blank appears/.test(thrown.fact) ? badBoard(thrown.fact + FROM_ZERO) : thrown;
    const error = thrown.line === undefined ? placed(cause, line, rows, isBoardFault ? lines : undefined) : thrown;
    return { line: error.line, id, single, error, cells: { rows, size: size ?? options.size } };
  }
}
