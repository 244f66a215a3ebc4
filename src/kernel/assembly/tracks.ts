import * as L from '../layout';

/* A track's part in a round, in either metric. */

/** How many nodes the track expands: a batch, if it has a budget and the round has space for it. */
export function takeBatch(track: usize, space: u32): u32 {
  const open = load<u32>(track, L.TRACK_OPEN_COUNT);
  const batch: u32 = open + L.STACK_RESERVE > <u32>L.STACK_NODES ? 1 : min(open, load<u32>(track, L.TRACK_BATCH));
  const taken = load<i32>(track, L.TRACK_BUDGET) > 0 && batch <= space ? batch : 0;
  store<u32>(track, taken, L.TRACK_TAKEN);
  store<u32>(track, load<u32>(track, L.TRACK_EXPANDED) + taken, L.TRACK_EXPANDED);
  return taken;
}

export function charge(track: usize, children: u32): void {
  store<i32>(track, load<i32>(track, L.TRACK_BUDGET) - <i32>children, L.TRACK_BUDGET);
}

export function addGoal(track: usize, node: usize): void {
  const goals = load<u32>(track, L.TRACK_GOAL_COUNT);
  store<u32>(track + (goals << 2), node, L.TRACK_GOALS);
  store<u32>(track, goals + 1, L.TRACK_GOAL_COUNT);
}

/** Counts the survivors in place of their parents. Returns whether the host must look after the track. */
export function settle(track: usize, survivors: u32): bool {
  const open = load<u32>(track, L.TRACK_OPEN_COUNT) + survivors - load<u32>(track, L.TRACK_TAKEN);
  store<u32>(track, open, L.TRACK_OPEN_COUNT);
  return open === 0 || load<u32>(track, L.TRACK_GOAL_COUNT) > 0 || load<i32>(track, L.TRACK_BUDGET) <= 0;
}
