import type { Ready } from '../../features/heuristic.js';
import { copyOfMachine, type MachineCopy, machineFrom } from '../../kernel/machine.js';
import { heuristicOf, type LoadedSet } from '../../tables/kind.js';
import { type Views, WorkArea } from '../../tables/work-area.js';

/* An engine's `heuristic` is synchronous, so the page gets a copy of the worker's memory, and no code to build tables. */

export interface TableCopy {
  readonly machine: MachineCopy;
  /** Of the work area for look-ups. */
  readonly address: number;
  /** By the key of each set. */
  readonly views: ReadonlyMap<string, Views>;
}

/** For the worker. All of the sets lie in one arena. */
export function copyOf(sets: readonly LoadedSet[]): TableCopy | undefined {
  if (sets.length === 0) return undefined;
  const { lookupArea, heap } = sets[0].arena;
  const views = new Map(sets.map((loaded) => [loaded.set.key, loaded.views]));
  return { address: lookupArea.address, machine: copyOfMachine(heap.machine), views };
}

/** For the page. */
export function readyIn({ machine, address, views }: TableCopy): Ready {
  const arena = { lookupArea: new WorkArea(machineFrom(machine), address) };
  return (set, goal) => {
    const ofSet = views.get(set.key);
    return ofSet && heuristicOf({ set, views: ofSet, arena }, goal);
  };
}
