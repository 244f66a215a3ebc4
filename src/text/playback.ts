import { type Board, boardOf } from '../puzzle/board.js';
import { badOption, InputError, quote, type Remedy, setOption } from '../puzzle/errors.js';
import { type Metric, type MetricName, metricOf } from '../puzzle/metric.js';
import { DIRECTIONS, neighbor, opposite, Replay, toPath } from '../puzzle/moves.js';
import type { Grid } from '../puzzle/tiles.js';
import { toPlainText } from './lines.js';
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
const EXPECTED: Record<Notation, string> = {
  blank: 'U, D, L or R',
  tile: 'U, D, L or R',
  numbers: "a tile's number (a count goes after its letter, as in R2)",
  words: 'a tile and its way, as in "10 left"',
};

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

function* movesIn(text: string, notation: Notation): Generator<Written> {
  for (const match of text.matchAll(PATTERNS[notation])) {
    if (match.at(-1) !== undefined) {
      const word = /^[^\s,]{1,12}/.exec(text.slice(match.index, match.index + 12))?.[0];
      const fact = `the moves: ${quote(word)}, at character ${match.index + 1}, is not ${EXPECTED[notation]}`;
      throw new InputError('INVALID_MOVES', fact);
    }
    const [, tile, way, count] = match;
    if (tile === undefined) continue;
    const letter = way.charAt(0).toUpperCase();
    const own = Math.max(DIRECTIONS.indexOf(letter), ARROWS.indexOf(letter));
    yield {
      tile: tile ? Number(tile) : undefined,
      direction: way ? (notation === 'blank' ? own : opposite(own)) : undefined,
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
  const [own, why] =
    notation === 'blank'
      ? [direction, 'the blank would leave the board']
      : [opposite(direction), 'no tile can move that way'];
  return { error: `${DIRECTIONS[own]} is not possible: ${why}` };
}

/** The given notation may be meant only for the answer, so it yields where the text can't be in it. */
function notationOf(text: string, given: Notation | undefined): Notation {
  const namesTiles = given === 'words' || given === 'numbers';
  if (/^\W*(slide|move)?\W*\d+\s*(up|down|left|right)/i.test(text)) return 'words';
  if (/^[^a-z↑←→↓\d]*\d/i.test(text)) return given === 'words' && /\d\s*[udlr↑←→↓]/i.test(text) ? given : 'numbers';
  return namesTiles && /^[^\w↑←→↓]*[udlr↑←→↓]/i.test(text) ? 'blank' : (given ?? 'blank');
}

/** Plays written moves. Without a notation, numbers are tiles, and letters by themselves are the blank's moves. */
export function playMoves(board: Grid, written: string, given: Notation | undefined, metric: Metric): Playback {
  if (given !== undefined && !NOTATIONS.includes(given))
    throw badOption(`the notation is one of ${NOTATIONS.join(', ')}, not ${quote(given)}`);
  if (typeof written !== 'string')
    throw new InputError('INVALID_MOVES', `the moves must be text, not ${quote(written)}`);
  // Quotes around a move, as in a Python list, are nothing. A prime after one would mean something else, and is refused.
  const text = toPlainText(written.replace(/#.*/g, '')).replace(/(?<=^|[\s,[(])'(\w+(?: \w+)?)'/g, ' $1 ');
  const notation = notationOf(text, given);
  const replay = new Replay(board);
  const directions: number[] = [];
  let fault: Fault | undefined;

  // The whole text is read even after an illegal move, so that a typo is reported as one.
  for (const move of movesIn(text, notation)) {
    if (fault) continue;
    const slide = move.tile === undefined ? move : slideOf(move.tile, move.direction, board, replay, metric);
    if (!('count' in slide)) {
      fault = slide;
      continue;
    }
    const { direction = 0, count } = slide;
    let made = 0;
    for (; made < count && replay.move(direction); made++) directions.push(direction);
    if (made === count) continue;
    fault = offTheBoard(direction, notation);
    // A slide is one move, so none of one that goes too far is made.
    for (; metric.slides && directions.at(-1) === direction; directions.pop()) replay.move(opposite(direction));
  }
  return { notation, path: toPath(directions), tiles: replay.tiles, ...fault };
}

/** The error for moves of which one is illegal, if one is. */
export function illegalMove({ path, error, remedy }: Playback, metric: Metric): InputError | undefined {
  return error === undefined
    ? undefined
    : new InputError('INVALID_MOVES', `move ${metric.cost(path) + 1} is illegal: ${error}`, undefined, remedy);
}

export interface MoveOptions {
  /** By default numbers are tiles, and letters by themselves are the blank's moves. */
  readonly notation?: Notation;
  /** With `multi`, a tile anywhere in the blank's row or column can move, with those between. */
  readonly metric?: MetricName;
}

/** The board after some moves. An illegal one throws. */
export function applyMoves(board: Board, moves: string, options: MoveOptions): Board {
  const metric = metricOf(options);
  const playback = playMoves(board, moves, options.notation, metric);
  const error = illegalMove(playback, metric);
  if (error) throw error;
  return boardOf(playback.tiles, board, board.goal);
}
