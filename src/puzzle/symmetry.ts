import { cached } from './cached.js';
import { directionAt, neighbor, straightPath } from './moves.js';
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
  const picture = [...drawing.replaceAll(' ', '')];
  let blank = picture.length - 1;
  const path = straightPath(size.width, blank, home);
  for (let index = 0; index < path.length; index++) {
    const next = neighbor(size, blank, directionAt(path, index));
    [picture[blank], picture[next]] = [picture[next], picture[blank]];
    blank = next;
  }
  return picture;
}
