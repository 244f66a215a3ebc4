import type { Machine } from '../kernel/kernel.js';
import * as L from '../kernel/layout.js';
import { MAX_SLIDES, SLIDE_NODE_BYTES } from '../kernel/slide-layout.js';
import { badOption } from '../puzzle/errors.js';
import { cellCount, type Size } from '../puzzle/size.js';
import { bundleOf, bundleOfSketches } from './bundle.js';
import { goalCohort, maskOf, rowBytes } from './cohorts.js';
import { passingLane } from './geometry.js';
import { type Automaton, automatonFor, type Part, type Pattern, type Table, tableFor } from './part.js';
import { automatonOf, mirrorImage, type Partition, type Place, partitionKey, placeOf, tablesOf } from './partition.js';
import type { Sketch } from './sketches/sketch.js';
import type { Sketchbook } from './sketches/sketchbook.js';
import type { Colouring } from './slides/colouring.js';
import { isPalette, type Palette } from './slides/palette.js';
import { paletteRecords } from './slides/readings.js';
import { symmetriesOf } from './symmetry.js';

/** What a search does beyond plain IDA*, and can do without. */
export const TRICKS = ['mirror', 'pruning', 'spare'] as const;
export type Trick = (typeof TRICKS)[number];

/** Which tables bound a search, and which automaton prunes it. */
export interface ViewPlan {
  readonly key: string;
  readonly place: Place;
  /** None in the multi-tile metric, which has a palette instead, or with sketches. */
  readonly views: readonly Partition[];
  readonly palette?: Palette;
  /** For a loose goal, in the order of its pages. They are not read by the kernel. */
  readonly sketches?: readonly Sketch[];
  readonly automaton: Automaton;
  /** For a palette, for sketches, and for views that `auto` chose: the key of the bundle that their tables are from. */
  readonly origin?: string;
  readonly without: readonly Trick[];
}

export interface NodeLayout {
  readonly bytes: number;
  /** The longest path that a node can hold. */
  readonly maxDepth: number;
}

/** Patterns, laid on tables in memory: all that it takes to read their values. */
export interface Slots {
  readonly place: Place;
  /** The start of a work area. */
  readonly records: Uint8Array;
}

/** The same for a plan's views, with all that a thread needs to search by them. It is plain data. */
export interface Views extends Slots {
  readonly plan: ViewPlan;
  readonly machine: Machine;
  /** For each view, the slot of each of its patterns. */
  readonly slots: readonly (readonly number[])[];
  readonly node: NodeLayout;
  /** Its address. */
  readonly automaton: number;
  /** Of the plan's sketches. */
  readonly addresses?: readonly number[];
}

/** Where the parts are. */
export interface Placements {
  readonly heap: { readonly machine: Machine };
  find(key: string): { readonly part: Part; readonly address: number; readonly bytes: number } | undefined;
  indexOf(colouring: Colouring): number;
}

interface Slot {
  readonly pattern: Pattern;
  readonly table: Table;
  readonly address: number;
  /** The symmetry that takes the pattern to the table's cells. */
  readonly symmetry: number;
  /** The pattern's tiles, by their homes in the table. */
  readonly order: readonly number[];
}

export function viewPlan(
  views: readonly Partition[],
  automaton: Automaton,
  origin?: string,
  without: readonly Trick[] = [],
): ViewPlan {
  return {
    key: `${views.map(partitionKey).join('+')}/${automaton.depth}/${without}`,
    place: placeOf(views[0]),
    views,
    automaton,
    origin,
    without,
  };
}

function masksIn(views: readonly Partition[]): Set<number> {
  return new Set(views.flatMap(({ patterns }) => patterns.map(maskOf)));
}

export function fitsKernel(views: readonly Partition[]): boolean {
  return views.length <= L.MAX_VIEWS && masksIn(views).size <= L.MAX_SLOTS;
}

/** The plan for partitions as a user names them: each, and its mirror image as far as there is room. */
export function withMirrorImages(partitions: readonly Partition[], without: readonly Trick[] = []): ViewPlan {
  if (!fitsKernel(partitions)) throw badOption(`the partitions have more than ${L.MAX_SLOTS} different patterns`);
  const views = [...partitions];
  for (const image of without.includes('mirror') ? [] : partitions.map(mirrorImage))
    if (image && fitsKernel([...views, image])) views.push(image);
  return viewPlan(
    views,
    partitions.map(automatonOf).reduce((best, next) => (next.depth > best.depth ? next : best)),
    undefined,
    without,
  );
}

/** The plan for one partition or palette. */
export function planOf(tables: Partition | Palette, without: readonly Trick[] = []): ViewPlan {
  if (!isPalette(tables)) return withMirrorImages([tables], without);
  const origin = bundleOf(tables).key;
  const { automaton } = tables;
  return {
    key: `${origin}/${without}`,
    place: placeOf(tables),
    views: [],
    palette: tables,
    automaton,
    origin,
    without,
  };
}

export function planOfSketches(book: Sketchbook): ViewPlan {
  const { key } = bundleOfSketches(book);
  const sketches = book.pages.map(({ sketch }) => sketch);
  return { key, place: placeOf(book), views: [], sketches, automaton: automatonFor(book, 0), origin: key, without: [] };
}

export function partsOf({ views, automaton, palette, sketches }: ViewPlan): readonly Part[] {
  return sketches ?? palette?.parts ?? [automaton, ...views.flatMap(tablesOf)];
}

/** Room for the longest optimal solution, with a margin: 80 moves on 4x4, at most 205 on 5x5, and more if narrow. */
function pathBytes(size: Size): number {
  if (size.width === size.height) return cellCount(size) <= 16 ? 24 : 56;
  return cellCount(size) <= 16 ? 44 : 100;
}

function slotOffset(size: Size, slot: number): number {
  return ((L.NODE_BOARD + cellCount(size) + 7) & ~7) + slot * L.SLOT_BYTES;
}

function nodeLayout(size: Size, slots: number): NodeLayout {
  const pathOffset = slotOffset(size, slots);
  const bytes = Math.max(L.MIN_NODE_BYTES, (pathOffset + pathBytes(size) + 15) & ~15);
  return { bytes, maxDepth: 4 * (bytes - pathOffset) };
}

/** How a pattern lies on a table that serves it. */
export function layOn(table: Table, place: Place, pattern: Pattern): Pick<Slot, 'symmetry' | 'order'> {
  const symmetry = tableFor(place, pattern, place.blankHome).images.indexOf(table.picture);
  return { symmetry, order: table.cells.map((home) => symmetriesOf(place)[symmetry].indexOf(home)) };
}

function slotFor(arena: Placements, place: Place, pattern: Pattern): Slot {
  const { part, address } = arena.find(tableFor(place, pattern, place.blankHome).key) as {
    part: Table;
    address: number;
  };
  return { pattern, table: part, address, ...layOn(part, place, pattern) };
}

function writePatterns(records: Uint8Array, slots: readonly Slot[]): void {
  const words = new Uint32Array(records.buffer);
  words[L.VIEWS_SLOTS / 4] = slots.length;
  for (const [index, { table, address, symmetry, order }] of slots.entries()) {
    const record = L.PATTERNS + index * L.PATTERN_BYTES;
    words[(record + L.PATTERN_TABLE) / 4] = address;
    words[(record + L.PATTERN_ROW_BYTES) / 4] = rowBytes(table, table.cells.length);
    words[(record + L.PATTERN_HOME_MASK) / 4] = maskOf(table.cells);
    words[(record + L.PATTERN_GOAL) / 4] = goalCohort(table, table.cells, table.blankHome);
    words[(record + L.PATTERN_SYMMETRY) / 4] = symmetry;
    words[(record + L.PATTERN_SIZE) / 4] = table.cells.length;
    records.set(table.cells, record + L.PATTERN_HOMES);
    records.set(order, record + L.PATTERN_TILES);
  }
}

/** The number of look-ups for a move that no view cuts: the most of these different patterns that hold one tile. */
export function stagesFor(masks: Iterable<number>): number {
  const holders = new Uint8Array(L.MAX_CELLS);
  for (const mask of masks)
    for (let rest = mask; rest !== 0; rest &= rest - 1) holders[31 - Math.clz32(rest & -rest)]++;
  return Math.max(...holders);
}

export function stagesOf(views: readonly Partition[]): number {
  return stagesFor(masksIn(views));
}

function writeLookups(records: Uint8Array, plan: ViewPlan, slots: readonly Slot[], used: Views['slots']): void {
  const words = new Uint32Array(records.buffer);
  const [size] = plan.views;
  const stages = stagesOf(plan.views);
  const viewBits = (slot: number): number =>
    used.reduce((bits, own, view) => (own.includes(slot) ? bits | (1 << (8 * (view % 4) + (view >> 2))) : bits), 0);
  words[L.VIEWS_STAGES / 4] = stages;
  for (const sideways of [false, true]) {
    const changesRank = (slot: number): boolean => slots[slot].symmetry >= 4 === sideways;
    for (let tile = 0; tile < cellCount(size); tile++) {
      const holders = [...slots.keys()].filter((slot) => slots[slot].pattern.includes(tile));
      // Every child gets the first look-up, so that should be a cheap one.
      if (holders.length > 1 && changesRank(holders[0]) && !changesRank(holders[1]))
        [holders[0], holders[1]] = [holders[1], holders[0]];
      for (let stage = 0; stage < stages && holders.length > 0; stage++) {
        const slot = holders[stage] ?? holders[0];
        const { table, address, symmetry, order } = slots[slot];
        const tiles = table.cells.length;
        const at =
          L.LOOKUPS +
          stage * L.LOOKUPS_STAGE_BYTES +
          (sideways ? L.LOOKUPS_SIDEWAYS : 0) +
          (tile << L.LOOKUPS_TILE_SHIFT);
        const halves = new Uint16Array(records.buffer, at);
        halves[L.LOOKUP_SLOT / 2] = slotOffset(size, slot);
        halves[L.LOOKUP_MOVES / 2] = L.MOVES + symmetry * L.MOVES_BYTES;
        words[(at + L.LOOKUP_TABLE) / 4] = address;
        words[(at + L.LOOKUP_ROW) / 4] =
          rowBytes(table, tiles) | (cellCount(size) > L.DIRECT_CELLS ? tiles << L.LOOKUP_SIZE_SHIFT : 0);
        words[(at + L.LOOKUP_VIEWS) / 4] = stage < holders.length ? viewBits(slot) : 0;
        if (cellCount(size) <= L.DIRECT_CELLS) {
          records.fill(255, at + L.LOOKUP_OTHERS, at + L.LOOKUP_OTHERS + L.DIRECT_CELLS);
          for (const [place, other] of order.entries()) {
            if (other !== tile) records[at + L.LOOKUP_OTHERS + other] = passingLane(order.indexOf(tile), place);
          }
        }
        if (changesRank(slot)) words[L.VIEWS_RANKING_STAGES / 4] |= 1 << stage;
      }
    }
  }
}

/** At most MAX_SLOTS patterns, whose tables must be in the arena. */
export function layPatterns(arena: Placements, place: Place, patterns: readonly Pattern[]): Slots {
  const records = new Uint8Array(L.LOOKUPS);
  writePatterns(
    records,
    patterns.map((pattern) => slotFor(arena, place, pattern)),
  );
  return { place, records };
}

/** The plan's parts must all be in the arena. */
export function layViews(arena: Placements, plan: ViewPlan): Views {
  const { place, palette } = plan;
  const automaton = arena.find(plan.automaton.key)?.address ?? 0;
  const common = { plan, place, machine: arena.heap.machine, automaton };
  if (plan.sketches) {
    const addresses = plan.sketches.map(({ key }) => arena.find(key)?.address as number);
    return { ...common, addresses, slots: [], records: new Uint8Array(0), node: { bytes: 0, maxDepth: 0 } };
  }
  if (palette) {
    const records = paletteRecords(palette, !plan.without.includes('mirror'), (colouring) => ({
      address: arena.find(colouring.key)?.address as number,
      index: arena.indexOf(colouring),
    }));
    return { ...common, slots: [], records, node: { bytes: SLIDE_NODE_BYTES, maxDepth: MAX_SLIDES } };
  }
  const patterns = new Map(plan.views.flatMap((view) => view.patterns.map((pattern) => [maskOf(pattern), pattern])));
  const slots = [...patterns.values()].map((pattern) => slotFor(arena, place, pattern));
  const used = plan.views.map((view) => view.patterns.map((pattern) => [...patterns.keys()].indexOf(maskOf(pattern))));
  const node = nodeLayout(place, slots.length);

  const records = new Uint8Array(L.LOOKUPS + stagesOf(plan.views) * L.LOOKUPS_STAGE_BYTES);
  const words = new Uint32Array(records.buffer);
  words[L.VIEWS_COUNT / 4] = plan.views.length;
  words[L.VIEWS_NODE_BYTES / 4] = node.bytes;
  writePatterns(records, slots);
  writeLookups(records, plan, slots, used);
  return { ...common, slots: used, records, node };
}
