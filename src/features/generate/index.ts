import { checkOptions, valueFault } from '../../engine/options.js';
import type { Scheduler } from '../../engine/scheduler.js';
import type { Board } from '../../puzzle/board.js';
import { checkLength } from '../../puzzle/diameters.js';
import { badOption, mention, quote } from '../../puzzle/errors.js';
import { goalOf } from '../../puzzle/goal.js';
import { type MetricName, metricOf } from '../../puzzle/metric.js';
import { freshSeed, Random, randomBoard } from '../../puzzle/random.js';
import { type SizeInput, sizeName } from '../../puzzle/size.js';
import { onAbort } from '../../runtime/abort.js';
import { notify, type Watch } from '../../runtime/progress.js';
import { pause, runPaced } from '../../runtime/steps.js';
import type { GoalInput } from '../../text/goal-text.js';
import { Layers } from './layers.js';
import { tooRare, walkedBoard } from './walks.js';

export interface GenerateOptions extends Watch {
  /** 4x4 by default, or the size of a goal that is a board. */
  readonly size?: SizeInput;
  readonly goal?: GoalInput;
  /** Of each length. 1 by default. */
  readonly count?: number;
  /** The same seed gives the same boards on every machine, and on any number of threads. */
  readonly seed?: number;
  /** Boards whose optimal solution has exactly this many moves, or each number of a range such as `10-20` or `[10, 20]`. */
  readonly length?: number | string | readonly [number, number];
  /** How `length` counts. */
  readonly metric?: MetricName;
  /** No board twice. */
  readonly distinct?: boolean;
  /** Every solvable board, nearest first, for up to 10 cells. */
  readonly all?: boolean;
  readonly threads?: number;
}

/** Where boards differ in length, each has its own. */
export type Generated = Board & { readonly length?: number };

/** What `generate` searches on: all threads, or one. */
export interface Schedulers {
  readonly all: Scheduler;
  readonly alone: Scheduler;
}

/** All boards of so many cells fit in some 50 MB. */
const MAX_LISTED_CELLS = 10;
/** Boards with so many cells in all are listed in a moment. */
const QUICKLY_LISTED_CELLS = 2e6;
/** Where there are this many times as many boards as are wanted, few of those that chance brings are the same. */
const PLENTY = 4;
const MAX_REPEATS = 2000;
const BOARDS_PER_THREAD = 16;

/** The least and the most. */
export function lengthsIn(length: GenerateOptions['length']): readonly [number, number] | undefined {
  if (length === undefined) return undefined;
  const written = typeof length === 'string' && /^\s*(\d+)\s*[-–]\s*(\d+)\s*$/.exec(length)?.slice(1).map(Number);
  const ends = written || (Array.isArray(length) && length.length === 2 ? length : [length, length]);
  for (const end of ends) {
    const wanted = valueFault({ calls: [], values: { least: 0, whole: true } }, end);
    if (wanted) throw badOption(`the length must be ${wanted}, not ${quote(end)}`);
  }
  if (ends[0] > ends[1]) throw badOption(`the lengths ${quote(length)} must go from the least to the most`);
  return [ends[0], ends[1]];
}

/** Moves so many of some items to their front, each choice as likely as any other. */
function shuffle(items: number[] | Uint32Array, random: Random, count = items.length): void {
  for (let index = 0; index < count; index++) {
    const other = index + random.below(items.length - index);
    [items[index], items[other]] = [items[other], items[index]];
  }
}

/** Any board that meets the goal. */
function anySolved(solved: Board, random: Random): Board {
  const tiles = [...solved.tiles];
  for (const cells of goalOf(solved).groups) {
    const own = cells.map((cell) => tiles[cell]);
    shuffle(own, random);
    for (const [index, cell] of cells.entries()) tiles[cell] = own[index];
  }
  return { ...solved, tiles };
}

/** One call of `generate`. */
class Maker {
  private readonly count: number;
  private readonly random: Random;
  private layers: Layers | undefined;

  constructor(
    private readonly schedulers: Schedulers,
    private readonly solved: Board,
    private readonly options: GenerateOptions,
  ) {
    this.count = options.count ?? 1;
    this.random = new Random(options.seed ?? freshSeed());
  }

  /** The numbers in `layers` of the boards at some distances, unless there are plenty. */
  private listed(nearest: number, farthest: number): Promise<readonly [number, number] | undefined> {
    const { solved, options } = this;
    const cells = solved.tiles.length;
    const isWhole = cells <= MAX_LISTED_CELLS && (options.all || options.length !== undefined);
    this.layers ??= new Layers(
      solved,
      metricOf(options),
      PLENTY * this.count,
      isWhole ? Infinity : QUICKLY_LISTED_CELLS / cells,
    );
    return runPaced(this.layers.between(nearest, farthest), options.signal);
  }

  async *all(nearest: number, farthest: number): AsyncGenerator<Generated> {
    for (let length = nearest; length <= farthest; length++) {
      const [first, end] = (await this.listed(length, length)) as [number, number];
      if (first === end) return;
      for (let number = first; number < end; number++)
        yield Object.assign((this.layers as Layers).boardAt(number), { length });
    }
  }

  /** Boards that all draw on one series of random numbers. Those of releases 1.0 and 1.1 come about this way. */
  async *inSeries(length: number | undefined, count: number): AsyncGenerator<Board> {
    const { schedulers, solved, random, options } = this;
    for (let made = 0; made < count; made++)
      yield length === undefined
        ? randomBoard(random, goalOf(solved))
        : walkedBoard(schedulers.alone, solved, length, random, options);
  }

  /** Each board has random numbers of its own, so several are under way at once, and they come in the same order. */
  async *sideBySide(length: number, count: number): AsyncGenerator<Board> {
    const { schedulers, solved, options } = this;
    const seeds = new Random(this.random.below(2 ** 32));
    const cancel = new AbortController();
    const forget = onAbort(options.signal, () => cancel.abort(options.signal?.reason));
    const own = { ...options, signal: cancel.signal, onAnyThreads: true };
    const most = Math.min(BOARDS_PER_THREAD * schedulers.all.platform.threads.count, this.count);
    const underWay: Promise<Board>[] = [];
    try {
      for (let made = 0; made < count; made++) {
        while (underWay.length < Math.min(most, count - made, Math.max(this.count - made, 2))) {
          const random = new Random(seeds.below(2 ** 32) + 2 ** 32 * seeds.below(2 ** 20));
          underWay.push(walkedBoard(schedulers.all, anySolved(solved, random), length, random, own));
          underWay.at(-1)?.catch(() => undefined);
        }
        yield await (underWay.shift() as Promise<Board>);
      }
    } finally {
      forget();
      cancel.abort();
    }
  }

  /** Where boards are few they are drawn from a list, and otherwise repeats are passed over. */
  async *distinct(length: number | undefined): AsyncGenerator<Board> {
    const { count, solved, options } = this;
    const [first, end] = (await this.listed(length ?? 0, length ?? Infinity)) ?? [];
    if (first !== undefined && end !== undefined) {
      const numbers = new Uint32Array(end - first).map((_, index) => first + index);
      if (numbers.length < count)
        notify(this.schedulers.all.platform, options, { code: 'fewer-boards', count: numbers.length, length });
      shuffle(numbers, this.random, Math.min(count, numbers.length));
      for (const number of numbers.subarray(0, count)) yield (this.layers as Layers).boardAt(number);
      return;
    }
    const seen = new Set<string>();
    let repeats = 0;
    for await (const board of length === undefined
      ? this.inSeries(length, Infinity)
      : this.sideBySide(length, Infinity)) {
      const key = String.fromCharCode(...board.tiles);
      repeats = seen.has(key) ? repeats + 1 : 0;
      if (repeats > MAX_REPEATS) tooRare(solved, length ?? 0, metricOf(options));
      if (repeats > 0) continue;
      yield board;
      if (seen.add(key).size === count) return;
    }
  }
}

function checkRequest(solved: Board, options: GenerateOptions): void {
  checkOptions(options, 'generate');
  if (!options.all) return;
  if (solved.tiles.length > MAX_LISTED_CELLS)
    throw badOption(
      `${mention('all')} lists the boards of up to ${MAX_LISTED_CELLS} cells, and ${sizeName(solved)} has more`,
    );
  for (const name of ['count', 'seed'] as const)
    if (options[name] !== undefined)
      throw badOption(`${mention('all')} gives every board, so it can't go with ${mention(name)}`);
}

async function* boardsOf(schedulers: Schedulers, solved: Board, options: GenerateOptions): AsyncGenerator<Generated> {
  const { length, distinct, all, count = 1, threads = 1 } = options;
  const [nearest = 0, farthest] = lengthsIn(length) ?? [];
  const maker = new Maker(schedulers, solved, options);
  if (farthest !== undefined) checkLength(solved, all ? nearest : farthest, metricOf(options));
  const isInSeries = !distinct && typeof length === 'number';
  if (threads > 1 && (all || isInSeries || length === undefined)) {
    const call =
      isInSeries && !all
        ? `one length, where each board follows from the last; the range ${length}-${length} uses them`
        : 'boards that need no search';
    notify(schedulers.all.platform, options, { code: 'unused-option', name: 'threads', call });
  }
  if (all) return yield* maker.all(nearest, farthest ?? Infinity);
  if (count === 0) return;
  if (farthest === undefined || typeof length === 'number') {
    const own = length as number | undefined;
    return yield* distinct ? maker.distinct(own) : maker.inSeries(own, count);
  }
  for (let own = nearest; own <= farthest; own++)
    for await (const board of distinct ? maker.distinct(own) : maker.sideBySide(own, count))
      yield { ...board, length: own };
}

/** Solvable boards: uniformly random ones, ones of optimal lengths, or all. */
export async function* generateBoards(
  schedulers: Schedulers,
  solved: Board,
  options: GenerateOptions,
): AsyncGenerator<Generated> {
  checkRequest(solved, options);
  options.signal?.throwIfAborted();
  for await (const board of boardsOf(schedulers, solved, options)) {
    yield board;
    const turn = pause();
    if (turn) await turn;
    options.signal?.throwIfAborted();
  }
}
