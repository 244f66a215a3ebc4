import type { EstimateResult } from '../../engine/result.js';
import type { Board } from '../../puzzle/board.js';
import { metricOf } from '../../puzzle/metric.js';
import type { Position } from '../batch.js';
import { boardBlock, goalLine } from './board-text.js';
import { formatMs, formatRoughly, formatTable, plural } from './format.js';
import { print } from './terminal.js';

export function printEstimate(board: Board, result: EstimateResult, { index }: Position): void {
  const { lowerBound, upperBound, estimates, partition, backward } = result;
  let total = 0;
  const rows = estimates.map(({ bound, nodes, ms }) => {
    total += ms;
    return [String(bound), formatRoughly(nodes), formatMs(ms), formatMs(total)];
  });
  print(
    `${index > 1 ? '\n' : ''}Board:\n${boardBlock(board)}${goalLine(board)}` +
      `Length: ${lowerBound < upperBound ? `between ${lowerBound} and ` : ''}${plural(upperBound, metricOf(result).noun)}\n` +
      formatTable([['Bound', 'Nodes', 'Time', 'In all'], ...rows], 'rrrr') +
      `These are estimates. A search usually ends ${result.metric ? 'early in the bound of' : 'with the bound below'} the shortest length.\n` +
      `Tables: ${partition}${backward ? ', from the goal back' : ''}\n`,
  );
}
