import * as L from '../kernel/layout.js';
import { directionAt, neighbor } from '../puzzle/moves.js';
import { cellCount, type Size } from '../puzzle/size.js';
import type { Steps } from '../runtime/steps.js';
import { WHOLE_TREE } from '../search/proof.js';
import type { Problem } from '../search/snapshot.js';
import type { Arena } from '../tables/arena.js';
import { maskOf } from '../tables/cohorts.js';
import type { Automaton } from '../tables/part.js';
import { layPatterns, layViews, type Slots, stagesFor, type ViewPlan, viewPlan } from '../tables/views.js';
import type { Covers } from './covers.js';
import type { Sampler, Thoroughness } from './sampler.js';

/** An estimate from a sample is a little kind to whatever was chosen on it, so a view must earn more than this. */
const LEAST_GAIN = 1.02;
/** In standard errors. */
const LUCK = 0.5;

/** The time of a node, as a multiple of one with two look-ups. It is measured; 4x4's larger tables miss more often. */
export function nodeCost(size: Size, stages: number): number {
  return 1 + (cellCount(size) <= 16 ? 0.42 : 0.28) * (stages - 2);
}

/** How hard to look. The witnesses are the nodes on which all patterns are compared. */
export interface Effort extends Thoroughness {
  readonly witnesses: number;
}

/** Some of the covers, as views. */
export interface Selection {
  readonly covers: readonly number[];
  /** The iteration's nodes, and their time in units of `nodeCost`. */
  readonly nodes: number;
  readonly cost: number;
}

/** Chooses views for one problem and bound, among the partitions that the tables at hand can make. */
export class Chooser {
  private readonly slots: Slots[] = [];
  private readonly masks: number[];

  constructor(
    readonly arena: Arena,
    private readonly sampler: Sampler,
    readonly problem: Problem,
    private readonly covers: Covers,
    private readonly automaton: Automaton,
    private readonly origin: string,
  ) {
    const { patterns } = covers;
    this.masks = patterns.map(maskOf);
    for (let first = 0; first < patterns.length; first += L.MAX_SLOTS) {
      this.slots.push(layPatterns(arena, problem.place, patterns.slice(first, first + L.MAX_SLOTS)));
    }
  }

  get patternCount(): number {
    return this.masks.length;
  }

  get coverCount(): number {
    return this.covers.covers.length;
  }

  planOf(chosen: readonly number[]): ViewPlan {
    const { patterns, covers } = this.covers;
    const views = chosen.map((cover) => ({
      ...this.problem.place,
      patterns: covers[cover].map((pattern) => patterns[pattern]).sort((a, b) => a[0] - b[0]),
    }));
    return viewPlan(views, this.automaton, this.origin);
  }

  /** Each cover's sum, at the end of a path. */
  private sumsAfter(path: string): number[] {
    const { place } = this.problem;
    const board = [...this.problem.board];
    for (let index = 0, blank = board.indexOf(place.blankHome); index < path.length; index++) {
      const from = neighbor(place, blank, directionAt(path, index));
      [board[blank], board[from], blank] = [board[from], place.blankHome, from];
    }
    const values = new Int32Array(this.slots.length * L.MAX_SLOTS);
    for (const [index, slots] of this.slots.entries())
      values.set(this.arena.lookup.evaluate(slots, board), index * L.MAX_SLOTS);
    return this.covers.covers.map((cover) => {
      let sum = 0;
      for (const pattern of cover) sum += values[pattern];
      return sum;
    });
  }

  /** The covers, those with the highest sums for the board first. */
  private byRootValue(): number[] {
    const sums = this.sumsAfter('');
    return [...sums.keys()].sort((a, b) => sums[b] - sums[a]);
  }

  private costOf(chosen: readonly number[], nodes: number): number {
    const patterns = new Set(chosen.flatMap((cover) => this.covers.covers[cover]));
    return nodes * nodeCost(this.problem.place, stagesFor([...patterns].map((pattern) => this.masks[pattern])));
  }

  /**
   * Samples the tree under some views, and adds, one at a time, the view that saves most time on it, up to `most`.
   * A consistent heuristic that spares a node spares its ancestors, so the share of the sample that a view spares is
   * the share of the tree.
   */
  private *extend(base: readonly number[], most: number, bound: number, effort: Effort): Steps<Selection> {
    const tree = {
      views: layViews(this.arena, this.planOf(base)),
      board: this.problem.board,
      bound,
      open: WHOLE_TREE,
      mode: 'prove',
    } as const;
    const sample = yield* this.sampler.sample(tree, effort, effort.witnesses);
    let alive: { readonly weight: number; readonly room: number; readonly sums: number[] }[] = [];
    for (const { path, weight } of sample.witnesses) {
      if (alive.push({ weight, room: bound - path.length, sums: this.sumsAfter(path) }) % 16 === 0) yield;
    }
    const total = alive.reduce((sum, { weight }) => sum + weight, 0);
    // The best of many views on one sample owes something to luck, so each is charged some of the sample's error.
    const unit = total / sample.witnesses.length;
    const nodesOf = (weight: number): number =>
      (sample.nodes * (weight + LUCK * Math.sqrt(unit * (weight + unit)))) / total;

    let best: Selection = { covers: base, nodes: sample.nodes, cost: this.costOf(base, sample.nodes) };
    while (best.covers.length < most && total > 0) {
      const spared = new Float64Array(this.covers.covers.length);
      for (const { weight, room, sums } of alive) {
        for (let cover = 0; cover < sums.length; cover++) if (sums[cover] <= room) spared[cover] += weight;
      }
      let next = best;
      for (const [cover, weight] of spared.entries()) {
        const [covers, nodes] = [[...best.covers, cover], nodesOf(weight)];
        // A further view makes no node cheaper, which spares working most costs out.
        if (nodes * (best.cost / best.nodes) >= next.cost) continue;
        const cost = this.costOf(covers, nodes);
        if (cost < next.cost) next = { covers, nodes, cost };
      }
      if (!(next.cost * LEAST_GAIN < best.cost)) break;
      best = next;
      const added = next.covers[next.covers.length - 1];
      alive = alive.filter(({ room, sums }) => sums[added] <= room);
    }
    return best;
  }

  /** The best two views. The board's own values are a poor guide, so the first is chosen again beside the second. */
  *pair(bound: number, effort: Effort): Steps<Selection> {
    const first = yield* this.extend(this.byRootValue().slice(0, 1), 2, bound, effort);
    return first.covers.length > 1 ? yield* this.extend(first.covers.slice(1), 2, bound, effort) : first;
  }

  /** As many more views as pay. With effort to spare it gives up each in turn, and fills up again. */
  *fill(pair: Selection, bound: number, effort: Effort): Steps<readonly number[]> {
    if (this.coverCount <= 2) return pair.covers;
    let { covers } = yield* this.extend(pair.covers, L.MAX_VIEWS, bound, effort);
    for (let round = 1; round < effort.passes && covers.length > 1; round++) {
      ({ covers } = yield* this.extend(covers.slice(1), L.MAX_VIEWS, bound, effort));
    }
    return covers;
  }
}
