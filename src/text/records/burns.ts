import { badBoard } from '../../puzzle/errors.js';
import { cellCount, type Size, sizeFault } from '../../puzzle/size.js';
import { invert, tilesFault } from '../../puzzle/tiles.js';
import { fault, skipped } from '../items.js';
import { toPlainText } from '../lines.js';
import type { Format, Line, Outlet } from './record-format.js';

const PAIR = /^[\s",;|\ufeff]*(\d{1,7})[\s",;|]+(\d{1,7})[\s",;|]*(#.*)?$/;

interface Instance {
  readonly line: number;
  readonly size: Size;
  /** The cell of each tile: on the board, and then in the goal. */
  readonly lists: number[][];
}

/**
 * The instances of Burns and Ruml's benchmarks. Each has a width and height, "starting positions for each tile:", the
 * cell of each tile, "goal positions:", and the same for the goal.
 */
export class BurnsFormat implements Format {
  /** A pair of numbers waits for the next line, which shows whether it starts an instance. */
  private pair: Line | undefined;
  private instance: Instance | undefined;

  constructor(private readonly outlet: Outlet) {}

  get isOpen(): boolean {
    return this.pair !== undefined || this.instance !== undefined;
  }

  take(text: string, line: number): boolean {
    const { instance, pair } = this;
    const isEmpty = this.isOpen && /^[\s",;]*(#(?!.*(goal|target)).*)?$/i.test(text);
    if (isEmpty && pair) this.outlet.item(skipped(text, line, 'a comment'));
    if (isEmpty) return true;
    if (instance) this.extend(instance, toPlainText(text).replace(/#.*/, ''), line);
    else if (pair && /^\W*starting\spositions/i.test(text)) this.begin(pair);
    else if (pair) this.end();
    else if (PAIR.test(text)) this.pair = { text, line };
    return this.isOpen || instance !== undefined;
  }

  private begin({ text, line }: Line): void {
    const [, width, height] = (PAIR.exec(text) ?? []).map(Number);
    const wrong = sizeFault({ width, height });
    if (wrong) throw badBoard(wrong, line);
    this.pair = undefined;
    this.instance = { line, size: { width, height }, lists: [[]] };
  }

  private extend({ line, size, lists }: Instance, text: string, textLine: number): void {
    const cells = cellCount(size);
    if (/^\W*goal positions/i.test(text) && lists.length === 1) lists.push([]);
    else if (/[^\d\s",;|.]/.test(text)) throw badBoard('a list of positions holds something else', textLine);
    else lists[lists.length - 1].push(...(text.match(/[\d.]+/g) ?? []).slice(0, cells + 1).map(Number));
    if (lists[0].length <= cells && (lists[1]?.length ?? 0) < cells) return;

    this.instance = undefined;
    if (lists.length < 2 || lists.some((list) => list.length !== cells || tilesFault(list))) {
      throw badBoard(`each list of positions must name each of the cells 0 to ${cells - 1} once`, line);
    }
    const [board, goal] = lists.map(invert);
    this.outlet.item({ kind: 'whole', line, size, rows: [board], goals: [{ line, value: [goal] }] });
  }

  end(): void {
    const { instance, pair } = this;
    [this.pair, this.instance] = [undefined, undefined];
    if (pair) this.outlet.typed(pair.text, pair.line);
    if (instance) this.outlet.item(fault(badBoard('the goal positions are missing or cut short'), instance.line));
  }
}
