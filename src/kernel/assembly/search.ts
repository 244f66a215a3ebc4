import {
  EDGE_COUNT_MASK,
  EDGE_COUNT_SHIFT,
  EDGE_TARGET_SHIFT,
  MOVE_SIDEWAYS,
  MOVE_SLACK_UNIT,
  MOVE_TO,
  MOVE_UPRIGHT,
  NODE_STATE,
  NODE_STATUS,
  PATTERN_BYTES,
  PATTERN_HOMES,
  PATTERN_TABLE,
  PATTERNS,
  SLOT_BYTES,
  SLOT_CELLS_MASK,
  STACK_NODES,
  STACK_RESERVE,
  STATUS_DEPTH_SHIFT,
  WORK_BATCH,
  WORK_BOUND,
  WORK_EDGES,
  WORK_GOAL_COUNT,
  WORK_GOALS,
  WORK_GRACE_DEPTH,
  WORK_OPEN_COUNT,
  WORK_ROOT,
  WORK_STACK,
} from '../layout';
import { CELLS, EDGE, PARENT, ROW, SIDEWAYS_CELLS, SIDEWAYS_TILE, STATUS, SURVIVORS, TILE } from './batch';
import { lanes } from './lanes';
import { lookUp, moveRecord } from './lookup';
import { stepped } from './region';
import { cells, nodeBytes, pathOffset, patterns, slotsOffset, views } from './shape';

/* One iteration of IDA*: pop a batch of nodes, list their children, look them up, and push the survivors. */

const ONE_SLACK_EACH = 0x0101;

/** Lists the moves that the automaton allows from each parent. Returns the end of the list. */
function listChildren(work: usize, firstParent: usize, endParent: usize): usize {
  const edges = load<u32>(work, WORK_EDGES);
  let child = work;
  for (let entry = firstParent; entry < endParent; entry += 4) {
    const parent = load<u32>(entry, WORK_STACK);
    const state = load<u32>(parent, NODE_STATE);
    // Writes four children, and keeps as many as there are.
    v128.store(child, v128.load(edges + ((state >> EDGE_TARGET_SHIFT) << 2)), EDGE);
    v128.store(child, v128.load32_splat(entry, WORK_STACK), PARENT);
    v128.store(child, v128.load32_splat(parent, NODE_STATUS), STATUS);
    child += ((state >> EDGE_COUNT_SHIFT) & EDGE_COUNT_MASK) << 2;
  }
  return child;
}

function copyNode(to: usize, from: usize): void {
  // No node is shorter than 96 bytes.
  v128.store(to, v128.load(from));
  v128.store(to, v128.load(from, 16), 16);
  v128.store(to, v128.load(from, 32), 32);
  v128.store(to, v128.load(from, 48), 48);
  v128.store(to, v128.load(from, 64), 64);
  v128.store(to, v128.load(from, 80), 80);
  if (nodeBytes() > 96) v128.store(to, v128.load(from, 96), 96);
  if (nodeBytes() > 112) {
    for (let offset: u32 = 112; offset < nodeBytes(); offset += 16) v128.store(to + offset, v128.load(from + offset));
  }
}

/** Moves a tile on one view's board, and returns the address of its slot, less the offset of the slots. */
function moveOnBoard(node: usize, move: usize, tile: u32): usize {
  store<u8>(node + load<u8>(move, MOVE_TO), tile);
  return node + ((tile & 0xf8) << 1) + ((<u32>load<u8>(move, MOVE_SLACK_UNIT + 1)) << 3);
}

function isGoal(node: usize): bool {
  for (let pattern: u32 = 0; pattern < patterns(); pattern++) {
    const slot = node + slotsOffset() + 2 * SLOT_BYTES * pattern;
    const record = PATTERNS + pattern * PATTERN_BYTES;
    if (load<u32>(slot) !== load<u32>(record, PATTERN_TABLE)) return false;
    if ((load<u32>(slot, 4) & SLOT_CELLS_MASK) !== load<u32>(record, PATTERN_HOMES)) return false;
  }
  return true;
}

/** Makes a node of each survivor, and puts it on the stack in place of the parents. */
function pushChildren(work: usize, end: usize, firstParent: usize, firstFree: usize): void {
  for (let survivor = work; survivor < end; survivor += 4) {
    // Swapping keeps the stack a list of all nodes, and hands the parents' nodes back as free ones.
    const open = survivor + (firstParent - work);
    const free = survivor + (firstFree - work);
    const node = load<u32>(free, WORK_STACK);
    store<u32>(free, load<u32>(open, WORK_STACK), WORK_STACK);
    store<u32>(open, node, WORK_STACK);

    const child = load<u32>(survivor, SURVIVORS);
    const parent = load<u32>(child, PARENT);
    copyNode(node, parent);
    const edge = load<u32>(child, EDGE);
    const status = load<u32>(child, STATUS);
    const depth = status >> STATUS_DEPTH_SHIFT;
    store<u32>(node, edge, NODE_STATE);
    const grace = <u32>(depth + 1 === load<u32>(work, WORK_GRACE_DEPTH)) * ONE_SLACK_EACH;
    store<u32>(node, status + (1 << STATUS_DEPTH_SHIFT) + grace, NODE_STATUS);
    const pathByte = pathOffset() + (depth >> 2);
    store<u8>(node + pathByte, <u32>load<u8>(parent + pathByte) | ((edge & 3) << ((depth & 3) << 1)));

    const move = moveRecord(edge);
    const slot = moveOnBoard(node, move + MOVE_UPRIGHT, load<u32>(child, TILE)) + slotsOffset();
    store<u32>(slot, load<u32>(child, ROW));
    store<u32>(slot, load<u32>(child, CELLS), 4);
    if (views() > 1) {
      const sidewaysSlot = moveOnBoard(node, move + MOVE_SIDEWAYS, load<u32>(child, SIDEWAYS_TILE)) + slotsOffset();
      store<u32>(sidewaysSlot, load<u32>(child, SIDEWAYS_CELLS), 4);
    }

    // The bound is a proven lower bound, so no goal is nearer.
    if (depth + 1 >= load<u32>(work, WORK_BOUND) && isGoal(node)) {
      const goals = load<u32>(work, WORK_GOAL_COUNT);
      store<u32>(work + (goals << 2), node, WORK_GOALS);
      store<u32>(work, goals + 1, WORK_GOAL_COUNT);
    }
  }
}

/** Expands batches until `budget` children are generated, a goal is found or no node is open. Returns that count. */
export function search(work: usize, budget: u32): u32 {
  let generated: u32 = 0;
  let open = load<u32>(work, WORK_OPEN_COUNT);
  store<u32>(work, 0, WORK_GOAL_COUNT);
  while (open > 0 && generated < budget && load<u32>(work, WORK_GOAL_COUNT) === 0) {
    const batch = open + STACK_RESERVE > <u32>STACK_NODES ? 1 : min(open, load<u32>(work, WORK_BATCH));
    const top = work + (open << 2);
    const firstParent = top - (batch << 2);
    const listEnd = listChildren(work, firstParent, top);
    const end = lookUp(work, listEnd);
    pushChildren(work, end, firstParent, top);
    generated += <u32>(listEnd - work) >> 2;
    open += (<u32>(end - work) >> 2) - batch;
  }
  store<u32>(work, open, WORK_OPEN_COUNT);
  return generated;
}

/** Fills the first free node with one child of `parent`, and returns it; 0 if the bound cuts that child. */
export function makeChild(work: usize, parent: usize, edge: u32): usize {
  store<u32>(work, parent, PARENT);
  store<u32>(work, edge, EDGE);
  store<u32>(work, load<u32>(parent, NODE_STATUS), STATUS);
  if (lookUp(work, work + 4) === work) return 0;
  const top = work + (load<u32>(work, WORK_OPEN_COUNT) << 2);
  store<u32>(work, 0, WORK_GOAL_COUNT);
  pushChildren(work, work + 4, top, top);
  return load<u32>(top, WORK_STACK);
}

/** Sets bit `2 * direction + view` for each move from the root node that lowers that view's sum. */
export function downhillMoves(work: usize, blank: u32): u32 {
  let end = work;
  for (let direction: u32 = 0; direction < 4; direction++) {
    store<u32>(end, blank * 4 + direction, EDGE);
    if ((stepped(1 << blank, direction) & ((1 << cells()) - 1)) !== 0) end += 4;
  }
  v128.store(work, v128.load32_splat(work, WORK_ROOT), PARENT);
  // With a slack of 1 in each view no child is cut, and what is left of it tells which way the move went.
  v128.store(work, lanes(ONE_SLACK_EACH), STATUS);
  lookUp(work, end);
  let moves: u32 = 0;
  for (let child = work; child < end; child += 4) {
    const slack = load<u32>(child, STATUS);
    moves |= ((slack & 1) | ((slack >> 7) & 2)) << ((load<u32>(child, EDGE) & 3) << 1);
  }
  return moves;
}
