import { addGoal, charge, settle, takeBatch } from '../../../ida/assembly/tasks';
import * as L from '../../../kernel/layout';
import * as S from '../layout';
import { beginRank, bitAt, readingsFor, stepped } from './lines';
import { finishRanks } from './rank';

/* One iteration of IDA* by slides. Like the single-tile kernel, it takes a batch through passes without branches. */

function isGoal(work: usize, node: usize): bool {
  const line = load<u32>(node, L.NODE_STATE) & S.LINE_MASK;
  const differences = v128.xor(v128.load(node, L.NODE_BOARD), v128.load(work + ((line >> 3) << 4), S.GOAL_TILES));
  return line === load<u8>(work + (line >> 3), S.GOAL_LINES) && !v128.any_true(differences);
}

/** Adds the steps that the automaton allows from each parent to the list, and returns its new end. */
function listChildren(work: usize, task: usize, listEnd: usize, firstParent: usize, endParent: usize): usize {
  const edges = load<u32>(task, L.TASK_EDGES);
  let child = listEnd;
  for (let entry = firstParent; entry < endParent; entry += 4) {
    const parent = load<u32>(entry, L.TASK_STACK);
    if (load<u32>(parent, S.NODE_LEFT) === 0) {
      if (isGoal(work, parent)) addGoal(task, parent);
      continue;
    }
    const state = load<u32>(parent, L.NODE_STATE);
    const first = edges + ((state >> L.EDGE_TARGET_SHIFT) << 2);
    v128.store(child, v128.load(first), S.BATCH_EDGES);
    v128.store(child, i32x4.splat(parent), S.BATCH_PARENTS);
    if (FIXED_CELLS !== 16) {
      v128.store(child, v128.load(first, 16), S.BATCH_EDGES + 16);
      v128.store(child, i32x4.splat(parent), S.BATCH_PARENTS + 16);
    }
    child += ((state >> L.EDGE_COUNT_SHIFT) & L.EDGE_COUNT_MASK) << 2;
  }
  return child;
}

function makeChildren(work: usize, listEnd: usize): void {
  const views: u32 = (1 << load<u32>(work, L.VIEWS_COUNT)) - 1;
  for (let row = work, child = work + S.BATCH_CHILDREN; row < listEnd; row += 4, child += S.CHILD_BYTES) {
    const parent = load<u32>(row, S.BATCH_PARENTS);
    const edge = load<u32>(row, S.BATCH_EDGES);
    const left = load<u32>(parent, S.NODE_LEFT) - 1;
    const slacks = v128.load64_zero(parent, L.NODE_SLACKS);
    const tight = i8x16.bitmask(i8x16.eq(slacks, i8x16.splat(0))) & views;
    v128.store(child, stepped(work, v128.load(parent, L.NODE_BOARD), edge & L.EDGE_MOVE_MASK), S.CHILD_TILES);
    v128.store64_lane(child, slacks, 0, S.CHILD_SLACKS);
    store<u32>(child, edge, S.CHILD_EDGE);
    store<u32>(child, parent, S.CHILD_PARENT);
    store<u32>(child, readingsFor(work, left, edge & S.LINE_MASK), S.CHILD_READINGS);
    store<u32>(child, tight | ((tight ^ views) << 8), S.CHILD_PENDING);
    store<u32>(child, left, S.CHILD_LEFT);
    store<u32>(row, child, S.BATCH_LIST);
  }
}

/**
 * Reads one more view for each listed child, and drops those that it cuts. Only a view with no slack can cut, so those
 * come first. A child's distance is `left - 2 * slack` if the step went downhill, and otherwise differs from that in bit 1.
 */
function lookUp(work: usize, listEnd: usize): usize {
  for (let row = work; row < listEnd; row += 4) {
    const child = load<u32>(row, S.BATCH_LIST);
    const reading = load<u32>(child, S.CHILD_READINGS) + (ctz(load<u32>(child, S.CHILD_PENDING)) & 7) * S.READING_BYTES;
    inline.always(beginRank(reading, v128.load(child, S.CHILD_TILES), row + S.BATCH_RANKS));
    store<u32>(row, load<u32>(reading, S.READING_PLANE), S.BATCH_BITS);
  }
  finishRanks(work + S.BATCH_RANKS, listEnd + S.BATCH_RANKS);
  for (let row = work; row < listEnd; row += 4)
    store<u32>(row, bitAt(load<u32>(row, S.BATCH_BITS), load<u32>(row, S.BATCH_RANKS)), S.BATCH_BITS);
  let end = work;
  for (let row = work; row < listEnd; row += 4) {
    const child = load<u32>(row, S.BATCH_LIST);
    const pending = load<u32>(child, S.CHILD_PENDING);
    const view = child + (ctz(pending) & 7);
    const before = <u32>load<u8>(view, S.CHILD_SLACKS);
    const bit = load<u32>(row, S.BATCH_BITS);
    const slack = before - ((bit ^ before ^ (load<u32>(child, S.CHILD_LEFT) >> 1)) & 1);
    store<u8>(view, slack, S.CHILD_SLACKS);
    store<u32>(child, pending & (pending - 1), S.CHILD_PENDING);
    store<u32>(end, child, S.BATCH_LIST);
    end += (~slack >> 29) & 4;
  }
  return end;
}

/** Leaves the survivors in the list, in their order. Returns its end. */
function sift(work: usize, listEnd: usize): usize {
  makeChildren(work, listEnd);
  let end = listEnd;
  for (let stage = load<u32>(work, L.VIEWS_COUNT); stage > 0; stage--) end = lookUp(work, end);
  return end;
}

/** Makes nodes of a task's survivors, in place of the `taken` nodes at its top. Returns where the next task's start. */
function pushChildren(task: usize, first: usize, end: usize, taken: u32): usize {
  const nodesEnd = load<u32>(task, L.TASK_NODES_END);
  let free = task + (load<u32>(task, L.TASK_OPEN_COUNT) << 2);
  let open = free - (taken << 2);
  let row = first;
  for (; row < end; row += 4, open += 4, free += 4) {
    const child = load<u32>(row, S.BATCH_LIST);
    const parent = load<u32>(child, S.CHILD_PARENT);
    if (parent >= nodesEnd) break;
    const node = load<u32>(free, L.TASK_STACK);
    store<u32>(free, load<u32>(open, L.TASK_STACK), L.TASK_STACK);
    store<u32>(open, node, L.TASK_STACK);

    const edge = load<u32>(child, S.CHILD_EDGE);
    const left = load<u32>(child, S.CHILD_LEFT);
    store<u32>(node, edge, L.NODE_STATE);
    store<u32>(node, left, S.NODE_LEFT);
    store<u64>(node, load<u64>(child, S.CHILD_SLACKS), L.NODE_SLACKS);
    v128.store(node, v128.load(child, S.CHILD_TILES), L.NODE_BOARD);
    v128.store(node, v128.load(parent, S.NODE_LINES), S.NODE_LINES);
    v128.store(node, v128.load(parent, S.NODE_LINES + 16), S.NODE_LINES + 16);
    const lines = <u32>load<u8>(parent + (left >> 1), S.NODE_LINES) | ((edge & S.LINE_MASK) << ((left & 1) << 2));
    store<u8>(node + (left >> 1), lines, S.NODE_LINES);
    store<u32>(row, parent, S.BATCH_PARENTS);
  }
  return row;
}

/** As `search` in `ida/assembly/batches.ts`, but a goal is listed only when it is expanded. It lasts until the next call. */
export function search(work: usize, tasks: u32, budget: u32): u32 {
  const endTask = work + L.WORK_TASKS + tasks * L.TASK_BYTES;
  let generated: u32 = 0;
  let halted = false;
  while (!halted && generated < budget) {
    let listEnd = work;
    for (let task = work + L.WORK_TASKS, space: u32 = L.MAX_ROUND; task < endTask; task += L.TASK_BYTES) {
      const taken = takeBatch(task, space);
      const top = task + (load<u32>(task, L.TASK_OPEN_COUNT) << 2);
      const end = listChildren(work, task, listEnd, top - (taken << 2), top);
      charge(task, <u32>(end - listEnd) >> 2);
      space -= taken;
      listEnd = end;
    }
    generated += <u32>(listEnd - work) >> 2;
    const survivors = sift(work, listEnd);
    for (let task = work + L.WORK_TASKS, first = work; task < endTask; task += L.TASK_BYTES) {
      const taken = load<u32>(task, L.TASK_TAKEN);
      if (taken === 0) continue;
      const end = pushChildren(task, first, survivors, taken);
      if (settle(task, <u32>(end - first) >> 2)) halted = true;
      first = end;
    }
  }
  return generated;
}

/** As `expand` in `ida/assembly/batches.ts`. */
export function expand(work: usize, task: usize, first: u32, count: u32): usize {
  store<u32>(task, 0, L.TASK_GOAL_COUNT);
  const end = sift(work, listChildren(work, task, work, task + (first << 2), task + ((first + count) << 2)));
  pushChildren(task, work, end, 0);
  store<u32>(task, load<u32>(task, L.TASK_OPEN_COUNT) + (<u32>(end - work) >> 2), L.TASK_OPEN_COUNT);
  return work + S.BATCH_PARENTS;
}

/** As `makeChild` in `ida/assembly/batches.ts`. */
export function makeChild(work: usize, task: usize, parent: usize, edge: u32): usize {
  store<u32>(work, parent, S.BATCH_PARENTS);
  store<u32>(work, edge, S.BATCH_EDGES);
  if (load<u32>(parent, S.NODE_LEFT) === 0 || sift(work, work + 4) === work) return 0;
  pushChildren(task, work, work + 4, 0);
  return load<u32>(task + (load<u32>(task, L.TASK_OPEN_COUNT) << 2), L.TASK_STACK);
}
