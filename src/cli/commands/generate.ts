import type { Command } from 'commander';
import { goalFor } from '../../engine/api.js';
import { generateBoards } from '../../engine/generate.js';
import { boardFields } from '../../engine/result.js';
import { boardLine, goalText } from '../../text/write.js';
import { signal } from '../exit.js';
import { addCommand, type Flags, wholeNumber } from '../options.js';
import { BOARD_COLUMNS, recordWriter } from '../records.js';
import { withSession } from '../session.js';
import { drained, onProgress, print } from '../terminal.js';

function generate(flags: Flags & { readonly count?: number; readonly length?: number }): Promise<void> {
  const goal = goalFor(flags);
  const { length } = flags;
  const record = recordWriter(flags, length === undefined ? BOARD_COLUMNS : [...BOARD_COLUMNS, 'length']);
  let header = `# goal: ${goalText(goal.goal, goal)}\n`;
  return withSession({ store: flags.store, threads: 1 }, async (session) => {
    for await (const board of generateBoards(session, { ...flags, signal, onProgress })) {
      if (record) record({ ...boardFields(board), length });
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
  addCommand(program, text, ['size', 'goal', 'seed', 'json', 'csv', 'store'])
    .option('--count <n>', 'how many (default: 1)', wholeNumber(0))
    .option('--length <n>', 'boards whose optimal solution has exactly this many moves', wholeNumber(0))
    .action(generate);
}
