import { cached } from './cached.js';
import { follow, straightPath } from './moves.js';
import { cellCount, type Size, sizeName } from './size.js';

/** The image of each cell. */
export type Symmetry = readonly number[];

const known = new Map<string, Symmetry[]>();

/** The four flips, of which the first changes nothing. A square has four more: the same after its mirror image. */
export function symmetriesOf(size: Size): readonly Symmetry[] {
  const { width, height } = size;
  return cached(known, sizeName(size), () =>
    Array.from({ length: width === height ? 8 : 4 }, (_, bits) =>
      Array.from({ length: cellCount(size) }, (_, cell) => {
        const [row, column] = [Math.floor(cell / width), cell % width];
        const [y, x] = bits & 4 ? [column, row] : [row, column];
        return (bits & 2 ? height - 1 - y : y) * width + (bits & 1 ? width - 1 - x : x);
      }),
    ),
  );
}

/** The mirror image in the main diagonal, if that leaves the blank's home in place. */
export function mirrorOf(domain: Size & { readonly blankHome: number }): Symmetry | undefined {
  const mirror = symmetriesOf(domain)[4];
  return mirror?.[domain.blankHome] === domain.blankHome ? mirror : undefined;
}

/** Slides the blank of a drawing from its last cell to another, which keeps the shapes compact. */
export function withBlankAt(size: Size, drawing: string, home: number): string[] {
  const marks = [...drawing.replaceAll(' ', '')];
  const tiles = marks.map((_, cell) => (cell + 1) % marks.length);
  const moved = follow({ ...size, tiles }, straightPath(size.width, marks.length - 1, home)) as number[];
  return moved.map((tile) => marks[tiles.indexOf(tile)]);
}
