import { metricOf } from '../../puzzle/metric.js';
import { csvRow } from '../../text/write.js';
import { unitFor } from '../../variants/index.js';
import type { Flags } from '../flags.js';
import { print, tell } from './terminal.js';

export const BOARD_COLUMNS = ['board', 'goal', 'width', 'height'];
/** What an entry that is no board fills in. */
export const INVALID_COLUMNS = ['error', 'line'];
export const SOLVE_COLUMNS = [
  ...BOARD_COLUMNS,
  'status',
  'length',
  'moves',
  'notation',
  'optimal',
  'lowerBound',
  'nodes',
  'ms',
  'partition',
  'limit',
];

const OBJECTIVE_COLUMNS = ['metric', 'cost', 'tileCosts'];

/** Lists of patterns, solutions and estimates go in one cell, parted by `|`, with `:` between an item's fields. */
function toCell(value: unknown): unknown {
  if (!Array.isArray(value) || typeof value[0] === 'number') return value;
  return value
    .map((item) =>
      typeof item === 'string'
        ? item
        : Object.values(item)
            .map((field) => [field].flat().join(' '))
            .join(':'),
    )
    .join('|');
}

/** The writer for `--json` or `--csv`; undefined if the output is text for people. */
export function recordWriter(
  { json, csv, ids, cost }: Flags,
  given: readonly string[],
  last: readonly string[] = [],
): ((record: object) => void) | undefined {
  if (ids && !csv && !json) tell('--ids has no effect without --csv.');
  const columns = [...given, ...(ids ? ['id'] : []), ...(cost === undefined ? [] : ['tileCosts']), ...last];
  if (json) return (record) => print(`${JSON.stringify(record)}\n`);
  if (!csv) return undefined;
  let names: readonly string[] | undefined;
  return (record) => {
    const fields = record as Record<string, unknown>;
    // A record of the input asks for its objective's columns as an option does, unless the header is already out.
    const missing = OBJECTIVE_COLUMNS.filter(
      (name) => fields[name] !== undefined && !(names ?? columns).includes(name),
    );
    if (!names) {
      names = [...columns, ...missing];
      print(csvRow(names));
    } else if (missing.length > 0)
      tell(
        `The row of ${toCell(fields.board)} counts ${fields.metric ? 'slides' : 'costs'}, as its record asks; --json shows that for each row.`,
      );
    print(csvRow(names.map((name) => toCell(fields[name]))));
  };
}

/** What the multi-tile metric adds to a CSV. */
export function metricColumns(flags: Flags, ...more: string[]): string[] {
  return metricOf(flags).slides ? ['metric', ...more] : [];
}

/** What an objective adds whose value is not the length. */
export function valueColumns(flags: Flags): string[] {
  const { field } = unitFor(flags);
  return field === 'length' ? [] : [field];
}
