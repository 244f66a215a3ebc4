import { Automaton, readAutomatonKey } from '../../ida/automaton.js';
import { emptySet, readEmptyKey } from '../../ida/without-tables.js';
import { badOption, quote } from '../../puzzle/errors.js';
import { boardInFrame, byDomain, type Domain, frameOf } from '../../puzzle/frame.js';
import { MULTI_TILE, metricOf } from '../../puzzle/metric.js';
import { cellCount, sizeName } from '../../puzzle/size.js';
import { withBlankAt } from '../../puzzle/symmetry.js';
import { isAuto, optionsFor, type TableKind, type TableSet, titleFor, type Verifier } from '../../tables/kind.js';
import { distinct } from '../../tables/table.js';
import { allTablesOf, domainInKey, setKey, type Tiers } from '../../tables/tiers.js';
import type { BatchViews } from '../../tables/work-area.js';
import type { Variant } from '../variant.js';
import { type Abstraction, abstractionFor, abstractionOfKey } from './abstraction.js';
import { ColourIndex } from './colour-index.js';
import { SlideEffects } from './effects.js';
import { CrossingsKernel, SlideKernel } from './kernel.js';
import { MAX_SLIDE_CELLS, MAX_SLIDES, SLIDE_NODE_BYTES } from './layout.js';
import { AXES, cellAt, linesOn, lineThrough, ROWS } from './lines.js';
import { FEWEST_SLIDES } from './objective.js';
import { linesOf, readingRecords, slideBound } from './readings.js';

/* The multi-tile metric, and its tables for exact goals. A search takes the largest of several abstractions' values. */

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

/** The abstractions for solutions whose last slide is along this axis. */
function abstractionsFor(domain: Domain, axis: number, drawings: readonly string[]): Abstraction[] {
  // A square's columns are read by its tables for rows.
  const tableAxis = domain.width === domain.height ? ROWS : axis;
  const line = linesOn(domain, tableAxis)[linesOn(domain, axis).indexOf(lineThrough(domain, axis, domain.blankHome))];
  const blank = cellAt(domain, line, lineThrough(domain, 1 - tableAxis, cellCount(domain) - 1));
  return drawings.map((drawing) => abstractionFor(domain, tableAxis, withBlankAt(domain, drawing, blank).join('')));
}

function setOf(domain: Domain, name: string, drawings: readonly string[]): TableSet {
  const abstractions = AXES.map((axis) => abstractionsFor(domain, axis, drawings));
  const automaton = new Automaton(domain, name === SMALL ? 8 : MAX_AUTOMATON_DEPTH, SlideEffects, 'multi');
  return {
    kind: COLOURINGS,
    key: setKey(domain, MULTI_TILE, name),
    module: 'multi-tile',
    domain,
    metric: MULTI_TILE,
    tables: distinct([automaton, ...abstractions.flat()]),
    options: { ...optionsFor(domain, name), ...FEWEST_SLIDES.options },
    title: titleFor(domain, MULTI_TILE, name),
    small: name === SMALL,
    tricks: ['mirror', 'pruning'],

    nameFor: () => name,
    lay: (arena, { without, weight }): BatchViews => ({
      kernel: 'slides',
      domain,
      without,
      weight,
      step: 1,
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

const tiers = byDomain((domain): Tiers => {
  const list = Object.entries(PICTURES[sizeName(domain)]).map(([name, drawings], index) => ({
    set: setOf(domain, name, drawings),
    gain: 5 ** index,
  }));
  const typicalNodes = list.length > 1 ? 1.5e5 : undefined;
  return { list, all: allTablesOf(list), typicalNodes, unaskedBytes: { stored: 64e6, built: 64e6 } };
});

const COLOURINGS: TableKind = {
  tableOfKey: (key) => {
    const automaton = readAutomatonKey(key, MAX_AUTOMATON_DEPTH);
    if (!automaton || cellCount(automaton.size) > MAX_SLIDE_CELLS) return abstractionOfKey(key);
    return new Automaton(automaton.size, automaton.depth, SlideEffects, 'multi');
  },
  index: (table, { heap, indexes }) => {
    const abstraction = table as Abstraction;
    if (table instanceof Automaton || indexes.has(indexName(abstraction))) return;
    const index = new ColourIndex(abstraction.counts);
    const address = heap.take(index.bytes);
    index.write(heap.buffer, address);
    indexes.set(indexName(abstraction), address);
  },
  openBuilder: async (tables, threads) =>
    new (await import('./builder.js')).SlideBuilder(tables as Abstraction[], threads),
  verifier: async () => (await import('./verify.js')).verifyAbstraction as Verifier,
};

const withoutTables: typeof emptySet = (...search) => {
  const set = emptySet(...search);
  return { ...set, module: 'multi-tile', lay: (...where) => ({ ...set.lay(...where), kernel: 'crossings' }) };
};

export const SLIDES: Variant = {
  objective: {
    option: 'metric',
    accepts: [
      'heuristic',
      'all',
      'bestMoves',
      'fast',
      'estimate',
      'stats',
      'stages',
      'lock',
      'resume',
      'queue',
      'steps',
      'without',
    ],
    only: { heuristic: ['tables', 'manhattan'] },
    isAsked: (options) => metricOf(options) === MULTI_TILE,
    for: () => FEWEST_SLIDES,
    unit: FEWEST_SLIDES.unit,
  },
  tables: {
    kind: COLOURINGS,
    serves: (goal, objective) => goal.isExact && objective === FEWEST_SLIDES,
    maxCells: MAX_SLIDE_CELLS,
    setFor: (goal, _, partition) => {
      const sets = tiers(frameOf(goal)).list.map(({ set }) => set);
      const names = sets.map((set) => set.nameFor(goal));
      const set = sets[isAuto(partition) ? 0 : names.indexOf(String(partition).trim())];
      if (set) return set;
      throw badOption(
        `the metric "multi" has no partition ${quote(partition)}: its tables for this size are auto, ${names.join(', ')}`,
      );
    },
    setOfKey: (key) => {
      const [empty, domain] = [readEmptyKey(key, FEWEST_SLIDES), domainInKey(key, MULTI_TILE)];
      if (!domain || cellCount(domain) > MAX_SLIDE_CELLS) return empty && withoutTables(...empty);
      return tiers(domain).list.find(({ set }) => set.key === key)?.set ?? tiers(domain).all;
    },
    tiers,
  },
  withoutTables: { [FEWEST_SLIDES.name]: withoutTables },
  kernels: { slides: SlideKernel, crossings: CrossingsKernel },
};
