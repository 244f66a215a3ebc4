import * as L from '../../kernel/layout.js';
import * as S from '../../kernel/slide-layout.js';
import { type Symmetry, symmetriesOf } from '../symmetry.js';
import { type Colouring, planeOffset } from './colouring.js';
import {
  AXES,
  allLines,
  axisOf,
  cellAt,
  linesOn,
  lineThrough,
  readingOrder,
  writeShuffle,
  writeSteps,
} from './lines.js';
import type { Palette } from './palette.js';

/** A colouring, and a symmetry of the board that takes the goal's line to the colouring's. */
interface Reading {
  readonly colouring: Colouring;
  readonly symmetry: Symmetry;
  /** The colour of each tile. */
  readonly colours: readonly number[];
}

/** Where a colouring and its index are. */
export type Locate = (colouring: Colouring) => { readonly address: number; readonly index: number };

function imageOf(palette: Palette, symmetry: Symmetry, line: number): number {
  const [a, b] = linesOn(palette, 1 - axisOf(line)).map((other) => symmetry[cellAt(palette, line, other)]);
  return lineThrough(palette, Math.abs(a - b) === 1 ? 0 : 1, a);
}

/** Where in its line the blank's home is makes no difference, so a table also serves when it is flipped along that line. */
function readingsOf(palette: Palette, last: number, flipped: boolean): Reading[] {
  const line = lineThrough(palette, last, palette.blankHome);
  const ways = palette.colourings[last].map((colouring) =>
    symmetriesOf(palette)
      .filter((symmetry) => imageOf(palette, symmetry, line) === colouring.goalLine)
      .map((symmetry) => {
        const order = readingOrder(palette, axisOf(colouring.goalLine), symmetry[palette.blankHome]);
        return { colouring, symmetry, colours: symmetry.map((cell) => colouring.colours[order.indexOf(cell)] ?? 0) };
      }),
  );
  const all = [...ways.map(([first]) => first), ...(flipped ? ways.flatMap((each) => each.slice(1)) : [])];
  const classes = all.map(({ colours }) => {
    const own = colours.toSpliced(palette.blankHome, 1);
    return own.map((colour) => own.indexOf(colour)).join();
  });
  return all.filter((_, index) => classes.indexOf(classes[index]) === index).slice(0, L.MAX_VIEWS);
}

function writeReading(
  records: Uint8Array,
  at: number,
  palette: Palette,
  line: number,
  reading: Reading,
  locate: Locate,
): void {
  const { colouring, symmetry, colours } = reading;
  const image = imageOf(palette, symmetry, line);
  const blank = cellAt(palette, line, linesOn(palette, 1 - axisOf(line))[0]);
  const own = readingOrder(palette, axisOf(line), blank).map((cell) => symmetry[cell]);
  const { address, index } = locate(colouring);
  records.set(colours, at + S.READING_COLOURS);
  writeShuffle(
    records,
    at + S.READING_ORDER,
    readingOrder(palette, axisOf(image), symmetry[blank]).map((cell) => own.indexOf(cell)),
  );
  const words = new Uint32Array(records.buffer, at);
  words[S.READING_PLANE / 4] = address + planeOffset(colouring, image);
  words[S.READING_INDEX / 4] = index;
}

/** The start of a work area that searches by a palette. */
export function paletteRecords(palette: Palette, flipped: boolean, locate: Locate): Uint8Array {
  const records = new Uint8Array(S.READINGS_END);
  const readings = AXES.map((last) => readingsOf(palette, last, flipped));
  const views = Math.max(...readings.map(({ length }) => length));
  new Uint32Array(records.buffer)[L.VIEWS_COUNT / 4] = views;
  writeSteps(records, palette);
  for (const last of AXES) {
    records[S.GOAL_LINES + last] = lineThrough(palette, last, palette.blankHome);
    records.set(readingOrder(palette, last, palette.blankHome), S.GOAL_TILES + 16 * last);
    for (const line of allLines(palette)) {
      for (let view = 0; view < views; view++) {
        const at = S.READINGS + ((16 * (axisOf(line) ^ last) + line) * L.MAX_VIEWS + view) * S.READING_BYTES;
        writeReading(records, at, palette, line, readings[last][view % readings[last].length], locate);
      }
    }
  }
  return records;
}
