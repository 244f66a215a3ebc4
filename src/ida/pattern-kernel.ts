import * as L from '../kernel/layout.js';
import { sumsOrThrow } from '../pdb/lookup.js';
import type { AdditiveViews } from '../pdb/views.js';
import { directionAt, toPath } from '../puzzle/moves.js';
import type { BatchViews } from '../tables/work-area.js';
import { nextState } from './automaton.js';
import { BatchKernel, MAX_SLACK } from './batch-kernel.js';
import { isWholeTree, type Mode, type Stack, tooDeep } from './kernel.js';
import { StepEffects } from './step-effects.js';

/**
 * Few nodes get within this many moves of the bound, and most solutions have used up their slack only after that.
 * So granting those few nodes two more moves costs little, and often finds the next iteration's solution.
 */
function spareReach(bound: number): number {
  return Math.floor(Math.min(bound * 0.68, 26 + bound / 7));
}

const directions = new Uint8Array(4 * L.MAX_NODE_BYTES);

/** IDA* on pattern databases. Its loop is `assembly/batches.ts`. */
export class PatternKernel extends BatchKernel {
  readonly findsSpares = true;
  protected readonly mostChildren = 3;
  protected readonly Moves = StepEffects;
  private sums: readonly number[] = [];

  protected evaluate(views: BatchViews, board: readonly number[]): number {
    const { area } = this;
    this.sums = sumsOrThrow(area, views as AdditiveViews, board);
    const root = area.address + L.WORK_ROOT;
    area.bytes.copyWithin(this.task + L.TASK_ROOT, root, root + views.nodeBytes);
    return Math.max(...this.sums);
  }

  protected fill(views: BatchViews, bound: number, open: Stack, mode: Mode): void {
    const { area, sums } = this;
    if (bound + 2 - Math.min(...sums) > 2 * MAX_SLACK) throw tooDeep(bound);
    const wantsSpare = (mode === 'share' || mode === 'deepen') && !views.without.includes('spare');
    const root = this.task + L.TASK_ROOT;
    this.put(L.TASK_IS_WEIGHTED, Number(views.weight > 1));
    this.put(L.TASK_EXTRA_SLACK_DEPTH, views.weight > 1 ? 1 : wantsSpare ? bound - spareReach(bound) : 0);
    if (views.weight > 1) this.writeExtraSlacks(views, bound);
    this.put(L.TASK_ROOT + L.NODE_STATE, this.automaton[this.board.indexOf(views.domain.blankHome)]);
    for (let view = 0; view < L.MAX_VIEWS; view++)
      area.bytes[root + L.NODE_SLACKS + view] = view < sums.length ? (bound - sums[view]) / 2 : 0;

    // On a board that is its own mirror image, solutions come in mirrored pairs. Of each pair of first moves this keeps
    // the earlier in the automaton's order, which is the one that the first shortest solution starts with.
    if (!isWholeTree(open)) this.replay(root, open);
    else if (this.isOwnMirror && mode !== 'all') this.replay(root, ['U', 'R']);
    else this.push(root);
  }

  /**
   * A weight lets g + h pass the bound by g - g / weight, which is a unit of slack at every so many depths. Where paths or
   * slacks would not fit a node, a lower weight stands in, which keeps the same promise.
   */
  private writeExtraSlacks({ weight, maxDepth }: BatchViews, bound: number): void {
    const room = Math.min(maxDepth - 2 - bound, 2 * MAX_SLACK - (bound - Math.min(...this.sums)));
    const fitting = Math.min(weight, 1 + room / bound);
    const unitsAt = (depth: number): number => Math.floor(Math.min(depth - depth / fitting, room) / 2);
    for (let depth = 0; depth <= maxDepth; depth++)
      this.area.bytes[this.task + L.TASK_EXTRA_SLACKS + depth] = unitsAt(depth + 1) - unitsAt(depth);
  }

  protected edgeAfter(automaton: Uint32Array, state: number, path: string, index: number): number {
    return nextState(automaton, state, directionAt(path, index));
  }

  protected pathOf(node: number): string {
    const { bytes, words } = this.area;
    const depth = words[(node + L.NODE_DEPTH) / 4];
    const path = node + (this.views as BatchViews).nodeBytes - 1;
    for (let move = 0; move < depth; move++)
      directions[move] = (bytes[path - (move >> 2)] >> (2 * (Math.min(move | 3, depth - 1) - move))) & 3;
    return toPath(directions, depth);
  }
}
