import type { CheckResult, Step } from '../../features/check.js';
import type { Board } from '../../puzzle/board.js';
import { formatCost } from '../../runtime/progress.js';
import { NOTATION_DESCRIPTIONS } from '../../text/notation.js';
import { EXIT, raiseExit } from '../exit.js';
import type { Flags } from '../flags.js';
import { boardBlock, goalLine } from './board-text.js';
import { formatTable, lengthText } from './format.js';
import { BOARD_COLUMNS, costColumns, metricColumns, recordWriter } from './json-csv.js';
import { print } from './terminal.js';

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

function stepsText(steps: readonly Step[]): string {
  const lost = [...steps.entries()].filter(([, { wasted }]) => wasted > 0);
  const rows = lost.map(([index, { move, wasted, left, proven, better = '' }]) => [
    String(index + 1),
    move,
    String(wasted),
    `${proven ? '' : '<= '}${left}`,
    better,
  ]);
  const table = rows.length > 0 ? formatTable([['Move', 'Made', 'Lost', 'Left', 'Better'], ...rows], 'rlrrl') : '';
  const unproven = steps.findLastIndex(({ proven }) => !proven) + 1;
  if (unproven === 0) return table || 'No move lost anything\n';
  return `${table}The distances up to move ${unproven} are not proven, so more may be lost there; --time-limit gives it longer\n`;
}

function describe(board: Board, result: CheckResult): string {
  const { status, length, cost, optimum, lowerBound = 0, error, left = [], solvesAs, notation } = result;
  const heading = `${goalLine(board)}Moves: ${notation} notation (${NOTATION_DESCRIPTIONS[notation]})\n`;
  if (status === 'solved') {
    const known = `${optimum === undefined ? 'at least ' : ''}${formatCost(lowerBound)}`;
    const verdict = `the optimum is ${known}${optimum === (cost ?? length) ? ', so it is optimal' : ''}`;
    return `${heading}This solves it in ${result.metric || cost !== undefined ? lengthText(result) : length}; ${verdict}\n${result.steps ? stepsText(result.steps) : ''}`;
  }
  const verdict = error
    ? `Move ${length + 1} is illegal: ${error}. The board before it`
    : `This doesn't solve it. The board after ${lengthText(result)}`;
  const hint = solvesAs
    ? `The moves do solve it in the other direction convention, ${NOTATION_DESCRIPTIONS[solvesAs]}: add --notation ${solvesAs}\n`
    : '';
  return `${heading}${verdict}:\n${boardBlock({ ...board, tiles: left })}${hint}`;
}

export function printCheck(board: Board, result: CheckResult, flags: Flags & { readonly steps?: boolean }): void {
  const record = recordWriter(flags, [
    ...COLUMNS,
    ...metricColumns(flags, 'singleMoves'),
    ...(flags.steps ? ['steps'] : []),
    ...costColumns(flags),
  ]);
  if (record) record(result);
  else print(describe(board, result));
  if (result.status !== 'solved') raiseExit(EXIT.negative);
}
