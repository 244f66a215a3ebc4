import * as L from '../../kernel/layout.js';
import type { Domain } from '../../puzzle/frame.js';
import { type Symmetry, symmetriesOf } from '../../puzzle/symmetry.js';
import type { BatchViews, WorkArea } from '../../tables/work-area.js';
import { type Abstraction, planeOffset } from './abstraction.js';
import * as S from './layout.js';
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

/** An abstraction, and a symmetry of the board that takes the goal's line to the abstraction's. */
interface Reading {
  readonly abstraction: Abstraction;
  readonly symmetry: Symmetry;
  /** The colour of each tile. */
  readonly colours: readonly number[];
}

/** Where an abstraction and its index are. */
type Locate = (abstraction: Abstraction) => { readonly address: number; readonly index: number };

function imageOf(domain: Domain, symmetry: Symmetry, line: number): number {
  const [a, b] = linesOn(domain, 1 - axisOf(line)).map((other) => symmetry[cellAt(domain, line, other)]);
  return lineThrough(domain, Math.abs(a - b) === 1 ? 0 : 1, a);
}

/** Where in its line the blank's home is makes no difference, so a table also serves when it is flipped along that line. */
function readingsOf(domain: Domain, abstractions: readonly Abstraction[], last: number, flipped: boolean): Reading[] {
  const line = lineThrough(domain, last, domain.blankHome);
  const ways = abstractions.map((abstraction) =>
    symmetriesOf(domain)
      .filter((symmetry) => imageOf(domain, symmetry, line) === abstraction.goalLine)
      .map((symmetry) => {
        const order = readingOrder(domain, axisOf(abstraction.goalLine), symmetry[domain.blankHome]);
        return {
          abstraction,
          symmetry,
          colours: symmetry.map((cell) => abstraction.colours[order.indexOf(cell)] ?? 0),
        };
      }),
  );
  const all = [...ways.map(([first]) => first), ...(flipped ? ways.flatMap((each) => each.slice(1)) : [])];
  const classes = all.map(({ colours }) => {
    const tileColours = colours.toSpliced(domain.blankHome, 1);
    return tileColours.map((colour) => tileColours.indexOf(colour)).join();
  });
  return all.filter((_, index) => classes.indexOf(classes[index]) === index).slice(0, L.MAX_VIEWS);
}

function writeReading(
  records: Uint8Array,
  at: number,
  domain: Domain,
  line: number,
  reading: Reading,
  locate: Locate,
): void {
  const { abstraction, symmetry, colours } = reading;
  const image = imageOf(domain, symmetry, line);
  const blank = cellAt(domain, line, linesOn(domain, 1 - axisOf(line))[0]);
  const images = readingOrder(domain, axisOf(line), blank).map((cell) => symmetry[cell]);
  const { address, index } = locate(abstraction);
  records.set(colours, at + S.READING_COLOURS);
  writeShuffle(
    records,
    at + S.READING_ORDER,
    readingOrder(domain, axisOf(image), symmetry[blank]).map((cell) => images.indexOf(cell)),
  );
  const words = new Uint32Array(records.buffer, at);
  words[S.READING_PLANE / 4] = address + planeOffset(abstraction, image);
  words[S.READING_INDEX / 4] = index;
}

/** The start of a work area that searches by some abstractions for each axis of the last slide. */
export function readingRecords(
  domain: Domain,
  abstractions: readonly (readonly Abstraction[])[],
  flipped: boolean,
  locate: Locate,
): Uint8Array {
  const records = new Uint8Array(S.READINGS_END);
  const readings = AXES.map((last) => readingsOf(domain, abstractions[last], last, flipped));
  const views = Math.max(...readings.map(({ length }) => length));
  new Uint32Array(records.buffer)[L.VIEWS_COUNT / 4] = views;
  writeSteps(records, domain);
  for (const last of AXES) {
    records[S.GOAL_LINES + last] = lineThrough(domain, last, domain.blankHome);
    records.set(readingOrder(domain, last, domain.blankHome), S.GOAL_TILES + 16 * last);
    for (const line of allLines(domain)) {
      for (let view = 0; view < views; view++) {
        const at = S.READINGS + ((16 * (axisOf(line) ^ last) + line) * L.MAX_VIEWS + view) * S.READING_BYTES;
        writeReading(records, at, domain, line, readings[last][view % readings[last].length], locate);
      }
    }
  }
  return records;
}

/** A board, before a slide along one of its lines. */
export interface LineNode {
  readonly line: number;
  readonly tiles: readonly number[];
  /** For each axis of the last slide, and each view: the steps to the goal's line, or -1 if there is no way. */
  readonly distances: readonly (readonly number[])[];
}

/** Looks up the two lines through the blank, rows first. */
export function linesOf(area: WorkArea, { domain, records }: BatchViews, board: readonly number[]): LineNode[] {
  area.use(records);
  const { address, bytes, words } = area;
  const { walkLines } = area.exports as { walkLines(work: number, line: number, last: number): void };
  const [root, values] = [address + L.WORK_ROOT + L.NODE_BOARD, (address + L.WORK_VALUES) / 4];
  const blank = board.indexOf(domain.blankHome);
  return AXES.map((axis) => {
    const line = lineThrough(domain, axis, blank);
    const tiles = readingOrder(domain, axis, blank).map((cell) => board[cell]);
    bytes.fill(0, root, root + 16).set(tiles, root);
    const distances = AXES.map((last) => {
      walkLines(address, line, last);
      return [...words.subarray(values, values + records[L.VIEWS_COUNT])].map((value) => value | 0);
    });
    return { line, tiles, distances };
  });
}

/** A solution has a slide for each line that it passes. It is -1 if a view knows no way. */
export function slideBound(board: readonly number[], lines: readonly LineNode[]): number {
  const all = lines.flatMap(({ distances }) => distances);
  if (all.some((each) => each.includes(-1))) return -1;
  return board.every((tile, cell) => tile === cell) ? 0 : 1 + Math.min(...all.map((each) => Math.max(...each)));
}
