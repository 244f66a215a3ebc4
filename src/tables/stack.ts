import type { Kernel } from '../kernel/kernel.js';
import * as L from '../kernel/layout.js';
import { LimitError } from '../puzzle/errors.js';
import { metricOf } from '../puzzle/metric.js';
import type { Size } from '../puzzle/size.js';
import { runToEnd } from '../runtime/steps.js';
import type { Effects } from './automaton.js';
import { makeAutomaton, UNDO_ONLY_DEPTH } from './automaton.js';
import { mirrorOf } from './symmetry.js';
import type { Views, WorkArea } from './work-area.js';

/** The roots of the subtrees that are left of an iteration, each as its path from the board, the first to search last. */
export type Stack = readonly string[];
export const WHOLE_TREE: Stack = [''];

/**
 * - `share`: stop at the first solution within the bound. On the way, look a little past the bound for a spare: a
 *   solution for the next bound. If the iteration then fails, the spare is optimal, and the next iteration is not needed.
 * - `whole`: the same, and since `open` is all that is left of its iteration, go on to higher bounds.
 * - `prove`: a spare is known, so stay within the bound.
 * - `all`: report every solution within the bound, and so prune only moves that undo the last.
 */
export const MODES = ['share', 'whole', 'prove', 'all'] as const;
export type Mode = (typeof MODES)[number];

export const MAX_SLACK = 127;

/** Wide batches hide the memory's latency, but overshoot in a small tree. Slack at the root tells which is which. */
function batchSize(slack: number): number {
  return slack < 3 ? 16 : slack < 5 ? 32 : L.MAX_BATCH;
}

/** A few spare nodes keep the tracks' busiest ones from meeting in one set of the cache. */
function poolBytes({ nodeBytes }: Views): number {
  return (L.STACK_NODES + 6) * nodeBytes;
}

export function trackCount(views: Views): number {
  return Math.min(L.MAX_TRACKS, Math.floor(L.NODES_BYTES / poolBytes(views)));
}

export function tooDeep(bound: number): LimitError {
  return new LimitError('SEARCH_LIMIT', `the table search can't go to a bound of ${bound} on this board`);
}

/** The stack of one track of a work area. It turns paths into nodes, and nodes into paths. */
export abstract class KernelStack {
  readonly track: number;
  /** The kernel's functions for these nodes. */
  abstract readonly loops: Pick<Kernel, 'search' | 'expand' | 'makeChild'>;
  /** Of a node that is not the root. */
  abstract readonly mostChildren: number;
  protected views: Views | undefined;
  protected board: readonly number[] = [];
  protected isOwnMirror = false;
  /** What the tables give the root. */
  firstBound = 0;

  constructor(
    readonly area: WorkArea,
    private readonly index: number,
  ) {
    this.track = area.address + L.WORK_TRACKS + index * L.TRACK_BYTES;
  }

  get(field: number): number {
    return this.area.words[(this.track + field) >>> 2];
  }

  put(field: number, value: number): void {
    this.area.words[(this.track + field) >>> 2] = value;
  }

  /** The least of a node's slacks. */
  slackOf(node: number): number {
    let least = MAX_SLACK;
    for (let view = 0; view < (this.views as Views).records[L.VIEWS_COUNT]; view++)
      least = Math.min(least, this.area.bytes[node + L.NODE_SLACKS + view]);
    return least;
  }

  get count(): number {
    return this.get(L.TRACK_OPEN_COUNT);
  }

  /** The addresses of all nodes: first the open ones, and then the free ones. */
  get nodes(): Uint32Array {
    return new Uint32Array(this.area.bytes.buffer, this.track + L.TRACK_STACK, L.STACK_NODES);
  }

  private layNodes(views: Views): void {
    const { nodes } = this;
    const first = this.area.address + L.WORK_NODES + this.index * poolBytes(views);
    for (let index = 0; index < nodes.length; index++) nodes[index] = first + index * views.nodeBytes;
    this.put(L.TRACK_NODES_END, first + poolBytes(views));
  }

  /** Looks a new root up, and returns its bound. */
  protected abstract evaluate(views: Views, board: readonly number[]): number;
  /** Does the rest of `load`, on a stack that is empty. */
  protected abstract fill(views: Views, bound: number, open: Stack, mode: Mode): void;
  /** The automaton's edge for a path's next move, or 0 if that is banned. */
  protected abstract edgeAfter(automaton: Uint32Array, state: number, path: string, index: number): number;
  /** From the board to an open node, or to the goal by way of a node that the kernel has listed as one. */
  abstract pathOf(node: number, isGoal?: boolean): string;

  /** The metric's moves, as an automaton is made of them. */
  protected abstract effectsOn(size: Size): Effects;

  /** The address of the automaton that bans only moves that undo the last. */
  private undoOnlyAutomaton({ domain }: Views): number {
    const { area } = this;
    const address = area.address + L.WORK_SPARE_AUTOMATON;
    if (area.undoOnly !== metricOf(domain))
      area.words.set(runToEnd(makeAutomaton(this.effectsOn(domain), UNDO_ONLY_DEPTH)), address / 4);
    area.undoOnly = metricOf(domain);
    return address;
  }

  protected get automaton(): Uint32Array {
    return this.area.words.subarray(this.get(L.TRACK_EDGES) / 4);
  }

  /** Makes a board the root, unless it is already. Returns its bound. The first track must be the first to get new views. */
  setRoot(views: Views, board: readonly number[]): number {
    if (views.nodeBytes !== this.views?.nodeBytes) this.layNodes(views);
    if (views === this.views && board.every((tile, cell) => tile === this.board[cell])) return this.firstBound;
    this.views = undefined;
    this.firstBound = this.evaluate(views, board);
    const mirror = views.without.includes('mirror') ? undefined : mirrorOf(views.domain);
    this.isOwnMirror = mirror !== undefined && board.every((tile, cell) => board[mirror[cell]] === mirror[tile]);
    this.views = views;
    this.board = board;
    return this.firstBound;
  }

  /** Makes the nodes at the ends of these paths the whole stack, as far as they are within the bound. */
  load(bound: number, open: Stack, mode: Mode): void {
    const views = this.views as Views;
    const slack = (bound - this.firstBound) / metricOf(views.domain).step;
    if (!Number.isInteger(slack)) throw new Error(`${bound} is no bound for this board`);
    if (bound + 2 > views.maxDepth) throw tooDeep(bound);
    this.put(L.TRACK_OPEN_COUNT, 0);
    if (slack < 0) return;
    const prunes = mode !== 'all' && !views.without.includes('pruning');
    this.put(L.TRACK_EDGES, prunes ? views.automaton : this.undoOnlyAutomaton(views));
    this.put(L.TRACK_BOUND, bound);
    this.put(L.TRACK_BATCH, batchSize(slack));
    this.fill(views, bound, open, mode);
    this.put(L.TRACK_GOAL_COUNT, 0);
  }

  protected push(node: number): void {
    const { count } = this;
    this.area.bytes.copyWithin(this.get(L.TRACK_STACK + 4 * count), node, node + (this.views as Views).nodeBytes);
    this.put(L.TRACK_OPEN_COUNT, count + 1);
  }

  /** The nodes along the path before stand in a row, and the next path starts where it parts from it. */
  protected replay(root: number, paths: readonly string[]): void {
    const { area, track, automaton } = this;
    const { bytes, words } = area;
    const size = (this.views as Views).nodeBytes;
    const along = (depth: number): number => (depth > 0 ? area.address + L.WORK_ROOT + depth * size : root);
    let before = '';
    for (const path of paths) {
      let depth = 0;
      while (depth < before.length && before[depth] === path[depth]) depth++;
      for (; depth < path.length; depth++) {
        const edge = this.edgeAfter(automaton, words[(along(depth) + L.NODE_STATE) / 4], path, depth);
        const child = edge && this.loops.makeChild(area.address, track, along(depth), edge) >>> 0;
        if (!child) break;
        bytes.copyWithin(along(depth + 1), child, child + size);
      }
      before = path.slice(0, depth);
      if (depth === path.length) this.push(along(depth));
    }
  }

  get openPaths(): string[] {
    return this.count === 0 ? [] : Array.from(this.nodes.subarray(0, this.count), (node) => this.pathOf(node));
  }
}

/** The stacks of a work area's tracks. A track has the nodes of one kind of table at a time. */
export class Stacks {
  private readonly stacks: KernelStack[] = [];

  constructor(readonly area: WorkArea) {}

  at(index: number, Class: StackClass): KernelStack {
    if (!(this.stacks[index] instanceof Class)) this.stacks[index] = new Class(this.area, index);
    return this.stacks[index];
  }
}

export type StackClass = new (area: WorkArea, track: number) => KernelStack;
