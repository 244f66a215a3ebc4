import * as L from '../../kernel/layout';

/* A task's part in a round of a kernel that expands batches of nodes. */

/** How many nodes the task expands: a batch, if it has a budget and the round has space for it. */
export function takeBatch(task: usize, space: u32): u32 {
  const open = load<u32>(task, L.TASK_OPEN_COUNT);
  const batch: u32 = open + L.STACK_RESERVE > <u32>L.STACK_NODES ? 1 : min(open, load<u32>(task, L.TASK_BATCH));
  const taken = load<i32>(task, L.TASK_BUDGET) > 0 && batch <= space ? batch : 0;
  store<u32>(task, taken, L.TASK_TAKEN);
  store<u32>(task, load<u32>(task, L.TASK_EXPANDED) + taken, L.TASK_EXPANDED);
  return taken;
}

export function charge(task: usize, children: u32): void {
  store<i32>(task, load<i32>(task, L.TASK_BUDGET) - <i32>children, L.TASK_BUDGET);
}

export function addGoal(task: usize, node: usize): void {
  const goals = load<u32>(task, L.TASK_GOAL_COUNT);
  store<u32>(task + (goals << 2), node, L.TASK_GOALS);
  store<u32>(task, goals + 1, L.TASK_GOAL_COUNT);
}

/** Counts the survivors in place of their parents. Returns whether the host must look after the task. */
export function settle(task: usize, survivors: u32): bool {
  const open = load<u32>(task, L.TASK_OPEN_COUNT) + survivors - load<u32>(task, L.TASK_TAKEN);
  store<u32>(task, open, L.TASK_OPEN_COUNT);
  return open === 0 || load<u32>(task, L.TASK_GOAL_COUNT) > 0 || load<i32>(task, L.TASK_BUDGET) <= 0;
}
