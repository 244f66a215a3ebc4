import { LimitError } from '../puzzle/errors.js';
import type { Views, WorkArea } from '../tables/work-area.js';

/**
 * The roots of the subtrees that are left of an iteration, each as its path from the board, the first to search last.
 * The depth-first kernel writes its roots beyond MAX_BOUND steps as one path, in which a small letter is a step aside.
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

/** For sampling: how many children each open node generates, and for each that the bound doesn't cut, its parent and its slack. */
export interface Layer {
  readonly edges: Uint8Array;
  readonly parents: Uint16Array;
  readonly slacks: Uint8Array;
}

/** The host's side of a hot loop. It holds one task's open nodes. A work area has a few, which search side by side. */
export interface Kernel {
  /** The number of its open nodes. It is 0 once nothing is left to search. */
  readonly count: number;
  readonly openPaths: string[];
  /** Whether it may find a spare, which is two moves longer than the bound. Any other solution is within the bound. */
  readonly findsSpares?: boolean;
  /** Only a kernel that can search beyond a proven bound has this: no node that it has cut since `load` leads to a solution for less. */
  readonly leastCut?: number;
  /** Whether a path was too long for it, so that what it has done since `load` proves nothing. */
  readonly overflowed?: boolean;
  /** The children that it may still generate. It rests unless that is above 0. */
  budget: number;
  /** How many tasks fit in a work area side by side. */
  maxTasks(views: Views): number;
  /** Makes a board the root, and returns its first bound. */
  setRoot(views: Views, board: readonly number[]): number;
  /** Makes the nodes at the ends of these paths its only open nodes, as far as they are within the bound. */
  load(bound: number, open: Stack, mode: Mode): void;
  /**
   * Runs the first few tasks of the work area until one has used up its budget, found a solution or run out of open
   * nodes, or until about so many nodes are generated in all. Returns that count.
   */
  search(tasks: number, nodes: number): number;
  /** Returns the solutions that it has found since the last call. */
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

export type KernelClass = new (area: WorkArea, index: number) => Kernel;

/** The classes of kernel, by the names that `Views.kernel` can have. */
export type KernelClasses = Readonly<Record<string, KernelClass>>;

/** The kernels of a work area, one for each task that runs there. */
export class Kernels {
  private readonly kernels: Kernel[] = [];

  constructor(
    readonly area: WorkArea,
    private readonly classes: KernelClasses,
  ) {}

  at(index: number, views: Views): Kernel {
    const Class = this.classes[views.kernel];
    if (this.kernels[index]?.constructor !== Class) this.kernels[index] = new Class(this.area, index);
    return this.kernels[index];
  }
}
