import { describeNotice, type Voice } from '../../api/notes.js';
import { explainIn, libraryWording, type TableOptionValues, type Wording } from '../../puzzle/errors.js';
import type { Notice } from '../../runtime/progress.js';

/* The command line's words for what the core reports as codes. */

/** The flag for an option of the library, such as `--time-limit` for `timeLimitMs`. */
function flagOf(option: string): string {
  return `--${option.replace(/(Ms|Mb|(?<=^stage)s)$/, '').replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;
}

export function buildCommand({ size, goal, partition, metric, cost }: TableOptionValues): string {
  return `tilepath build --size ${size}${goal === 'last' ? '' : ` --goal ${goal.includes('?') ? `'${goal}'` : goal}`} --partition ${partition}${metric ? ` --metric ${metric}` : ''}${cost ? ` --cost ${cost}` : ''}`;
}

export const commandWording: Wording = (remedy) => {
  if (remedy.code === 'alike-goal') return libraryWording(remedy);
  if (remedy.code === 'rebuild-tables') return `"${buildCommand(remedy)} --force" rebuilds them`;
  if (remedy.code === 'verify-tables')
    return 'find it with "tilepath tables verify --deep", and rebuild it with "tilepath build --force"';
  const flag = flagOf(remedy.option);
  return remedy.values?.length ? `add ${remedy.values.map((value) => `${flag} ${value}`).join(' or ')}` : `use ${flag}`;
};

export function explain(error: unknown): string {
  return explainIn(commandWording, error);
}

function runOnce(tables: TableOptionValues): string {
  return `run "${buildCommand(tables)}" once`;
}

const COMMAND_VOICE: Voice = {
  remedy: commandWording,
  option: flagOf,
  keep: runOnce,
  allow: runOnce,
};

export function describeForCommand(notice: Notice): string {
  return describeNotice(notice, COMMAND_VOICE);
}
