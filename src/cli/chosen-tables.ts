import { setsFor } from '../api/front-door.js';
import type { TableSet } from '../tables/kind.js';
import type { Flags } from './flags.js';

export const TABLE_FLAGS = ['size', 'goal', 'partition', 'metric', 'store'] as const;

/** The tables that --size, --goal, --partition and --metric name: by default the small ones for 4x4. */
export function chosenSets(flags: Flags): TableSet[] {
  return setsFor(flags).map(({ set }) => set);
}

export function namesTables({ partition, size, goal, metric }: Flags): boolean {
  return (partition ?? size ?? goal ?? metric) !== undefined;
}
