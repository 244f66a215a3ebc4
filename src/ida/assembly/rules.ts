import * as G from '../depth-first-layout';
import { downhillMoves, isCounted, isDownhill, isSolved, kindOf, neighbor, surplusAt, tileAt } from './board';
import { changesConflict } from './conflicts';
import { ALL_MOVES, levelOf, slopeOf, use } from './depth-first';

/* The rules of `depth-first.ts` for single moves. VALUE is the lower bound without tables. */

/** The bound is proven, so no goal is nearer. */
function endsSolution(at: usize, value: i32, depth: i32): bool {
  return value === 0 && depth >= load<i32>(at, G.BOUND) && isSolved(at);
}

/** Each step changes the lower bound by one, so the moves that are left decide which children are cut. */
function expandBySlope(at: usize, value: i32, depth: i32, moves: u32, downhill: u32): u32 {
  const left = load<i32>(at, G.BOUND) - depth;
  const alive = moves & select<u32>(ALL_MOVES, select<u32>(downhill, 0, left >= value), left >= value + 2);
  return select<u32>(levelOf(alive, moves, downhill, downhill ^ ALL_MOVES), 0, left > 0);
}

/** What the two fastest rules have in common. They are for an exact goal with no weight. */
class ByDistance {
  follow(_at: usize, _tile: u32, _blank: u32, _direction: u32, _depth: i32, _move: u32): void {}

  changeOf(_level: usize, word: u32, direction: u32): i32 {
    return slopeOf(word, direction);
  }

  isSolution(at: usize, value: i32, depth: i32): bool {
    return endsSolution(at, value, depth);
  }
}

export class ByManhattan extends ByDistance {
  expand(at: usize, blank: u32, value: i32, depth: i32, _last: u32, moves: u32): u32 {
    return expandBySlope(at, value, depth, moves, downhillMoves(at, blank, load<u32>(at, G.WIDTH)));
  }
}

export class ByConflict extends ByDistance {
  expand(at: usize, blank: u32, value: i32, depth: i32, _last: u32, moves: u32): u32 {
    let downhill = downhillMoves(at, blank, load<u32>(at, G.WIDTH));
    if (moves & 1) downhill ^= u32(inline.always(changesConflict(at, blank, 0)));
    if (moves & 2) downhill ^= u32(inline.always(changesConflict(at, blank, 1))) << 1;
    if (moves & 4) downhill ^= u32(inline.always(changesConflict(at, blank, 2))) << 2;
    if (moves & 8) downhill ^= u32(inline.always(changesConflict(at, blank, 3))) << 3;
    return expandBySlope(at, value, depth, moves, downhill);
  }
}

/** The methods of tables that rules can take beside their own bound. A look-up may stop at a value above `enough`. */
export class NoTables {
  move(_at: usize, _kind: u32, _from: u32, _to: u32): void {}

  value(_at: usize, _blank: u32, _enough: i32): i32 {
    return 0;
  }

  valueAfter(_at: usize, _kind: u32, _from: u32, _to: u32, _enough: i32): i32 {
    return 0;
  }
}

/** Keeps the surpluses of alike tiles, and the tables, in step with the board. */
export function followTile<Tables>(at: usize, tile: u32, blank: u32, direction: u32): void {
  if (tile & G.HOMELESS && isCounted(tile)) {
    const surplus = surplusAt(at, tile, blank, direction);
    store<i16>(surplus, load<i16>(surplus) + (direction < 2 ? -1 : 1));
  }
  use<Tables>().move(at, kindOf(tile), neighbor(at, blank, direction), blank);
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

/** The highest heuristic value that does not cut a node at this depth: g + weight * h must stay within weight * bound. */
function limitAt(at: usize, depth: i32): i32 {
  return <i32>floor(<f64>load<i32>(at, G.BOUND) - <f64>depth / load<f64>(at, G.WEIGHT));
}

/** With a weight, the moves that lower the heuristic go first. */
function expandAny<Tables>(at: usize, blank: u32, value: i32, depth: i32, moves: u32): u32 {
  const limit = limitAt(at, depth + 1);
  if (limit < 0) return 0;
  const present =
    load<f64>(at, G.WEIGHT) > 1 ? max(value, use<Tables>().value(at, blank, i32.MAX_VALUE)) : i32.MAX_VALUE;
  let word: u32 = 0;
  for (let rest = moves; rest !== 0; rest &= rest - 1) {
    const direction = ctz(rest);
    const change = plainChange(at, blank, direction);
    const from = neighbor(at, blank, direction);
    let next = value + change;
    if (next <= limit) next = max(next, use<Tables>().valueAfter(at, kindOf(tileAt(at, from)), from, blank, limit));
    const child = (<u32>1) << (direction + 4 * u32(next >= present));
    word |= levelOf(next <= limit ? child : 0, child, u32(change < 0) << direction, u32(change > 0) << direction);
  }
  return word;
}

/** For any goal, weight and heuristic. It takes the larger of that and the tables' value. */
export class ByAnyBound<Tables> {
  expand(at: usize, blank: u32, value: i32, depth: i32, _last: u32, moves: u32): u32 {
    return expandAny<Tables>(at, blank, value, depth, moves);
  }

  follow(at: usize, tile: u32, blank: u32, direction: u32, _depth: i32, _move: u32): void {
    inline.always(followTile<Tables>(at, tile, blank, direction));
  }

  changeOf(_level: usize, word: u32, direction: u32): i32 {
    return slopeOf(word, direction);
  }

  isSolution(at: usize, value: i32, depth: i32): bool {
    return endsSolution(at, value, depth);
  }

  slack(at: usize, blank: u32, value: i32, _last: u32): i32 {
    return limitAt(at, load<i32>(at, G.DEPTH)) - max(use<Tables>().value(at, blank, i32.MAX_VALUE), value);
  }
}
