import { nextState } from '../../ida/automaton.js';
import { BatchKernel } from '../../ida/batch-kernel.js';
import { DepthFirstKernel, type DepthFirstViews } from '../../ida/depth-first-kernel.js';
import * as G from '../../ida/depth-first-layout.js';
import type { Block } from '../../ida/depth-first-records.js';
import { isWholeTree, type Mode, type Stack } from '../../ida/kernel.js';
import * as L from '../../kernel/layout.js';
import { straightPath } from '../../puzzle/moves.js';
import type { Tiles } from '../../puzzle/tiles.js';
import { wrongTable } from '../../tables/table.js';
import type { BatchViews } from '../../tables/work-area.js';
import { Crossings } from './crossings.js';
import { SlideEffects } from './effects.js';
import * as S from './layout.js';
import { AXES, axisOf, COLUMNS, cellAt, linesOn, lineThrough, ROWS } from './lines.js';
import { type LineNode, linesOf, slideBound } from './readings.js';

/**
 * IDA* on the multi-tile tables. A board has two roots, its row and its column, and at each bound each of them has
 * one axis for its last slide. Inside, a path is a character for each line that it takes.
 */
export class SlideKernel extends BatchKernel {
  protected mostChildren = 0;
  protected readonly Moves = SlideEffects;
  private roots: readonly LineNode[] = [];

  protected evaluate(views: BatchViews, board: readonly number[]): number {
    this.roots = linesOf(this.area, views, board);
    this.mostChildren = views.domain.height - 1;
    const bound = slideBound(board, this.roots);
    if (bound < 0) throw wrongTable();
    return bound;
  }

  /** Writes a root node and returns its address, unless the bound cuts it. */
  private writeRoot({ line, tiles, distances }: LineNode, bound: number): number | undefined {
    const left = bound - 1;
    const slacks = distances[axisOf(line) ^ (left & 1)].map((distance) => (left - distance) / 2);
    if (slacks.some((slack) => slack < 0)) return undefined;
    const root = this.task + L.TASK_ROOT;
    this.area.bytes.fill(0, root, root + S.SLIDE_NODE_BYTES).set(tiles, root + L.NODE_BOARD);
    this.area.bytes.set(slacks, root + L.NODE_SLACKS);
    this.put(L.TASK_ROOT + L.NODE_STATE, this.automaton[line] | line);
    this.put(L.TASK_ROOT + S.NODE_LEFT, left);
    this.area.bytes[root + S.NODE_LINES + (left >> 1)] = line << (4 * (left & 1));
    return root;
  }

  /** The lines that a path turns into. */
  private linesAlong({ domain }: BatchViews, path: string): string {
    let blank = this.board.indexOf(domain.blankHome);
    return path.replace(/(.)\1*/g, (slide, letter) => {
      const sideways = letter === 'L' || letter === 'R';
      blank += slide.length * (sideways ? 1 : domain.width) * (letter === 'L' || letter === 'U' ? -1 : 1);
      return String.fromCharCode(lineThrough(domain, sideways ? COLUMNS : ROWS, blank));
    });
  }

  protected fill(views: BatchViews, bound: number, open: Stack, mode: Mode): void {
    const paths = open.map((path) => this.linesAlong(views, path));
    // A board that is its own mirror image has two equal trees.
    for (const axis of isWholeTree(open) && this.isOwnMirror && mode !== 'all' ? [ROWS] : AXES) {
      const root = this.writeRoot(this.roots[axis], bound);
      if (root === undefined) continue;
      const firstSlides = linesOn(views.domain, 1 - axis).filter((line) => line !== this.roots[1 - axis].line);
      if (!isWholeTree(open))
        this.replay(
          root,
          paths.filter((path) => axisOf(path.charCodeAt(0)) !== axis),
        );
      else if (bound > 1) this.replay(root, [...String.fromCharCode(...firstSlides)]);
      else this.push(root);
    }
  }

  protected edgeAfter(automaton: Uint32Array, state: number, path: string, index: number): number {
    const line = path.charCodeAt(index);
    // A start state may have eight edges, which is more than its count can say.
    const first = automaton[(state >>> L.EDGE_TARGET_SHIFT) + (line % S.MAX_LINES)];
    return index === 0 && (first & S.LINE_MASK) === line ? first : nextState(automaton, state, line, S.LINE_MASK);
  }

  protected pathOf(node: number, isGoal = false): string {
    const { bytes, words } = this.area;
    const { domain } = this.views as BatchViews;
    const lineAt = (left: number): number =>
      (bytes[node + S.NODE_LINES + (left >> 1)] >> (4 * (left & 1))) & S.LINE_MASK;
    let blank = this.board.indexOf(domain.blankHome);
    let path = '';
    for (let left = this.get(L.TASK_BOUND) - 2; left >= words[(node + S.NODE_LEFT) / 4]; left--) {
      const next = cellAt(domain, lineAt(left + 1), lineAt(left));
      path += straightPath(domain.width, blank, next);
      blank = next;
    }
    return isGoal ? path + straightPath(domain.width, blank, domain.blankHome) : path;
  }
}

function writeCrossings({ halves, words }: Block, { crossers, travellers }: Crossings, cells: number): void {
  halves.fill(0, S.TALLIES / 2, S.TALLIES / 2 + 4 * (cells + 1));
  for (let direction = 0; direction < 4; direction++) {
    const tally = (number: number, count: number): void => {
      halves[S.TALLIES / 2 + 4 * number + direction] += count;
      if (count > 0) words[S.LARGEST / 4 + direction] = Math.max(words[S.LARGEST / 4 + direction], number);
    };
    words[S.LARGEST / 4 + direction] = 0;
    halves.set(crossers[direction], S.CROSSERS / 2 + direction * G.MAX_LINES);
    for (const number of crossers[direction]) tally(number, 1);
    for (const [steps, count] of travellers[direction].entries()) tally(steps, count);
  }
}

/** IDA* by slides without tables, on the lower bound of `crossings.ts`. */
export class CrossingsKernel extends DepthFirstKernel {
  protected override evaluate(_: DepthFirstViews, tiles: Tiles): number {
    const { block, goal } = this;
    const crossings = new Crossings(tiles, goal);
    writeCrossings(block, crossings, tiles.length);
    block.words[G.VALUE / 4] = 0;
    this.longestMove = Math.max(goal.width, goal.height) - 1;
    return crossings.bound;
  }
}
