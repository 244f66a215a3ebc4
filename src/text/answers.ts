import { badOption, InputError, mention, quote, setOption } from '../puzzle/errors.js';
import type { Field } from './items.js';
import { NOTATIONS, type Notation } from './notation.js';
import { type MoveOptions, type Moves, textOfMoves } from './playback.js';

/* Which of a record's fields holds its moves. */

/** Whether a value is moves in letters, words or arrows, and nothing else. */
export function looksLikeMoves(value: unknown): boolean {
  const text = typeof value === 'string' || Array.isArray(value) ? String(value) : '';
  const rest = text.replace(/up|down|left|right|[udlr↑←→↓]/gi, '=');
  // Three numbers in a row are the cells of a board, whose blank may be a letter.
  return rest !== text && !/\p{L}|\d[\s,/]+\d+[\s,/]+\d|\d{4}/u.test(rest);
}

export function namesMoves(name: string): boolean {
  return /^(moves|solution|answer)$/i.test(name);
}

/** Fields that hold moves, or text that may look like them, and are never the answer. */
const NO_ANSWER = /^(id|name|scramble|bestMoves|knownMoves|solutions)$/i;
/** What a solver's output is often called. Whatever it holds, the moves beside it may be only the reference. */
const OUTPUT = /(answer|prediction|response|completion|output)$/i;

function couldBeMoves([name, value]: Field): boolean {
  return (
    namesMoves(name) ||
    OUTPUT.test(name) ||
    (!NO_ANSWER.test(name) && looksLikeMoves(value) && String(value).length > 1)
  );
}

/** Beside other moves, a field `moves` may only count them, and a `solution` may be left empty. */
function holdsMoves([name, value]: Field): boolean {
  return !/^(moves \d+|solution (\d*|null))$/i.test(`${name} ${value}`);
}

function movesIn(fields: readonly Field[], wanted: string | undefined): unknown {
  const isWanted = ([name]: Field): boolean =>
    wanted === undefined ? namesMoves(name) : name.toLowerCase() === wanted.toLowerCase();
  const all = fields.filter(wanted === undefined ? couldBeMoves : isWanted);
  const [first, ...others] = all.some(holdsMoves) ? all.filter(holdsMoves) : all.slice(-1);
  const plain = ([, value]: Field): string => String(value).replace(/[\s,]/g, '').toUpperCase();
  const other = others.find((field) => plain(field) !== plain(first));
  if (other)
    throw badOption(`both ${quote(first[0])} and ${quote(other[0])} could be the moves`, setOption('movesField'));
  if (first && all.some(isWanted) && first[1] !== null) return first[1];
  const fact = `the record has no ${wanted === undefined ? '"moves" or "solution"' : quote(wanted)}`;
  throw new InputError(
    'INVALID_MOVES',
    fact,
    undefined,
    first && !isWanted(first) ? setOption('movesField') : undefined,
  );
}

/** The options with a record's own notation, which holds for its moves and its scramble. */
export function withNotation<Options extends MoveOptions>(options: Options, fields: readonly Field[] = []): Options {
  const notation = (fields.find(([name]) => /^notation$/i.test(name))?.[1] || undefined) as Notation | undefined;
  if (notation === undefined || notation === (options.notation ?? 'blank')) return options;
  const refusal = (fact: string): Error => new InputError('INVALID_MOVES', `the moves: ${fact}`);
  if (!NOTATIONS.includes(notation))
    throw refusal(`their notation is one of ${NOTATIONS.join(', ')}, not ${quote(notation)}`);
  if ([notation, options.notation].every((each) => each === 'blank' || each === 'tile'))
    throw refusal(`the record's own notation is "${notation}", but "${options.notation}" is asked for`);
  return { ...options, notation };
}

/** The moves that are given, or else those of the board's record, and the options with their notation. */
export function answerFor<Options extends MoveOptions & { readonly movesField?: string }>(
  { fields = [] }: { readonly fields?: readonly Field[] },
  given: Moves | undefined,
  options: Options,
): [string, Options] {
  if (given !== undefined && options.movesField !== undefined)
    throw badOption(`${mention('movesField')} is for the moves of a record, so it can't go with others`);
  const moves = given ?? movesIn(fields, options.movesField);
  const isOfRecord = fields.some(([, value]) => value === moves);
  return [
    textOfMoves(given === undefined && Number.isSafeInteger(moves) ? String(moves) : moves),
    isOfRecord ? withNotation(options, fields) : options,
  ];
}
