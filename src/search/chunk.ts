import { asText } from '../puzzle/moves.js';
import { cellCount, type Size } from '../puzzle/size.js';
import { WHOLE_TREE } from './proof.js';
import type { Report, Task } from './task.js';

/* The first tasks of many boards, and their reports, packed so that they cost next to nothing to hand over. */

export const MAX_CHUNK_BOARDS = 1024;
const FIRST_LETTER = 'a'.charCodeAt(0);

export interface Chunk {
  /** In the views' frame, one after another, with a letter for each tile. */
  readonly boards: string;
  /** For each board. */
  readonly maxNodes: number;
  /** No board is started after this long. */
  readonly maxMs: number;
}

/** The lists have an entry for each board that was started. */
export interface ChunkReport {
  readonly bounds: number[];
  readonly nodes: number[];
  /** A solution, or a spare, or null. */
  readonly solutions: (string | null)[];
  /** By the board's index, what is left of its iteration, if anything is. */
  readonly open: Record<number, readonly string[]>;
  ms: number;
}

export function packBoards(boards: readonly (readonly number[])[]): string {
  const letters = new Uint8Array(boards.length * boards[0].length);
  let at = 0;
  for (const board of boards) for (const tile of board) letters[at++] = FIRST_LETTER + tile;
  return asText(letters);
}

export function tasksIn({ boards, maxNodes, maxMs }: Chunk, size: Size): Task[] {
  const cells = cellCount(size);
  const all: Task[] = [];
  for (let at = 0; at < boards.length; at += cells) {
    const board: number[] = [];
    for (let cell = 0; cell < cells; cell++) board.push(boards.charCodeAt(at + cell) - FIRST_LETTER);
    all.push({ board, bound: 0, open: WHOLE_TREE, mode: 'whole', maxNodes, maxMs });
  }
  return all;
}

export function emptyChunkReport(): ChunkReport {
  return { bounds: [], nodes: [], solutions: [], open: {}, ms: 0 };
}

export function putReport(into: ChunkReport, index: number, { bound, nodes, solutions, open }: Report): void {
  // Boards end in any order, and a list with holes is slow to post.
  while (into.bounds.length <= index) {
    into.bounds.push(0);
    into.nodes.push(0);
    into.solutions.push(null);
  }
  into.bounds[index] = bound;
  into.nodes[index] = nodes;
  into.solutions[index] = solutions[0] ?? null;
  if (open.length > 0) into.open[index] = open;
}

/** The boards share the time by their nodes. */
export function reportsIn({ bounds, nodes, solutions, open, ms }: ChunkReport): Report[] {
  const msPerNode = ms / nodes.reduce((sum, own) => sum + own + 1, 0);
  return bounds.map((bound, index) => {
    const solution = solutions[index];
    return {
      bound,
      open: open[index] ?? [],
      solutions: solution === null ? [] : [solution],
      nodes: nodes[index],
      ms: (nodes[index] + 1) * msPerNode,
    };
  });
}
