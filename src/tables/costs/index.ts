import { MAX_TABLE_CELLS, MAX_VIEWS } from '../../kernel/general-layout.js';
import { plainGoal } from '../../puzzle/assignments.js';
import { COST_NAMES, MAX_UNITS, typicalDetour } from '../../puzzle/costs.js';
import { badOption, type TableOptionValues } from '../../puzzle/errors.js';
import { frameOf } from '../../puzzle/frame.js';
import { EXACT_GOAL_NAMES, type Goal, namedGoal } from '../../puzzle/goal.js';
import { type Metric, metricFor } from '../../puzzle/metric.js';
import { cellCount, MAX_SIDE, sizeName } from '../../puzzle/size.js';
import type { Arena } from '../arena.js';
import { Automaton, readAutomatonKey } from '../automaton.js';
import { generalViews } from '../general-views.js';
import { checkCells, isAuto, optionsFor, type TableKind, type TableSet, type Verifier } from '../kind.js';
import { partitionsName, toPartitions } from '../patterns/catalog.js';
import { writeIndex } from '../patterns/cohorts.js';
import { type Partition, partitionKey, partitionOfKey } from '../patterns/partition.js';
import { shiftBytes, writeShiftTable } from '../patterns/ranks.js';
import { distinct, domainFor, domainKey, type Table } from '../table.js';
import { partitionsFor } from './choice.js';
import { CostEffects } from './effects.js';
import { type CostViews, costHeuristic } from './lookup.js';
import { CostStack } from './stack.js';
import { type CostDomain, type CostTable, costTableOfKey, tableFor, weightUnit } from './table.js';

/* Additive pattern databases for tiles that cost different amounts to move. The general kernel searches on them. */

const AUTOMATON_DEPTH = 12;
/** Tables with no more entries are built in a second or two. */
const SMALL_ENTRIES = 2e7;

function automatonFor(size: Pick<Table, 'width' | 'height'>): Automaton {
  return new Automaton({ width: size.width, height: size.height }, AUTOMATON_DEPTH, CostEffects, 'cost');
}

/** A goal and a cost by their names, if some make this domain, and else a list in the plainest goal's numbering. */
function optionsOf(domain: CostDomain, partitions: readonly Partition[]): TableOptionValues {
  const nameIn = (goal: Goal): string => partitionsName(partitions, frameOf(goal));
  for (const name of EXACT_GOAL_NAMES) {
    const goal = namedGoal(name, domain);
    const cost = COST_NAMES.find(
      (cost) => domainKey(domainFor(frameOf(goal), metricFor(goal, { cost }))) === domainKey(domain),
    );
    if (cost) return { size: sizeName(domain), goal: name, partition: nameIn(goal), cost };
  }
  return { ...optionsFor(domain, nameIn(plainGoal(domain))), cost: domain.costs.filter(Boolean).join() };
}

function setOf(domain: CostDomain, partitions: readonly Partition[]): TableSet {
  const views = partitions.map(({ patterns }) => patterns.map((cells) => tableFor(domain, cells)));
  const automata = partitions.length > 0 ? [automatonFor(domain)] : [];
  const pictures = partitions.map((partition) => `+${partitionKey(partition).split('-')[1]}`);
  const goal = plainGoal(domain);
  return {
    kind: COSTS,
    key: `${sizeName(domain)}-cost-${domain.costs.map((cost) => cost.toString(36)).join('_')}${pictures.join('')}`,
    domain,
    goal,
    tables: distinct([...automata, ...views.flat()]),
    terms: distinct(views.flat()).map((table) => ({ table, cells: (table as CostTable).cells })),
    entryUnits: weightUnit(domain),
    get options(): TableOptionValues {
      return optionsOf(domain, partitions);
    },
    small: views.flat().every(({ entries }) => entries <= SMALL_ENTRIES),
    tricks: automata.length > 0 ? ['pruning'] : [],
    nodeCost: 1,
    nameFor: (own) => partitionsName(partitions, frameOf(own)),
    lay: (arena, tuning): CostViews => ({
      ...generalViews(domain, goal, tuning, 'manhattan'),
      domain,
      rise: typicalDetour(domain.costs),
      automaton: automata.length > 0 && !tuning.without.includes('pruning') ? arena.addressOf(automata[0]) : 0,
      partitions: views.map((tables) =>
        tables.map((table) => ({
          cells: table.cells,
          rowLength: table.rowLength,
          table: arena.addressOf(table),
          shifts: arena.indexes.get(`shifts of ${table.cells.length}`) as number,
        })),
      ),
    }),
    heuristic: (laid, area, own) => costHeuristic(laid as CostViews, area, own),
  };
}

function setOfKey(key: string): TableSet | undefined {
  const [, width, height, list, pictures] = /^(\d+)x(\d+)-cost-([\da-z_]+)((?:\+[a-x_]+)*)$/.exec(key) ?? [];
  const size = { width: Number(width), height: Number(height) };
  if (!(size.width >= 2 && size.width <= size.height && size.height <= MAX_SIDE)) return undefined;
  const costs = list.split('_').map((digits) => Number.parseInt(digits, 36));
  const domain = { ...size, blankHome: costs.indexOf(0), costs };
  const partitions = pictures
    .split('+')
    .slice(1)
    .map((picture) => partitionOfKey(`${sizeName(size)}-${picture}`));
  const isSound =
    costs.length === cellCount(size) &&
    costs.filter((cost) => cost > 0 && cost <= MAX_UNITS).length === costs.length - 1 &&
    domain.blankHome >= 0 &&
    frameOf(plainGoal(domain)).blankHome === domain.blankHome &&
    partitions.length <= (costs.length <= MAX_TABLE_CELLS ? MAX_VIEWS : 0) &&
    partitions.every((partition): partition is Partition => partition?.blankHome === domain.blankHome);
  return isSound ? setOf(domain, partitions) : undefined;
}

/** The index of cohorts is the one that tables without costs have, and writing it again changes nothing. */
function index(table: Table, { heap, indexes }: Arena): void {
  const tiles = table instanceof Automaton ? 0 : (table as CostTable).cells.length;
  if (tiles === 0 || indexes.has(`shifts of ${tiles}`)) return;
  const address = heap.take(shiftBytes(tiles));
  writeShiftTable(new Uint16Array(heap.buffer, address, shiftBytes(tiles) / 2), tiles, table.width - 1, 'builder');
  writeIndex(heap.buffer, 0, table, tiles);
  indexes.set(`shifts of ${tiles}`, address);
}

/** For a search by the Manhattan distance alone. */
export function withoutCostTables(goal: Goal, metric: Metric): TableSet {
  return setOf(domainFor(frameOf(goal), metric) as CostDomain, []);
}

export const COSTS: TableKind = {
  serves: (_, metric) => metric.costs !== undefined,
  isDefault: (goal) => cellCount(goal) <= MAX_TABLE_CELLS,
  setFor: (goal, metric, partition) => {
    checkCells(goal, MAX_TABLE_CELLS, partition, ' with a cost');
    const domain = domainFor(frameOf(goal), metric) as CostDomain;
    const partitions = isAuto(partition) ? partitionsFor(domain) : toPartitions(partition, frameOf(goal));
    if (partitions.length > MAX_VIEWS)
      throw badOption(`with a cost, at most ${MAX_VIEWS} partitions can be joined by +`);
    return setOf(domain, partitions);
  },
  setOfKey,
  tableOfKey: (key) => {
    const size = readAutomatonKey(key, AUTOMATON_DEPTH)?.size;
    return size ? automatonFor(size) : costTableOfKey(key);
  },
  index,
  KernelStack: CostStack,
  openBuilder: async (tables, threads) =>
    new (await import('./builder.js')).CostBuilder(tables as CostTable[], threads),
  verifier: async () => (await import('./verify.js')).verifyCostTable as Verifier,
};
