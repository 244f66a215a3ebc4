import type { Command } from 'commander';
import { setsFor } from '../../api/front-door.js';
import { formatBytes } from '../../runtime/progress.js';
import { storeSet } from '../../tables/loader.js';
import { bytesOf } from '../../tables/table.js';
import { signal } from '../exit.js';
import { addCommand, type Flags, limitsOf, TABLE_FLAGS } from '../flags.js';
import { formatMs } from '../output/format.js';
import { onProgress, print } from '../output/terminal.js';
import { commandPlatform } from '../with-session.js';

async function build(flags: Flags & { readonly force?: boolean }): Promise<void> {
  const platform = commandPlatform(flags);
  const sets = setsFor(flags);
  for (const { set, name } of sets) {
    const start = performance.now();
    const built = await storeSet(platform, set, { force: flags.force, ...limitsOf(flags), signal, onProgress });
    const [ms, bytes, store] = [performance.now() - start, bytesOf(set.tables), platform.store.path];
    const { size, metric, cost } = set.options;
    const tables = `${size} ${metric ? 'multi-tile ' : ''}tables ${name}${sets.length > 1 && flags.goal ? ` for the goal ${set.options.goal}` : ''}${cost ? ` for the cost ${flags.cost}` : ''} (${formatBytes(bytes)})`;
    if (flags.json)
      print(
        `${JSON.stringify({ size, partition: name, bytes, built, ms: Math.round(ms), store, metric, cost: cost && flags.cost })}\n`,
      );
    else
      print(
        built ? `Built the ${tables} into ${store} in ${formatMs(ms)}\n` : `The ${tables} are already in ${store}\n`,
      );
  }
}

export function addBuild(program: Command): void {
  const text = {
    name: 'build',
    description: "build a partition's tables into the store",
    examples: [
      'tilepath build',
      'tilepath build --partition 7-8',
      'tilepath build --size 5x5 --partition all',
      'tilepath build --metric multi --partition all',
      'tilepath build --size 3x4 --partition 1,2,3,4,5,6/7,8,9,10,11',
    ],
  };
  addCommand(program, text, [...TABLE_FLAGS, 'threads', 'memoryLimit', 'json'])
    .option('--force', 'build them again even if they are there')
    .action(build);
}
