import * as G from '../kernel/general-layout.js';
import { Crossings } from '../puzzle/crossings.js';
import { surplusesOf } from '../puzzle/distances.js';
import { plainValue } from '../puzzle/estimator.js';
import type { Goal } from '../puzzle/goal.js';
import { neighbor } from '../puzzle/moves.js';
import { cellCount, coordinates, type Size } from '../puzzle/size.js';
import type { Tiles } from '../puzzle/tiles.js';
import { choiceTable } from '../puzzle/tiles.js';
import type { GeneralViews, Numbering } from './general-views.js';

/* Writes a goal and a board into the general kernel's memory, as `kernel/general-layout.ts` draws them. */

const HEURISTICS = {
  none: G.NONE,
  hamming: G.HAMMING,
  manhattan: G.MANHATTAN,
  'linear-conflict': G.LINEAR_CONFLICT,
};

/** The kernel's part of a memory, from its start on. */
export interface Block {
  readonly bytes: Uint8Array;
  readonly halves: Uint16Array;
  readonly words: Uint32Array;
}

export function blockAt(buffer: ArrayBufferLike, at: number, length: number): Block {
  return {
    bytes: new Uint8Array(buffer, at, length),
    halves: new Uint16Array(buffer, at, length / 2),
    words: new Uint32Array(buffer, at, length / 4),
  };
}

/** All that the builder needs too. */
export function writeTables({ words }: Block, size: Size, tables: readonly Numbering[]): void {
  words[G.WIDTH / 4] = size.width;
  words[G.HEIGHT / 4] = size.height;
  words[G.TABLE_COUNT / 4] = tables.length;
  words.set(choiceTable(), G.CHOICES / 4);
  for (const [index, { address, counts, bases, rowLength, allCells }] of tables.entries()) {
    const record = words.subarray((G.TABLES + index * G.TABLE_BYTES) / 4).fill(0, 0, G.TABLE_BYTES / 4);
    record[G.TABLE_ADDRESS / 4] = address;
    record[G.TABLE_COLOURS / 4] = counts.length;
    record[G.TABLE_ROW_LENGTH / 4] = rowLength;
    record[G.TABLE_ALL_CELLS / 4] = allCells;
    record.set(counts, G.TABLE_COUNTS / 4);
    record.set(bases, G.TABLE_BASES / 4);
  }
}

export function writeGoal(block: Block, { domain, heuristic, tables }: GeneralViews, goal: Goal): void {
  const { bytes, halves, words } = block;
  const { rows, columns } = coordinates(goal.width);
  writeTables(block, goal, tables);
  words[G.HEURISTIC / 4] = domain.metric ? G.CROSSINGS : HEURISTICS[heuristic];
  words[G.IS_EXACT / 4] = Number(goal.isExact);
  words.set([-goal.width, -1, 1, goal.width], G.STEP_SIZES / 4);
  for (let cell = 0; cell < cellCount(goal); cell++) {
    const at = G.CELLS + cell * G.CELL_BYTES;
    bytes[at + G.CELL_ROW] = rows[cell];
    bytes[at + G.CELL_COLUMN] = columns[cell];
    bytes[at + G.CELL_MOVES] = 0;
    for (let move = 0; move < 4; move++) if (neighbor(goal, cell, move) >= 0) bytes[at + G.CELL_MOVES] |= 1 << move;
    halves[(at + G.CELL_KIND) / 2] = goal.kindAt[cell];
  }
  for (const [index, { cells, colours }] of tables.entries()) {
    const record = G.TABLES + index * G.TABLE_BYTES;
    for (const [cell, own] of cells.entries()) words[(record + G.TABLE_BITS) / 4 + cell] = 1 << own;
    for (const [tile, kind] of goal.kindOf.entries())
      if (kind >= 0) bytes[record + G.TABLE_COLOUR_OF + kind] = colours[tile] < 0 ? G.UNSEEN : colours[tile];
  }
}

function writeCrossings({ halves, words }: Block, { crossers, travellers }: Crossings, cells: number): void {
  halves.fill(0, G.TALLIES / 2, G.TALLIES / 2 + 4 * (cells + 1));
  for (let direction = 0; direction < 4; direction++) {
    const tally = (number: number, count: number): void => {
      halves[G.TALLIES / 2 + 4 * number + direction] += count;
      if (count > 0) words[G.LARGEST / 4 + direction] = Math.max(words[G.LARGEST / 4 + direction], number);
    };
    words[G.LARGEST / 4 + direction] = 0;
    halves.set(crossers[direction], G.CROSSERS / 2 + direction * G.MAX_LINES);
    for (const number of crossers[direction]) tally(number, 1);
    for (const [steps, count] of travellers[direction].entries()) tally(steps, count);
  }
}

/** Makes the board the root. Returns its lower bound without tables, and where its levels can start. */
export function writeBoard(
  block: Block,
  { domain, heuristic, tables }: GeneralViews,
  goal: Goal,
  tiles: Tiles,
): { readonly bound: number; readonly end: number } {
  const { halves, words } = block;
  const { rows, columns } = coordinates(goal.width);
  const numbers = new Map<number, number>();
  let end = G.SURPLUSES / 2;
  for (const [kind, surpluses] of goal.isExact ? [] : surplusesOf(tiles, goal)) {
    numbers.set(kind, G.HOMELESS | numbers.size);
    halves.set(surpluses, end);
    end += surpluses.length;
  }
  for (let cell = 0; cell < tiles.length; cell++) {
    const [kind, home] = [goal.kindOf[tiles[cell]], tiles[cell] === 0 ? -1 : goal.homes[tiles[cell]]];
    const low = home < 0 ? (numbers.get(kind) ?? G.UNCOUNTED) : rows[home] | (columns[home] << 8);
    words[G.BOARD / 4 + cell] = (kind << 16) | low;
  }
  for (const [index, { cells, colours }] of tables.entries()) {
    const masks = (G.TABLES + index * G.TABLE_BYTES + G.TABLE_MASKS) / 4;
    words.fill(0, masks, masks + G.UNSEEN);
    for (const [cell, tile] of tiles.entries())
      if (colours[tile] >= 0) words[masks + colours[tile]] |= 1 << cells[cell];
  }
  const crossings = domain.metric && new Crossings(tiles, goal);
  if (crossings) writeCrossings(block, crossings, tiles.length);
  const bound = crossings ? crossings.bound : plainValue(heuristic, tiles, goal);
  words[G.BLANK / 4] = tiles.indexOf(0);
  words[G.DEPTH / 4] = 0;
  words[G.VALUE / 4] = crossings ? 0 : bound;
  return { bound, end: 4 * Math.ceil(end / 2) };
}
