import { GOAL_NAMES, type GoalName } from '../puzzle/goal.js';

/* What a name says of the board under it. Headings, variables, comments, JSON keys and CSV columns all ask here. */

/**
 * - `goal`: it is the goal, and an error if it can't be read as one.
 * - `perhaps`: a name such as `end`, which means the goal only where it names a board.
 * - `start`: a board that a goal is likely to follow.
 * - `board`: any other board.
 */
export type Role = 'goal' | 'perhaps' | 'start' | 'board';

function anyOf(words: string): RegExp {
  return new RegExp(`^(${words.replaceAll(' ', '|')})s?$`);
}

const GOAL = anyOf('goal target ziel objetivo objectif');
const END = anyOf(
  'end ending final finish finished solved solution desired destination dest dst objective expected wanted winning to',
);
const START = anyOf(
  'start starting initial init inicial begin beginning source src from original current input given scramble scrambled shuffled unsolved',
);
const NOUNS =
  'board state tile puzzle grid position pos configuration config layout arrangement matrix array arr permutation problem instance node pattern cell sequence zustand estado';
const BOARD = anyOf(NOUNS);
const FILLER = anyOf('the a an my our your is are of for this here enter list str string value self');
/** A name with one of these tells about the goal, and is none. */
const MEASURE = anyOf('move step length distance depth cost time count reach reached found');
/** Words written together, as in `goalstate`. */
const JOINED = new RegExp(`(?<=[a-z]{3})(?=(?:${NOUNS.replaceAll(' ', '|')})s?\\b)`, 'g');

function wordsOf(name: string): string[] {
  const spaced = name.replace(/(?<=[a-z])(?=[A-Z])|[^a-zA-Z]+/g, ' ').toLowerCase();
  return (spaced.replace(JOINED, ' ').match(/\w+/g) ?? []).filter((word) => !FILLER.test(word));
}

function roleOfWords(words: readonly string[]): Role | undefined {
  const own = words.filter((word) => !BOARD.test(word));
  const has = (kind: RegExp): boolean => own.some((word) => kind.test(word));
  if (own.length === 0) return words.length > 0 ? 'board' : undefined;
  if (own.every((word) => START.test(word))) return 'start';
  if (own.every((word) => GOAL.test(word) || END.test(word)))
    return has(GOAL) || (own.length < words.length && !has(/^(solution|to)/)) ? 'goal' : 'perhaps';
  return has(GOAL) && !has(START) && !has(MEASURE) ? 'perhaps' : undefined;
}

/** A long file has the same few names over and over. */
const recentRoles = new Map<string, Role | undefined>();

export function roleOf(name: string): Role | undefined {
  if (recentRoles.has(name) || name.length > 100) return recentRoles.get(name);
  const key = name.replace(/\d+$/, '');
  if (!recentRoles.has(key)) {
    if (recentRoles.size > 256) recentRoles.clear();
    recentRoles.set(key, roleOfWords(wordsOf(key)));
  }
  return recentRoles.get(key);
}

/** After a goal's name may come a gloss, but not the rest of a sentence, as in "first try to beat 30 moves". */
const NAMED_GOAL = new RegExp(
  `^[\\s"'*]*(?:the (?=snail))?(${GOAL_NAMES.toReversed().join('|').replace('-', '[- ]')})(?:\\W*$|(?<=snail) |["'\\s]*(?:[(#]|//)|\\W+(?:goal|order|layout|pattern|shape|spiral)\\W*$|\\W+(?:as in|like|i\\.e|(?:with )?(?:the |a )?(?:blank|zero|clockwise|korf))\\b)`,
  'i',
);

/** The goal that a label's value names, if it names one. */
export function goalNamedBy(value: string): GoalName | undefined {
  return NAMED_GOAL.exec(value)?.[1].toLowerCase().replace(' ', '-') as GoalName | undefined;
}
