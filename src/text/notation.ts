import type { Board } from '../puzzle/board.js';
import { InputError, quote } from '../puzzle/errors.js';
import { goalOf } from '../puzzle/goal.js';
import type { Metric } from '../puzzle/metric.js';
import { DIRECTIONS, directionAt, neighbor, opposite, Replay, toPath, turnPath } from '../puzzle/moves.js';
import { type Remedy, setOption } from '../puzzle/remedy.js';
import { toPlainText } from './lines.js';

/**
 * - `blank`: U, D, L and R as the blank moves.
 * - `tile`: as the tile moves, with counts, as in `R2U`.
 * - `numbers`: the tiles moved. Where a slide is one move, only its farthest tile is named.
 */
export const NOTATIONS = ['blank', 'tile', 'numbers'] as const;
export type Notation = (typeof NOTATIONS)[number];

export const NOTATION_DESCRIPTIONS: Record<Notation, string> = {
  blank: 'as the blank moves',
  tile: 'as the tiles move',
  numbers: 'the tiles to move',
};

const REVERSED = [0, 1, 2, 3].map(opposite);
const ARROWS = '↑←→↓';

export function formatMoves(board: Board, path: string, notation: Notation, metric: Metric): string {
  if (notation === 'blank') return path;
  if (notation === 'tile') return turnPath(path, REVERSED).replace(/(.)\1+/g, (run) => `${run[0]}${run.length}`);
  const replay = new Replay(board);
  const tiles = Array.from(path, (_, index) => replay.move(directionAt(path, index)));
  return (metric.name ? tiles.filter((_, index) => path[index] !== path[index + 1]) : tiles).join(' ');
}

export interface Playback {
  readonly notation: Notation;
  /** The legal moves made, and the board after them. */
  readonly path: string;
  readonly tiles: number[];
  readonly solved: boolean;
  /** Why the next move can't be made, if there is one. */
  readonly error?: string;
  readonly remedy?: Remedy;
}

function badMoves(text: string, index: number, expected: string): InputError {
  const word = /^[^\s,]{1,12}/.exec(text.slice(index, index + 12))?.[0];
  return new InputError('INVALID_MOVES', `the moves: ${quote(word)}, at character ${index + 1}, is not ${expected}`);
}

/** Each move in turn: a direction and a count, or a tile's number. */
function* tokens(text: string, notation: Notation): Generator<readonly [value: number, count: number]> {
  const pattern =
    notation === 'numbers'
      ? /(\d+)|[\s,;|/[\]()"'-]+|(.)/gs
      : /(up|down|left|right|[udlr↑←→↓])(\d*)|[\s,;|/[\]()"-]+|(.)/gis;
  for (const match of text.matchAll(pattern)) {
    if (match.at(-1) !== undefined)
      throw badMoves(
        text,
        match.index,
        notation === 'numbers' ? "a tile's number (a count goes after its letter, as in R2)" : 'U, D, L or R',
      );
    if (match[1] === undefined) continue;
    const letter = match[1][0].toUpperCase();
    if (notation === 'numbers') yield [Number(match[1]), 1];
    else yield [Math.max(DIRECTIONS.indexOf(letter), ARROWS.indexOf(letter)), match[2] === '' ? 1 : Number(match[2])];
  }
}

function whyIllegal(value: number, notation: Notation, board: Board, metric: Metric): string {
  if (notation === 'numbers') {
    return value >= 1 && value < board.tiles.length
      ? `tile ${value} is not ${metric.name ? "in the blank's row or column" : 'next to the blank'}`
      : `there is no tile ${value}`;
  }
  return `${DIRECTIONS[value]} is not possible: ${notation === 'tile' ? 'no tile can move that way' : 'the blank would leave the board'}`;
}

/** The blank's way to a tile in its row or column; for any other tile the direction is -1. */
function slideOf(tile: number, board: Board, { tiles, blank }: Replay): [direction: number, count: number] {
  const near = REVERSED.find((direction) => tiles[neighbor(board, blank, direction)] === tile);
  if (near !== undefined) return [near, 1];
  for (const direction of REVERSED) {
    for (
      let cell = neighbor(board, blank, direction), count = 1;
      cell >= 0;
      cell = neighbor(board, cell, direction), count++
    )
      if (tiles[cell] === tile) return [direction, count];
  }
  return [-1, 1];
}

/** Plays written moves. Without a notation, numbers are tiles, and letters are the blank's moves. */
export function playMoves(board: Board, written: string, given: Notation | undefined, metric: Metric): Playback {
  if (typeof written !== 'string')
    throw new InputError('INVALID_MOVES', `the moves must be text, not ${quote(written)}`);
  // Quotes around a move, as in a Python list, are nothing. A prime after one would mean something else, and is refused.
  const text = toPlainText(written.replace(/#.*/g, '')).replace(/(?<=^|[\s,[(])'(\w+)'/g, ' $1 ');
  const notation = given ?? (/^[^a-z↑←→↓\d]*\d/i.test(text) ? 'numbers' : 'blank');
  const replay = new Replay(board);
  const directions: number[] = [];
  let fault: Pick<Playback, 'error' | 'remedy'> | undefined;

  // The whole text is read even after an illegal move, so that a typo is reported as one.
  for (const [value, times] of tokens(text, notation)) {
    if (fault) continue;
    const [direction, count] =
      notation === 'numbers' ? slideOf(value, board, replay) : [notation === 'tile' ? opposite(value) : value, times];
    const needsMetric = notation === 'numbers' && count > 1 && !metric.name;
    let made = 0;
    for (; direction >= 0 && !needsMetric && made < count && replay.move(direction); made++) directions.push(direction);
    if (made === count) continue;
    const error = whyIllegal(value, notation, board, metric);
    fault = needsMetric
      ? { error: `${error}, but it could slide with the tiles between`, remedy: setOption('metric', 'multi') }
      : { error };
  }
  const { tiles } = replay;
  return { notation, path: toPath(directions), tiles, solved: !fault && goalOf(board).isReached(tiles), ...fault };
}
