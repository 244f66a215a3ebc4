import type { Command } from 'commander';
import { goalFor } from '../../api/front-door.js';
import { boardFields } from '../../engine/result.js';
import { goalOf } from '../../puzzle/goal.js';
import { metricOf } from '../../puzzle/metric.js';
import { boardLine, goalText } from '../../text/write.js';
import { signal } from '../exit.js';
import { addCommand, type Flags, wholeNumber } from '../flags.js';
import { BOARD_COLUMNS, metricColumns, recordWriter } from '../output/json-csv.js';
import { drained, onProgress, print } from '../output/terminal.js';
import { withSession } from '../with-session.js';

function generate(flags: Flags & { readonly count?: number; readonly length?: number }): Promise<void> {
  const goal = goalFor(flags);
  const { length } = flags;
  const record = recordWriter(flags, [
    ...BOARD_COLUMNS,
    ...(length === undefined ? [] : ['length']),
    ...metricColumns(flags),
  ]);
  let header = `# goal: ${goalText(goalOf(goal))}\n`;
  return withSession(flags, async (session) => {
    for await (const board of session.generate(goal, { ...flags, signal, onProgress })) {
      if (record) record({ ...boardFields(board), length, metric: metricOf(flags).name });
      else print(`${header}${boardLine(board)}\n`);
      header = '';
      await drained();
    }
  });
}

export function addGenerate(program: Command): void {
  const text = {
    name: 'generate',
    description: 'make solvable boards',
    examples: ['tilepath generate --count 10 --seed 7', 'tilepath generate --size 3x3 --length 20'],
  };
  addCommand(program, text, ['size', 'goal', 'seed', 'metric', 'json', 'csv', 'store'])
    .option('--count <n>', 'how many (default: 1)', wholeNumber(0))
    .option('--length <n>', 'boards whose optimal solution has exactly this many moves', wholeNumber(0))
    .action(generate);
}
