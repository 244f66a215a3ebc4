import * as L from '../../kernel/layout.js';
import { plainGoal } from '../../puzzle/assignments.js';
import { badOption, type TableOptionValues } from '../../puzzle/errors.js';
import { frameOf } from '../../puzzle/frame.js';
import type { Goal } from '../../puzzle/goal.js';
import { cellCount, sizeName } from '../../puzzle/size.js';
import type { Arena } from '../arena.js';
import { Automaton, readAutomatonKey } from '../automaton.js';
import {
  ALL,
  allTables,
  checkCells,
  optionsFor,
  readSetKey,
  stockOf,
  type TableHeuristic,
  type TableKind,
  type TableSet,
  type Tier,
  type Verifier,
} from '../kind.js';
import { namedPartitions, partitionsName, toPartitions, viewsName } from '../patterns/catalog.js';
import { indexBytes, writeIndex } from '../patterns/cohorts.js';
import { StepEffects } from '../patterns/effects.js';
import { type Partition, partitionFromPicture, partitionKey, partitionOfKey } from '../patterns/partition.js';
import { writeShiftTable } from '../patterns/ranks.js';
import type { Problem } from '../problem.js';
import { mirrorOf } from '../symmetry.js';
import { byDomain, type Domain, distinct, domainKey, domainOf, sizeInKey, type Table } from '../table.js';
import type { Tuning } from '../work-area.js';
import { TRICKS, type Trick, type Views, type WorkArea } from '../work-area.js';
import { combinationsOf } from './combinations.js';
import { writeGeometry } from './geometry.js';
import { additiveHeuristic } from './lookup.js';
import { automatonOf, isSmall, PatternTable, tableOfPicture, tablesOf } from './pattern.js';
import { StepStack } from './stack.js';
import { STRONGER_TIERS, type TierDrawing, TYPICAL_NODES } from './tiers.js';
import { type AdditiveViews, fitsKernel, layViews, masksIn, nodeCostOf, withMirrorImages } from './views.js';

/* Additive pattern databases, for exact goals in the single-tile metric. */

const MAX_AUTOMATON_DEPTH = 14;

/** Partitions, of whose sums a search takes the largest. */
abstract class Partitions implements TableSet {
  readonly kind: TableKind = ADDITIVE;
  readonly domain: Domain;
  abstract readonly key: string;
  abstract readonly tables: readonly Table[];
  protected abstract readonly automaton: Automaton;

  constructor(readonly partitions: readonly Partition[]) {
    this.domain = domainOf(partitions[0]);
  }

  abstract nameFor(goal: Goal, reverseOf?: Problem): string;
  protected abstract viewsWithout(tricks: readonly Trick[]): readonly Partition[];

  get options(): TableOptionValues {
    return optionsFor(this.domain, this.nameFor(plainGoal(this.domain)));
  }

  get small(): boolean {
    return this.partitions.every(isSmall);
  }

  get tricks(): readonly Trick[] {
    return mirrorOf(this.domain) ? TRICKS : TRICKS.filter((trick) => trick !== 'mirror');
  }

  get nodeCost(): number {
    return nodeCostOf(this.domain, masksIn(this.viewsWithout([])));
  }

  lay(arena: Arena, tuning: Tuning): Views {
    return layViews(arena, this.viewsWithout(tuning.without), this.automaton, tuning);
  }

  heuristic(views: Views, area: WorkArea, goal: Goal): TableHeuristic {
    return additiveHeuristic(views as AdditiveViews, this.viewsWithout(views.without), area, goal);
  }
}

/** Partitions as a user names them. Each stands for its mirror image too, and is stored under its own name. */
class NamedPartitions extends Partitions {
  readonly key: string = this.partitions.map(partitionKey).join('+');
  readonly sources: TableSet[] | undefined =
    this.partitions.length > 1 ? this.partitions.map((each) => namedSet([each])) : undefined;
  private readonly names = new WeakMap<Goal, string>();
  private ownTables: Table[] | undefined;

  /**
   * A table is built as it is turned here. In a partition whose tables are all turned alike, every move is sideways in
   * one of the two mirrored views, and that look-up is the cheaper kind.
   */
  get tables(): Table[] {
    this.ownTables ??= distinct(this.partitions.flatMap((each) => [automatonOf(each), ...tablesOf(each)]));
    return this.ownTables;
  }

  get terms(): TableSet['terms'] {
    return this.sources ? undefined : tablesOf(this.partitions[0]).map((table) => ({ table, cells: table.cells }));
  }

  protected get automaton(): Automaton {
    return this.partitions.map(automatonOf).reduce((best, next) => (next.depth > best.depth ? next : best));
  }

  protected viewsWithout(tricks: readonly Trick[]): readonly Partition[] {
    return tricks.includes('mirror') ? this.partitions : withMirrorImages(this.partitions);
  }

  nameFor(goal: Goal): string {
    let name = this.names.get(goal);
    if (!name) {
      name = partitionsName(this.partitions, frameOf(goal));
      this.names.set(goal, name);
    }
    return name;
  }
}

/** The views that the planner chose from a stock of tables, for one board. */
export class ChosenPartitions extends Partitions {
  readonly key: string;
  readonly tables: readonly Table[];
  readonly sources: readonly TableSet[];

  constructor(
    views: readonly Partition[],
    protected readonly automaton: Automaton,
    stock: TableSet,
  ) {
    super(views);
    this.key = `${views.map(partitionKey).join('+')}/${automaton.depth}/${stock.key}`;
    this.tables = distinct([automaton, ...views.flatMap(tablesOf)]);
    this.sources = [stock];
  }

  protected viewsWithout(): readonly Partition[] {
    return this.partitions;
  }

  nameFor(goal: Goal, reverseOf?: Problem): string {
    if (!reverseOf) return viewsName(this.partitions, frameOf(goal));
    // From the goal back, a tile is named by the cell where it starts.
    const { domain, board } = reverseOf;
    const byHomes = this.partitions.map(({ patterns }) => {
      const picture = board.map(() => '_');
      for (const [index, cells] of patterns.entries()) for (const cell of cells) picture[board[cell]] = String(index);
      return partitionFromPicture(domain, picture);
    });
    return viewsName(byHomes, frameOf(goal));
  }
}

const namedSets = new Map<string, TableSet>();

function namedSet(partitions: readonly Partition[]): TableSet {
  const made = new NamedPartitions(partitions);
  if (!namedSets.has(made.key)) namedSets.set(made.key, made);
  return namedSets.get(made.key) as TableSet;
}

function setOfKey(key: string): TableSet | undefined {
  const stock = readSetKey(key);
  if (stock) return stock.name === ALL && !stock.domain.metric ? allTables(ADDITIVE, stock.domain) : undefined;
  const [list, depth, stockKey] = key.split('/');
  const views = list.split('+').map(partitionOfKey);
  if (!views.every((view) => view !== undefined) || !fitsKernel(views)) return undefined;
  if (views.some((view) => domainKey(view) !== domainKey(views[0]))) return undefined;
  if (stockKey === undefined) return namedSet(views);
  const source = setOfKey(stockKey);
  const set = source && new ChosenPartitions(views, new Automaton(views[0], Number(depth), StepEffects), source);
  return set?.tables.every((table) => source?.tables.some((own) => own.key === table.key)) ? set : undefined;
}

function makeTiers(domain: Domain): Tier[] {
  const named = namedPartitions(domain);
  const small = namedSet([named[0].partition]);
  const setOf = (tier: TierDrawing): TableSet =>
    'name' in tier
      ? namedSet(named.flatMap(({ name, partition }) => (name === tier.name ? partition : [])))
      : stockOf(small, () => [
          new Automaton(domain, tier.depth, StepEffects),
          ...tier.pictures.flatMap((picture) => tableOfPicture(domain, picture.replaceAll(' ', '')) ?? []),
        ]);
  const stronger = STRONGER_TIERS[sizeName(domain)] ?? [];
  return [
    { set: small, gain: 1, typicalNodes: TYPICAL_NODES[sizeName(domain)] },
    ...stronger.map((tier) => ({ set: setOf(tier), gain: tier.gain })),
  ];
}

/** This adds entries, or writes the same ones again, so searches under way don't notice. */
function index(table: Table, { heap, indexes }: Arena): void {
  const isIndexed = (tiles: number): boolean => indexes.has(`cohorts of ${tiles}`);
  if (!(table instanceof PatternTable) || isIndexed(table.cells.length)) return;
  const tiles = table.cells.length;
  const most = [...Array(L.MAX_PATTERN_TILES + 1).keys()].findLastIndex(isIndexed);
  const address = heap.take(indexBytes(table, tiles));
  if (most < 0) writeGeometry(heap.buffer, table);
  writeIndex(heap.buffer, address, table, tiles);
  if (cellCount(table) > L.DIRECT_CELLS && tiles > most)
    writeShiftTable(new Uint16Array(heap.buffer, L.SHIFTS), tiles, table.width - 1, 'search');
  indexes.set(`cohorts of ${tiles}`, address);
}

export const ADDITIVE: TableKind = {
  serves: (goal, metric) => goal.isExact && !metric.slides,
  isDefault: (goal) => cellCount(goal) <= L.MAX_CELLS,
  setFor: (goal, _, partition) => {
    checkCells(goal, L.MAX_CELLS, partition);
    const partitions = toPartitions(partition, frameOf(goal));
    if (!fitsKernel(partitions)) throw badOption(`the partitions have more than ${L.MAX_SLOTS} different patterns`);
    return namedSet(partitions);
  },
  setOfKey,
  tableOfKey: (key) => {
    const automaton = readAutomatonKey(key, MAX_AUTOMATON_DEPTH);
    if (automaton) return new Automaton(automaton.size, automaton.depth, StepEffects);
    const [, width, height, picture] = /^table-(\d)x(\d\d?)-([ao_]+)$/.exec(key) ?? [];
    const size = sizeInKey(width, height);
    return size && tableOfPicture(size, picture);
  },
  tiers: byDomain(makeTiers),
  combine: (tables, domain, stock) =>
    combinationsOf(tables, domain, (views, automaton) => new ChosenPartitions(views, automaton, stock)),
  index,
  KernelStack: StepStack,
  openBuilder: async (tables, threads) =>
    (await import('./builder.js')).PatternBuilder.open(tables as PatternTable[], threads),
  verifier: async () => (await import('./verify.js')).verifyTable as Verifier,
  bulkReader: async () => {
    const { Unpacked } = await import('./unpacked.js');
    return (set, goal, machine) =>
      Unpacked.of(
        frameOf(goal),
        (set as Partitions).partitions.flatMap((each) => withMirrorImages([each])),
        machine,
      );
  },
};
