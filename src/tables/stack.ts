import { LimitError } from '../puzzle/errors.js';
import type { Views, WorkArea } from './work-area.js';

/**
 * The roots of the subtrees that are left of an iteration, each as its path from the board, the first to search last.
 * The general kernel writes its roots beyond MAX_BOUND steps as one path, in which a small letter is a step aside.
 */
export type Stack = readonly string[];
export const WHOLE_TREE: Stack = [''];

export function isWholeTree(stack: Stack): boolean {
  return stack[0] === '';
}

/** No search on an exact goal's tables goes deeper. */
export const MAX_BOUND = 400;

/**
 * - `share`: stop at the first solution within the bound. On the way, look a little past the bound for a spare: a
 *   solution for the next bound. If the iteration then fails, the spare is optimal, and the next iteration is not needed.
 * - `deepen`: the same, and since `open` is all that is left of its iteration, go on to higher bounds.
 * - `prove`: a spare is known, so stay within the bound.
 * - `all`: report every solution within the bound, and so prune only moves that undo the last.
 */
export const MODES = ['share', 'deepen', 'prove', 'all'] as const;
export type Mode = (typeof MODES)[number];

export function tooDeep(bound: number): LimitError {
  return new LimitError('SEARCH_LIMIT', `this search can't go to a bound of ${bound} on this board`);
}

/** For sampling: how many children each open node generates, and for each that the bound spares, its parent and its slack. */
export interface Layer {
  readonly edges: Uint8Array;
  readonly parents: Uint16Array;
  readonly slacks: Uint8Array;
}

/** One board's open nodes in a kernel. A work area has a few, its tracks, which are searched side by side. */
export interface KernelStack {
  /** It is 0 once nothing is left to search. */
  readonly count: number;
  readonly openPaths: string[];
  /** Where tiles have costs: no node that it has cut since `load` leads to a solution for less. */
  readonly leastCut?: number;
  /** Whether a path was too long for it, so that what it has done since `load` proves nothing. */
  readonly overflowed?: boolean;
  /** The children that it may still generate. It rests unless that is above 0. */
  budget: number;
  tracksFor(views: Views): number;
  /** Makes a board the root, and returns its first bound. */
  setRoot(views: Views, board: readonly number[]): number;
  /** Makes the nodes at the ends of these paths the whole stack, as far as they are within the bound. */
  load(bound: number, open: Stack, mode: Mode): void;
  /**
   * Runs the first few tracks until one has used up its budget, found a solution or emptied its stack, or until about so
   * many nodes are generated in all. Returns that count.
   */
  search(tracks: number, nodes: number): number;
  /** Those that were found since the last call. */
  takeSolutions(): readonly string[];
  /** How many nodes it has expanded since the last call. */
  takeExpanded(): number;

  /* For sampling, which goes a layer at a time. */
  readonly maxLayer: number;
  /** Less than 1 if its nodes are so slow to sample that a sample should be narrower. */
  readonly widthShare: number;
  pathAt(index: number): string;
  /** Adds the children of all open nodes after them, and returns their number. */
  expandLayer(layer: Layer): number;
  /** Leaves only the open nodes at these indexes, which ascend. */
  keep(indexes: Uint16Array): void;
}

/** The stacks of a work area's tracks. A track has the nodes of one kind of table at a time. */
export class Stacks {
  private readonly stacks: KernelStack[] = [];

  constructor(readonly area: WorkArea) {}

  at(index: number, Class: StackClass): KernelStack {
    if (this.stacks[index]?.constructor !== Class) this.stacks[index] = new Class(this.area, index);
    return this.stacks[index];
  }
}

export type StackClass = new (area: WorkArea, track: number) => KernelStack;
