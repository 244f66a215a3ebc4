import { lanes } from '../../kernel/assembly/lanes';
import * as L from '../../kernel/layout';
import {
  CELLS,
  EDGE,
  LATER_SLACKS,
  LOOKUP,
  PARENT,
  RANK,
  SLACKS,
  STAGE_BYTES,
  SURVIVORS,
} from '../../pdb/assembly/columns';
import { patternOf, slotOf } from '../../pdb/assembly/evaluate';
import { lookUp, ONE_SLACK_EACH } from '../../pdb/assembly/lookup';
import { stepped } from '../../pdb/assembly/region';
import { cells } from '../../pdb/assembly/shape';
import { addGoal, charge, settle, takeBatch } from './tasks';

/* One iteration of IDA* on pattern databases: pop a batch of nodes, list their children, look them up, and push the survivors. */

/** Adds the moves that the automaton allows from each parent to the list. Returns its new end. */
function listChildren(task: usize, listEnd: usize, firstParent: usize, endParent: usize): usize {
  const edges = load<u32>(task, L.TASK_EDGES);
  let child = listEnd;
  for (let entry = firstParent; entry < endParent; entry += 4) {
    const parent = load<u32>(entry, L.TASK_STACK);
    const state = load<u32>(parent, L.NODE_STATE);
    // Writes four children, and keeps as many as there are.
    v128.store(child, v128.load(edges + ((state >> L.EDGE_TARGET_SHIFT) << 2)), EDGE);
    v128.store(child, v128.load32_splat(entry, L.TASK_STACK), PARENT);
    v128.store(child, v128.load32_splat(parent, L.NODE_SLACKS), SLACKS);
    child += ((state >> L.EDGE_COUNT_SHIFT) & L.EDGE_COUNT_MASK) << 2;
  }
  return child;
}

function copyPair(to: usize, from: usize): void {
  v128.store(to, v128.load(from));
  v128.store(to, v128.load(from, 16), 16);
}

/** Copies all but the first 16 bytes, which a child has of its own. */
function copyNode(to: usize, from: usize, bytes: u32): void {
  v128.store(to, v128.load(from, 16), 16);
  v128.store(to, v128.load(from, 32), 32);
  v128.store(to, v128.load(from, 48), 48);
  v128.store(to, v128.load(from, 64), 64);
  v128.store(to, v128.load(from, 80), 80);
  if (bytes === <u32>L.MIN_NODE_BYTES) return;
  v128.store(to, v128.load(from, 96), 96);
  // Nodes end on a multiple of 16 bytes, so the last pair may overlap the one before.
  if (bytes > 112) for (let end = bytes; end > 112; end -= 32) copyPair(to + end - 32, from + end - 32);
}

function isGoal(work: usize, node: usize): bool {
  for (let index: u32 = 0; index < load<u32>(work, L.VIEWS_SLOTS); index++) {
    const slot = slotOf(node, index);
    if (load<u16>(slot) !== 0) return false;
    if ((load<u32>(slot, 4) & L.SLOT_CELLS_MASK) !== load<u32>(patternOf(work, index), L.PATTERN_HOME_MASK))
      return false;
  }
  return true;
}

/** Writes a stage's slot into the node. Returns the row in the stage before. */
function writeSlot(node: usize, row: usize): usize {
  const slot = node + load<u16>(row, RANK + 2);
  store<u32>(slot, load<u32>(row, RANK));
  store<u32>(slot, load<u32>(row, CELLS), 4);
  return row - STAGE_BYTES;
}

/** Gives the node its extra slack, or lists it as a goal. */
function checkDeepNode(work: usize, task: usize, node: usize, depth: u32): void {
  const isWeighted = load<u32>(task, L.TASK_IS_WEIGHTED) !== 0;
  if (
    isWeighted ? load<u8>(task + depth, L.TASK_EXTRA_SLACKS) !== 0 : depth === load<u32>(task, L.TASK_EXTRA_SLACK_DEPTH)
  ) {
    store<u32>(node, load<u32>(node, L.NODE_SLACKS) + ONE_SLACK_EACH, L.NODE_SLACKS);
    store<u32>(node, load<u32>(node, L.NODE_SLACKS + 4) + ONE_SLACK_EACH, L.NODE_SLACKS + 4);
  }
  // The bound is a proven lower bound, so no goal is nearer.
  if (depth >= load<u32>(task, L.TASK_BOUND) && isGoal(work, node)) addGoal(task, node);
}

function makeNodes(work: usize, task: usize, first: usize, taken: u32, stages: u32, bytes: u32): usize {
  const deep = min(load<u32>(task, L.TASK_EXTRA_SLACK_DEPTH) - 1, load<u32>(task, L.TASK_BOUND) - 1);
  const nodesEnd = load<u32>(task, L.TASK_NODES_END);
  let free = task + (load<u32>(task, L.TASK_OPEN_COUNT) << 2);
  let open = free - (taken << 2);
  let child = first;
  for (; load<u32>(child, PARENT) < nodesEnd; child += 4, open += 4, free += 4) {
    // Swapping keeps the stack a list of all nodes, and hands the parents' nodes back as free ones.
    const node = load<u32>(free, L.TASK_STACK);
    store<u32>(free, load<u32>(open, L.TASK_STACK), L.TASK_STACK);
    store<u32>(open, node, L.TASK_STACK);

    const parent = load<u32>(child, PARENT);
    inline.always(copyNode(node, parent, bytes));
    const edge = load<u32>(child, EDGE);
    const depth = load<u32>(parent, L.NODE_DEPTH);
    store<u32>(node, edge, L.NODE_STATE);
    store<u32>(node, depth + 1, L.NODE_DEPTH);
    store<u32>(node, load<u32>(child, SLACKS), L.NODE_SLACKS);
    store<u32>(node, load<u32>(child, LATER_SLACKS), L.NODE_SLACKS + 4);
    const pathByte = bytes - 1 - (depth >> 2);
    store<u8>(node + pathByte, ((<u32>load<u8>(parent + pathByte)) << 2) + (edge & 3));
    store<u8>(node + ((edge & L.EDGE_MOVE_MASK) >> 2), load<u32>(child, LOOKUP) >> L.LOOKUPS_TILE_SHIFT, L.NODE_BOARD);

    let row = writeSlot(node, load<u32>(child + (stages - 1) * STAGE_BYTES, SURVIVORS));
    if (stages > 1) row = writeSlot(node, load<u32>(row, SURVIVORS));
    if (stages > 2) for (let stage: u32 = 2; stage < stages; stage++) row = writeSlot(node, load<u32>(row, SURVIVORS));
    if (depth >= deep) checkDeepNode(work, task, node, depth + 1);
  }
  return child;
}

/**
 * Makes a node of each of a task's survivors, and puts it on the stack in place of the `taken` nodes at its top.
 * Returns where the next task's survivors start. The usual shapes get constants.
 */
function pushChildren(work: usize, task: usize, first: usize, taken: u32): usize {
  const stages = load<u32>(work, L.VIEWS_STAGES);
  const bytes = load<u32>(work, L.VIEWS_NODE_BYTES);
  if (FIXED_CELLS === 16 && stages === 2 && bytes === 96)
    return inline.always(makeNodes(work, task, first, taken, 2, 96));
  if (FIXED_CELLS === 16 && stages === 2 && bytes === 112)
    return inline.always(makeNodes(work, task, first, taken, 2, 112));
  return makeNodes(work, task, first, taken, stages, bytes);
}

/** The slack of the first two views. */
function slackOf(entry: usize): u32 {
  const node = load<u32>(entry, L.TASK_STACK);
  return <u32>load<u8>(node, L.NODE_SLACKS) + <u32>load<u8>(node, L.NODE_SLACKS + 1);
}

/** For a weighted search: sorts the top of the stack, so that the nodes with the most slack are expanded first. */
function sortTop(task: usize, count: u32): void {
  const end = task + (load<u32>(task, L.TASK_OPEN_COUNT) << 2);
  const first = end - (count << 2);
  for (let entry = first + 4; entry < end; entry += 4) {
    const node = load<u32>(entry, L.TASK_STACK);
    const slack = slackOf(entry);
    let to = entry;
    for (; to > first && slackOf(to - 4) > slack; to -= 4)
      store<u32>(to, load<u32>(to - 4, L.TASK_STACK), L.TASK_STACK);
    store<u32>(to, node, L.TASK_STACK);
  }
}

/** Leaves the survivors of a list, in their order, and ends them with a parent that is no task's. */
function sift(work: usize, listEnd: usize): usize {
  const end = lookUp(work, listEnd);
  store<u32>(end, -1, PARENT);
  return end;
}

/** Lists the children of a batch from each task that has a budget, as far as there is space. */
function listRound(work: usize, endTask: usize): usize {
  let listEnd = work;
  let space: u32 = L.MAX_ROUND;
  for (let task = work + L.WORK_TASKS; task < endTask; task += L.TASK_BYTES) {
    const taken = takeBatch(task, space);
    const top = task + (load<u32>(task, L.TASK_OPEN_COUNT) << 2);
    const end = listChildren(task, listEnd, top - (taken << 2), top);
    charge(task, <u32>(end - listEnd) >> 2);
    space -= taken;
    listEnd = end;
  }
  return listEnd;
}

/**
 * Runs the first `tasks` tasks until one has used up its budget, found a goal or emptied its stack, or until `budget`
 * children are generated in all. Returns that count. A task with a budget must have open nodes, and no goals listed.
 */
export function search(work: usize, tasks: u32, budget: u32): u32 {
  const endTask = work + L.WORK_TASKS + tasks * L.TASK_BYTES;
  let generated: u32 = 0;
  let halted = false;
  while (!halted && generated < budget) {
    const listEnd = listRound(work, endTask);
    generated += <u32>(listEnd - work) >> 2;
    sift(work, listEnd);
    for (let task = work + L.WORK_TASKS, first = work; task < endTask; task += L.TASK_BYTES) {
      const taken = load<u32>(task, L.TASK_TAKEN);
      if (taken === 0) continue;
      const end = pushChildren(work, task, first, taken);
      if (settle(task, <u32>(end - first) >> 2)) halted = true;
      if (load<u32>(task, L.TASK_IS_WEIGHTED)) sortTop(task, <u32>(end - first) >> 2);
      first = end;
    }
  }
  return generated;
}

/**
 * Adds the children of some open nodes to the top of the stack, and leaves those nodes where they are. Returns the
 * address of the list of the children's parents.
 */
export function expand(work: usize, task: usize, first: u32, count: u32): usize {
  const end = sift(work, listChildren(task, work, task + (first << 2), task + ((first + count) << 2)));
  store<u32>(task, 0, L.TASK_GOAL_COUNT);
  pushChildren(work, task, work, 0);
  store<u32>(task, load<u32>(task, L.TASK_OPEN_COUNT) + (<u32>(end - work) >> 2), L.TASK_OPEN_COUNT);
  return work + PARENT;
}

/** Fills the first free node with one child of `parent`, and returns it; 0 if the bound cuts that child. */
export function makeChild(work: usize, task: usize, parent: usize, edge: u32): usize {
  store<u32>(work, parent, PARENT);
  store<u32>(work, edge, EDGE);
  store<u32>(work, load<u32>(parent, L.NODE_SLACKS), SLACKS);
  if (sift(work, work + 4) === work) return 0;
  store<u32>(task, 0, L.TASK_GOAL_COUNT);
  pushChildren(work, task, work, 0);
  return load<u32>(task + (load<u32>(task, L.TASK_OPEN_COUNT) << 2), L.TASK_STACK);
}

/** Bit 0 of each of four bytes, side by side. */
function lowestBits(bytes: u32): u32 {
  return ((bytes & ONE_SLACK_EACH) * 0x01020408) >> 24;
}

/** Sets bit `8 * direction + view` for each move from the root node that lowers that view's sum. */
export function downhillMoves(work: usize, blank: u32): u32 {
  let end = work;
  for (let direction: u32 = 0; direction < 4; direction++) {
    store<u32>(end, blank * 4 + direction, EDGE);
    if ((stepped(1 << blank, direction) & ((1 << cells()) - 1)) !== 0) end += 4;
  }
  v128.store(work, lanes(<i32>work + L.WORK_ROOT), PARENT);
  // With a slack of 1 in each view no child is cut, and what is left of it tells which way the move went.
  v128.store(work, lanes(ONE_SLACK_EACH), SLACKS);
  store<u32>(work + L.WORK_ROOT, ONE_SLACK_EACH, L.NODE_SLACKS + 4);
  lookUp(work, end);
  let moves: u32 = 0;
  for (let child = work; child < end; child += 4) {
    const views = lowestBits(load<u32>(child, SLACKS)) | (lowestBits(load<u32>(child, LATER_SLACKS)) << 4);
    moves |= views << ((load<u32>(child, EDGE) & 3) << 3);
  }
  return moves;
}
