import { badBoard, setOption } from '../../puzzle/errors.js';
import { cellCount, MAX_SIDE, type Size } from '../../puzzle/size.js';
import { commonest, type Grid, tilesFault, toGrid } from '../../puzzle/tiles.js';
import type { Cell, CellRows } from '../items.js';
import { EMPTY, filled, hasExplicitBlank, isPermutation, readLetters, toTiles, trimLine } from './cells.js';

/* From the cells of one board to its grid. */

/** Drops the empty fields that are padding: in a grid the columns that hold nothing. */
function trimGrid(rows: CellRows): CellRows {
  if (!rows.some((row) => row.includes(EMPTY))) return rows;
  if (rows.some(hasExplicitBlank)) return rows.map(filled);
  // Rows of different lengths don't show which of two empty fields is the blank.
  const ragged = rows.some((row) => row.length !== rows[0].length);
  if (ragged && rows.some((row) => row.length - filled(row).length > 1)) return rows;
  const used = new Set(rows.flatMap((row) => [...row.keys()].filter((column) => row[column] !== EMPTY)));
  return rows.map((row) => row.filter((_, column) => used.has(column)));
}

/** A line with more numbers than tiles may have its board somewhere among them. */
function checkForColumns(cells: readonly Cell[], size: Size | undefined): void {
  const count = size ? cellCount(size) : Math.floor(Math.sqrt(cells.length)) ** 2;
  if (count < 9 || cells.length < count + 2 || cells.length > count + 20 || isPermutation(cells)) return;
  const start = cells.findIndex(
    (_, index) => index + count <= cells.length && isPermutation(cells.slice(index, index + count)),
  );
  if (start >= 0)
    throw badBoard(
      `found ${cells.length} numbers, of which only some may be the tiles`,
      undefined,
      setOption('columns', `${start + 1}-${start + count}`),
    );
}

function gridOfLine(written: readonly Cell[], size: Size | undefined): Grid {
  const cells = trimLine(written);
  // One cell short of a square, the highest number is a tile, and something is missing.
  const square = Number.isInteger(Math.sqrt(cells.length + 1)) ? cells.length + 1 : cells.length;
  const tiles = toTiles(cells, size ? cellCount(size) : square);
  if (tiles.length === 4 && !size)
    throw badBoard(
      'found 4 cells; a 2x2 board needs / between its rows, or its size',
      undefined,
      setOption('size', '2x2'),
    );
  checkForColumns(written, size);
  return toGrid(tiles, size);
}

/** Whether the cells stand for themselves, as they do in most long files: plain numbers, with 0 for the blank. */
function areTiles(rows: CellRows): rows is readonly (readonly number[])[] {
  let hasBlank = false;
  for (const row of rows) {
    for (const cell of row) {
      if (typeof cell !== 'number' || !(cell >= 0 && cell < MAX_SIDE ** 2)) return false;
      hasBlank ||= cell === 0;
    }
  }
  return hasBlank;
}

export function checkRowCount(count: number, line?: number): void {
  if (count > MAX_SIDE)
    throw badBoard(`a board has at most ${MAX_SIDE} cells a side, and this one has more rows`, line);
}

/** One row is a whole board; several are its rows. The tiles are not checked. */
export function gridOf(rows: CellRows, size: Size | undefined): Grid {
  if (rows.length === 1) return gridOfLine(rows[0], size);
  checkRowCount(rows.length);
  if (areTiles(rows)) return toGrid(rows, size);
  const trimmed = trimGrid(rows);
  const cells: Cell[] = [];
  for (const row of trimmed) for (const cell of row) cells.push(cell);
  const tiles = toTiles(cells, Math.max(...trimmed.map((row) => row.length)) * rows.length);
  let next = 0;
  return toGrid(
    trimmed.map((row) => row.map(() => tiles[next++])),
    size,
  );
}

/** The grid, if the rows are a sound board. */
export function soundGrid(rows: CellRows, size: Size | undefined): Grid | undefined {
  try {
    const grid = gridOf(rows, size);
    return tilesFault(grid.tiles) ? undefined : grid;
  } catch {
    return undefined;
  }
}

export function isBoard(rows: CellRows, size: Size | undefined): boolean {
  return soundGrid(rows, size) !== undefined;
}

/** The lines that hold a bad board's mistake: one, or the two that have the same tile, the later first. */
export function linesOfMistake(rows: CellRows, lines: readonly number[]): number[] {
  const trimmed = trimGrid(rows);
  const lineOfCell = trimmed.flatMap((row, index) => row.map(() => lines[index]));
  const cells = readLetters(trimmed.flat());
  const word = cells.findIndex((cell) => typeof cell === 'string');
  if (word >= 0) return [lineOfCell[word]];
  const width = commonest(trimmed.map((row) => row.length));
  const uneven = trimmed.findIndex((row) => row.length !== width);
  if (uneven >= 0) return [lines[uneven]];
  const tiles = toTiles(cells);
  const outside = tiles.findIndex((tile) => !(Number.isInteger(tile) && tile >= 0 && tile < tiles.length));
  if (outside >= 0) return [lineOfCell[outside]];
  const sorted = tiles.toSorted((a, b) => a - b);
  const twice = sorted.find((tile, index) => tile === sorted[index + 1]);
  if (twice === undefined) return [];
  return [...new Set([lineOfCell[tiles.lastIndexOf(twice)], lineOfCell[tiles.indexOf(twice)]])];
}
