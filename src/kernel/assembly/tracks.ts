import {
  STACK_NODES,
  STACK_RESERVE,
  TRACK_BATCH,
  TRACK_BUDGET,
  TRACK_GOAL_COUNT,
  TRACK_GOALS,
  TRACK_OPEN_COUNT,
  TRACK_TAKEN,
} from '../layout';

/* A track's part in a round, in either metric. */

/** How many nodes the track expands: a batch, if it has a budget and the round has room for it. */
export function takeBatch(track: usize, room: u32): u32 {
  const open = load<u32>(track, TRACK_OPEN_COUNT);
  const batch: u32 = open + STACK_RESERVE > <u32>STACK_NODES ? 1 : min(open, load<u32>(track, TRACK_BATCH));
  const taken = load<i32>(track, TRACK_BUDGET) > 0 && batch <= room ? batch : 0;
  store<u32>(track, taken, TRACK_TAKEN);
  return taken;
}

export function charge(track: usize, children: u32): void {
  store<i32>(track, load<i32>(track, TRACK_BUDGET) - <i32>children, TRACK_BUDGET);
}

export function addGoal(track: usize, node: usize): void {
  const goals = load<u32>(track, TRACK_GOAL_COUNT);
  store<u32>(track + (goals << 2), node, TRACK_GOALS);
  store<u32>(track, goals + 1, TRACK_GOAL_COUNT);
}

/** Counts the survivors in place of their parents. Returns whether the host must look after the track. */
export function settle(track: usize, survivors: u32): bool {
  const open = load<u32>(track, TRACK_OPEN_COUNT) + survivors - load<u32>(track, TRACK_TAKEN);
  store<u32>(track, open, TRACK_OPEN_COUNT);
  return open === 0 || load<u32>(track, TRACK_GOAL_COUNT) > 0 || load<i32>(track, TRACK_BUDGET) <= 0;
}
