import { setsFor } from '../../api/front-door.js';
import { formatBytes } from '../../puzzle/words.js';
import { storeSet } from '../../tables/loader.js';
import { bytesOf } from '../../tables/table.js';
import { signal } from '../exit.js';
import { type CommandSpec, type Flags, pricingOptions } from '../flags.js';
import { formatMs } from '../output/format.js';
import { onProgress, print } from '../output/terminal.js';
import { commandPlatform } from '../with-session.js';

async function build(flags: Flags & { readonly force?: boolean }): Promise<void> {
  const platform = commandPlatform(flags);
  const sets = setsFor(flags);
  for (const { set, name } of sets) {
    const start = performance.now();
    const built = await storeSet(platform, set, { ...flags, signal, onProgress });
    const [ms, bytes, store] = [performance.now() - start, bytesOf(set.tables), platform.store.path];
    const { size, goal } = set.options;
    const metric = set.metric.name;
    // A list of costs is shown as the user gave it, and not in the numbering that the tables have.
    const pricing = pricingOptions(flags).filter(([option]) => option in set.options);
    const record = { size, partition: name, bytes, built, ms: Math.round(ms), store, metric };
    const purposes = sets.length > 1 && flags.goal ? [['goal', goal], ...pricing] : pricing;
    const purpose = purposes.map(([option, value]) => ` for the ${option} ${value}`).join('');
    const tables = `${size} ${metric ? 'multi-tile ' : ''}tables ${name}${purpose} (${formatBytes(bytes)})`;
    if (flags.json) print(`${JSON.stringify({ ...record, ...Object.fromEntries(pricing) })}\n`);
    else if (built) print(`Built the ${tables} into ${store} in ${formatMs(ms)}\n`);
    else print(`The ${tables} are already in ${store}\n`);
  }
}

export const BUILD: CommandSpec = {
  name: 'build',
  description: "build a partition's tables into the store",
  examples: [
    'tilepath build',
    'tilepath build --partition 7-8',
    'tilepath build --size 5x5 --partition all',
    'tilepath build --metric multi --partition all',
    'tilepath build --size 3x4 --partition 1,2,3,4,5,6/7,8,9,10,11',
  ],
  action: build,
};
