import type { Board } from '../puzzle/board.js';
import { InputError, quote } from '../puzzle/errors.js';
import { DIRECTIONS, directionAt, neighbor, opposite, Replay, toPath, turnPath } from '../puzzle/moves.js';
import { sameTiles } from '../puzzle/tiles.js';
import { toPlainText } from './lines.js';

/**
 * - `blank`: U, D, L and R as the blank moves.
 * - `tile`: as the tile moves, with counts, as in `R2U`.
 * - `numbers`: the tiles moved.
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

export function formatMoves(board: Board, path: string, notation: Notation): string {
  if (notation === 'blank') return path;
  if (notation === 'tile') return turnPath(path, REVERSED).replace(/(.)\1+/g, (run) => `${run[0]}${run.length}`);
  const replay = new Replay(board);
  return Array.from(path, (_, index) => replay.move(directionAt(path, index))).join(' ');
}

export interface Playback {
  readonly notation: Notation;
  /** The number of legal moves made, and the board after them. */
  readonly length: number;
  readonly tiles: number[];
  readonly solved: boolean;
  /** Why the next move can't be made, if there is one. */
  readonly error?: string;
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

function whyIllegal(value: number, notation: Notation, board: Board): string {
  if (notation === 'numbers') {
    return value >= 1 && value < board.tiles.length
      ? `tile ${value} is not next to the blank`
      : `there is no tile ${value}`;
  }
  return `${DIRECTIONS[value]} is not possible: ${notation === 'tile' ? 'no tile can move that way' : 'the blank would leave the board'}`;
}

/** Plays written moves. Without a notation, numbers are tiles, and letters are the blank's moves. */
export function playMoves(
  board: Board,
  written: string,
  given: Notation | undefined,
  onMove?: (direction: number) => void,
): Playback {
  if (typeof written !== 'string')
    throw new InputError('INVALID_MOVES', `the moves must be text, not ${quote(written)}`);
  // Quotes around a move, as in a Python list, are nothing. A prime after one would mean something else, and is refused.
  const text = toPlainText(written.replace(/#.*/g, '')).replace(/(?<=^|[\s,[(])'(\w+)'/g, ' $1 ');
  const notation = given ?? (/^[^a-z↑←→↓\d]*\d/i.test(text) ? 'numbers' : 'blank');
  const replay = new Replay(board);
  let length = 0;
  let error: string | undefined;

  const directionOf = (value: number): number | undefined => {
    if (notation !== 'numbers') return notation === 'tile' ? opposite(value) : value;
    return REVERSED.find((direction) => replay.tiles[neighbor(board, replay.blank, direction)] === value);
  };

  // The whole text is read even after an illegal move, so that a typo is reported as one.
  for (const [value, count] of tokens(text, notation)) {
    for (let step = 0; step < count && !error; step++) {
      const direction = directionOf(value);
      if (direction === undefined || !replay.move(direction)) error = whyIllegal(value, notation, board);
      else {
        onMove?.(direction);
        length++;
      }
    }
  }
  return { notation, length, tiles: replay.tiles, solved: !error && sameTiles(replay.tiles, board.goal), error };
}

/** The reverse of `formatMoves`. */
export function pathOfMoves(board: Board, moves: string, notation: Notation | undefined): string {
  const directions: number[] = [];
  playMoves(board, moves, notation, (direction) => directions.push(direction));
  return toPath(directions);
}
