import * as L from '../kernel/layout.js';
import { Random } from '../puzzle/random.js';
import type { Steps } from '../runtime/steps.js';
import type { LoadedSet } from '../tables/kind.js';
import type { KernelStack, Mode, Stack, StackClass, Stacks } from '../tables/stack.js';

const YIELD_NODES = 20_000;

/** A layer and its children must fit on the kernel's stack. */
function maxLayer({ mostChildren }: KernelStack): number {
  return Math.floor(L.STACK_NODES / (1 + mostChildren)) - 64;
}

/** One iteration's tree, or the part of it under some open nodes. */
export interface Tree {
  readonly tables: LoadedSet;
  readonly board: readonly number[];
  readonly bound: number;
  readonly open: Stack;
  readonly mode: Mode;
}

/** A node, and how much of the tree it stands for, beside the sample's other witnesses. */
export interface Witness {
  readonly path: string;
  readonly weight: number;
}

export interface Thoroughness {
  /** How many nodes of each group go on to the next layer. */
  readonly width: number;
  /** How many estimates are averaged. */
  readonly passes: number;
}

export interface Sample {
  /** An estimate of the children that searching the tree would generate. */
  readonly nodes: number;
  readonly witnesses: readonly Witness[];
}

/** Priority sampling: it keeps the nodes with the largest weight over a random number, without knowing their total. */
class Witnesses {
  private kept: (Witness & { readonly priority: number })[] = [];
  threshold: number;

  constructor(private readonly count: number) {
    this.threshold = count > 0 ? 0 : Infinity;
  }

  add(path: string, weight: number, priority: number): void {
    if (this.kept.push({ path, weight, priority }) > 1.5 * this.count) this.trim();
  }

  private trim(): void {
    this.kept.sort((a, b) => b.priority - a.priority);
    this.threshold = this.kept[this.count]?.priority ?? this.threshold;
    this.kept.length = Math.min(this.kept.length, this.count);
  }

  list(): Witness[] {
    this.trim();
    return this.kept.map(({ path, weight }) => ({ path, weight: Math.max(weight, this.threshold) }));
  }
}

/**
 * Estimates a tree by stratified sampling. It goes layer by layer, groups each layer's nodes by their slack, and keeps
 * only some of each group, weighted to stand for the rest. So its cost doesn't depend on the tree's size.
 */
export class Sampler {
  private readonly random = new Random(1);
  /** By a node's number in the work area. */
  private readonly weights = new Float64Array(L.STACK_NODES);
  private readonly slacks = new Uint8Array(L.STACK_NODES);
  private readonly groupCounts = new Uint32Array(256);
  private readonly groupSteps = new Float64Array(256);
  private readonly groupCredits = new Float64Array(256);

  constructor(private readonly stacks: Stacks) {}

  /** Keeps about `width` of each group among the open nodes from `first` on, and makes them the whole stack. */
  private thin(stack: KernelStack, first: number, width: number, numberOf: (node: number) => number): void {
    const { weights, slacks, groupCounts: counts, groupSteps: steps, groupCredits: credits } = this;
    const { nodes, count } = stack;
    counts.fill(0);
    steps.fill(0);
    let groups = 0;
    for (let index = first; index < count; index++) {
      const slack = stack.slackOf(nodes[index]);
      slacks[index] = slack;
      steps[slack] += weights[numberOf(nodes[index])];
      if (counts[slack]++ === 0) groups++;
    }
    const capacity = maxLayer(stack);
    const most = Math.min(width, capacity / groups - 1);
    for (let slack = 0, seen = 0; seen < groups; slack++) {
      if (counts[slack] === 0) continue;
      seen++;
      steps[slack] = counts[slack] > most ? steps[slack] / most : 0;
      credits[slack] = (steps[slack] * this.random.below(2 ** 30)) / 2 ** 30;
    }
    // Systematic resampling: a light node is kept whenever its group's running weight passes another step.
    let kept = 0;
    for (let index = first; index < count && kept < capacity; index++) {
      const [node, slack] = [nodes[index], slacks[index]];
      if (weights[numberOf(node)] < steps[slack]) {
        credits[slack] += weights[numberOf(node)];
        if (credits[slack] < steps[slack]) continue;
        credits[slack] -= steps[slack];
        weights[numberOf(node)] = steps[slack];
      }
      nodes[index] = nodes[kept];
      nodes[kept++] = node;
    }
    stack.put(L.TRACK_OPEN_COUNT, kept);
  }

  rootedAt({ set, views }: LoadedSet, board: readonly number[]): KernelStack {
    const stack = this.stacks.at(0, set.kind.Stack as StackClass);
    stack.area.refresh();
    stack.setRoot(views, board);
    return stack;
  }

  /** It is not to be called again before it is done. */
  *sample(tree: Tree, { width, passes }: Thoroughness, witnessCount = 0): Steps<Sample> {
    const witnesses = new Witnesses(witnessCount);
    let nodes = 0;
    for (let pass = 0; pass < passes; pass++) nodes += (yield* this.pass(tree, width, witnesses)) / passes;
    return { nodes, witnesses: witnesses.list() };
  }

  private *pass({ tables, board, bound, open, mode }: Tree, width: number, witnesses: Witnesses): Steps<number> {
    const { weights } = this;
    const { views } = tables;
    const stack = this.rootedAt(tables, board);
    const { area } = stack;
    const [firstNode, perByte] = [area.address + L.WORK_NODES, 1 / views.nodeBytes];
    const numberOf = (node: number): number => Math.round((node - firstNode) * perByte);
    const stride = Math.ceil(open.length / maxLayer(stack));
    stack.load(
      bound,
      open.filter((_, index) => index % stride === 0),
      mode,
    );
    weights.fill(stride);

    let nodes = 0;
    for (let sinceYield = 0; stack.count > 0; ) {
      const { nodes: list, count } = stack;
      for (let index = 0; index < count; index++) {
        const edges = (area.words[(list[index] + L.NODE_STATE) / 4] >>> L.EDGE_COUNT_SHIFT) & L.EDGE_COUNT_MASK;
        const weight = weights[numberOf(list[index])] * edges;
        nodes += weight;
        const priority = witnesses.threshold < Infinity ? (weight * 2 ** 30) / (1 + this.random.below(2 ** 30)) : 0;
        if (priority > witnesses.threshold) witnesses.add(stack.pathOf(list[index]), weight, priority);
      }
      for (let first = 0; first < count; first += L.MAX_BATCH) {
        const before = stack.count;
        const parents =
          stack.loops.expand(area.address, stack.track, first, Math.min(L.MAX_BATCH, count - first)) >>> 0;
        for (let child = before, end = stack.count; child < end; child++) {
          weights[numberOf(list[child])] = weights[numberOf(area.words[parents / 4 + child - before])];
        }
      }
      this.thin(stack, count, width, numberOf);
      sinceYield += 2 * count;
      if (sinceYield < YIELD_NODES) continue;
      sinceYield = 0;
      yield;
      area.refresh();
    }
    return nodes;
  }
}
