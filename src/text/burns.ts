import { badBoard } from '../puzzle/errors.js';
import { MAX_SIDE, type Size, sizeFault } from '../puzzle/size.js';
import { invert, tilesFault } from '../puzzle/tiles.js';
import { filled } from './cells.js';
import { type Emit, fault, type Item } from './items.js';

interface Instance {
  readonly line: number;
  readonly size: Size;
  /** The cell of each tile: on the board, and then in the goal. */
  readonly lists: number[][];
}

/**
 * Picks the instances of Burns and Ruml's benchmarks out of the items, and passes the rest on. Such a file has a width
 * and height, "starting positions for each tile:", the cell of each tile, "goal positions:", and the same for the goal.
 */
export class BurnsFilter {
  /** A pair of numbers waits for the next item, which shows whether it starts an instance. */
  private pair: (Item & { kind: 'row' }) | undefined;
  private instance: Instance | undefined;

  constructor(private readonly emit: Emit) {}

  push(item: Item): void {
    const { instance, pair } = this;
    if (item.kind === 'gap' && (instance || pair)) return;
    if (instance) {
      this.extend(instance, item);
      return;
    }
    this.pair = undefined;
    if (pair && item.kind === 'words' && /^starting positions/i.test(item.text)) {
      const [width, height] = filled(pair.cells).map(Number);
      const wrong = sizeFault({ width, height });
      if (wrong) throw badBoard(wrong, pair.line);
      this.instance = { line: pair.line, size: { width, height }, lists: [[]] };
      return;
    }
    if (pair) this.emit(pair);
    if (item.kind === 'row' && filled(item.cells).length === 2) this.pair = item;
    else this.emit(item);
  }

  private extend({ line, size, lists }: Instance, item: Item): void {
    const cells = size.width * size.height;
    if (item.kind === 'words' && /^goal positions/i.test(item.text) && lists.length === 1) lists.push([]);
    else if (item.kind === 'row')
      lists[lists.length - 1].push(
        ...filled(item.cells)
          .slice(0, MAX_SIDE ** 2)
          .map(Number),
      );
    else throw badBoard('a list of positions holds something else', item.line);
    if (lists[0].length <= cells && (lists[1]?.length ?? 0) < cells) return;

    this.instance = undefined;
    if (lists.length < 2 || lists.some((list) => list.length !== cells || tilesFault(list))) {
      throw badBoard(`each list of positions must name each of the cells 0 to ${cells - 1} once`, line);
    }
    this.emit({ kind: 'whole', line, size, rows: [invert(lists[0])], goal: invert(lists[1]) });
  }

  end(): void {
    if (this.pair) this.emit(this.pair);
    if (this.instance) this.emit(fault(badBoard('the goal positions are missing or cut short'), this.instance.line));
    this.pair = undefined;
  }
}
