import { libraryWording, nounFor, quote, type TableOptionValues, type Wording, withRemedy } from '../puzzle/errors.js';
import { metricOf } from '../puzzle/metric.js';
import type { Notice } from '../runtime/progress.js';
import { formatBytes, formatCost, notify, type Watch } from '../runtime/progress.js';
import { noteSentence } from '../text/items.js';

/** What differs between the library's notes and the command line's. */
export interface Voice {
  readonly remedy: Wording;
  /** An option, given by its name in the library. */
  option(name: string): string;
  /** How to have these tables stored, and how to have `auto` use them. */
  keep(tables: TableOptionValues): string;
  allow(tables: TableOptionValues): string;
}

export function describeNotice(notice: Notice, voice: Voice): string {
  const cause = 'cause' in notice ? withRemedy(notice.cause.fact, notice.cause.remedy, voice.remedy) : '';
  switch (notice.code) {
    case 'building':
      return `Building ${notice.tables} (${formatBytes(notice.bytes)}) into ${notice.path}. This is needed only once.`;
    case 'building-in-memory':
      return `Building ${notice.tables} in memory only: ${cause}`;
    case 'building-unasked': {
      const where = notice.path
        ? `into ${notice.path}`
        : `in memory only (to keep them, ${voice.keep(notice.options)})`;
      return `Building stronger ${notice.options.size} tables (${formatBytes(notice.bytes)}) ${where}, which will save time on this search.`;
    }
    case 'rebuilding':
      return `Rebuilding, since ${cause}`;
    case 'tables-skipped':
      return `Going on without stronger tables, since ${cause}`;
    case 'stronger-tables': {
      const { options, auto } = notice;
      const how = auto ? voice.allow(options) : `leave ${voice.option('partition')} out`;
      return `Hard boards go many times faster on stronger tables: ${how}.`;
    }
    case 'very-long':
      if (notice.isCost)
        return (
          `This search may take very long: it has proven a cost of at least ${formatCost(notice.lowerBound)}. ` +
          `Another ${voice.option('algorithm')} or ${voice.option('weight')} may give a solution sooner, and ${voice.option('timeLimitMs')} stops with a bound.`
        );
      return (
        `This search may take very long: it has proven at least ${notice.lowerBound} ${metricOf(notice).noun}s, and each ${metricOf(notice).slides ? 'one more takes' : '2 more take'} several ` +
        `times as long. ${voice.option('fast')} gives ${notice.length ? `a solution of ${notice.length}` : 'a short solution'} at once, and ${voice.option('timeLimitMs')} stops with a bound.`
      );
    case 'fewer-boards':
      return `Giving all ${notice.count} ${nounFor(notice.count, 'board')}${notice.length === undefined ? '' : ` of length ${notice.length}`}, since there are no more.`;
    case 'one-thread':
      return 'Working on one thread, since the file that others would run is missing; in a bundle, keep tilepath external.';
    case 'saved':
      return `The work so far is saved: ${voice.option('resume')} takes it up.`;
    case 'saved-work':
      return `Starting afresh, though an earlier run saved work on these boards: ${voice.option('resume')} takes that up.`;
    case 'not-saved':
      return `This run can't be saved for ${voice.option('resume')}: ${notice.why}`;
    case 'checkpoint-unusable':
      return `Not using the saved work in ${notice.path}, since ${notice.why}`;
    case 'input':
      return noteSentence(notice, voice.remedy);
    case 'partition-unused':
      return `${voice.option('partition')} has no effect, since this search uses no tables; ${voice.option('heuristic')} chooses its bound.`;
    case 'nothing-saved':
      return 'The first board starts afresh: the saved work is for other boards or options.';
    case 'other-search':
      return 'Taking up what a search with other options has proven. Its nodes and its time are not counted.';
    case 'unnamed-search':
      return "The saved work doesn't say which algorithm and heuristic did it, so its nodes and its time count as this search's.";
    case 'unused-option':
      return `${voice.option(notice.name)}${notice.value ? ` ${notice.value}` : ''} has no effect on ${notice.call}.`;
    case 'unknown-option':
      return `There is no option ${quote(notice.name)}, so it has no effect.${notice.meant ? ` Did you mean ${notice.meant}?` : ''}`;
  }
}

const LIBRARY_VOICE: Voice = {
  remedy: libraryWording,
  option: (name) => `\`${name}\``,
  keep: ({ partition }) => `build the partition "${partition}" with the command`,
  allow: () => 'allow them with `memoryLimitMb`',
};

export function describeForLibrary(notice: Notice): string {
  return describeNotice(notice, LIBRARY_VOICE);
}

/** Tells the call's listener. If there is none, it returns the words. */
export function tellCaller(notices: readonly Notice[], watch: Watch): string {
  if (!watch.onProgress) return notices.map(describeForLibrary).join(' ');
  for (const notice of notices) notify({ describe: describeForLibrary }, watch, notice);
  return '';
}

const SEARCHING = ['solve'];
const MOVING = ['solve', 'heuristic', 'check', 'shorten'];

/** The options that ask for something, and the calls that give it. */
const REQUESTS: Record<string, readonly string[] | undefined> = {
  ...Object.fromEntries(
    [
      'algorithm',
      'heuristic',
      'admissible',
      'fast',
      'estimate',
      'resume',
      'stats',
      'without',
      'weight',
      'bestMoves',
      'lock',
    ].map((name) => [name, SEARCHING]),
  ),
  all: ['solve', 'generate'],
  distinct: ['generate'],
  steps: ['check'],
  stages: ['solve', 'check'],
  cost: ['solve', 'heuristic', 'check', 'openEngine'],
  scramble: MOVING,
  notation: MOVING,
};

/** The rest are settings. Any call takes those without a word, since a program may give all its calls one object. */
const OPTIONS = new Set([
  ...['size', 'goal', 'columns', 'pairs', 'partition', 'metric', 'count', 'seed', 'length', 'store', 'threads'],
  ...['timeLimitMs', 'nodeLimit', 'memoryLimitMb', 'signal', 'onProgress'],
  ...Object.keys(REQUESTS),
]);

/** The option that starts with the most of these letters, or with which they start. */
function nearest(name: string): string | undefined {
  const letters = name.toLowerCase().replace(/[^a-z]/g, '');
  for (let length = letters.length; length >= 4; length--) {
    const found = [...OPTIONS].find((option) => option.toLowerCase().startsWith(letters.slice(0, length)));
    if (found) return found;
  }
  return undefined;
}

/** A misnamed or misplaced option is no error, since it never was one, but it gets a note. */
export function strayOptions(options: object, call: string): Notice[] {
  const notices: Notice[] = [];
  for (const name in options) {
    const value: unknown = options[name as keyof object];
    if (value === undefined) continue;
    if (!OPTIONS.has(name)) notices.push({ code: 'unknown-option', name, meant: nearest(name) });
    else if (value && REQUESTS[name]?.includes(call) === false) notices.push({ code: 'unused-option', name, call });
  }
  return notices;
}
