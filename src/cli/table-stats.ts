import { goalFor, setsFor } from '../api/front-door.js';
import { storePath } from '../hosts/store/location.js';
import { Store } from '../hosts/store/store.js';
import { frameOf, tilesOf } from '../puzzle/frame.js';
import { goalOf } from '../puzzle/goal.js';
import { formatCount, formatValue } from '../puzzle/words.js';
import { buildTables, checkMemory } from '../tables/build.js';
import type { TableSet } from '../tables/kind.js';
import { buildBytesOf, withoutAutomata } from '../tables/table.js';
import { puzzleFor } from '../variants/index.js';
import { signal } from './exit.js';
import { type Flags, namesTables, pricingOptions } from './flags.js';
import { formatTable } from './output/format.js';
import { onProgress, print } from './output/terminal.js';
import { commandPlatform } from './with-session.js';

/* A stored table keeps one bit of each distance, so the builder counts them afresh. */

interface Row {
  /** In the goal's numbering. Only the terms of a sum have tiles of their own. */
  readonly tiles: number[] | undefined;
  readonly picture: string;
  readonly entries: number;
  readonly mean: number;
  readonly histogram: readonly number[];
  /** With a cost: what the histogram's index is to be multiplied by. Each count is of the costs from there to the next. */
  readonly step?: number;
}

const MAX_ROWS = 1000;

/** The same counts, with an entry of 1 worth so much, in steps that leave no more rows than a person can read. */
function inCosts(rows: readonly Row[], worth: number): Row[] {
  const deepest = Math.max(...rows.map(({ histogram }) => histogram.length));
  const step = Math.max(worth, 10 ** Math.ceil(Math.log10((deepest * worth) / MAX_ROWS)));
  return rows.map((row) => {
    const indexOf = (entry: number): number => Math.floor(entry * (worth / step));
    const histogram = new Array<number>(indexOf(row.histogram.length - 1) + 1).fill(0);
    for (const [entry, count] of row.histogram.entries()) histogram[indexOf(entry)] += count;
    return { ...row, mean: row.mean * worth, histogram, step };
  });
}

function text(title: string, rows: readonly Row[]): string {
  const deepest = Math.max(...rows.map(({ histogram }) => histogram.length));
  const [{ step }] = rows;
  const line = (name: string, cell: (row: Row) => string): string[] => [name, ...rows.map(cell)];
  const table = [
    line(step ? 'Cost' : 'Distance', ({ tiles, picture }) => tiles?.join(',') ?? picture),
    ...Array.from({ length: deepest }, (_, depth) =>
      line(formatValue(depth * (step ?? 1)), ({ histogram }) =>
        depth < histogram.length ? formatCount(histogram[depth]) : '',
      ),
    ).filter((_, depth) => rows.some(({ histogram }) => histogram[depth] > 0)),
    line('Entries', ({ entries }) => formatCount(entries)),
    line('Mean', ({ mean }) => mean.toFixed(3)),
  ];
  return `Entries at each ${step ? 'cost' : 'distance'} in ${title}\n${formatTable(table, 'r'.repeat(rows.length + 1))}`;
}

/** With no flags: the stored partitions, or if there are none, the small tables for 4x4. */
async function setsToCount(flags: Flags): Promise<{ set: TableSet; options: Flags; name: string }[]> {
  const stored = namesTables(flags) ? [] : (await new Store(storePath(flags.store)).inventory()).sets;
  const all = stored.filter(({ isCollection }) => !isCollection).map(({ options }) => options);
  return (all.length > 0 ? all : [flags]).flatMap((options) => setsFor(options).map((each) => ({ ...each, options })));
}

export async function stats(flags: Flags): Promise<void> {
  const platform = commandPlatform(flags);
  const histograms = new Map<string, readonly number[]>();
  for (const [index, { set, options, name }] of (await setsToCount(flags)).entries()) {
    const missing = withoutAutomata(set.tables).filter(({ key }) => !histograms.has(key));
    checkMemory(flags, buildBytesOf(missing), `counting ${set.title}`);
    for await (const { table, histogram = [] } of buildTables(platform, set, missing, { signal, onProgress }))
      histograms.set(table.key, histogram);

    const tablesGoal = goalOf(goalFor(options));
    const terms = set.terms ?? withoutAutomata(set.tables).map((table) => ({ table, cells: undefined }));
    const counted = terms.map(({ table, cells }): Row => {
      const histogram = histograms.get(table.key) ?? [];
      const entries = histogram.reduce((sum, count) => sum + count, 0);
      const mean = histogram.reduce((sum, count, depth) => sum + count * depth, 0) / entries;
      const tiles = cells && tablesGoal.isExact ? tilesOf(cells, frameOf(tablesGoal)) : undefined;
      return { tiles, picture: table.picture, entries, mean, histogram };
    });
    const rows = set.entryPrice
      ? inCosts(counted, puzzleFor(tablesGoal, options).objective.toValue(set.entryPrice))
      : counted;
    const { size = set.options.size, goal = set.options.goal } = options;
    const pricing = Object.fromEntries(pricingOptions(options));
    const names = { size, goal, partition: name, metric: set.metric.name, ...pricing };
    if (flags.json) for (const row of rows) print(`${JSON.stringify({ ...names, ...row })}\n`);
    else print(`${index > 0 ? '\n' : ''}${text(set.title, rows)}`);
  }
}
