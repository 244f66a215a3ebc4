import type { Machine } from '../kernel/kernel.js';
import { plainGoal } from '../puzzle/assignments.js';
import { badOption, type TableOptionValues } from '../puzzle/errors.js';
import type { Estimator } from '../puzzle/estimator.js';
import { type Goal, nameOfGoal } from '../puzzle/goal.js';
import type { Metric } from '../puzzle/metric.js';
import { cellCount, type Size, sizeName } from '../puzzle/size.js';
import type { Threads } from '../runtime/host.js';
import type { Arena } from './arena.js';
import type { Problem } from './problem.js';
import type { StackClass } from './stack.js';
import { type Domain, distinct, domainOf, sizeInKey, type Table } from './table.js';
import type { Trick, Tuning, Views, WorkArea } from './work-area.js';

/*
 * What the rest of the program knows of tables. Each folder beside this file fills these interfaces for one kind, and
 * `kinds.ts` lists them.
 */

/** A name, lists of tiles such as `1-8/9-15`, several of those with `+` between them, or the patterns as arrays. */
export type PartitionInput = string | readonly (readonly number[])[];

/** In place of a partition, to build or look after every table that `auto` can use. */
export const ALL = 'all';

export function isAuto(input: PartitionInput | undefined): boolean {
  return input === undefined || (typeof input === 'string' && input.trim() === 'auto');
}

export interface TableKind {
  /** Whether goals like this one, in this metric, are its own. The first kind in the list that says so gets them. */
  serves(goal: Goal, metric: Metric): boolean;
  /** Whether a search uses its tables without being asked to. */
  isDefault(goal: Goal, metric: Metric): boolean;
  /** The set that the partition option names, and for `auto` the small one. It throws if there is none. */
  setFor(goal: Goal, metric: Metric, partition: PartitionInput | undefined): TableSet;
  setOfKey(key: string): TableSet | undefined;
  tableOfKey(key: string): Table | undefined;
  /** The sets that `auto` goes through as a search gets harder, the small one first. */
  tiers?(domain: Domain): readonly Tier[];
  /** For a kind whose tables combine in many ways, among which the planner chooses. */
  combine?(tables: readonly Table[], domain: Domain, all: TableSet): Combinations | undefined;
  /** Writes what look-ups need beside a table's bytes, when the table enters an arena. */
  index?(table: Table, arena: Arena): void;
  /** How IDA* runs on its sets. */
  readonly KernelStack: StackClass;
  /* The code of these is loaded only when it is needed. */
  openBuilder(tables: readonly Table[], threads: Threads): Promise<TableBuilder>;
  verifier(): Promise<Verifier>;
  bulkReader?(): Promise<(set: TableSet, goal: Goal, machine: Machine) => BulkReader | undefined>;
}

/** The tables that a search needs, under the name that a user knows. Sets may share tables. */
export interface TableSet {
  readonly kind: TableKind;
  /** The set can be made from it, on any machine. */
  readonly key: string;
  readonly domain: Domain;
  /** If the general kernel searches on it: the one goal that it is for. */
  readonly goal?: Goal;
  /** Each once, and an automaton first. */
  readonly tables: readonly Table[];
  /** If its tables are stored under the names of other sets, those. */
  readonly sources?: readonly TableSet[];
  /** If its value is a sum: the table of each term, and the home cells of its tiles. */
  readonly terms?: readonly { readonly table: Table; readonly cells: readonly number[] }[];
  /** Where tiles have costs: the units that an entry of 1 stands for. */
  readonly entryUnits?: number;
  /** What selects it. */
  readonly options: TableOptionValues;
  /** Whether it is built unasked, and in memory if need be. */
  readonly small: boolean;
  /** Whether it is no heuristic by itself, but a stock of tables of which any few are of use without the rest. */
  readonly piecemeal?: boolean;
  /** Those that a search on it can do without. */
  readonly tricks: readonly Trick[];
  /** The time of a node, beside the other sets of its kind. */
  readonly nodeCost: number;
  /** What the partition option would take, in a goal's own numbering. With a problem, the set is for its reverse. */
  nameFor(goal: Goal, reverseOf?: Problem): string;
  /** Its tables must all be in the arena. */
  lay(arena: Arena, tuning: Tuning): Views;
  heuristic(views: Views, area: WorkArea, goal: Goal): TableHeuristic;
}

/** A step up in strength. */
export interface Tier {
  readonly set: TableSet;
  /** About how many times as fast a hard board goes as on the small tables. */
  readonly gain: number;
  /** For the small tables, where there are stronger ones: the nodes that a random board typically takes on them. */
  readonly typicalNodes?: number;
}

/** A set's views, and where their tables are. */
export interface LoadedSet {
  readonly set: TableSet;
  readonly views: Views;
  readonly arena: Arena;
}

export interface PatternValue {
  tiles: number[];
  /** The fewest moves of these tiles that bring them all home. */
  value: number;
}

/** Reads a set's tables outside the kernel, for boards with one goal, as the user has them. */
export interface TableHeuristic {
  /** A lower bound on the moves left. It is -1 if a table knows no way, as only for an unsolvable board it may. */
  value(tiles: ArrayLike<number>, blank?: number): number;
  /** If the value is the largest of some sums: the terms of the first such sum, and of its mirror image. */
  shares?(tiles: ArrayLike<number>): PatternValue[][];
  /** For searches by single moves. */
  estimator?(): Estimator;
}

/** The heuristics that some tables can make for a domain. A search may take the largest of several, as its views. */
export interface Combinations {
  readonly count: number;
  /** The tables that any of them uses. */
  readonly tables: readonly Table[];
  /** The look-ups that `reader` takes for a board. */
  readonly lookUps: number;
  setOf(chosen: readonly number[]): TableSet;
  /** That set's, without making it. */
  nodeCost(chosen: readonly number[]): number;
  /** Gives each one's value for a board in the frame. */
  reader(arena: Arena): (board: readonly number[]) => number[];
}

/** A call of the kernel, which gets the address of its thread's scratch memory as a last argument. */
export type BuildCall = readonly [
  name: 'buildLayer' | 'transpose' | 'sweep' | 'fillLayer' | 'lowerRows',
  ...args: number[],
];

export interface BuildHooks {
  /** Makes the calls on all threads, and returns the number of entries that they found. */
  run(calls: readonly BuildCall[]): Promise<number>;
  /** Lets other work in, between two steps of this thread. It throws once the build is given up. */
  pause(): Promise<void> | undefined;
}

/** A table's bytes, which last until the next build, and the number of its entries at each distance. */
export interface Built {
  readonly bytes: Uint8Array;
  readonly histogram: readonly number[];
}

export interface TableBuilder {
  /** The memory that it builds in, and each thread's scratch memory there. */
  readonly workspace: { readonly machine: Machine; readonly scratch: readonly number[] };
  build(table: Table, hooks: BuildHooks): Promise<Built>;
}

/** Returns what is wrong with a table, if anything is. It yields the number of entries checked since it last did. */
export type Verifier = (table: Table, bytes: Uint8Array) => Generator<number, string | undefined>;

/** Writes the value of each of many boards, or the largest u16 where it finds none. */
export interface BulkReader {
  read(boards: Uint8Array, values: Uint16Array): void;
}

const heuristics = new WeakMap<Views, WeakMap<Goal, TableHeuristic>>();

/** Reads loaded tables on this thread. */
export function heuristicOf(
  { set, views, arena }: Omit<LoadedSet, 'arena'> & { readonly arena: Pick<Arena, 'lookupArea'> },
  goal: Goal,
): TableHeuristic {
  let heuristic = heuristics.get(views)?.get(goal);
  if (!heuristic) {
    heuristic = set.heuristic(views, arena.lookupArea, goal);
    heuristics.set(views, (heuristics.get(views) ?? new WeakMap()).set(goal, heuristic));
  }
  return heuristic;
}

export function checkCells(size: Size, most: number, partition: PartitionInput | undefined, which = ''): void {
  if (cellCount(size) <= most) return;
  const named = isAuto(partition) ? '' : ', so it takes no partition';
  throw badOption(`a ${sizeName(size)} board has no tables${which}: they serve up to ${most} cells${named}`);
}

/** The options that select a domain's tables by a name, which is in the plainest goal's numbering. */
export function optionsFor(domain: Domain, partition: string): TableOptionValues {
  const goal = plainGoal(domain);
  const { metric } = domain;
  return {
    size: sizeName(domain),
    goal: nameOfGoal(goal) ?? goal.tiles.join(','),
    partition,
    ...(metric && { metric }),
  };
}

/** The key of a domain's set with this name. */
export function setKey(domain: Domain, name: string): string {
  return `${sizeName(domain)}-${domain.metric ? `${domain.metric}-` : ''}${name}-${domain.blankHome}`;
}

export function readSetKey(key: string): { readonly domain: Domain; readonly name: string } | undefined {
  const [, width, height, multi, name, home] = /^(\d)x(\d\d?)-(multi-)?([a-z]+)-(\d\d?)$/.exec(key) ?? [];
  const size = sizeInKey(width, height);
  if (!size || Number(home) >= cellCount(size)) return undefined;
  return { domain: domainOf({ ...size, blankHome: Number(home) }, multi ? 'multi' : undefined), name };
}

/** Some of the tables that `auto` can use beside a small set. They are worked out when they are first needed. */
export function stockOf(small: TableSet, listTables: () => readonly Table[]): TableSet {
  const { kind, domain } = small;
  const refuse = (): never => {
    throw new Error('a stock of tables is no heuristic');
  };
  let tables: readonly Table[] | undefined;
  return {
    kind,
    domain,
    key: setKey(domain, ALL),
    get tables(): readonly Table[] {
      tables ??= distinct(listTables());
      return tables;
    },
    get options(): TableOptionValues {
      return optionsFor(domain, ALL);
    },
    get small(): boolean {
      return small.small && kind.tiers?.(domain).length === 1;
    },
    piecemeal: true,
    tricks: [],
    nodeCost: 1,
    nameFor: () => ALL,
    lay: refuse,
    heuristic: refuse,
  };
}

/** All that `auto` can use in a domain, for a kind with tiers. */
export function allTables(kind: TableKind, domain: Domain): TableSet {
  const sets = kind.tiers?.(domain).map(({ set }) => set) ?? [];
  return stockOf(sets[0], () => sets.flatMap(({ tables }) => tables));
}

/** Such as "the 4x4 tables 6-6-3". */
export function titleOf({ options, domain, piecemeal, kind }: TableSet): string {
  const { partition, goal, metric, cost } = options;
  const forGoal = `for ${goal.includes(',') ? 'goals like' : 'the goal'} ${goal}`;
  const turned = domain.width === domain.height ? '' : ` (and ${domain.height}x${domain.width})`;
  const name = cost
    ? `${partition} ${forGoal} and the cost ${cost}`
    : piecemeal
      ? 'for auto'
      : kind.tiers
        ? partition
        : forGoal;
  return `the ${sizeName(domain)}${turned} ${metric ? 'multi-tile ' : ''}tables ${name}`;
}
