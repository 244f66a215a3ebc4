import { Automaton } from '../ida/automaton.js';
import { StepEffects } from '../ida/step-effects.js';
import { MAX_PATTERN_TILES } from '../kernel/layout.js';
import { cached } from '../puzzle/cached.js';
import { neighbor } from '../puzzle/moves.js';
import { cellCount, type Size, sizeName } from '../puzzle/size.js';
import { symmetriesOf } from '../puzzle/symmetry.js';
import { factorial } from '../puzzle/tiles.js';
import { bytesOf, type Header, type Table } from '../tables/table.js';
import { bitmapBytes, cohortIndex, leastTableBytes, rowBytes } from './cohorts.js';
import type { Partition, Pattern } from './partition.js';

function imagesOf(size: Size, picture: readonly string[]): string[] {
  return symmetriesOf(size).map((symmetry) => {
    const image = [...picture];
    for (const [cell, to] of symmetry.entries()) image[to] = picture[cell];
    return image.join('');
  });
}

/**
 * A pattern database: for each placing of the pattern's tiles and the blank, the fewest moves of those tiles that bring
 * them home. It has a row for each order of the tiles (`ranks.ts`), and a column for each cohort (`cohorts.ts`). An entry
 * keeps only one bit of its distance, from which `assembly/walk.ts` recovers the rest.
 *
 * A table depends only on the pattern's cells and on the free region that holds the blank's home. So it
 * also serves every pattern that a symmetry of the board takes to those, and its key is the same for them all.
 */
export class PatternTable implements Table {
  readonly key: string;
  /** `a` for the pattern, `_` for the blank's region, and `o` for the rest. */
  readonly picture: string;
  /** The picture under each of the board's symmetries. */
  readonly images: readonly string[];

  constructor(
    readonly width: number,
    readonly height: number,
    readonly cells: Pattern,
    /** Any cell of the blank's region. */
    readonly blankHome: number,
  ) {
    const letters: string[] = Array.from({ length: width * height }, (_, cell) => (cells.includes(cell) ? 'a' : 'o'));
    const flood = (cell: number): void => {
      if (letters[cell] !== 'o') return;
      letters[cell] = '_';
      for (let direction = 0; direction < 4; direction++) flood(neighbor(this, cell, direction));
    };
    flood(blankHome);
    this.picture = letters.join('');
    this.images = imagesOf(this, letters);
    // Of the images, the one with the pattern in the earliest cells stands for all.
    const order = (picture: string): string => picture.replaceAll('_', 'z');
    this.key = `table-${sizeName(this)}-${this.images.reduce((best, next) => (order(next) < order(best) ? next : best))}`;
  }

  private get cohorts(): number {
    return cohortIndex(this, this.cells.length).count;
  }

  get description(): string {
    return `the table for the cells ${this.cells.join(',')}`;
  }

  get header(): Header {
    const { width, height, blankHome, cells, cohorts } = this;
    return { kind: 'table', width, height, blankHome, cells, cohorts, ranks: factorial(cells.length) };
  }

  get entries(): number {
    return factorial(this.cells.length) * this.cohorts;
  }

  get bytes(): number {
    return factorial(this.cells.length) * rowBytes(this, this.cells.length);
  }

  get buildBytes(): number {
    return 2 * bitmapBytes(this, this.cells.length) + 28 * this.cohorts;
  }

  storedAs({ cells, blankHome }: Header): PatternTable | undefined {
    const isCell = (cell: unknown): cell is number => Number.isInteger(cell) && (cell as number) in [...this.picture];
    if (!Array.isArray(cells) || !cells.every((cell, index) => isCell(cell) && !(cell <= cells[index - 1])))
      return undefined;
    const table = isCell(blankHome) && tableFor(this, cells, blankHome);
    return table && table.key === this.key ? table : undefined;
  }
}

const known = new Map<string, PatternTable>();

export function tableFor({ width, height }: Size, cells: Pattern, blankHome: number): PatternTable {
  const id = `${width} ${height} ${cells} ${blankHome}`;
  return cached(known, id, () => new PatternTable(width, height, cells, blankHome));
}

/** The cells of the pattern in a table's picture. */
export function patternIn(picture: string): Pattern {
  return [...picture].flatMap((letter, cell) => (letter === 'a' ? cell : []));
}

export function tableOfPicture(size: Size, picture: string): PatternTable | undefined {
  const cells = patternIn(picture);
  const isSound = cells.length > 0 && cells.length <= MAX_PATTERN_TILES && picture.includes('_');
  return isSound ? tableFor(size, cells, picture.indexOf('_')) : undefined;
}

/** The table of each pattern. Two may be one, turned differently. */
export function tablesOf(partition: Partition): PatternTable[] {
  return partition.patterns.map((pattern) => tableFor(partition, pattern, partition.blankHome));
}

const SMALL_BYTES = 16e6;

/** Whether the tables build in a second or two, so that building them unasked, or in memory only, is no burden. */
export function isSmall(partition: Partition): boolean {
  // Counting a large table's entries takes milliseconds, which an easy board should not pay.
  const leastBytes = partition.patterns.reduce((sum, { length }) => sum + leastTableBytes(partition, length), 0);
  return leastBytes <= SMALL_BYTES && bytesOf(tablesOf(partition)) <= SMALL_BYTES;
}

/** Each two moves more prune a few per cent more, and take five times as long to work out. */
export function automatonOf(partition: Partition): Automaton {
  return new Automaton(partition, (cellCount(partition) <= 16 ? 12 : 10) + (isSmall(partition) ? 0 : 2), StepEffects);
}
