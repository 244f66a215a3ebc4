import { badBoard, type InputError } from '../puzzle/errors.js';
import { cellDistance, type Size } from '../puzzle/size.js';
import type { Grid } from '../puzzle/tiles.js';
import { cellsOfText, isPermutation } from './grids/cells.js';
import { soundGrid } from './grids/to-grid.js';
import type { Finding } from './items.js';

/* Forms that are not read. Each gets one message that says what it seems to be, and not one for each of its lines. */

function hasLettersForTiles(text: string): boolean {
  const bare = text.replace(/#.*/g, '');
  const letters = bare.match(/(?<![\w'’.])[a-z](?![\w’.])/gi) ?? [];
  const numbers = bare.match(/\b[1-9]\d*\b/g) ?? [];
  // Without spaces, they are the first letters of the alphabet, once each.
  const packed = /^[\s/]*([a-z_.*0][\s/]*){8,25}$/i.test(bare) ? [...bare.toLowerCase().replace(/[^a-w]/g, '')] : [];
  const isAlphabet = packed.length > 6 && 'abcdefghijklmnopqrstuvw'.startsWith(packed.sort().join(''));
  return isAlphabet || (new Set(letters).size > 4 && letters.length > 2 * numbers.length);
}

/** Whether the first line, or the first few, end with two boards or the rows of two. */
function isSideBySide(text: string): boolean {
  const lines = text.replace(/\b(\d{3}|\d{9})\b/g, (digits) => [...digits].join(' ')).split(/[\r\n]/);
  const rows = lines.map(cellsOfText).filter(({ length }) => length > 5 && length < 200);
  const half = Math.floor(rows[0]?.length / 2);
  const isBoard = (height: number, from: number, to?: number): boolean =>
    height * half > 5 && isPermutation(rows.slice(0, height).flatMap((row) => row.slice(from, to)));
  return rows.slice(0, 10).some((_, index) => isBoard(index + 1, -2 * half, -half) && isBoard(index + 1, -half));
}

const HASH_BLANK = '"#" starts a comment, so it can\'t be the blank; write the blank as 0, x or _';

/** Whether the cells lack nothing but a blank, and a # stands among them. */
function hasHashForBlank(text: string, cells: Iterable<number>): boolean {
  const digits = /^[\da-f#\s/,;]*$/i.test(text)
    ? new Set(text.match(/[\da-f]/gi)?.map((digit) => Number.parseInt(digit, 16)))
    : [];
  return (
    /#(?!\W*[a-z]{2})/i.test(text) &&
    [cells, digits].some((each) => [...each].length > 2 && isPermutation([0, ...each]))
  );
}

/** Whether only dashes part the cells of a line. */
function hasDashes(text: string): boolean {
  const bare = text
    .replace(/#.*/g, '')
    .replace(/\p{Pd}/gu, '-')
    .replace(/\b\d{3}(?=-)|(?<=-)\d{3}\b/g, (row) => [...row].join('-'));
  return (
    (bare.match(/[\dx_] ?- ?(?=[\dx_])/gi) ?? []).length > 1 &&
    !/\d[ ,;\t]+\d/.test(bare) &&
    isPermutation([...new Set(cellsOfText(bare))])
  );
}

/** No text has one of the first nine control characters. */
function isBinary(text: string): boolean {
  return Array.from(text).some((char) => char < '\t');
}

/** What a text is that holds no sound board, if it is of a known kind. */
export function foreignForm(text: string): string | undefined {
  if (/\(\s*define\s*\(\s*(problem|domain)\b/i.test(text))
    return "this seems to be PDDL, which is not read; write the board's tiles as numbers, row by row";
  if (/^\s*\d+x\d+#\d+\s*$/.test(text))
    return "this seems to be a game's random seed, which is not read; give its game ID, as in 3x3:8,1,3,4,0,2,7,6,5";
  if (
    /^\W*(start|initial)[a-z :]{0,20}[\s,;|]{2,80}(goal|target|final)[a-z ]{0,20}\W*\n(\W*\d+){5}/im.test(text) ||
    isSideBySide(text)
  )
    return 'this seems to be a board and its goal side by side, which is not read; put the goal below the board';
  if (/^ *([-*+•]|\d[.)]) +\S.*\d.*\s+(\1|(?<=^ *\d[.)].*\s+)\d[.)]) +\S.*\d/m.test(text))
    return 'this seems to be a list with a bullet or a number before each line, which is not read; remove those';
  if (/^[ ,;\t]+0\W+1\W+2\b.*\s+0\W.*\s+1\W/.test(text))
    return 'this seems to be a grid with a header and an index, as pandas writes them, which are not read; remove those';
  if (hasHashForBlank(text, new Set(cellsOfText(text)))) return HASH_BLANK;
  if (hasDashes(text))
    return 'this seems to have dashes between its cells, which are not read; part them by spaces or commas';
  if (hasLettersForTiles(text))
    return 'this seems to have letters for tiles, which are not read; number the tiles from 1, with 0 for the blank';
  return undefined;
}

function oneMoveApart(a: Grid, b: Grid): boolean {
  const changed = a.tiles.filter((tile, cell) => tile !== b.tiles[cell]).length;
  return changed === 2 && cellDistance(a.width, a.tiles.indexOf(0), b.tiles.indexOf(0)) === 1;
}

/** The error for the whole text, if its `head` and what was found in its opening show a form that is not read. */
export function foreignError(
  head: string,
  opening: readonly Finding[],
  size: Size | undefined,
): InputError | undefined {
  if (opening.some((found) => found.kind === 'whole' && found.isRecord)) return undefined;
  const faults = opening.filter((found) => found.kind === 'fault');
  const strays = faults.filter(({ stray }) => stray);
  const gridOf = (found: Finding): Grid | undefined =>
    found.kind === 'whole' ? soundGrid(found.rows, found.size ?? size) : undefined;
  if (isBinary(opening.some(gridOf) ? head.slice(0, 16) : head))
    return badBoard(
      'this is not text in UTF-8, but a compressed or binary file, or UTF-16 without a byte-order mark; unpack it, or save it as text',
    );
  if (/^ *(?=.{0,80}(goal|target))\w+ *, *\w+ *= *[[(]/im.test(head))
    return badBoard('a board and its goal are assigned together, which is not read; give each a line of its own');
  const isSpoiled = strays.length > 0 || !opening.some(gridOf);
  const bare = isSpoiled ? head.replace(/(#|\/\/).*/g, '') : '';
  const [, tiles, rest = ''] = /^\D*(\d+)[\s,;"]+-?\d+[ \t,;"]*[\r\n](.*)/s.exec(bare) ?? [];
  const cells = [...new Set(cellsOfText(rest))];
  if (cells.length > 5 && cells.length === Number(tiles) + 1 && isPermutation(cells) && !(strays[0]?.line > 5))
    return badBoard(
      "this seems to begin with a count of tiles and the blank's cell in the goal, which are not read; remove them, and state the goal",
    );
  if (faults.length > 0 && hasHashForBlank(head, cellsOfText(head))) return badBoard(HASH_BLANK);
  const [, argument] = /[(,] *(?:goal|target)\w* *= *([a-z_][\w.]*) *[,)]/i.exec(head) ?? [];
  if (argument && faults.some(({ label }) => label?.role === 'goal'))
    return badBoard(`the goal is given as "${argument}", and no goal above has that name; write its tiles there`);
  // The comments of a PDDL file may draw its board.
  if (!opening.some(gridOf) || /^\s*\(\s*define\s*\(/im.test(head)) {
    const form = foreignForm(head);
    return form === undefined ? undefined : badBoard(form);
  }
  const hasSolution = opening.some((found) => found.kind === 'whole' && /solution/i.test(found.label?.text ?? ''));
  if (strays.length === 0 && !hasSolution) return undefined;
  const grids = opening.flatMap((found) => gridOf(found) ?? []);
  const steps = grids.filter((grid, index) => index > 0 && oneMoveApart(grids[index - 1], grid)).length;
  const isLog =
    steps * 3 >= (grids.length - 1) * 2 && (hasSolution ? steps > 1 : steps > 0 && strays.length * 2 >= steps);
  if (!isLog && /(\d\W{0,3}){3}\s*([-=]+>|[→⇒↓])\s*(\W{0,3}\d){3}/.test(bare))
    return badBoard('an arrow between a board and its goal is not read; put the goal below, after "goal:"');
  if (!isLog) return undefined;
  return badBoard(
    'this seems to be a log with moves between its boards, which is not read; keep only the board to solve',
    strays[0]?.line,
  );
}
