import { describeNotice, type Voice } from '../../api/notes.js';
import { OPTIONS } from '../../engine/option-table.js';
import { codeOf, explainIn, libraryWording, type TableOptionValues, type Wording } from '../../puzzle/errors.js';
import type { Notice } from '../../runtime/progress.js';
import { objectiveOptionsIn } from '../../variants/index.js';

/* The command line's words for what the core reports as codes. */

/** The flag for an option of the library, such as `--time-limit` for `timeLimitMs`. */
function flagOf(option: string): string {
  return OPTIONS[option]?.flag?.split(' ')[0] ?? option;
}

export function buildCommand(tables: TableOptionValues): string {
  const { size, goal, partition } = tables;
  const objective = Object.entries(objectiveOptionsIn(tables)).map(([name, value]) => ` ${flagOf(name)} ${value}`);
  return `tilepath build --size ${size}${goal === 'last' ? '' : ` --goal ${goal.includes('?') ? `'${goal}'` : goal}`} --partition ${partition}${objective.join('')}`;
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
  const text = explainIn(commandWording, error);
  if (codeOf(error) !== 'INVALID_OPTION') return text;
  // What stands in double quotes is the user's own text.
  return text.replace(/"[^"]*"|`(\w+)(?:: '([^']*)')?`/g, (whole, name, value) =>
    name ? `${flagOf(name)}${value ? ` ${value}` : ''}` : whole,
  );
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
