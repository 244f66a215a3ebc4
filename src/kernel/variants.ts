import { NODE_BOARD, SLOT_BYTES } from './layout.js';

/** What the kernel needs to know of a board and a partition. */
export interface Shape {
  readonly width: number;
  readonly cells: number;
  readonly patterns: number;
}

export const SMALL_4X4: Shape = { width: 4, cells: 16, patterns: 3 };

/** The shapes that get a kernel with their sizes as constants: 7-8, 6-6-3 and 6-6-6-6. */
export const FIXED_SHAPES: readonly Shape[] = [
  { width: 4, cells: 16, patterns: 2 },
  SMALL_4X4,
  { width: 5, cells: 25, patterns: 4 },
];

export function variantName(shape: Shape | undefined, shared: boolean): string {
  return `${shape ? `${shape.width}-${shape.cells}-${shape.patterns}` : 'any'}-${shared ? 'shared' : 'private'}`;
}

export interface NodeLayout {
  readonly slotsOffset: number;
  readonly pathOffset: number;
  readonly bytes: number;
  /** The longest path that a node can hold. */
  readonly maxDepth: number;
}

/** Room for the longest optimal solution, with a margin: 80 moves on 4x4, at most 205 on 5x5, and more if narrow. */
function pathBytes({ width, cells }: Shape): number {
  if (width * width === cells) return cells <= 16 ? 24 : 56;
  return cells <= 16 ? 44 : 100;
}

export function nodeLayout(shape: Shape): NodeLayout {
  const slotsOffset = (NODE_BOARD + 2 * shape.cells + 7) & ~7;
  const pathOffset = slotsOffset + 2 * SLOT_BYTES * shape.patterns;
  const bytes = Math.max(96, (pathOffset + pathBytes(shape) + 15) & ~15);
  return { slotsOffset, pathOffset, bytes, maxDepth: 4 * (bytes - pathOffset) };
}
