import * as G from '../../general-layout';
import { axisOf, borderOf, homeLineOf, isDownhill, lineOf, neighbor } from './board';

/* The lower bound on slides of `puzzle/crossings.ts`, kept up to date step by step. */

/** Changes one of a direction's numbers by one. */
function retally(at: usize, direction: u32, number: i32, change: i32): void {
  const before = at + (direction << 1) + (number << 3);
  const after = before + (change << 3);
  const left = <u16>(load<u16>(before, G.TALLIES) - 1);
  store<u16>(before, left, G.TALLIES);
  store<u16>(after, load<u16>(after, G.TALLIES) + 1, G.TALLIES);
  const largest = load<i32>(at + (direction << 2), G.LARGEST);
  const wasLast = i32(number === largest) & i32(left === 0);
  store<i32>(at + (direction << 2), max(largest - wasLast, number + change), G.LARGEST);
}

/** For a counted tile that the blank is about to step onto. */
export function cross(at: usize, tile: u32, blank: u32, direction: u32): void {
  const downhill = i32(isDownhill(at, tile, blank, direction));
  const change = 1 - 2 * downhill;
  // The way that the tile has to go, before the step or after it.
  const way = direction ^ (3 * downhill);
  const crossers = at + ((way * G.MAX_LINES + borderOf(at, blank, direction)) << 1);
  const count = <i32>load<u16>(crossers, G.CROSSERS);
  store<u16>(crossers, count + change, G.CROSSERS);
  retally(at, way, count, change);
  if (tile & G.HOMELESS) return;
  const axis = axisOf(direction);
  retally(at, way, abs(lineOf(at, neighbor(at, blank, direction), axis) - homeLineOf(tile, axis)), change);
}

/** The slides that are left at least, if the next is along this axis. */
export function slidesLeft(at: usize, axis: u32): i32 {
  const upright = load<i32>(at, G.LARGEST) + load<i32>(at, G.LARGEST + 12);
  const across = load<i32>(at, G.LARGEST + 4) + load<i32>(at, G.LARGEST + 8);
  return max(2 * across - <i32>axis, 2 * upright - 1 + <i32>axis);
}
