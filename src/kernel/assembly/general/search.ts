import * as G from '../../general-layout';
import {
  axisOf,
  downhillMoves,
  isCounted,
  isDownhill,
  isSolved,
  kindOf,
  movesFrom,
  neighbor,
  surplusAt,
  tileAt,
} from './board';
import { changesConflict } from './conflicts';
import { judgeChildren, swapPatterns } from './costs';
import { cross, slidesLeft } from './crossings';
import { moveInTables, tableValue, valueAfter } from './tables';

/*
 * One iteration of IDA*, in a textbook's order. A level is one step of the blank, in the multi-tile metric too: there a
 * node's children first turn onto the other axis, and then carry its slide on.
 *
 * The loop is compiled in five forms. The first two are for an exact goal with no weight.
 */
const BY_MANHATTAN = 0;
const BY_CONFLICT = 1;
const BY_ANY = 2;
const BY_SLIDES = 3;
const BY_COSTS = 4;

const ALL_MOVES = 15;
const UPRIGHT_MOVES = 9;
const SIDEWAYS_MOVES = 6;
/** Makes some children both alive and open. */
const BOTH = 1 + (1 << G.LEVEL_OPEN_SHIFT);

function levelOf(alive: u32, open: u32, downhill: u32, uphill: u32): u32 {
  return alive | (open << G.LEVEL_OPEN_SHIFT) | (downhill << G.LEVEL_DOWNHILL_SHIFT) | (uphill << G.LEVEL_UPHILL_SHIFT);
}

function openCount(level: u32): i32 {
  return popcnt(level & (255 << G.LEVEL_OPEN_SHIFT));
}

/** Takes a move from a node at this depth, or takes it back. Returns the blank's new cell. */
function step(at: usize, blank: u32, depth: i32, move: u32, isBack: bool, form: u32): u32 {
  if (form === BY_COSTS) inline.always(swapPatterns(at, depth, move));
  const direction = isBack ? 3 - move : move;
  const from = neighbor(at, blank, direction);
  const tile = tileAt(at, from);
  if (form === BY_ANY || form === BY_SLIDES) {
    if (form === BY_SLIDES && isCounted(tile)) cross(at, tile, blank, direction);
    if (tile & G.HOMELESS && isCounted(tile)) {
      const surplus = surplusAt(at, tile, blank, direction);
      store<i16>(surplus, load<i16>(surplus) + (direction < 2 ? -1 : 1));
    }
    if (load<u32>(at, G.TABLE_COUNT) > 0) moveInTables(at, kindOf(tile), from, blank);
  }
  store<u32>(at + (from << 2), tileAt(at, blank), G.BOARD);
  store<u32>(at + (blank << 2), tile, G.BOARD);
  return from;
}

function moveBefore(level: usize): u32 {
  return load<u8>(level - 1);
}

/** What a step from a level adds to VALUE. */
function changeOf(level: usize, word: u32, direction: u32, form: u32): i32 {
  if (form === BY_SLIDES) return i32(direction !== moveBefore(level));
  const bits = word >> direction;
  return <i32>((bits >> G.LEVEL_UPHILL_SHIFT) & 1) - <i32>((bits >> G.LEVEL_DOWNHILL_SHIFT) & 1);
}

/** What a step adds to any lower bound on single moves that needs no table. */
function plainChange(at: usize, blank: u32, direction: u32): i32 {
  const heuristic = load<u32>(at, G.HEURISTIC);
  const from = neighbor(at, blank, direction);
  const tile = tileAt(at, from);
  if (heuristic === G.HAMMING) {
    const wasHome = load<u16>(at + from * G.CELL_BYTES, G.CELLS + G.CELL_KIND) === kindOf(tile);
    return i32(wasHome) - i32(load<u16>(at + blank * G.CELL_BYTES, G.CELLS + G.CELL_KIND) === kindOf(tile));
  }
  if (heuristic === G.NONE || !isCounted(tile)) return 0;
  const isUndone = heuristic === G.LINEAR_CONFLICT && changesConflict(at, blank, direction);
  return 1 - 2 * (i32(isDownhill(at, tile, blank, direction)) ^ i32(isUndone));
}

/** The highest heuristic value that spares a node at this depth: g + weight * h must stay within weight * bound. */
function limitAt(at: usize, depth: i32): i32 {
  return <i32>floor(<f64>load<i32>(at, G.BOUND) - <f64>depth / load<f64>(at, G.WEIGHT));
}

/** With a weight, the moves that lower the heuristic go first. */
function expandAny(at: usize, blank: u32, value: i32, depth: i32, moves: u32): u32 {
  const limit = limitAt(at, depth + 1);
  if (limit < 0) return 0;
  const own = load<f64>(at, G.WEIGHT) > 1 ? max(value, tableValue(at, blank, G.UNREACHED)) : i32.MAX_VALUE;
  let word: u32 = 0;
  for (let rest = moves; rest !== 0; rest &= rest - 1) {
    const direction = ctz(rest);
    const change = plainChange(at, blank, direction);
    const from = neighbor(at, blank, direction);
    let next = value + change;
    if (next <= limit) next = max(next, valueAfter(at, kindOf(tileAt(at, from)), from, blank, limit));
    const child = (<u32>1) << (direction + 4 * u32(next >= own));
    word |= levelOf(next <= limit ? child : 0, child, u32(change < 0) << direction, u32(change > 0) << direction);
  }
  return word;
}

/** Whether a node may start another slide, or be the end of a solution. */
function isWithinSlides(at: usize, blank: u32, slides: i32, last: u32): bool {
  const left = load<i32>(at, G.BOUND) - slides;
  if (slidesLeft(at, 1 - axisOf(last)) > left) return false;
  return load<u32>(at, G.TABLE_COUNT) === 0 || tableValue(at, blank, left) <= left;
}

/** A slide is judged only once it is made, so each open child counts as alive. */
function expandSlides(at: usize, blank: u32, slides: i32, last: u32, moves: u32): u32 {
  if (last === G.NO_MOVE) return ((moves & UPRIGHT_MOVES) | ((moves & SIDEWAYS_MOVES) << 4)) * BOTH;
  const turns = slides < load<i32>(at, G.BOUND) && isWithinSlides(at, blank, slides, last);
  return ((turns ? moves & (axisOf(last) ? UPRIGHT_MOVES : SIDEWAYS_MOVES) : 0) | ((moves & (1 << last)) << 4)) * BOTH;
}

/** The level of a node, with those of the wanted moves that stay on the board and don't undo the last. */
function expand(at: usize, blank: u32, value: i32, depth: i32, last: u32, wanted: u32, form: u32): u32 {
  const moves = wanted & movesFrom(at, blank) & ~(8 >> last);
  if (form === BY_SLIDES) return inline.always(expandSlides(at, blank, value, last, moves));
  if (form === BY_ANY) return expandAny(at, blank, value, depth, moves);
  let downhill = downhillMoves(at, blank, load<u32>(at, G.WIDTH));
  if (form === BY_COSTS)
    return (
      inline.always(judgeChildren(at, blank, depth, last, moves, downhill)) |
      levelOf(0, 0, downhill, downhill ^ ALL_MOVES)
    );
  if (form === BY_CONFLICT) {
    if (moves & 1) downhill ^= u32(inline.always(changesConflict(at, blank, 0)));
    if (moves & 2) downhill ^= u32(inline.always(changesConflict(at, blank, 1))) << 1;
    if (moves & 4) downhill ^= u32(inline.always(changesConflict(at, blank, 2))) << 2;
    if (moves & 8) downhill ^= u32(inline.always(changesConflict(at, blank, 3))) << 3;
  }
  const left = load<i32>(at, G.BOUND) - depth;
  const alive = moves & select<u32>(ALL_MOVES, select<u32>(downhill, 0, left >= value), left >= value + 2);
  return select<u32>(levelOf(alive, moves, downhill, downhill ^ ALL_MOVES), 0, left > 0);
}

/** But for costs the bound is proven, so no goal is nearer. */
function isSolution(at: usize, value: i32, depth: i32, form: u32): bool {
  if (form === BY_COSTS) return value === 0;
  const bound = load<i32>(at, G.BOUND);
  if (form === BY_SLIDES) return value === bound && slidesLeft(at, 0) <= 0 && isSolved(at);
  return value === 0 && depth >= bound && isSolved(at);
}

function currentLevel(at: usize): usize {
  return load<u32>(at, G.FIRST_LEVEL) + (load<u32>(at, G.DEPTH) << 2);
}

/** Goes on until it has opened so many children, and returns how many it has. */
function descend(at: usize, budget: i32, form: u32): i32 {
  let blank = load<u32>(at, G.BLANK);
  let value = load<i32>(at, G.VALUE);
  let depth = load<i32>(at, G.DEPTH);
  let level = currentLevel(at);
  let word = load<u32>(level);
  // The children in the low half, and in the high one the nodes that had any.
  let counts: u64 = 0;
  let stop = G.PAUSED;
  for (;;) {
    if ((word & 255) === 0) {
      if (depth === 0) {
        word = 0;
        stop = G.EXHAUSTED;
        break;
      }
      depth--;
      level -= 4;
      word = load<u32>(level);
      const taken = word >> G.LEVEL_MOVE_SHIFT;
      blank = inline.always(step(at, blank, depth, taken, true, form));
      value -= inline.always(changeOf(level, word, taken, form));
      continue;
    }
    if (<i32>counts >= budget) break;
    const child = ctz(word);
    const direction = child & 3;
    const rest = word & ~(((2 << child) - 1) * BOTH) & ((1 << G.LEVEL_MOVE_SHIFT) - 1);
    store<u32>(level, rest | (direction << G.LEVEL_MOVE_SHIFT));
    value += inline.always(changeOf(level, word, direction, form));
    blank = inline.always(step(at, blank, depth, direction, false, form));
    depth++;
    level += 4;
    word = inline.always(expand(at, blank, value, depth, direction, ALL_MOVES, form));
    const children = <u64>openCount(word);
    counts += children;
    if (inline.always(isSolution(at, value, depth, form))) {
      stop = G.SOLVED;
      break;
    }
    counts += (<u64>(children !== 0)) << 32;
  }
  store<u32>(at, <u32>(counts >> 32), G.EXPANDED);
  store<u32>(level, word);
  store<u32>(at, blank, G.BLANK);
  store<i32>(at, value, G.VALUE);
  store<i32>(at, depth, G.DEPTH);
  store<u32>(at, stop, G.STOP);
  return <i32>counts;
}

function stillOpen(at: usize): i32 {
  let count = 0;
  for (let level: usize = load<u32>(at, G.FIRST_LEVEL), last = currentLevel(at); level <= last; level += 4)
    count += openCount(load<u32>(level));
  return count;
}

/** The form that serves any search in this metric. */
function generalForm(at: usize): u32 {
  const heuristic = load<u32>(at, G.HEURISTIC);
  return heuristic === G.CROSSINGS ? BY_SLIDES : heuristic === G.COSTS ? BY_COSTS : BY_ANY;
}

/**
 * Generates about `budget` children, or stops at a solution, or when the levels have no more. Returns their number.
 * A child counts only when its turn has come, as if the search were recursive.
 */
export function search(at: usize, budget: i32): i32 {
  const heuristic = load<u32>(at, G.HEURISTIC);
  const isPlain = load<u32>(at, G.IS_EXACT) !== 0 && load<f64>(at, G.WEIGHT) === 1;
  let generated = stillOpen(at);
  if (heuristic === G.CROSSINGS) generated += inline.always(descend(at, budget, BY_SLIDES));
  else if (heuristic === G.COSTS) generated += inline.always(descend(at, budget, BY_COSTS));
  else if (isPlain && heuristic === G.MANHATTAN) generated += inline.always(descend(at, budget, BY_MANHATTAN));
  else if (isPlain && heuristic === G.LINEAR_CONFLICT) generated += inline.always(descend(at, budget, BY_CONFLICT));
  else generated += inline.always(descend(at, budget, BY_ANY));
  return generated - stillOpen(at);
}

/** Takes the move that a level names, or with -1 takes it back. */
function follow(at: usize, level: usize, sign: i32): void {
  const word = load<u32>(level);
  const direction = word >> G.LEVEL_MOVE_SHIFT;
  const form = generalForm(at);
  const depth = <i32>(level - load<u32>(at, G.FIRST_LEVEL)) >> 2;
  store<u32>(at, step(at, load<u32>(at, G.BLANK), depth, direction, sign < 0, form), G.BLANK);
  store<i32>(at, load<i32>(at, G.VALUE) + sign * changeOf(level, word, direction, form), G.VALUE);
  store<i32>(at, load<i32>(at, G.DEPTH) + sign, G.DEPTH);
}

/** Takes moves back until only so many are left. */
export function rewind(at: usize, depth: u32): void {
  while (load<u32>(at, G.DEPTH) > depth) follow(at, currentLevel(at) - 4, -1);
}

/**
 * From the present level down to a depth, the host has written each level's move, and in its lowest bits the directions
 * that are to be open. This makes those levels, as far as the bound lets it go.
 */
export function walk(at: usize, depth: i32): void {
  for (;;) {
    const level = currentLevel(at);
    const own = load<i32>(at, G.DEPTH);
    const open = load<u32>(level) & ALL_MOVES;
    const direction = load<u32>(level) >> G.LEVEL_MOVE_SHIFT;
    const taken: u32 = own < depth ? 1 << direction : 0;
    const blank = load<u32>(at, G.BLANK);
    const word = expand(at, blank, load<i32>(at, G.VALUE), own, moveBefore(level), open | taken, generalForm(at));
    store<u32>(level, (word & ~((ALL_MOVES ^ open) * 17 * BOTH)) | (direction << G.LEVEL_MOVE_SHIFT));
    if (!(word & (taken * 17))) return;
    follow(at, level, 1);
  }
}

/** For sampling: how far within the bound a child of the present level is. */
export function slackAfter(at: usize, direction: u32): i32 {
  const level = currentLevel(at);
  store<u8>(level, direction, 3);
  follow(at, level, 1);
  const value = load<i32>(at, G.VALUE);
  const tables = tableValue(at, load<u32>(at, G.BLANK), G.UNREACHED);
  const slack =
    generalForm(at) === BY_SLIDES
      ? load<i32>(at, G.BOUND) - value - max(tables, slidesLeft(at, 1 - axisOf(direction)))
      : limitAt(at, load<i32>(at, G.DEPTH)) - max(tables, value);
  follow(at, level, -1);
  return slack;
}
