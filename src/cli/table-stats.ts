import { bundlesFor, goalFor } from '../api/front-door.js';
import { storePath } from '../hosts/store/location.js';
import { Store } from '../hosts/store/store.js';
import { frameOf } from '../puzzle/frame.js';
import { goalOf } from '../puzzle/goal.js';
import { checkMemory, makeParts } from '../supply/make.js';
import { roomBytes } from '../tables/builder.js';
import { type Bundle, titleOf } from '../tables/bundle.js';
import { tilesOf } from '../tables/catalog.js';
import { tablesIn } from '../tables/part.js';
import { partitionOfKey, tablesOf } from '../tables/partition.js';
import { namesTables } from './chosen-tables.js';
import { signal } from './exit.js';
import { type Flags, limitsOf } from './flags.js';
import { formatCount, formatTable } from './output/format.js';
import { onProgress, print } from './output/terminal.js';
import { commandPlatform } from './with-session.js';

/* A stored table keeps one bit of each distance, so the builder counts them afresh. */

interface Row {
  /** In the goal's numbering. A colouring, or a table of `all`, has none of its own. */
  readonly tiles: number[] | undefined;
  readonly picture: string;
  readonly entries: number;
  readonly mean: number;
  readonly histogram: readonly number[];
}

function text(title: string, rows: readonly Row[]): string {
  const deepest = Math.max(...rows.map(({ histogram }) => histogram.length));
  const line = (name: string, cell: (row: Row) => string): string[] => [name, ...rows.map(cell)];
  const table = [
    line('Distance', ({ tiles, picture }) => tiles?.join(',') ?? picture),
    ...Array.from({ length: deepest }, (_, depth) =>
      line(String(depth), ({ histogram }) => (depth < histogram.length ? formatCount(histogram[depth]) : '')),
    ),
    line('Entries', ({ entries }) => formatCount(entries)),
    line('Mean', ({ mean }) => mean.toFixed(3)),
  ];
  return `Entries at each distance in ${title}\n${formatTable(table, 'r'.repeat(rows.length + 1))}`;
}

/** With no flags: the stored partitions, or if there are none, the small tables for 4x4. */
async function bundlesOf(flags: Flags): Promise<{ bundle: Bundle; options: Flags; name: string }[]> {
  const stored = namesTables(flags) ? [] : (await new Store(storePath(flags.store)).inventory()).bundles;
  const all = stored.filter(({ piecemeal }) => !piecemeal).map(({ options }) => options);
  return (all.length > 0 ? all : [flags]).flatMap((options) =>
    bundlesFor(options).map((each) => ({ ...each, options })),
  );
}

export async function stats(flags: Flags): Promise<void> {
  const platform = commandPlatform(flags);
  const histograms = new Map<string, readonly number[]>();
  for (const [index, { bundle, options, name }] of (await bundlesOf(flags)).entries()) {
    const missing = tablesIn(bundle.parts).filter(({ key }) => !histograms.has(key));
    checkMemory(limitsOf(flags), roomBytes(missing), `counting ${titleOf(bundle)}`);
    for await (const { part, histogram = [] } of makeParts(platform, bundle, missing, { signal, onProgress }))
      histograms.set(part.key, histogram);

    const partition = partitionOfKey(bundle.key);
    const goalOfOptions = goalOf(goalFor(options));
    const rows = (partition ? tablesOf(partition) : tablesIn(bundle.parts)).map((table): Row => {
      const histogram = histograms.get(table.key) ?? [];
      const entries = histogram.reduce((sum, count) => sum + count, 0);
      const mean = histogram.reduce((sum, count, depth) => sum + count * depth, 0) / entries;
      return {
        tiles:
          partition && table.kind === 'table' && goalOfOptions.isExact
            ? tilesOf(table.cells, frameOf(goalOfOptions))
            : undefined,
        picture: table.picture,
        entries,
        mean,
        histogram,
      };
    });
    const { size = bundle.options.size, goal = bundle.options.goal } = options;
    if (flags.json)
      print(
        rows
          .map((row) => `${JSON.stringify({ size, goal, partition: name, metric: bundle.options.metric, ...row })}\n`)
          .join(''),
      );
    else print(`${index > 0 ? '\n' : ''}${text(titleOf(bundle), rows)}`);
  }
}
