import { MAX_SLIDE_CELLS, MAX_SLIDES, SLIDE_NODE_BYTES } from '../../kernel/slide-layout.js';
import { badOption, quote } from '../../puzzle/errors.js';
import { boardInFrame, frameOf } from '../../puzzle/frame.js';
import { MULTI_TILE } from '../../puzzle/metric.js';
import { cellCount, sizeName } from '../../puzzle/size.js';
import { Automaton, readAutomatonKey } from '../automaton.js';
import {
  ALL,
  allTables,
  checkCells,
  isAuto,
  optionsFor,
  readSetKey,
  setKey,
  type TableKind,
  type TableSet,
  type Verifier,
} from '../kind.js';
import { withBlankAt } from '../symmetry.js';
import { byDomain, type Domain, distinct, domainOf } from '../table.js';
import type { BatchViews } from '../work-area.js';
import { type Abstraction, abstractionFor, abstractionOfKey } from './abstraction.js';
import { ColourIndex } from './colour-index.js';
import { SlideEffects } from './effects.js';
import { AXES, cellAt, linesOn, lineThrough, ROWS } from './lines.js';
import { linesOf, readingRecords, slideBound } from './readings.js';
import { SlideStack } from './stack.js';

/* Tables for exact goals in the multi-tile metric. A search takes the largest of several abstractions' values. */

const SMALL = 'small';
const MAX_AUTOMATON_DEPTH = 10;

/** Drawn for a blank at the bottom right. The small ones build in a second or two. The first large one is slidy's. */
const PICTURES: Record<string, Record<string, readonly string[]>> = {
  '2x2': { small: ['ab c_'] },
  '2x3': { small: ['ab cd e_'] },
  '2x4': { small: ['ab cd ef g_'] },
  '2x5': { small: ['ab cd ef gh h_'] },
  '2x6': { small: ['ab cd ef gg gg g_', 'aa aa bc de fg h_'] },
  '2x7': { small: ['ab cd ef gg gg gg g_', 'aa aa aa bc de fg a_'] },
  '2x8': { small: ['ab cd ef gg gg gg gg g_', 'aa aa aa bc de fa aa a_'] },
  '3x3': { small: ['abc def gh_'] },
  '3x4': { small: ['abc def ggg gg_', 'aab cbb dbb ef_'] },
  '3x5': { small: ['abc def ggg ggg gg_', 'abb cbb dbb ebb fg_'] },
  '4x4': {
    small: ['abbb cbbb dbbb efg_', 'aacd ebbb fbbb bbb_'],
    large: ['aabb cbbb dbbb efg_', 'abcd efbb gbbb gbb_', 'aabb aabb ccdd ccd_'],
  },
};

/** Those for one axis of the last slide. */
function abstractionsFor(domain: Domain, axis: number, drawings: readonly string[]): Abstraction[] {
  // A square's columns are read by its tables for rows.
  const own = domain.width === domain.height ? ROWS : axis;
  const line = linesOn(domain, own)[linesOn(domain, axis).indexOf(lineThrough(domain, axis, domain.blankHome))];
  const blank = cellAt(domain, line, lineThrough(domain, 1 - own, cellCount(domain) - 1));
  return drawings.map((drawing) => abstractionFor(domain, own, withBlankAt(domain, drawing, blank).join('')));
}

function setOf(domain: Domain, name: string, drawings: readonly string[]): TableSet {
  const abstractions = AXES.map((axis) => abstractionsFor(domain, axis, drawings));
  const automaton = new Automaton(domain, name === SMALL ? 8 : MAX_AUTOMATON_DEPTH, SlideEffects);
  return {
    kind: SLIDES,
    key: setKey(domain, name),
    domain,
    tables: distinct([automaton, ...abstractions.flat()]),
    options: optionsFor(domain, name),
    small: name === SMALL,
    tricks: ['mirror', 'pruning'],
    nodeCost: 1,
    nameFor: () => name,
    lay: (arena, { without, weight }): BatchViews => ({
      domain,
      without,
      weight,
      step: MULTI_TILE.step,
      records: readingRecords(domain, abstractions, !without.includes('mirror'), (abstraction) => ({
        address: arena.addressOf(abstraction),
        index: arena.indexes.get(indexName(abstraction)) as number,
      })),
      nodeBytes: SLIDE_NODE_BYTES,
      maxDepth: MAX_SLIDES,
      automaton: arena.addressOf(automaton),
    }),
    heuristic: (views, area, goal) => ({
      value: (tiles) => {
        const board = boardInFrame(frameOf(goal), tiles);
        return slideBound(board, linesOf(area, views as BatchViews, board));
      },
    }),
  };
}

function indexName({ counts }: Abstraction): string {
  return `colours ${counts}`;
}

const tiers = byDomain((domain) =>
  Object.entries(PICTURES[sizeName(domain)] ?? {}).map(([name, drawings], index) => ({
    set: setOf(domain, name, drawings),
    gain: 5 ** index,
    typicalNodes: sizeName(domain) === '4x4' ? 1.5e5 : undefined,
  })),
);

export const SLIDES: TableKind = {
  serves: (goal, metric) => goal.isExact && metric.slides,
  isDefault: (goal) => cellCount(goal) <= MAX_SLIDE_CELLS,
  setFor: (goal, metric, partition) => {
    checkCells(goal, MAX_SLIDE_CELLS, partition, ' for the metric "multi"');
    const sets = tiers(domainOf(frameOf(goal), metric.name)).map(({ set }) => set);
    const names = sets.map((set) => set.nameFor(goal));
    const set = sets[isAuto(partition) ? 0 : names.indexOf(String(partition).trim())];
    if (set) return set;
    throw badOption(
      `the metric "multi" has no partition ${quote(partition)}: its tables for this size are auto, ${names.join(', ')}`,
    );
  },
  setOfKey: (key) => {
    const read = readSetKey(key);
    if (!read?.domain.metric || cellCount(read.domain) > MAX_SLIDE_CELLS) return undefined;
    return read.name === ALL
      ? allTables(SLIDES, read.domain)
      : tiers(read.domain).find(({ set }) => set.key === key)?.set;
  },
  tableOfKey: (key) => {
    const automaton = readAutomatonKey(key, MAX_AUTOMATON_DEPTH);
    if (!automaton || cellCount(automaton.size) > MAX_SLIDE_CELLS) return abstractionOfKey(key);
    return new Automaton({ ...automaton.size, metric: 'multi' }, automaton.depth, SlideEffects);
  },
  tiers,
  index: (table, { heap, indexes }) => {
    const abstraction = table as Abstraction;
    if (table instanceof Automaton || indexes.has(indexName(abstraction))) return;
    const index = new ColourIndex(abstraction.counts);
    const address = heap.take(index.bytes);
    index.write(heap.buffer, address);
    indexes.set(indexName(abstraction), address);
  },
  KernelStack: SlideStack,
  openBuilder: async (tables, threads) =>
    (await import('./builder.js')).SlideBuilder.open(tables as Abstraction[], threads),
  verifier: async () => (await import('./verify.js')).verifyAbstraction as Verifier,
};
