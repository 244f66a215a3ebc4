import type { CostTable } from './table.js';

/*
 * Proves a table of costs with no code of the builder or the index. Its entries are the least sums of weights if the goal's
 * is 0, and each other is the least of its neighbours' plus the weight of the tile that moves. Where a weight is 0, that
 * proves only that none is higher, which is all that a search needs.
 */

const MOST = 0xffff;

interface Cohort {
  /** The occupied cells, in ascending order. */
  readonly cells: readonly number[];
  /** The free cells that the blank can reach. */
  readonly region: readonly number[];
}

function neighborsOf({ width, height }: CostTable, cell: number): number[] {
  const beside = [cell % width > 0 ? cell - 1 : -1, cell % width < width - 1 ? cell + 1 : -1];
  return [cell - width, ...beside, cell + width].filter((other) => other >= 0 && other < width * height);
}

/** By ascending mask of cells, and then by their region's first cell. */
function listCohorts(table: CostTable): Cohort[] {
  const all = [...Array(table.width * table.height).keys()];
  const cohorts: Cohort[] = [];
  for (let mask = 0; mask < 2 ** all.length; mask++) {
    const cells = all.filter((cell) => (mask >> cell) & 1);
    const seen = new Set(cells);
    for (const first of cells.length === table.cells.length ? all : []) {
      if (seen.has(first)) continue;
      const region = new Set([first]);
      for (const cell of region)
        for (const next of neighborsOf(table, cell)) if (!cells.includes(next)) region.add(next);
      for (const cell of region) seen.add(cell);
      cohorts.push({ cells, region: [...region] });
    }
  }
  return cohorts;
}

/** All orders of so many tiles, by rank: each higher tile comes last, and then one place sooner, and so on. */
function listOrders(tiles: number): number[][] {
  if (tiles === 0) return [[]];
  const lower = listOrders(tiles - 1);
  return Array.from({ length: tiles }, (_, later) =>
    lower.map((order) => order.toSpliced(tiles - 1 - later, 0, tiles - 1)),
  ).flat();
}

export function* verifyCostTable(table: CostTable, bytes: Uint8Array): Generator<number, string | undefined> {
  const entries = new Uint16Array(Uint8Array.from(bytes).buffer);
  const [cohorts, orders] = [listCohorts(table), listOrders(table.cells.length)];
  const rowLength = entries.length / cohorts.length;
  const rowOf = new Map(
    cohorts.flatMap(({ cells, region }, row) => region.map((blank) => [`${cells} ${blank}`, row] as const)),
  );
  const rankOf = new Map(orders.map((order, rank) => [order.join(''), rank]));
  const weightsAt = table.cells.map((_, position) =>
    Uint16Array.from(orders, (order) => table.weights[order[position]]),
  );
  const known = new Map<string, Uint16Array>();
  const ranksAfter = (from: number, to: number): Uint16Array => {
    const moved = (order: number[]): number =>
      rankOf.get(order.toSpliced(from, 1).toSpliced(to, 0, order[from]).join('')) as number;
    if (!known.has(`${from} ${to}`)) known.set(`${from} ${to}`, Uint16Array.from(orders, moved));
    return known.get(`${from} ${to}`) as Uint16Array;
  };

  const least = new Uint16Array(rowLength);
  for (const [row, { cells, region }] of cohorts.entries()) {
    least.fill(MOST);
    for (const blank of region) {
      for (const from of neighborsOf(table, blank).filter((cell) => cells.includes(cell))) {
        const after = cells.with(cells.indexOf(from), blank).sort((a, b) => a - b);
        const first = (rowOf.get(`${after} ${from}`) as number) * rowLength;
        const [ranks, weights] = [
          ranksAfter(cells.indexOf(from), after.indexOf(blank)),
          weightsAt[cells.indexOf(from)],
        ];
        for (let rank = 0; rank < ranks.length; rank++)
          least[rank] = Math.min(least[rank], entries[first + ranks[rank]] + weights[rank]);
      }
    }
    if (row === rowOf.get(`${table.cells} ${table.blankHome}`)) least[0] = 0;
    const wrong = least.findIndex((cost, rank) => cost !== entries[row * rowLength + rank]);
    if (wrong >= 0) return `entry ${row * rowLength + wrong} is wrong for the costs of its neighbours`;
    yield orders.length;
  }
  return undefined;
}
