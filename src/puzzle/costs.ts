import { badOption, quote } from './errors.js';
import { cellCount, type Size, sizeName } from './size.js';
import { isList } from './tiles.js';

/*
 * What it costs to move each tile. Searches add and compare only whole numbers, which a double holds exactly, so each cost
 * is kept as a count of one unit that divides them all.
 */

export const COST_NAMES = ['heavy', 'inverse', 'sqrt', 'unit'] as const;
type CostName = (typeof COST_NAMES)[number];
/** A name, or the cost of each tile from 1 on: as an array, or parted by commas. */
export type CostInput = string | readonly number[];

const COST_OF: Record<CostName, (tile: number) => number> = {
  heavy: (tile) => tile,
  inverse: (tile) => 1 / tile,
  sqrt: Math.sqrt,
  unit: () => 1,
};

/** Rounding a cost of so many units changes no comparison of two sums by more than one part in as many. */
const LEAST_ROUNDED_UNITS = 1e9;
/** At least ninety moves of the dearest tile can then be added up exactly. */
export const MAX_UNITS = 1e14;
/** No cost is so far from 1 that its sums would leave the range of a double. */
const MAX_MAGNITUDE = 1e100;

export interface Costs {
  /** For each tile, and 0 for the blank. They have no common divisor. */
  readonly units: readonly number[];
  /** The cost that so many units are. */
  valueOf(units: number): number;
}

export function greatestDivisor(a: number, b: number): number {
  return b === 0 ? a : greatestDivisor(b, a % b);
}

function isCostName(input: unknown): input is CostName {
  return COST_NAMES.includes(input as CostName);
}

/** The name or the list that an option holds. It throws if that fits no board. */
export function readCost(input: CostInput): CostName | readonly number[] {
  const text = typeof input === 'string' ? input.trim() : undefined;
  if (isCostName(text)) return text;
  const items: unknown = text !== undefined && /[\d,]/.test(text) ? text.split(/\s*,\s*|\s+/) : input;
  if (!isList(items))
    throw badOption(`the cost is one of ${COST_NAMES.join(', ')}, or a list such as 1,2,3, not ${quote(input)}`);
  return Array.from(items, (item, index) => {
    const cost = text !== undefined && /^\+?[\d.]+(e[+-]?\d+)?$/i.test(String(item)) ? Number(item) : item;
    const fault = (wanted: string): Error =>
      badOption(`the cost of tile ${index + 1} must be ${wanted}, not ${quote(item)}`);
    if (typeof cost !== 'number' || !(cost > 0)) throw fault('a number above 0');
    if (cost > MAX_MAGNITUDE || cost < 1 / MAX_MAGNITUDE) throw fault(`from ${1 / MAX_MAGNITUDE} to ${MAX_MAGNITUDE}`);
    return cost;
  });
}

/** The least common multiple of the tiles, if 1/t can be counted in so many parts. */
function commonMultiple(tiles: number): number | undefined {
  let multiple = 1;
  for (let tile = 2; tile <= tiles && multiple <= MAX_UNITS; tile++) multiple *= tile / greatestDivisor(multiple, tile);
  return multiple <= MAX_UNITS ? multiple : undefined;
}

/** The least power of ten that makes the costs whole, or else so large that they can be rounded. */
function decimalScale(costs: readonly number[]): number {
  const cheapest = Math.min(...costs);
  const scaleOf = (digits: number): number => Number(`1e${digits}`);
  let digits = Math.max(...costs) > MAX_UNITS ? Math.min(0, Math.floor(Math.log10(LEAST_ROUNDED_UNITS / cheapest))) : 0;
  const isWhole = (cost: number): boolean => Math.round(cost * scaleOf(digits)) / scaleOf(digits) === cost;
  while (cheapest * scaleOf(digits) < LEAST_ROUNDED_UNITS && !costs.every(isWhole)) digits++;
  return scaleOf(digits);
}

function makeCosts(input: CostInput, size: Size): Costs {
  const [read, tiles] = [readCost(input), cellCount(size) - 1];
  const costs = isCostName(read) ? Array.from({ length: tiles }, (_, index) => COST_OF[read](index + 1)) : read;
  if (costs.length !== tiles) {
    const fault = costs.length < tiles ? `none for tile ${costs.length + 1}` : `${costs.length}`;
    throw badOption(`a ${sizeName(size)} board needs a cost for each of its ${tiles} tiles, and the list has ${fault}`);
  }
  const scale = (read === 'inverse' && commonMultiple(tiles)) || decimalScale(costs);
  const scaled = costs.map((cost) => Math.round(cost * scale));
  const divisor = scaled.reduce(greatestDivisor);
  const units = [0, ...scaled.map((cost) => cost / divisor)];
  const dearest = units.indexOf(Math.max(...units));
  if (units[dearest] > MAX_UNITS)
    throw badOption(
      `the cost of tile ${dearest} is too far above the cheapest: with the decimals that the list needs, it would have over 14 digits`,
    );
  return { units, valueOf: (count) => (count * divisor) / scale };
}

/** A batch asks for one again and again. */
let latest: { readonly key: string; readonly costs: Costs } | undefined;

export function costsOf(input: CostInput, size: Size): Costs {
  const key = `${cellCount(size)} ${typeof input} ${input}`;
  if (latest?.key !== key) latest = { key, costs: makeCosts(input, size) };
  return latest.costs;
}

/** What some options make of a search's lengths or units, for a user. */
export function asCost(amount: number, size: Size, { cost }: { readonly cost?: CostInput }): number {
  return cost === undefined ? amount : costsOf(cost, size).valueOf(amount);
}

/** About the cost of a detour in a search's tree, where cheap tiles make most of them: twice the harmonic mean. */
export function typicalDetour(units: readonly number[]): number {
  return (2 * (units.length - 1)) / units.reduce((sum, cost) => sum + (cost && 1 / cost), 0);
}
