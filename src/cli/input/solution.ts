import type { MachineOptions } from '../../api/types.js';
import type { CheckOptions } from '../../features/check.js';
import type { Board } from '../../puzzle/board.js';
import { badBoard, badOption } from '../../puzzle/errors.js';
import { withObjective } from '../../text/entries.js';
import { signal } from '../exit.js';
import type { Flags } from '../flags.js';
import { progressListener } from '../output/terminal.js';
import { located, movesText, readInputs } from './sources.js';

/* A board and its moves, as `check` and `shorten` take them. */

async function oneBoard(names: readonly string[], flags: Flags): Promise<Board> {
  let found: Board | undefined;
  for await (const { source, entries } of readInputs(names, flags)) {
    for (const { board, error, line } of entries) {
      if (error) throw badBoard(located(error, source, line));
      if (found) throw badBoard(located(badBoard('moves belong to one board, and here is a second'), source, line));
      found = board;
    }
  }
  signal.throwIfAborted();
  return found as Board;
}

/** The flags come back with the metric of the board's record. */
export async function readSolution(
  first: string | undefined,
  second: string | undefined,
  flags: Flags,
): Promise<{ board: Board; moves: string; flags: Flags }> {
  const boards = [first, second].filter((argument) => argument !== undefined);
  const [moves, scramble] = [boards.pop(), flags.scramble ?? flags.scrambles];
  if (flags.movesField !== undefined)
    throw badOption('--moves-field is for a file of records, so it takes no other moves');
  if (moves === undefined || (boards.length === 0 && scramble === undefined))
    throw badOption(`missing required argument '${moves === undefined && scramble === undefined ? 'board' : 'moves'}'`);
  if ((boards[0] ?? scramble) === '-' && moves === '-')
    throw badOption('only one of the board and the moves can be piped in');
  const board = await oneBoard(boards, flags);
  return { board, moves: await movesText(moves), flags: withObjective(flags, board) };
}

export const SOLUTION_ARGUMENTS = {
  '[board]': 'a board, a file, or -; left out with --scramble',
  '[moves]': 'moves, a file, or -',
};

export function solutionOptions(flags: Flags): CheckOptions & MachineOptions {
  return { ...flags, signal, onProgress: progressListener(flags) };
}
