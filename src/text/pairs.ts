import { boardOf } from '../puzzle/board.js';
import { badBoard, InputError, setOption } from '../puzzle/errors.js';
import { sameSize, sizeName } from '../puzzle/size.js';
import { sameTiles } from '../puzzle/tiles.js';
import type { Entry } from './entries.js';
import { gridOfGoal } from './goal-text.js';
import { gridOf } from './grids/to-grid.js';
import { type Note, note } from './items.js';

function spoiled(fact: string, line: number | undefined): Entry {
  return { line, error: badBoard(fact, line) };
}

/** The pair, if its goal is a loose one that fits its board, or the fault of a board that repeats what is left to `?`. */
function joinLoosely({ board, cells, id, line = 1, read = gridOf }: Entry, goal: Entry): Entry | undefined {
  try {
    const grid = board ?? (cells && read(cells.rows, cells.size));
    if (!grid || !goal.cells) return undefined;
    return { line, board: { ...board, id, ...boardOf(grid.tiles, grid, gridOfGoal(goal.cells.rows, grid, read)) } };
  } catch (error) {
    if (error instanceof InputError) return error.fact.includes('leaves to "?"') ? { line, error } : undefined;
    throw error;
  }
}

function join(start: Entry, goal: Entry): Entry {
  const loose = goal.cells && joinLoosely(start, goal);
  if (loose) return loose;
  if (start.error) return start;
  const { line, error } = goal;
  if (error) return { line, error: new InputError(error.code, `the goal: ${error.fact}`, line, error.remedy) };
  if (!sameSize(start.board, goal.board))
    return spoiled(`the goal is ${sizeName(goal.board)}, but the board is ${sizeName(start.board)}`, line);
  return { line: start.line, board: { ...start.board, ...boardOf(start.board.tiles, start.board, goal.board) } };
}

/** The note for an input of just two boards that could be a start and its goal. */
export function pairNote(entries: readonly Entry[]): Note | undefined {
  const [start, goal] = entries.map(({ board, single }) => (single ? undefined : board));
  if (entries.length !== 2 || !start || !goal || !sameSize(start, goal) || sameTiles(start.tiles, goal.tiles))
    return undefined;
  return note('these are read as two boards, but the second may be meant as the goal of the first', setOption('pairs'));
}

/** Takes boards in twos: a start, and then its goal. A bad board spoils its own pair, and shifts no other. */
export class Pairing {
  private start: Entry | undefined;

  push(entries: readonly Entry[]): Entry[] {
    return entries.flatMap((entry) => {
      const { start } = this;
      if (entry.single) return entry.board ? [...this.end(), entry] : [entry];
      this.start = start ? undefined : entry;
      return start ? [{ ...join(start, entry), id: start.id }] : [];
    });
  }

  end(): Entry[] {
    const { start } = this;
    this.start = undefined;
    if (!start) return [];
    return [
      start.error
        ? start
        : { ...spoiled('boards come in pairs, and no goal follows this one', start.line), id: start.id },
    ];
  }
}
