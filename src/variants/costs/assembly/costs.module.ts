import { downhillMoves, kindOf, neighbor, tileAt } from '../../../ida/assembly/board';
import { ALL_MOVES, levelOf, runBy, slopeOf } from '../../../ida/assembly/depth-first';
import * as G from '../../../ida/depth-first-layout';
import * as L from '../../../kernel/layout';
import * as C from '../layout';

export { lowerRows } from './builder';

/* Judges a node's children where tiles have costs. Each gets a record, so that a move and its undoing work nothing out. */

function recordAt(at: usize, parentDepth: i32, direction: u32): usize {
  return load<u32>(at, C.RECORDS) + (4 * parentDepth + 4 + (direction & 3)) * load<u32>(at, C.RECORD_BYTES);
}

/** Makes a move in the patterns, or takes it back. */
function swapPatterns(at: usize, parentDepth: i32, direction: u32): void {
  const record = recordAt(at, parentDepth, direction);
  for (
    let view = record + C.RECORD_VIEWS, end = record + load<u32>(at, C.RECORD_BYTES);
    view < end;
    view += C.VIEW_BYTES
  ) {
    const pattern = load<u32>(view, C.VIEW_PATTERN);
    const before = load<u64>(pattern);
    store<u64>(pattern, load<u64>(view));
    store<u64>(view, before);
  }
}

/**
 * Fills in a child's views, and returns its f. Only the pattern of the tile that moves gets another entry. It stops at a view
 * that cuts the child, since most of the time goes to waiting for entries.
 */
function lookUp(at: usize, parent: usize, child: usize, kind: u32, from: u32, to: u32, base: f64): f64 {
  const fromBit = (<u32>1) << from;
  const toBit = (<u32>1) << to;
  let most = 0;
  let f = base;
  for (let index: u32 = 0, count = load<u32>(at, C.VIEW_COUNT); index < count; index++) {
    const pattern = load<u32>(at + ((kind * C.MAX_VIEWS + index) << 2), C.PATTERN_OF);
    const state = load<u32>(pattern, C.PATTERN_STATE);
    const mask = (state ^ fromBit ^ toBit) & 0xffff;
    const ranks = load<u32>(pattern, C.PATTERN_RANKS);
    const shift = popcnt(state & (fromBit - 1)) * L.MAX_PATTERN_TILES + popcnt(mask & (toBit - 1));
    const rank = <u32>load<u16>(load<u32>(pattern, C.PATTERN_SHIFTS) + ((shift * ranks + (state >> 16)) << 1));
    const region = (load<u32>(mask << 3, L.INDEX + 4) >> load<u8>(at + from, C.REGION_SHIFTS)) & 15;
    const cohort = load<u32>(mask << 3, L.INDEX) + region;
    const entry = <i32>(
      load<u16>(load<u32>(pattern, C.PATTERN_TABLE) + ((cohort * load<u32>(pattern, C.PATTERN_ROW_LENGTH) + rank) << 1))
    );
    const view = C.RECORD_VIEWS + index * C.VIEW_BYTES;
    const sum = load<i32>(parent + view, C.VIEW_SUM) + entry - load<i32>(pattern, C.PATTERN_ENTRY);
    store<u64>(child + view, <u64>(mask | (rank << 16)) | ((<u64>entry) << 32));
    store<i32>(child + view, sum, C.VIEW_SUM);
    store<u32>(child + view, pattern, C.VIEW_PATTERN);
    most = select<i32>(sum, most, sum > most);
    f = base + <f64>most * load<f64>(at, C.ENTRY_WORTH);
    if (f > load<f64>(at, C.LIMIT)) break;
  }
  return f;
}

/** The open and the alive children of a level, of the moves that the automaton allows. The one with the least f goes first. */
function judgeChildren(at: usize, blank: u32, depth: i32, last: u32, moves: u32, downhill: u32): u32 {
  if (depth >= load<i32>(at, C.MAX_DEPTH)) {
    store<u32>(at, 1, C.IS_TOO_DEEP);
    return 0;
  }
  const parent = recordAt(at, depth - 1, last);
  const automaton = load<u32>(at, C.AUTOMATON);
  const state = load<u32>(parent, C.RECORD_STATE);
  let edge = automaton + ((state >> L.EDGE_TARGET_SHIFT) << 2);
  let open: u32 = 0;
  let alive: u32 = 0;
  let first: u32 = 0;
  // Doubles that are not negative have the order of their bits, and whole numbers are compared without a branch.
  const limit = load<u64>(at, C.LIMIT);
  let leastCut = load<u64>(at, C.LEAST_CUT);
  let least = u64.MAX_VALUE;
  let count = automaton ? (state >> L.EDGE_COUNT_SHIFT) & L.EDGE_COUNT_MASK : popcnt(moves);
  for (let rest = moves; count > 0; count--, edge += 4, rest &= rest - 1) {
    const next = automaton ? load<u32>(edge) : ctz(rest);
    const direction = next & 3;
    const bit = (<u32>1) << direction;
    if (!(moves & bit)) continue;
    const child = recordAt(at, depth, direction);
    const from = neighbor(at, blank, direction);
    const kind = kindOf(tileAt(at, from));
    const remainder = load<u64>(at + (kind << 3), C.REMAINDERS);
    const change = reinterpret<f64>(remainder | ((<u64>(downhill >> direction)) << 63));
    const base = load<f64>(parent, C.RECORD_BASE) + (change + load<f64>(at + (kind << 3), C.COST_OF));
    store<f64>(child, base, C.RECORD_BASE);
    store<u32>(child, next, C.RECORD_STATE);
    const f = reinterpret<u64>(inline.always(lookUp(at, parent, child, kind, from, blank, base)));
    const isAlive = u32(f <= limit);
    const cut = f | -(<u64>isAlive);
    leastCut = select<u64>(cut, leastCut, cut < leastCut);
    first = select<u32>(bit, first, f < least);
    least = select<u64>(f, least, f < least);
    alive |= bit & -isAlive;
    open |= bit;
  }
  store<u64>(at, leastCut, C.LEAST_CUT);
  const children = alive | (open << G.LEVEL_OPEN_SHIFT);
  const early = children & (first | (first << G.LEVEL_OPEN_SHIFT));
  return early | ((children ^ early) << 4);
}

/** VALUE is the Manhattan distance in moves, so any node where it is 0 ends a solution. */
class ByCosts {
  expand(at: usize, blank: u32, _value: i32, depth: i32, last: u32, moves: u32): u32 {
    const downhill = downhillMoves(at, blank, load<u32>(at, G.WIDTH));
    const slopes = levelOf(0, 0, downhill, downhill ^ ALL_MOVES);
    return inline.always(judgeChildren(at, blank, depth, last, moves, downhill)) | slopes;
  }

  follow(at: usize, _tile: u32, _blank: u32, _direction: u32, depth: i32, move: u32): void {
    inline.always(swapPatterns(at, depth, move));
  }

  changeOf(_level: usize, word: u32, direction: u32): i32 {
    return slopeOf(word, direction);
  }

  isSolution(_at: usize, value: i32, _depth: i32): bool {
    return value === 0;
  }

  /** These trees are never sampled. */
  slack(_at: usize, _blank: u32, _value: i32, _last: u32): i32 {
    return 0;
  }
}

export function run(call: u32, at: usize, argument: i32): i32 {
  return runBy<ByCosts>(call, at, argument);
}
