import { existsSync } from 'node:fs';
import type { Command } from 'commander';
import type { ShortenOptions } from '../../api/types.js';
import type { Board } from '../../puzzle/board.js';
import { badBoard, badOption, InputError } from '../../puzzle/errors.js';
import { unreadable } from '../../store/files.js';
import { signal } from '../exit.js';
import { type Flags, limitsOf } from '../flags.js';
import { onProgress } from '../output/terminal.js';
import { located, readInputs } from './sources.js';
import { readText } from './streams.js';

/* A board and its moves, as `check` and `shorten` take them. */

const MAX_MOVES_LENGTH = 200e6;

async function oneBoard(name: string, flags: Flags): Promise<Board> {
  let found: Board | undefined;
  for await (const { source, entries } of readInputs([name], flags)) {
    for (const { board, error, line } of entries) {
      if (error) throw badBoard(located(error, source, line));
      if (found) throw badBoard(located(badBoard('moves belong to one board, and here is a second'), source, line));
      found = board;
    }
  }
  signal.throwIfAborted();
  return found as Board;
}

async function movesText(argument: string): Promise<string> {
  if (argument !== '-' && !existsSync(argument) && !/\.[a-z]{2,5}$/i.test(argument)) return argument;
  let text = '';
  try {
    for await (const piece of readText(argument)) {
      text += piece ?? '';
      if (text.length > MAX_MOVES_LENGTH) break;
    }
  } catch (error) {
    throw unreadable(argument, error);
  }
  if (text.length > MAX_MOVES_LENGTH)
    throw new InputError('INVALID_MOVES', 'the moves are longer than the limit of 200 MB');
  return text;
}

export async function readSolution(
  boardArgument: string,
  movesArgument: string,
  flags: Flags,
): Promise<{ board: Board; moves: string }> {
  if (boardArgument === '-' && movesArgument === '-')
    throw badOption('only one of the board and the moves can be piped in');
  return { board: await oneBoard(boardArgument, flags), moves: await movesText(movesArgument) };
}

export const SOLUTION_FLAGS = [
  'size',
  'goal',
  'columns',
  'pairs',
  'notation',
  'metric',
  'partition',
  'threads',
  'timeLimit',
  'json',
  'csv',
  'store',
] as const;

export function takeSolution(command: Command): Command {
  return command.argument('<board>', 'a board, a file, or -').argument('<moves>', 'moves, a file, or -');
}

export function solutionOptions(flags: Flags): ShortenOptions {
  const { notation, partition, metric } = flags;
  return { notation, partition, metric, ...limitsOf(flags), signal, onProgress };
}
