import { largest } from '../../puzzle/tiles.js';
import { formatCount, formatValue, plural } from '../../puzzle/words.js';

/** An estimate, to two digits. */
export function formatRoughly(count: number): string {
  return count < 1e15 ? formatCount(Number(count.toPrecision(2))) : count.toExponential(1).replace('+', '');
}

export function formatMs(ms: number): string {
  if (ms < 1000) return `${ms.toFixed(ms < 10 ? 1 : 0)} ms`;
  if (ms < 100_000) return `${(ms / 1000).toFixed(1)} s`;
  if (ms < 6_000_000) return `${Math.round(ms / 60_000)} min`;
  const hours = ms / 3_600_000;
  if (hours < 100) return `${hours.toFixed(1)} h`;
  return hours < 24_000 ? `${Math.round(hours / 24)} days` : `${formatRoughly(hours / 8766)} years`;
}

/** Rows in aligned columns. `alignment` has an `l` or an `r` for each. */
export function formatTable(rows: readonly (readonly string[])[], alignment: string): string {
  const widths = [...alignment].map((_, column) => largest(rows.map((row) => row[column].length)));
  const pad = (text: string, column: number): string =>
    alignment[column] === 'r' ? text.padStart(widths[column]) : text.padEnd(widths[column]);
  return rows.map((row) => `${row.map(pad).join('  ').trimEnd()}\n`).join('');
}

/** Such as "58 moves", "58 moves at a cost of 461", or "32 slides (58 single moves)". */
export function lengthText({
  length = 0,
  singleMoves,
  cost,
}: {
  readonly length?: number;
  readonly singleMoves?: number;
  readonly cost?: number;
}): string {
  if (cost !== undefined) return `${plural(length, 'move')} at a cost of ${formatValue(cost)}`;
  return singleMoves === undefined
    ? plural(length, 'move')
    : `${plural(length, 'slide')} (${plural(singleMoves, 'single move')})`;
}
