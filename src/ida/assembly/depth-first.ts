import * as G from '../depth-first-layout';
import { movesFrom, neighbor, tileAt } from './board';

/*
 * One iteration of IDA*, in a textbook's order, on a board of any size. A level is one step of the blank.
 *
 * The loop is compiled once for each class of rules. Those have no fields, and these methods:
 *
 *   expand      gives the level of a node: which of its children are generated, and which of those the bound cuts
 *   follow      is told of each step before it is made or taken back, and keeps its own records up to date
 *   changeOf    gives what a step adds to VALUE
 *   isSolution  says whether a node ends a solution
 *   slack       gives, for sampling, how far within the bound the present node is
 */

export const ALL_MOVES = 15;
/** Makes some children both alive and open. */
export const BOTH = 1 + (1 << G.LEVEL_OPEN_SHIFT);

/** An object of a class without fields. It needs no memory. */
export function use<Class>(): Class {
  return changetype<Class>(0);
}

export function levelOf(alive: u32, open: u32, downhill: u32, uphill: u32): u32 {
  return alive | (open << G.LEVEL_OPEN_SHIFT) | (downhill << G.LEVEL_DOWNHILL_SHIFT) | (uphill << G.LEVEL_UPHILL_SHIFT);
}

/** What a step adds to the lower bound without tables, by the directions that its level marks as uphill and downhill. */
export function slopeOf(word: u32, direction: u32): i32 {
  const bits = word >> direction;
  return <i32>((bits >> G.LEVEL_UPHILL_SHIFT) & 1) - <i32>((bits >> G.LEVEL_DOWNHILL_SHIFT) & 1);
}

export function moveBefore(level: usize): u32 {
  return load<u8>(level - 1);
}

function openCount(level: u32): i32 {
  return popcnt(level & (255 << G.LEVEL_OPEN_SHIFT));
}

/** Takes a move from a node at this depth, or takes it back. Returns the blank's new cell. */
function step<Rules>(at: usize, blank: u32, depth: i32, move: u32, isBack: bool): u32 {
  const direction = isBack ? 3 - move : move;
  const from = neighbor(at, blank, direction);
  const tile = tileAt(at, from);
  inline.always(use<Rules>().follow(at, tile, blank, direction, depth, move));
  store<u32>(at + (from << 2), tileAt(at, blank), G.BOARD);
  store<u32>(at + (blank << 2), tile, G.BOARD);
  return from;
}

/** The level of a node, with those of the wanted moves that stay on the board and don't undo the last. */
function expand<Rules>(at: usize, blank: u32, value: i32, depth: i32, last: u32, wanted: u32): u32 {
  return inline.always(
    use<Rules>().expand(at, blank, value, depth, last, wanted & movesFrom(at, blank) & ~(8 >> last)),
  );
}

function currentLevel(at: usize): usize {
  return load<u32>(at, G.FIRST_LEVEL) + (load<u32>(at, G.DEPTH) << 2);
}

/** Goes on until it has opened so many children, and returns how many it has. */
function descend<Rules>(at: usize, budget: i32): i32 {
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
      blank = inline.always(step<Rules>(at, blank, depth, taken, true));
      value -= inline.always(use<Rules>().changeOf(level, word, taken));
      continue;
    }
    if (<i32>counts >= budget) break;
    const child = ctz(word);
    const direction = child & 3;
    const rest = word & ~(((2 << child) - 1) * BOTH) & ((1 << G.LEVEL_MOVE_SHIFT) - 1);
    store<u32>(level, rest | (direction << G.LEVEL_MOVE_SHIFT));
    value += inline.always(use<Rules>().changeOf(level, word, direction));
    blank = inline.always(step<Rules>(at, blank, depth, direction, false));
    depth++;
    level += 4;
    word = inline.always(expand<Rules>(at, blank, value, depth, direction, ALL_MOVES));
    const children = <u64>openCount(word);
    counts += children;
    if (inline.always(use<Rules>().isSolution(at, value, depth))) {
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

/**
 * Generates about `budget` children, or stops at a solution, or when the levels have no more. Returns their number.
 * A child counts only when its turn has come, as if the search were recursive.
 */
export function searchBy<Rules>(at: usize, budget: i32): i32 {
  const before = stillOpen(at);
  return before + inline.always(descend<Rules>(at, budget)) - stillOpen(at);
}

/** Takes the move that a level names, or with -1 takes it back. */
function follow<Rules>(at: usize, level: usize, sign: i32): void {
  const word = load<u32>(level);
  const direction = word >> G.LEVEL_MOVE_SHIFT;
  const depth = <i32>(level - load<u32>(at, G.FIRST_LEVEL)) >> 2;
  store<u32>(at, step<Rules>(at, load<u32>(at, G.BLANK), depth, direction, sign < 0), G.BLANK);
  store<i32>(at, load<i32>(at, G.VALUE) + sign * use<Rules>().changeOf(level, word, direction), G.VALUE);
  store<i32>(at, load<i32>(at, G.DEPTH) + sign, G.DEPTH);
}

/** Takes moves back until only so many are left. */
function rewind<Rules>(at: usize, depth: u32): void {
  while (load<u32>(at, G.DEPTH) > depth) follow<Rules>(at, currentLevel(at) - 4, -1);
}

/**
 * From the present level down to a depth, the host has written each level's move, and in its lowest bits the directions
 * that are to be open. This makes those levels, as far as the bound lets it go.
 */
function walk<Rules>(at: usize, depth: i32): void {
  for (;;) {
    const level = currentLevel(at);
    const present = load<i32>(at, G.DEPTH);
    const open = load<u32>(level) & ALL_MOVES;
    const direction = load<u32>(level) >> G.LEVEL_MOVE_SHIFT;
    const taken: u32 = present < depth ? 1 << direction : 0;
    const blank = load<u32>(at, G.BLANK);
    const word = expand<Rules>(at, blank, load<i32>(at, G.VALUE), present, moveBefore(level), open | taken);
    store<u32>(level, (word & ~((ALL_MOVES ^ open) * 17 * BOTH)) | (direction << G.LEVEL_MOVE_SHIFT));
    if (!(word & (taken * 17))) return;
    follow<Rules>(at, level, 1);
  }
}

/** For sampling: how far within the bound a child of the present level is. */
function slackAfter<Rules>(at: usize, direction: u32): i32 {
  const level = currentLevel(at);
  store<u8>(level, direction, 3);
  follow<Rules>(at, level, 1);
  const slack = use<Rules>().slack(at, load<u32>(at, G.BLANK), load<i32>(at, G.VALUE), direction);
  follow<Rules>(at, level, -1);
  return slack;
}

/** What a module exports for one class of rules. `call` is SEARCH, REWIND, WALK or SLACK_AFTER. */
export function runBy<Rules>(call: u32, at: usize, argument: i32): i32 {
  if (call === G.SEARCH) return searchBy<Rules>(at, argument);
  if (call === G.SLACK_AFTER) return slackAfter<Rules>(at, argument);
  if (call === G.REWIND) rewind<Rules>(at, argument);
  else walk<Rules>(at, argument);
  return 0;
}
