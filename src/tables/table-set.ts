import { AddressPlan, createMachine, type Machine } from '../kernel/kernel.js';
import * as L from '../kernel/layout.js';
import { nodeLayout } from '../kernel/variants.js';
import { bitmapBytes, cohortBytes, cohortIndex, indexBytes, tableBytes } from './cohorts.js';
import { type Partition, shapeOf } from './partition.js';
import { shiftTableBytes } from './ranks.js';
import { writeRecords } from './records.js';

/** No pruning automaton is larger. Memory that is never touched costs nothing. */
export const MAX_AUTOMATON_BYTES = 2 ** 24;

export interface SetPlan {
  readonly bytes: number;
  /** The cohort index for each pattern; patterns of one size share theirs. */
  readonly indexes: readonly number[];
  readonly tables: readonly number[];
  readonly automaton: number;
  /** A work area for look-ups, which can then interrupt a search. */
  readonly lookupWork: number;
  /** For each thread: a work area, and room for an automaton of its own. */
  readonly searchWork: readonly number[];
  readonly spareAutomata: readonly number[];
  /** The builder's room, for the largest pattern. Its other bitmap is the table's own place. */
  readonly build: {
    readonly cohorts: number;
    readonly counts: number;
    readonly shifts: number;
    readonly bits: number;
    /** For each thread. */
    readonly scratch: readonly number[];
  };
}

/** A partition's tables and its pruning automaton, in the kernel's memory. It is plain data, to post to a worker. */
export interface TableSet {
  readonly partition: Partition;
  readonly machine: Machine;
  readonly plan: SetPlan;
  /** The longest paths that the automaton compares, and its size. Whoever fills the set sets it. */
  automaton: { readonly depth: number; readonly bytes: number };
}

export function planSet(partition: Partition, threads: number): SetPlan {
  const addresses = new AddressPlan();
  const sizes = partition.patterns.map((pattern) => pattern.length);
  const indexes = new Map([...new Set(sizes)].map((tiles) => [tiles, addresses.take(indexBytes(partition, tiles))]));
  const takeMost = (bytes: (tiles: number) => number): number => addresses.take(Math.max(...sizes.map(bytes)));
  const node = nodeLayout(shapeOf(partition));
  // After a thread's stack come a root node, and a node for each step of a path that it replays.
  const workBytes = L.WORK_NODES + (L.STACK_NODES + node.maxDepth + 1) * node.bytes;
  return {
    indexes: sizes.map((tiles) => indexes.get(tiles) ?? 0),
    automaton: addresses.take(MAX_AUTOMATON_BYTES),
    lookupWork: addresses.take(L.WORK_NODES + node.bytes),
    searchWork: Array.from({ length: threads }, () => addresses.take(workBytes)),
    spareAutomata: Array.from({ length: threads }, () => addresses.take(2048)),
    tables: sizes.map((tiles) => addresses.take(bitmapBytes(partition, tiles))),
    build: {
      cohorts: takeMost((tiles) => cohortIndex(partition, tiles).count * 8),
      counts: takeMost((tiles) => cohortIndex(partition, tiles).count * 8),
      shifts: takeMost(shiftTableBytes),
      bits: takeMost((tiles) => bitmapBytes(partition, tiles)),
      scratch: Array.from({ length: threads }, () => takeMost((tiles) => cohortBytes(tiles) * 9)),
    },
    bytes: addresses.end,
  };
}

/** The size of the partition's tables. */
export function partitionBytes(partition: Partition): number {
  return partition.patterns.reduce((sum, pattern) => sum + tableBytes(partition, pattern.length), 0);
}

/** Whether the tables build in a second or two, so that building them unasked, or in memory only, is no burden. */
export function isSmall(partition: Partition): boolean {
  return partitionBytes(partition) <= 16e6;
}

/** A set whose tables and automaton are still to be filled in. */
export async function createTableSet(partition: Partition, threads: number, shared: boolean): Promise<TableSet> {
  const plan = planSet(partition, threads);
  const shape = shapeOf(partition);
  const set = {
    partition,
    plan,
    machine: await createMachine(shape, plan.bytes, shared),
    automaton: { depth: 0, bytes: 0 },
  };
  writeRecords(set.machine.memory.buffer, partition, plan);
  return set;
}

export function tableView({ partition, machine, plan }: TableSet, index: number): Uint8Array {
  const length = tableBytes(partition, partition.patterns[index].length);
  return new Uint8Array(machine.memory.buffer, plan.tables[index], length);
}

export function automatonView({ machine, plan, automaton }: TableSet): Uint8Array {
  return new Uint8Array(machine.memory.buffer, plan.automaton, automaton.bytes);
}
