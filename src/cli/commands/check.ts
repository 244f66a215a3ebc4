import { existsSync } from 'node:fs';
import type { Command } from 'commander';
import type { CheckResult } from '../../api/types.js';
import type { Board } from '../../puzzle/board.js';
import { badBoard, badOption, InputError } from '../../puzzle/errors.js';
import { unreadable } from '../../store/files.js';
import { NOTATION_DESCRIPTIONS } from '../../text/notation.js';
import { EXIT, raiseExit, signal } from '../exit.js';
import { addCommand, type Flags, limitsOf } from '../flags.js';
import { located, readInputs } from '../input/sources.js';
import { readText } from '../input/streams.js';
import { boardBlock, goalLine } from '../output/board-text.js';
import { lengthText } from '../output/format.js';
import { BOARD_COLUMNS, metricColumns, recordWriter } from '../output/json-csv.js';
import { onProgress, print } from '../output/terminal.js';
import { withSession } from '../with-session.js';

const COLUMNS = [
  ...BOARD_COLUMNS,
  'status',
  'notation',
  'length',
  'optimum',
  'lowerBound',
  'error',
  'left',
  'solvesAs',
];
const MAX_MOVES_LENGTH = 200e6;

async function oneBoard(name: string, flags: Flags): Promise<Board> {
  let found: Board | undefined;
  for await (const { source, entries } of readInputs([name], flags)) {
    for (const { board, error, line } of entries) {
      if (error) throw badBoard(located(error, source, line));
      if (found) throw badBoard(located(badBoard('check takes one board, and here is a second'), source, line));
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

function describe(board: Board, result: CheckResult): string {
  const { status, length, optimum, lowerBound, error, left = [], solvesAs, notation } = result;
  const heading = `${goalLine(board)}Moves: ${notation} notation (${NOTATION_DESCRIPTIONS[notation]})\n`;
  if (status === 'solved') {
    const verdict = `the optimum is ${optimum ?? `at least ${lowerBound}`}${optimum === length ? ', so it is optimal' : ''}`;
    return `${heading}This solves it in ${result.metric ? lengthText(result) : length}; ${verdict}\n`;
  }
  const verdict = error
    ? `Move ${length + 1} is illegal: ${error}. The board before it`
    : `This doesn't solve it. The board after ${lengthText(result)}`;
  const hint = solvesAs
    ? `The moves do solve it in the other direction convention, ${NOTATION_DESCRIPTIONS[solvesAs]}: add --notation ${solvesAs}\n`
    : '';
  return `${heading}${verdict}:\n${boardBlock({ ...board, tiles: left })}${hint}`;
}

async function check(boardArgument: string, movesArgument: string, flags: Flags): Promise<void> {
  if (boardArgument === '-' && movesArgument === '-')
    throw badOption('only one of the board and the moves can be piped in');
  const board = await oneBoard(boardArgument, flags);
  const moves = await movesText(movesArgument);
  const options = {
    notation: flags.notation,
    partition: flags.partition,
    metric: flags.metric,
    ...limitsOf(flags),
    signal,
    onProgress,
  };
  await withSession(flags, async (session) => {
    const result = await session.check(board, moves, options);
    const record = recordWriter(flags, [...COLUMNS, ...metricColumns(flags, 'singleMoves')]);
    if (record) record(result);
    else print(describe(board, result));
    if (result.status !== 'solved') raiseExit(EXIT.negative);
  });
}

export function addCheck(program: Command): void {
  const text = {
    name: 'check',
    description:
      'replay moves: do they solve the board, and how far above optimal are they (3 s for that, or --time-limit)',
    examples: ['tilepath check "0 1 3/4 2 5/7 8 6" RDRD', 'tilepath check scramble.txt "L2U2" --notation tile'],
  };
  addCommand(program, text, [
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
  ])
    .argument('<board>', 'a board, a file, or -')
    .argument('<moves>', 'moves, a file, or -')
    .action(check);
}
