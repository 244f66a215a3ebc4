import * as L from '../kernel/layout.js';
import { type NodeLayout, nodeLayout } from '../kernel/variants.js';
import { LimitError } from '../puzzle/errors.js';
import { DIRECTIONS, directionAt } from '../puzzle/moves.js';
import { Lookup } from '../tables/lookup.js';
import { mirrorOf, shapeOf } from '../tables/partition.js';
import type { TableSet } from '../tables/table-set.js';
import { makeAutomaton, nextState, UNDO_ONLY_DEPTH } from './automaton.js';
import { runToEnd, type Steps } from './steps.js';
import type { Mode, Report, Task } from './task.js';

/** About a millisecond's work. */
const SLICE_NODES = 50_000;
const MAX_SLACK = 127;
const FOUR_MOVES = Array.from({ length: 256 }, (_, byte) =>
  [0, 2, 4, 6].map((shift) => DIRECTIONS[(byte >> shift) & 3]).join(''),
);

/** Wide batches hide the memory's latency, but overshoot in a small tree. Slack at the root tells which is which. */
function batchSize(slack: number): number {
  return slack < 3 ? 16 : slack < 5 ? 32 : L.MAX_BATCH;
}

/**
 * Few nodes get within this many moves of the bound, and most solutions have used up their slack only after that.
 * So granting those few nodes two more moves costs little, and often finds the next iteration's solution.
 */
function graceMoves(bound: number): number {
  return Math.floor(Math.min(bound * 0.68, 26 + bound / 7));
}

/** One thread's table search. It moves tasks onto the kernel's stack, and what is left of them off it. */
export class Searcher {
  private readonly lookup: Lookup;
  private readonly work: number;
  private readonly node: NodeLayout;
  private readonly bytes: Uint8Array;
  private readonly words: Uint32Array;
  private readonly stack: Uint32Array;
  private readonly mirror: number[] | undefined;
  private readonly pruning: Uint32Array;
  private undoOnly: Uint32Array | undefined;
  /** The last report's open nodes, which are still on the stack. */
  private onStack: { readonly open: readonly string[]; readonly mode: Mode } | undefined;

  constructor(
    private readonly set: TableSet,
    private readonly thread: number,
  ) {
    const { buffer } = set.machine.memory;
    this.work = set.plan.searchWork[thread];
    this.node = nodeLayout(shapeOf(set.partition));
    this.bytes = new Uint8Array(buffer);
    this.words = new Uint32Array(buffer);
    this.stack = new Uint32Array(buffer, this.work + L.WORK_STACK, L.STACK_NODES);
    const nodes = this.work + L.WORK_NODES;
    for (let index = 0; index < L.STACK_NODES; index++) this.stack[index] = nodes + index * this.node.bytes;
    this.lookup = new Lookup(set, this.work, nodes + L.STACK_NODES * this.node.bytes);
    this.mirror = mirrorOf(set.partition);
    this.pruning = new Uint32Array(buffer, set.plan.automaton, set.automaton.bytes / 4);
  }

  private get(field: number): number {
    return this.words[(this.work + field) / 4];
  }

  private put(field: number, value: number): void {
    this.words[(this.work + field) / 4] = value;
  }

  private automatonFor({ mode }: Task): Uint32Array {
    if (mode !== 'all') return this.pruning;
    if (!this.undoOnly) {
      const words = runToEnd(makeAutomaton(this.set.partition, UNDO_ONLY_DEPTH));
      this.undoOnly = new Uint32Array(this.words.buffer, this.set.plan.spareAutomata[this.thread], words.length);
      this.undoOnly.set(words);
    }
    return this.undoOnly;
  }

  /**
   * On a board that is its own mirror image, solutions come in mirrored pairs. Of each pair of first moves this keeps
   * the earlier in the automaton's order, which is the one that the first shortest solution starts with.
   */
  private roots({ board, mode }: Task): readonly string[] {
    const { mirror } = this;
    const symmetric = mirror && board.every((tile, cell) => board[mirror[cell]] === mirror[tile]);
    return symmetric && mode !== 'all' ? ['U', 'R'] : [''];
  }

  /** Replays each path from the root, and pushes the nodes that are within the bound. */
  private load(task: Task, sums: readonly number[], bound: number, open: readonly string[]): void {
    const { lookup, node, words, bytes } = this;
    const slack = (bound - Math.max(...sums)) / 2;
    if (slack < 0 || !Number.isInteger(slack)) throw new Error(`${bound} is no bound for this board`);
    if (bound + 2 > node.maxDepth || bound + 2 - Math.min(...sums) > 2 * MAX_SLACK) {
      throw new LimitError('SEARCH_LIMIT', `the table search can't go to a bound of ${bound} on this board`);
    }
    const automaton = this.automatonFor(task);
    this.put(L.WORK_EDGES, automaton.byteOffset);
    this.put(L.WORK_BOUND, bound);
    this.put(L.WORK_GRACE_DEPTH, task.mode === 'share' || task.mode === 'whole' ? bound - graceMoves(bound) : 0);
    this.put(L.WORK_BATCH, batchSize(slack));
    this.put(L.WORK_OPEN_COUNT, 0);
    words[(lookup.root + L.NODE_STATE) / 4] = automaton[task.board.indexOf(this.set.partition.blankHome)];
    for (const [view, sum] of sums.entries()) lookup.setSlack(view, (bound - sum) / 2);

    // The nodes along the path before stand in a row after the root, and the next path starts where it parts from it.
    const along = (depth: number): number => lookup.root + depth * node.bytes;
    let before = '';
    for (const path of open[0] === '' ? this.roots(task) : open) {
      let depth = 0;
      while (depth < before.length && before[depth] === path[depth]) depth++;
      for (; depth < path.length; depth++) {
        const edge = nextState(automaton, words[(along(depth) + L.NODE_STATE) / 4], directionAt(path, depth));
        const child = edge && lookup.kernel.makeChild(this.work, along(depth), edge) >>> 0;
        if (!child) break;
        bytes.copyWithin(along(depth + 1), child, child + node.bytes);
      }
      before = path.slice(0, depth);
      if (depth < path.length) continue;
      const count = this.get(L.WORK_OPEN_COUNT);
      bytes.copyWithin(this.stack[count], along(depth), along(depth + 1));
      this.put(L.WORK_OPEN_COUNT, count + 1);
    }
  }

  private pathOf(node: number): string {
    const depth = this.words[(node + L.NODE_STATUS) / 4] >>> L.STATUS_DEPTH_SHIFT;
    let path = '';
    for (let at = node + this.node.pathOffset; path.length < depth; at++) path += FOUR_MOVES[this.bytes[at]];
    return path.slice(0, depth);
  }

  *run(task: Task): Steps<Report> {
    const start = performance.now();
    const { mode } = task;
    const sums = this.lookup.sums(task.board);
    let { bound } = task;
    if (task.open !== this.onStack?.open || mode !== this.onStack.mode) this.load(task, sums, bound, task.open);
    this.onStack = undefined;

    let solutions = bound === 0 ? [''] : [];
    let nodes = 0;
    let nodesAtBound = 0;
    let yieldAt = SLICE_NODES;
    const solved = (): boolean => mode !== 'all' && solutions[0]?.length === bound;
    while (nodes < task.maxNodes && !solved()) {
      if (this.get(L.WORK_OPEN_COUNT) === 0) {
        if (mode !== 'whole' || solutions.length > 0) break;
        bound += 2;
        nodesAtBound = 0;
        this.load(task, sums, bound, ['']);
      }
      const generated = this.lookup.kernel.search(this.work, Math.min(yieldAt, task.maxNodes) - nodes);
      nodes += generated;
      nodesAtBound += generated;
      for (let goal = 0; goal < this.get(L.WORK_GOAL_COUNT); goal++) {
        const path = this.pathOf(this.get(L.WORK_GOALS + goal * 4));
        if (mode === 'all') solutions.push(path);
        else if (solutions.length === 0 || path.length < solutions[0].length) solutions = [path];
        this.put(L.WORK_GRACE_DEPTH, 0);
      }
      if (nodes < yieldAt) continue;
      if (performance.now() - start >= task.maxMs) break;
      yieldAt = nodes + SLICE_NODES;
      yield;
    }

    const stack = this.stack.subarray(0, solved() ? 0 : this.get(L.WORK_OPEN_COUNT));
    const open = Array.from(stack, (node) => this.pathOf(node));
    this.onStack = { open, mode };
    return { bound, open, solutions, nodes, nodesAtBound, ms: performance.now() - start };
  }
}
