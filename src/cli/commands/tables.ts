import type { Command } from 'commander';
import { addCommand, TABLE_FLAGS } from '../flags.js';

/** The other commands needn't load these. */
function lazily(name: keyof typeof import('../store-actions.js')): (...args: unknown[]) => Promise<void> {
  return async (...args) =>
    ((await import('../store-actions.js'))[name] as (...args: unknown[]) => Promise<void>)(...args);
}

export function addTables(program: Command): void {
  const tables = addCommand(
    program,
    { name: 'tables', description: 'look after the store', examples: ['tilepath tables list'] },
    [],
  );
  const add = (name: string, description: string, example: string, flags: Parameters<typeof addCommand>[2]): Command =>
    addCommand(tables, { name, description, examples: [`tilepath tables ${example}`] }, flags);
  const deep = ['--deep', 'also prove every entry, by a search that shares no code with the builder'] as const;

  add('list', 'list the stored tables', 'list --json', [...TABLE_FLAGS, 'json']).action(lazily('list'));
  add('verify', 'check the checksums of all stored tables, or of those named', 'verify --deep', [
    ...TABLE_FLAGS,
    'json',
  ])
    .option(...deep)
    .action(lazily('verify'));
  add('stats', 'count the entries of each table at each distance', 'stats --partition 6-6-3', [
    ...TABLE_FLAGS,
    'threads',
    'memoryLimit',
    'json',
  ]).action(async (flags) => (await import('../table-stats.js')).stats(flags));
  add('remove', 'delete the named tables', 'remove --partition 7-8', TABLE_FLAGS)
    .option('--all', 'delete all tables, and the checkpoints of unfinished searches')
    .action(lazily('remove'));
  add('export', "write a partition's tables to one file", 'export 7-8.tables --partition 7-8', TABLE_FLAGS)
    .argument('<file>')
    .action(lazily('exportTables'));
  add('import', 'check an exported file, and store its tables', 'import 7-8.tables --deep', ['store'])
    .argument('<file>')
    .option(...deep)
    .action(lazily('importTables'));
}
