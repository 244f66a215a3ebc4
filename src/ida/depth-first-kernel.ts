import { WORK_NODES } from '../kernel/layout.js';
import { type PlainHeuristic, plainValue } from '../puzzle/estimator.js';
import { type Domain, frameOf } from '../puzzle/frame.js';
import { type Goal, toGoal } from '../puzzle/goal.js';
import { DIRECTIONS, toPath } from '../puzzle/moves.js';
import type { Objective } from '../puzzle/objective.js';
import { type Grid, invert, sameTiles, type Tiles } from '../puzzle/tiles.js';
import { type Tuning, type Views, type WorkArea, workBytesFor } from '../tables/work-area.js';
import * as G from './depth-first-layout.js';
import { type Block, blockAt, writeBoard, writeGoal } from './depth-first-records.js';
import { type Kernel, type Layer, MAX_BOUND, type Mode, type Stack, tooDeep } from './kernel.js';

const ALL_MOVES = 15;
/** The bit that tells a small letter's code from its capital's. */
const SMALL = 32;

/** The directions of some children of a level, in their order. */
function directionsIn(children: number): number[] {
  const directions = [];
  for (let child = 0; child < 8; child++) if ((children >> child) & 1) directions.push(child & 3);
  return directions;
}

/** The views that the depth-first kernel searches by. */
export interface DepthFirstViews extends Views {
  readonly goal: Grid;
  /** The lower bound without tables. */
  readonly heuristic: PlainHeuristic;
}

export function depthFirstViews(
  { domain, goal }: { readonly domain: Domain; readonly goal: Goal },
  objective: Objective,
  { without, weight }: Tuning,
  heuristic: PlainHeuristic,
): DepthFirstViews {
  const [{ width, height, tiles }, { step }] = [goal, objective.deepeningFor(goal)];
  const kernel = 'depth-first';
  return { kernel, domain, without, weight, step, maxDepth: MAX_BOUND, goal: { width, height, tiles }, heuristic };
}

/** The entry of a module that is built on `assembly/depth-first.ts`. */
export type Run = (call: number, at: number, argument: number) => number;

/**
 * IDA* in a textbook's order, for any size and goal. Its memory holds only the levels of one path, so the other paths
 * of a stack wait here for their turn. A task has an exact goal's board and paths in that goal's frame. The loop has
 * them as the user does, so that it tries the moves in the user's order.
 */
export class DepthFirstKernel implements Kernel {
  budget = 0;
  readonly maxLayer = 1000;
  readonly widthShare = 1 / 4;
  protected run: Run;
  /** The most steps that one move can take. */
  protected longestMove = 1;
  protected readonly at: number;
  protected views: DepthFirstViews | undefined;
  protected goal!: Goal;
  private board: readonly number[] = [];
  private firstBound = 0;
  private mapped: Block | undefined;
  /** The letter of each of the kernel's directions, and for each letter's code, large or small, the direction. */
  private letters = DIRECTIONS;
  private readonly directions = new Uint8Array(128);
  /** The index of the root's level among the block's words. */
  protected first = 0;
  private waiting: string[] = [];
  private hasLevels = false;
  private solutions: string[] = [];
  private expanded = 0;

  constructor(protected readonly area: WorkArea) {
    this.run = (area.exports as { run: Run }).run;
    this.at = area.address + WORK_NODES;
  }

  /** A memory that is not shared empties its arrays when it grows. */
  protected get block(): Block {
    if (!this.mapped?.bytes.length)
      this.mapped = blockAt(this.area.bytes.buffer, this.at, workBytesFor(this.goal) - WORK_NODES);
    return this.mapped;
  }

  private get depth(): number {
    return this.block.words[G.DEPTH / 4];
  }

  get count(): number {
    return this.waiting.length + Number(this.hasLevels);
  }

  maxTasks(): number {
    return 1;
  }

  protected use(views: DepthFirstViews): void {
    const goal = toGoal(views.goal.tiles, views.goal);
    [this.views, this.goal, this.mapped] = [views, goal, undefined];
    const directions = goal.isExact ? frameOf(goal).directions : [0, 1, 2, 3];
    for (const [index, direction] of directions.entries())
      for (const size of [0, SMALL]) this.directions[DIRECTIONS.charCodeAt(index) | size] = direction;
    this.letters = toPath(invert(directions));
    writeGoal(this.block, views.heuristic, goal);
  }

  setRoot(views: DepthFirstViews, board: readonly number[]): number {
    if (views !== this.views) this.use(views);
    else if (sameTiles(board, this.board)) return this.firstBound;
    this.board = [];
    const { goal, block } = this;
    const frame = goal.isExact ? frameOf(goal) : undefined;
    const tiles = frame ? frame.cells.map((cell) => frame.tiles[board[cell]]) : board;
    const end = writeBoard(block, goal, tiles);
    block.words[end / 4] = G.NO_MOVE << G.LEVEL_MOVE_SHIFT;
    this.first = end / 4 + 1;
    block.words[G.FIRST_LEVEL / 4] = this.at + 4 * this.first;
    this.firstBound = Math.max(this.evaluate(views, tiles), Number(!goal.isReached(tiles)));
    this.board = board;
    return this.firstBound;
  }

  /** Writes what the lower bound needs of a new root, which is as the user has it, and returns that bound. */
  protected evaluate({ heuristic }: DepthFirstViews, tiles: Tiles): number {
    const bound = plainValue(heuristic, tiles, this.goal);
    this.block.words[G.VALUE / 4] = bound;
    return bound;
  }

  /** Where the levels would not fit, a lower weight stands in, which keeps the same promise. */
  protected setBound(bound: number, _: Mode): void {
    const { words } = this.block;
    const { weight } = this.views as DepthFirstViews;
    const steps = bound * this.longestMove;
    const most = words.length - this.first - 2;
    if (steps > most) throw tooDeep(bound);
    words[G.BOUND / 4] = bound;
    new Float64Array(words.buffer, this.at + G.WEIGHT, 1)[0] = Math.min(weight, most / steps);
  }

  load(bound: number, open: Stack, mode: Mode): void {
    this.setBound(bound, mode);
    this.waiting = bound > 0 ? [...open] : [];
    this.hasLevels = false;
    this.solutions = [];
  }

  /** Makes the levels of one of a stack's paths. */
  private enter(path: string): void {
    const { words } = this.block;
    this.run(G.REWIND, this.at, 0);
    let level = this.first;
    let aside = 0;
    for (let index = 0; index < path.length && level < words.length - 1; index++) {
      const code = path.charCodeAt(index);
      if (code & SMALL || index === path.length - 1) aside |= 1 << this.directions[code];
      else [words[level++], aside] = [aside | (this.directions[code] << G.LEVEL_MOVE_SHIFT), 0];
    }
    words[level] = path === '' ? ALL_MOVES : aside;
    this.run(G.WALK, this.at, level - this.first);
    this.hasLevels = true;
    if (path === '') this.expanded++;
  }

  /** The moves that the kernel has made. */
  private get path(): string {
    const { words } = this.block;
    const levels = words.subarray(this.first, this.first + this.depth);
    return Array.from(levels, (level) => this.letters[level >>> G.LEVEL_MOVE_SHIFT]).join('');
  }

  get openPaths(): string[] {
    const paths = [...this.waiting];
    if (!this.hasLevels) return paths;
    const { path, first } = this;
    const { words } = this.block;
    const openAt = (depth: number): string[] =>
      directionsIn(words[first + depth] >> G.LEVEL_OPEN_SHIFT).map((direction) => this.letters[direction]);
    let last = path.length;
    while (last >= 0 && openAt(last).length === 0) last--;
    for (let depth = 0; depth <= Math.min(last, MAX_BOUND - 1); depth++)
      for (const letter of openAt(depth).reverse()) paths.push(path.slice(0, depth) + letter);
    if (last < MAX_BOUND) return paths;
    const deep = [path.slice(0, MAX_BOUND)];
    for (let depth = MAX_BOUND; depth <= last; depth++) {
      const open = openAt(depth);
      const onward = depth < last ? path[depth] : open.pop();
      deep.push(open.join('').toLowerCase() + onward);
    }
    return [...paths, deep.join('')];
  }

  search(_: number, most: number): number {
    let nodes = 0;
    while (nodes < most && this.budget > 0 && this.count > 0 && this.solutions.length === 0) {
      if (!this.hasLevels) this.enter(this.waiting.pop() as string);
      const generated = this.run(G.SEARCH, this.at, Math.min(most - nodes, this.budget));
      const stop = this.block.words[G.STOP / 4];
      if (stop === G.SOLVED) this.solutions.push(this.path);
      this.hasLevels = stop !== G.EXHAUSTED;
      this.expanded += this.block.words[G.EXPANDED / 4];
      this.budget -= generated;
      nodes += generated;
    }
    return nodes;
  }

  takeExpanded(): number {
    const { expanded } = this;
    this.expanded = 0;
    return expanded;
  }

  takeSolutions(): readonly string[] {
    return this.solutions.splice(0);
  }

  pathAt(index: number): string {
    return this.waiting[index];
  }

  /** Each path is walked from where it parts from the one before. */
  expandLayer({ edges, parents, slacks }: Layer): number {
    const { run, at, first, waiting, count } = this;
    const { words } = this.block;
    for (let index = 0, before = ''; index < count; before = waiting[index++]) {
      const path = waiting[index];
      let shared = 0;
      for (const most = Math.min(this.depth, path.length); shared < most; shared++)
        if (path.charCodeAt(shared) !== before.charCodeAt(shared)) break;
      run(G.REWIND, at, shared);
      for (let depth = shared; depth < path.length; depth++)
        words[first + depth] = this.directions[path.charCodeAt(depth)] << G.LEVEL_MOVE_SHIFT;
      words[first + path.length] = ALL_MOVES;
      run(G.WALK, at, path.length);
      const level = this.depth === path.length ? words[first + path.length] : 0;
      edges[index] = directionsIn(level >> G.LEVEL_OPEN_SHIFT).length;
      for (const direction of directionsIn(level)) {
        parents[waiting.length - count] = index;
        slacks[waiting.length - count] = Math.max(0, Math.min(run(G.SLACK_AFTER, at, direction) + 1, 255));
        waiting.push(path + this.letters[direction]);
      }
    }
    return waiting.length - count;
  }

  keep(indexes: Uint16Array): void {
    this.waiting = Array.from(indexes, (index) => this.waiting[index]);
  }
}
