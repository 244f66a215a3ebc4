import { nounFor } from '../../puzzle/errors.js';
import { type MetricName, metricOf } from '../../puzzle/metric.js';
import { largest } from '../../puzzle/tiles.js';
import { formatCost } from '../../runtime/progress.js';

/* Numbers for people. These avoid Intl, which takes longer to start than a typical board takes to solve. */

export function formatCount(count: number): string {
  return String(Math.round(count)).replace(/\B(?=(\d{3})+$)/g, ',');
}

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

export function plural(count: number, noun: string): string {
  return `${formatCount(count)} ${nounFor(count, noun)}`;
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
  if (cost !== undefined) return `${plural(length, 'move')} at a cost of ${formatCost(cost)}`;
  return singleMoves === undefined
    ? plural(length, 'move')
    : `${plural(length, 'slide')} (${plural(singleMoves, 'single move')})`;
}

/** A bound, such as "at least 58 moves". */
export function boundText(bound: number, result: { readonly metric?: MetricName }, isCost: boolean): string {
  return isCost ? `a cost of at least ${formatCost(bound)}` : `at least ${plural(bound, metricOf(result).noun)}`;
}
