import { badOption, quote } from '../../puzzle/errors.js';
import { cellCount, sizeName } from '../../puzzle/size.js';
import { type Automaton, automatonFor, distinct, type Part } from '../part.js';
import { type Place, placeKey, withBlankAt } from '../partition.js';
import { type Colouring, colouringFor } from './colouring.js';
import { AXES, cellAt, linesOn, lineThrough, ROWS } from './lines.js';

/** Colourings that bound a search together, by the largest of their values. It is to slides what a partition is to steps. */
export interface Palette extends Place {
  readonly metric: 'multi';
  readonly name: string;
  /** For each axis of the last slide. On a square they may be the same tables, turned. */
  readonly colourings: readonly (readonly Colouring[])[];
  readonly automaton: Automaton;
  /** Each once, and the automaton first. */
  readonly parts: readonly Part[];
}

export function isPalette(tables: Place): tables is Palette {
  return 'colourings' in tables;
}

export const SMALL = 'small';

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

function colouringsFor(place: Place, axis: number, drawings: readonly string[]): Colouring[] {
  // A square's columns are read by its tables for rows.
  const own = place.width === place.height ? ROWS : axis;
  const line = linesOn(place, own)[linesOn(place, axis).indexOf(lineThrough(place, axis, place.blankHome))];
  const blank = cellAt(place, line, lineThrough(place, 1 - own, cellCount(place) - 1));
  return drawings.map((drawing) => colouringFor(place, own, withBlankAt(place, drawing, blank).join('')));
}

const known = new Map<string, Palette[]>();

/** The small one first. The place must have colourings, and be a frame's. */
export function palettesFor({ width, height, blankHome }: Place): readonly Palette[] {
  const place = { width, height, blankHome, metric: 'multi' } as const;
  const id = placeKey(place);
  const palettes =
    known.get(id) ??
    Object.entries(PICTURES[sizeName(place)]).map(([name, drawings]) => {
      const colourings = AXES.map((axis) => colouringsFor(place, axis, drawings));
      const automaton = automatonFor(place, name === SMALL ? 8 : 10, place.metric);
      return { ...place, name, colourings, automaton, parts: distinct([automaton, ...colourings.flat()]) };
    });
  known.set(id, palettes);
  return palettes;
}

/** `auto`, or nothing, means the small one. */
export function toPalette(input: unknown, place: Place): Palette {
  const palettes = palettesFor(place);
  const wanted = typeof input === 'string' ? input.trim() : (input ?? 'auto');
  const palette = palettes.find(({ name }) => wanted === 'auto' || wanted === name);
  if (palette) return palette;
  const names = palettes.map(({ name }) => name).join(', ');
  throw badOption(`the metric "multi" has no partition ${quote(input)}: its tables for this size are auto, ${names}`);
}
