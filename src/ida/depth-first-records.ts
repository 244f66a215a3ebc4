import { surplusesOf } from '../puzzle/distances.js';
import type { PlainHeuristic } from '../puzzle/estimator.js';
import type { Goal } from '../puzzle/goal.js';
import { neighbor } from '../puzzle/moves.js';
import { cellCount, coordinates } from '../puzzle/size.js';
import type { Tiles } from '../puzzle/tiles.js';
import * as G from './depth-first-layout.js';

/* Writes a goal and a board into the depth-first kernel's memory, as `depth-first-layout.ts` draws them. */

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

const HEURISTICS = {
  none: G.NONE,
  hamming: G.HAMMING,
  manhattan: G.MANHATTAN,
  'linear-conflict': G.LINEAR_CONFLICT,
};

export function writeGoal({ bytes, halves, words }: Block, heuristic: PlainHeuristic, goal: Goal): void {
  const { rows, columns } = coordinates(goal.width);
  words[G.WIDTH / 4] = goal.width;
  words[G.HEIGHT / 4] = goal.height;
  words[G.HEURISTIC / 4] = HEURISTICS[heuristic];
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
}

/** Makes the board the root. Returns where its levels can start. */
export function writeBoard({ halves, words }: Block, goal: Goal, tiles: Tiles): number {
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
  words[G.BLANK / 4] = tiles.indexOf(0);
  words[G.DEPTH / 4] = 0;
  return 4 * Math.ceil(end / 2);
}
