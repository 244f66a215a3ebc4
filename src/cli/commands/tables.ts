import type { Command } from 'commander';
import { addCommand } from '../flags.js';

/** The other commands needn't load these. */
function lazily(name: keyof typeof import('../store-actions.js')): (...args: unknown[]) => Promise<void> {
  return async (...args) =>
    ((await import('../store-actions.js'))[name] as (...args: unknown[]) => Promise<void>)(...args);
}

export function addTables(program: Command): void {
  const tables = addCommand(program, {
    name: 'tables',
    description: 'look after the store',
    examples: ['tilepath tables list'],
  });
  const add = (name: string, description: string, example: string): Command =>
    addCommand(tables, { name, description, examples: [`tilepath tables ${name} ${example}`] });

  add('list', 'list the stored tables', '--json').action(lazily('list'));
  add('verify', 'check the checksums of all stored tables, or of those named', '--deep').action(lazily('verify'));
  add('stats', 'count the entries of each table at each distance', '--partition 6-6-3').action(async (flags) =>
    (await import('../table-stats.js')).stats(flags),
  );
  add('remove', 'delete the named tables', '--partition 7-8').action(lazily('remove'));
  add('export', "write a partition's tables to one file", '7-8.tables --partition 7-8')
    .argument('<file>')
    .action(lazily('exportTables'));
  add('import', 'check an exported file, and store its tables', '7-8.tables --deep')
    .argument('<file>')
    .action(lazily('importTables'));
}
