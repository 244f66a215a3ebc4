import type { Notice } from '../runtime/progress.js';

/** Of all calls together, since a program may give them one object. */
const OPTIONS = new Set([
  ...['size', 'goal', 'columns', 'pairs', 'partition', 'algorithm', 'heuristic', 'all', 'fast', 'notation'],
  ...['timeLimitMs', 'nodeLimit', 'memoryLimitMb', 'store', 'threads', 'count', 'seed', 'length', 'estimate'],
  ...['resume', 'stats', 'without', 'weight', 'metric', 'bestMoves', 'steps', 'scramble', 'signal', 'onProgress'],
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

/** A misnamed option is no error, since it never was one, but it gets a note. */
export function strayOptions(options: object): Notice[] {
  const notices: Notice[] = [];
  for (const name in options) {
    if (!OPTIONS.has(name) && options[name as keyof object] !== undefined)
      notices.push({ code: 'unknown-option', name, meant: nearest(name) });
  }
  return notices;
}
