import { badOption, quote } from './errors.js';

export interface Size {
  readonly width: number;
  readonly height: number;
}

/** `'4x3'` (width first), one number for a square, or the two sides. */
export type SizeInput = string | number | Size;

export const MAX_SIDE = 127;
export const DEFAULT_SIZE: Size = { width: 4, height: 4 };

export function sizeName({ width, height }: Size): string {
  return `${width}x${height}`;
}

export function sameSize(a: Size, b: Size): boolean {
  return a.width === b.width && a.height === b.height;
}

export function cellCount({ width, height }: Size): number {
  return width * height;
}

/** Why no board has this size, if none has. */
export function sizeFault(size: Size): string | undefined {
  const fits = (side: number): boolean => Number.isInteger(side) && side >= 2 && side <= MAX_SIDE;
  if (fits(size.width) && fits(size.height)) return undefined;
  return `a board has 2 to ${MAX_SIDE} cells a side, and this one is ${sizeName(size)}`;
}

function parseSize(text: string): Size {
  const match = /^(\d+)(?:\s*[x×*]\s*(\d+))?$/i.exec(text.trim());
  if (!match) throw badOption(`the size ${quote(text)} is not WIDTHxHEIGHT, such as 4x4`);
  return { width: Number(match[1]), height: Number(match[2] ?? match[1]) };
}

export function toSize(input: SizeInput): Size {
  const size =
    typeof input === 'object' && input ? { width: input.width, height: input.height } : parseSize(String(input));
  const fault = sizeFault(size);
  if (fault) throw badOption(fault);
  return size;
}

/** The number of steps between two cells. */
export function cellDistance(width: number, a: number, b: number): number {
  return Math.abs((a % width) - (b % width)) + Math.abs(Math.floor(a / width) - Math.floor(b / width));
}

export interface Coordinates {
  readonly rows: Uint8Array;
  readonly columns: Uint8Array;
}

const coordinatesByWidth: Coordinates[] = [];

/** The row and the column of each cell, so that hot loops need not divide. */
export function coordinates(width: number): Coordinates {
  coordinatesByWidth[width] ??= {
    rows: new Uint8Array(width * MAX_SIDE).map((_, cell) => cell / width),
    columns: new Uint8Array(width * MAX_SIDE).map((_, cell) => cell % width),
  };
  return coordinatesByWidth[width];
}
