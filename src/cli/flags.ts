import { type Command, type HelpConfiguration, InvalidArgumentError, Option } from 'commander';
import { setsFor } from '../api/front-door.js';
import { METRIC_NAMES, type MetricName } from '../puzzle/metric.js';
import type { Algorithm, HeuristicName } from '../search/options.js';
import { ALGORITHMS, HEURISTICS } from '../search/options.js';
import type { TableSet } from '../tables/kind.js';
import { NOTATIONS, type Notation } from '../text/notation.js';

/** The flags that several commands share, as commander hands them over. */
export interface Flags {
  readonly store?: string;
  readonly size?: string;
  readonly goal?: string;
  readonly stage?: readonly string[];
  readonly columns?: string;
  readonly pairs?: boolean;
  readonly partition?: string;
  readonly metric?: MetricName;
  readonly cost?: string;
  readonly algorithm?: Algorithm;
  readonly heuristic?: HeuristicName;
  readonly threads?: number;
  readonly timeLimit?: number;
  readonly nodeLimit?: number;
  readonly memoryLimit?: number;
  readonly notation?: Notation;
  readonly random?: number;
  readonly scramble?: string;
  readonly seed?: number;
  readonly queue?: string;
  readonly json?: boolean;
  readonly csv?: boolean;
  readonly ids?: boolean;
}

export function toNumber(text: string): number {
  const value = /^[\d.][\d._]*(e[+-]?\d+)?$/i.test(text.trim()) ? Number(text.replaceAll('_', '')) : Number.NaN;
  if (!Number.isFinite(value)) throw new InvalidArgumentError('It must be a number of at least 0.');
  return value;
}

export function wholeNumber(least: number, most = Number.MAX_SAFE_INTEGER): (text: string) => number {
  return (text) => {
    const value = /^\s*\d[\d_]*((\.\d+)?e\+?\d+)?\s*$/i.test(text) ? toNumber(text) : Number.NaN;
    if (Number.isInteger(value) && value >= least && value <= most) return value;
    throw new InvalidArgumentError(
      `It must be a whole number ${most < Number.MAX_SAFE_INTEGER ? `from ${least} to ${most}` : `of at least ${least}`}.`,
    );
  };
}

const OPTIONS: Record<keyof Flags, () => Option> = {
  store: () =>
    new Option(
      '--store <dir>',
      "where tables are kept (default: TILEPATH_STORE, a checkout's pdb/, or your cache folder)",
    ),
  size: () => new Option('--size <WxH>', "the board's size, width first, where nothing else shows it"),
  goal: () =>
    new Option(
      '--goal <goal>',
      "last, first, snail, first-row, fringe, rows, or a board, which may have ? and alike tiles (default: the file's own, else last)",
    ),
  stage: () =>
    new Option(
      '--stage <goal>',
      'a goal to meet before the last; give it once for each. To solve, also lines: a row or a column at a time',
    ).argParser((more: string, before: readonly string[] = []) => [...before, more]),
  columns: () => new Option('--columns <A-B>', 'which fields of each line are the tiles, counted from 1'),
  pairs: () => new Option('--pairs', 'boards come in twos: a start, and then its goal').conflicts('goal'),
  partition: () =>
    new Option(
      '--partition <name|list>',
      'auto (default), a name such as 6-6-3 or 7-8, tiles such as 1,2,3/4,5,6/7,8, or several joined by +; to build, also all',
    ),
  metric: () =>
    new Option(
      '--metric <name>',
      'single (default) counts each tile that moves; multi counts a slide of several tiles as one move',
    ).choices(METRIC_NAMES),
  cost: () =>
    new Option(
      '--cost <name|list>',
      'moving tile t costs t (heavy), 1/t (inverse), its root (sqrt), 1 (unit), or the t-th of a list such as 1,2,3',
    ),
  algorithm: () => new Option('--algorithm <name>', 'the search (default: ida)').choices(ALGORITHMS),
  heuristic: () =>
    new Option('--heuristic <name>', 'by default tables for ida, and manhattan otherwise').choices(HEURISTICS),
  threads: () => new Option('--threads <n>', 'how many threads (default: all cores)').argParser(wholeNumber(1)),
  timeLimit: () => new Option('--time-limit <seconds>', 'stop each search after this long').argParser(toNumber),
  nodeLimit: () => new Option('--node-limit <n>', 'stop each search after this many nodes').argParser(wholeNumber(0)),
  memoryLimit: () =>
    new Option(
      '--memory-limit <MB>',
      'the most memory for the boards that a search stores, and for the tables that auto adds; that much counts as free',
    ).argParser(toNumber),
  notation: () =>
    new Option(
      '--notation <name>',
      'blank (default): U D L R as the blank moves; tile: as the tiles move; numbers: the tiles; words: 10 left, 7 up',
    ).choices(NOTATIONS),
  random: () => new Option('--random <n>', 'use this many random boards').argParser(wholeNumber(1)),
  scramble: () =>
    new Option(
      '--scramble <moves>',
      'in place of a board: the one that these moves, or a file of them, make of the goal',
    ).conflicts(['random', 'pairs', 'columns']),
  seed: () => new Option('--seed <n>', 'the same seed gives the same boards').argParser(wholeNumber(0)),
  queue: () =>
    new Option('--queue <url>', 'a Redis or Valkey server, such as redis://host:6379 (default: TILEPATH_QUEUE)'),
  json: () => new Option('--json', 'one JSON object a line').conflicts('csv'),
  csv: () => new Option('--csv', 'CSV with a header row'),
  ids: () => new Option('--ids', "with --csv, a last column for each record's id, or the index or name before a board"),
};

export interface CommandText {
  readonly name: string;
  readonly description: string;
  readonly examples: readonly string[];
}

export function addCommand(
  parent: Command,
  { name, description, examples }: CommandText,
  shared: readonly (keyof Flags)[],
): Command {
  const command = parent.command(name).description(description);
  for (const flag of shared) command.addOption(OPTIONS[flag]());
  return command.addHelpText(
    'after',
    `\nExample${examples.length > 1 ? 's' : ''}:\n${examples.map((line) => `  ${line}`).join('\n')}`,
  );
}

export const BOARDS_ARGUMENT = ['[boards...]', 'boards, files of boards, or - for piped input (the default)'] as const;
export const INPUT_FLAGS = ['size', 'goal', 'columns', 'pairs', 'random', 'seed', 'scramble', 'notation'] as const;

/** The limits, under the library's names. */
export function limitsOf({ timeLimit, nodeLimit, memoryLimit }: Flags): {
  timeLimitMs?: number;
  nodeLimit?: number;
  memoryLimitMb?: number;
} {
  return { timeLimitMs: timeLimit === undefined ? undefined : timeLimit * 1000, nodeLimit, memoryLimitMb: memoryLimit };
}

/** The flags by purpose, in the order in which help shows them. */
const GROUPS: Record<string, readonly string[]> = {
  'Boards:': ['size', 'goal', 'random', 'count', 'length', 'distinct', 'seed', 'scramble', 'columns', 'pairs'],
  'What to find:': ['metric', 'cost', 'stage', 'lock', 'fast', 'all', 'best-moves', 'steps', 'estimate'],
  'Output:': ['notation', 'show', 'json', 'csv', 'ids', 'format'],
  'Limits:': ['time-limit', 'node-limit', 'memory-limit', 'resume'],
  'Tables and machines:': ['partition', 'force', 'store', 'threads', 'queue'],
  'Research:': ['algorithm', 'heuristic', 'weight', 'without', 'stats'],
};
/** A shorter list is read at a glance. */
const LEAST_GROUPED = 10;

export const GROUPED_HELP: HelpConfiguration = {
  groupItems<Item extends Command | Option>(_: Item[], items: Item[], headingOf: (item: Item) => string) {
    const isGrouped = items.length >= LEAST_GROUPED && items[0] instanceof Option;
    const groups = Object.entries(isGrouped ? GROUPS : {}).map(([heading, names]): [string, Item[]] => [
      heading,
      names.flatMap((name) => items.filter((item) => item.name() === name)),
    ]);
    const rest = items.filter((item) => !groups.some(([, members]) => members.includes(item)));
    return new Map(rest.length > 0 ? [...groups, [isGrouped ? 'Other:' : headingOf(rest[0]), rest]] : groups);
  },
};

export const TABLE_FLAGS = ['size', 'goal', 'partition', 'metric', 'cost', 'store'] as const;

/** The tables that --size, --goal, --partition, --metric and --cost name: by default the small ones for 4x4. */
export function chosenSets(flags: Flags): TableSet[] {
  return setsFor(flags).map(({ set }) => set);
}

export function namesTables({ partition, size, goal, metric, cost }: Flags): boolean {
  return (partition ?? size ?? goal ?? metric ?? cost) !== undefined;
}
