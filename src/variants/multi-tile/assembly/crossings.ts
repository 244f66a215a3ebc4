import {
  axisOf,
  borderOf,
  homeLineOf,
  isCounted,
  isDownhill,
  isSolved,
  lineOf,
  neighbor,
} from '../../../ida/assembly/board';
import { BOTH, moveBefore, use } from '../../../ida/assembly/depth-first';
import { followTile } from '../../../ida/assembly/rules';
import * as G from '../../../ida/depth-first-layout';
import * as S from '../layout';

/* The depth-first search by slides. It keeps the lower bound of `../crossings.ts` up to date step by step. */

const UPRIGHT_MOVES = 9;
const SIDEWAYS_MOVES = 6;

/** Changes one of a direction's numbers by one. */
function retally(at: usize, direction: u32, number: i32, change: i32): void {
  const before = at + (direction << 1) + (number << 3);
  const after = before + (change << 3);
  const left = <u16>(load<u16>(before, S.TALLIES) - 1);
  store<u16>(before, left, S.TALLIES);
  store<u16>(after, load<u16>(after, S.TALLIES) + 1, S.TALLIES);
  const largest = load<i32>(at + (direction << 2), S.LARGEST);
  const wasLast = i32(number === largest) & i32(left === 0);
  store<i32>(at + (direction << 2), max(largest - wasLast, number + change), S.LARGEST);
}

/** For a counted tile that the blank is about to step onto. */
function cross(at: usize, tile: u32, blank: u32, direction: u32): void {
  const downhill = i32(isDownhill(at, tile, blank, direction));
  const change = 1 - 2 * downhill;
  // The way that the tile has to go, before the step or after it.
  const way = direction ^ (3 * downhill);
  const crossers = at + ((way * G.MAX_LINES + borderOf(at, blank, direction)) << 1);
  const count = <i32>load<u16>(crossers, S.CROSSERS);
  store<u16>(crossers, count + change, S.CROSSERS);
  retally(at, way, count, change);
  if (tile & G.HOMELESS) return;
  const axis = axisOf(direction);
  retally(at, way, abs(lineOf(at, neighbor(at, blank, direction), axis) - homeLineOf(tile, axis)), change);
}

/** The slides that are left at least, if the next is along this axis. */
function slidesLeft(at: usize, axis: u32): i32 {
  const upright = load<i32>(at, S.LARGEST) + load<i32>(at, S.LARGEST + 12);
  const across = load<i32>(at, S.LARGEST + 4) + load<i32>(at, S.LARGEST + 8);
  return max(2 * across - <i32>axis, 2 * upright - 1 + <i32>axis);
}

/** Whether a node may start another slide, or be the end of a solution. */
function isWithinSlides<Tables>(at: usize, blank: u32, slides: i32, last: u32): bool {
  const left = load<i32>(at, G.BOUND) - slides;
  if (slidesLeft(at, 1 - axisOf(last)) > left) return false;
  return use<Tables>().value(at, blank, left) <= left;
}

/** A slide is judged only once it is made, so each open child counts as alive. */
function expandSlides<Tables>(at: usize, blank: u32, slides: i32, last: u32, moves: u32): u32 {
  if (last === G.NO_MOVE) return ((moves & UPRIGHT_MOVES) | ((moves & SIDEWAYS_MOVES) << 4)) * BOTH;
  const turns = slides < load<i32>(at, G.BOUND) && isWithinSlides<Tables>(at, blank, slides, last);
  return ((turns ? moves & (axisOf(last) ? UPRIGHT_MOVES : SIDEWAYS_MOVES) : 0) | ((moves & (1 << last)) << 4)) * BOTH;
}

/** A level is still one step. A node's children first turn onto the other axis, and then carry its slide on. VALUE counts the slides. */
export class BySlides<Tables> {
  expand(at: usize, blank: u32, slides: i32, _depth: i32, last: u32, moves: u32): u32 {
    return inline.always(expandSlides<Tables>(at, blank, slides, last, moves));
  }

  follow(at: usize, tile: u32, blank: u32, direction: u32, _depth: i32, _move: u32): void {
    if (isCounted(tile)) cross(at, tile, blank, direction);
    inline.always(followTile<Tables>(at, tile, blank, direction));
  }

  changeOf(level: usize, _word: u32, direction: u32): i32 {
    return i32(direction !== moveBefore(level));
  }

  isSolution(at: usize, slides: i32, _depth: i32): bool {
    return slides === load<i32>(at, G.BOUND) && slidesLeft(at, 0) <= 0 && isSolved(at);
  }

  slack(at: usize, blank: u32, slides: i32, last: u32): i32 {
    const left = max(use<Tables>().value(at, blank, i32.MAX_VALUE), slidesLeft(at, 1 - axisOf(last)));
    return load<i32>(at, G.BOUND) - slides - left;
  }
}
