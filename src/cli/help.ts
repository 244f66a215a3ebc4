import { type Command, type HelpConfiguration, Option } from 'commander';

/** The flags by purpose, in the order in which help shows them. */
const GROUPS: Record<string, readonly string[]> = {
  'Boards:': ['size', 'goal', 'random', 'count', 'length', 'seed', 'scramble', 'columns', 'pairs'],
  'What to find:': ['metric', 'fast', 'all', 'best-moves', 'steps', 'estimate'],
  'Output:': ['notation', 'show', 'json', 'csv', 'format'],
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
