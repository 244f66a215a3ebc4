import type { Notice } from '../runtime/progress.js';

const SEARCHING = ['solve'];
const MOVING = ['solve', 'heuristic', 'check', 'shorten'];

/** The options that ask for something, and the calls that give it. */
const REQUESTS: Record<string, readonly string[] | undefined> = {
  ...Object.fromEntries(
    ['algorithm', 'heuristic', 'all', 'fast', 'estimate', 'resume', 'stats', 'without', 'weight', 'bestMoves'].map(
      (name) => [name, SEARCHING],
    ),
  ),
  steps: ['check'],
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
