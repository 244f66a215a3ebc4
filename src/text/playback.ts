import { type Board, boardOf } from '../puzzle/board.js';
import { badOption, InputError, quote, type Remedy, setOption } from '../puzzle/errors.js';
import { type Metric, type MetricName, metricOf } from '../puzzle/metric.js';
import { DIRECTIONS, neighbor, opposite, Replay, toPath } from '../puzzle/moves.js';
import type { Grid } from '../puzzle/tiles.js';
import { toPlainText, withoutMarkup } from './lines.js';
import { NOTATIONS, type Notation, TILE_WAYS } from './notation.js';

/* Reads written moves by playing them, since a tile's number means nothing without the board. */

const ARROWS = '↑←→↓';
const WAY = '(up|down|left|right|[udlr↑←→↓])';
const GAP = '[\\s,;|/[\\]()"-]';
const PATTERNS: Record<Notation, RegExp> = {
  blank: new RegExp(`()${WAY}(\\d*)|${GAP}+|(.)`, 'gis'),
  tile: new RegExp(`()${WAY}(\\d*)|${GAP}+|(.)`, 'gis'),
  numbers: new RegExp(`(\\d+)()()|${GAP}+|'|(.)`, 'gs'),
  words: new RegExp(`(\\d+)\\s*${WAY}()|${GAP}+|\\.|\\b(?:slide|move|then)\\b|(.)`, 'gis'),
};
/** Where every tile has one digit, their numbers may be run together. */
const DIGITS = new RegExp(`(\\d)()()|${GAP}+|'|(.)`, 'gs');
const EXPECTED: Record<Notation, string> = {
  blank: 'U, D, L or R',
  tile: 'U, D, L or R',
  numbers: "a tile's number (a count goes after its letter, as in R2)",
  words: 'a tile and its way, as in "10 left" (a count of the moves needs a line of its own)',
};

/** Text in any notation, or a list with a move in each item. */
export type Moves = string | readonly (string | number)[];

export interface Playback {
  readonly notation: Notation;
  /** The legal moves made, and the board after them. */
  readonly path: string;
  readonly tiles: number[];
  /** Why the next move can't be made, if there is one. */
  readonly error?: string;
  readonly remedy?: Remedy;
}

/** A move as it is written. `direction` is the blank's. */
interface Written {
  readonly tile?: number;
  readonly direction?: number;
  readonly count: number;
}

type Fault = Pick<Playback, 'error' | 'remedy'>;

function badMoves(fact: string, remedy?: Remedy): InputError {
  return new InputError('INVALID_MOVES', `the moves: ${fact}`, undefined, remedy);
}

function* movesIn(text: string, notation: Notation, { tiles }: Grid): Generator<Written> {
  const hasDigitsForTiles = notation === 'numbers' && tiles.every((tile) => tile < 10);
  for (const match of text.matchAll(hasDigitsForTiles ? DIGITS : PATTERNS[notation])) {
    if (match.at(-1) !== undefined) {
      const word = /^[^\s,]{1,12}/.exec(text.slice(match.index, match.index + 12))?.[0];
      throw badMoves(`${quote(word)}, at character ${match.index + 1}, is not ${EXPECTED[notation]}`);
    }
    const [, tile, way, count] = match;
    if (tile === undefined) continue;
    const letter = way.charAt(0).toUpperCase();
    const named = Math.max(DIRECTIONS.indexOf(letter), ARROWS.indexOf(letter));
    yield {
      tile: tile ? Number(tile) : undefined,
      direction: way ? (notation === 'blank' ? named : opposite(named)) : undefined,
      count: count ? Number(count) : 1,
    };
  }
}

/** How many steps the blank is from the nearest such tile in a direction; 0 if there is none. */
function stepsTo(tile: number, direction: number, board: Grid, { tiles, blank }: Replay): number {
  for (
    let cell = neighbor(board, blank, direction), steps = 1;
    cell >= 0;
    cell = neighbor(board, cell, direction), steps++
  )
    if (tiles[cell] === tile) return steps;
  return 0;
}

/** The blank's direction and its steps, for a move that names its tile. */
function slideOf(
  tile: number,
  wanted: number | undefined,
  board: Grid,
  replay: Replay,
  metric: Metric,
): Written | Fault {
  const ways = [0, 1, 2, 3]
    .map((direction) => ({ direction, count: stepsTo(tile, direction, board, replay) }))
    .filter(({ count }) => count > 0);
  const legal = ways.filter(({ count }) => count === 1 || metric.slides);
  const meant = legal.filter(({ direction }) => direction === (wanted ?? direction));
  if (meant.length === 1) return meant[0];
  if (meant.length > 1) return { error: `several tiles ${tile} can move, so the move needs its direction` };
  if (legal.length > 0) return { error: `tile ${tile} can go only ${TILE_WAYS[legal[0].direction]}` };
  if (tile === 0 || !replay.tiles.includes(tile)) return { error: `there is no tile ${tile}` };
  const error = `tile ${tile} is not ${metric.slides ? "in the blank's row or column" : 'next to the blank'}`;
  if (ways.length === 0) return { error };
  return { error: `${error}, but it could slide with the tiles between`, remedy: setOption('metric', 'multi') };
}

function offTheBoard(direction: number, notation: Notation): Fault {
  const [named, why] =
    notation === 'blank'
      ? [direction, 'the blank would leave the board']
      : [opposite(direction), 'no tile can move that way'];
  return { error: `${DIRECTIONS[named]} is not possible: ${why}` };
}

/** The given notation may be meant only for the answer, so it yields where the text can't be in it. */
function notationOf(text: string, given: Notation | undefined): Notation {
  const namesTiles = given === 'words' || given === 'numbers';
  if (/^\W*(slide|move)?\W*\d+\s*(up|down|left|right)/i.test(text)) return 'words';
  if (/^[^a-z↑←→↓\d]*\d/i.test(text)) return given === 'words' && /\d\s*[udlr↑←→↓]/i.test(text) ? given : 'numbers';
  return namesTiles && /^[^\w↑←→↓]*[udlr↑←→↓]/i.test(text) ? 'blank' : (given ?? 'blank');
}

/** Among moves that are letters, words or numbers, an arrow from one to the next only parts them. */
function withoutArrows(text: string, given: Notation | undefined): string {
  if (!/[>↑←→↓⇒⟶]/.test(text) || !/[a-z]|^[^↑←→↓]*\d/i.test(text)) return text;
  // In "10→ 7↑" each arrow is the way of its tile.
  if (given === 'words' && /^\W*\d+ *[↑←→↓]/.test(text) && !/\d\W*$/.test(text.replace(/[↑←→↓]/g, 'R'))) return text;
  const parted = text.replace(/(?<=\w["'\s]{0,40})([-=]{0,3}>|[→⇒⟶])(?=["'\s]*\w)/g, (arrow) =>
    ' '.repeat(arrow.length),
  );
  if (!/[↑←→↓]/.test(parted)) return parted;
  const asLetters = text.match(/[↑←→↓]/g)?.map((arrow) => DIRECTIONS[ARROWS.indexOf(arrow)]);
  const isEcho = String(asLetters) === String(text.toUpperCase().match(/[UDLR]/g));
  if (isEcho || /up|down|left|right/i.test(text) || (parted !== text && !/[↑←↓]/.test(text)))
    throw badMoves('an arrow among letters or words may be a move, or only stand beside one; use one or the other');
  return text;
}

/** A name such as `Moves:` or `route =`, or a count such as `7 moves:`, or a number that may be a count. */
const HEADING =
  /^[\s{"']*(?:((?:\p{L}|\d+ (?=moves|steps))[^\n:=(]{0,60}(?:\([^\n()]{0,60}\))?) *(?:[:=]|(?<=moves|solution|path|route)\r?\n)|(\d+)(?:(?: (?:moves?|steps?)\b|(?= \([a-z ]+\)))(?: \([a-z ]+\))?|:|(?=[ \t]*[\r\n])|(?= +[udlr]{2,}\b)))/iu;

/** The text with spaces in place of what stands before its moves, and the number of moves that this gives. */
function withoutHeading(written: string, given: Notation | undefined): { text: string; count?: number } {
  let [text, count] = [written, undefined as number | undefined];
  for (let found = HEADING.exec(text); found; found = HEADING.exec(text)) {
    const [{ length }, name, number] = found;
    const rest = text.slice(length);
    // What could be a move is no heading. One tile on each line begins with a lone number too.
    if (name && /\b([udlr\d]*[udlr]\d*|up|down|left|right)\b|[↑←→↓]|\d\D+\d/i.test(name)) break;
    if (number && /^\s*\d+\s*$/.test(found[0]) && !isCount(Number(number), rest)) break;
    if (name && /\btiles?\b/i.test(name) && given !== 'tile' && /^\W*[udlr]/i.test(rest))
      throw badMoves(
        `${quote(name)} speaks of tiles, but letters are the blank's moves`,
        setOption('notation', 'tile'),
      );
    const stated = number ?? /(\d+) (?:moves|steps)/i.exec(name)?.[1];
    [text, count] = [rest.padStart(text.length), stated ? Number(stated) : count];
  }
  return { text: text === written ? text : text.replace(/[};]\s*$/, ''), count };
}

/** Whether a number by itself counts the moves after it. Before other numbers it is a tile, unless it fits. */
function isCount(number: number, rest: string): boolean {
  if (/^\W*[a-z↑←→↓]|^\s*[↑←→↓]/i.test(rest)) return number === 1 || !/^\s*(up|down|left|right)\W*(\d|$)/i.test(rest);
  const isOneLine = number > 1 && !/[\r\n]/.test(rest.trim());
  return (isOneLine || /^\W*\d+\s*[a-z]/i.test(rest)) && rest.match(/\d+/g)?.length === number;
}

export function textOfMoves(moves: unknown): string {
  const items: unknown[] = Array.isArray(moves) ? moves : [moves];
  const odd = items.findIndex(
    (item) => typeof item !== 'string' && !(items === moves && Number.isInteger(item) && Number(item) >= 0),
  );
  if (odd < 0) return items.join(', ');
  throw new InputError(
    'INVALID_MOVES',
    `the moves must be text, or a list of letters, words or tiles, not ${quote(items[odd])}`,
  );
}

export function isAllComment(text: string): boolean {
  return text.includes('#') && !/^[^#\n]*?[\p{L}\d↑←→↓]/mu.test(text.replaceAll('\r', '\n'));
}

/** Whether a text has more moves than this, by a count that is far quicker than reading them. */
function hasMoreMoves(text: string, notation: Notation, most: number): boolean {
  const mark = notation === 'blank' || notation === 'tile' ? /[udlr↑←→↓]/gi : /\d+/g;
  let count = 0;
  while (text.length > most && count <= most && mark.test(text)) count++;
  return count > most;
}

function tooManyMoves(most: number): InputError {
  return badMoves(`there are more than ${most}, which is the limit here`);
}

/** Plays written moves, at most `most` of them. Without a notation, numbers are tiles, and letters by themselves are the blank's moves. */
export function playMoves(
  board: Grid,
  moves: Moves,
  given: Notation | undefined,
  metric: Metric,
  most = Infinity,
): Playback {
  if (given !== undefined && !NOTATIONS.includes(given))
    throw badOption(`the notation is one of ${NOTATIONS.join(', ')}, not ${quote(given)}`);
  const written = textOfMoves(moves);
  if (isAllComment(written)) throw badMoves(`${quote(written.trim())} is all a comment, since "#" starts one`);
  // Quotes around a move, as in a Python list, are nothing. A prime after one would mean something else, and is refused.
  const plain = withoutMarkup(written.replace(/#.*/g, '').replace(/[^\t -~\r\n][^\r\n]*/g, toPlainText));
  const { text: bare, count: stated } = withoutHeading(plain, given);
  const text = withoutArrows(bare.replace(/(?<=^|[\s,[(])'(\w+(?: \w+)?)'/g, ' $1 '), given);
  const notation = notationOf(text, given);
  if (hasMoreMoves(text, notation, most)) throw tooManyMoves(most);
  const replay = new Replay(board);
  const directions: number[] = [];
  let fault: Fault | undefined;
  let count = 0;

  // The whole text is read even after an illegal move, so that a typo is reported as one.
  for (const move of movesIn(text, notation, board)) {
    count++;
    if (fault) continue;
    const slide = move.tile === undefined ? move : slideOf(move.tile, move.direction, board, replay, metric);
    if (!('count' in slide)) {
      fault = slide;
      continue;
    }
    const { direction = 0, count: steps } = slide;
    let made = 0;
    for (; made < steps && replay.move(direction); made++) directions.push(direction);
    if (directions.length > most) throw tooManyMoves(most);
    if (made === steps) continue;
    fault = offTheBoard(direction, notation);
    // A slide is one move, so none of one that goes too far is made.
    for (; metric.slides && directions.at(-1) === direction; directions.pop()) replay.move(opposite(direction));
  }
  const path = toPath(directions);
  if (stated !== undefined && !fault && ![count, path.length, metric.lengthOf(path)].includes(stated))
    throw badMoves(`the count before them is ${stated}, but their number is ${metric.lengthOf(path)}`);
  return { notation, path, tiles: replay.tiles, ...fault };
}

/** The error for moves of which one is illegal, if one is. */
export function illegalMove({ path, error, remedy }: Playback, metric: Metric): InputError | undefined {
  return error === undefined
    ? undefined
    : new InputError('INVALID_MOVES', `move ${metric.lengthOf(path) + 1} is illegal: ${error}`, undefined, remedy);
}

export interface MoveOptions {
  /** By default numbers are tiles, and letters by themselves are the blank's moves. */
  readonly notation?: Notation;
  /** With `multi`, a tile anywhere in the blank's row or column can move, with those between. */
  readonly metric?: MetricName;
}

/** The board after some moves. An illegal one throws. */
export function applyMoves(board: Board, moves: Moves, options: MoveOptions): Board {
  const metric = metricOf(options);
  const playback = playMoves(board, moves, options.notation, metric);
  const error = illegalMove(playback, metric);
  if (error) throw error;
  return boardOf(playback.tiles, board, board.goal);
}
