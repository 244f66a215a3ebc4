import type { Board } from '../puzzle/board.js';
import { manhattanOf } from '../puzzle/distances.js';
import { unlessAborted } from '../runtime/abort.js';
import { MB } from '../runtime/memory.js';
import { pause, type Steps } from '../runtime/steps.js';
import { Turns } from '../runtime/turns.js';
import type { Arena } from '../tables/arena.js';
import type { LoadOptions } from '../tables/build.js';
import type { TableCache } from '../tables/cache.js';
import type { LoadedSet, TableSet } from '../tables/kind.js';
import { Stacks } from '../tables/stack.js';
import { bytesOf, distinct } from '../tables/table.js';
import type { Tuning } from '../tables/work-area.js';
import { WorkArea } from '../tables/work-area.js';
import { Sampler } from './sampler.js';
import type { Limits, Need } from './upgrades.js';
import { affordableNodes, nodesToBuild, type PlannerHost, Upgrades } from './upgrades.js';

/** A batch of easy boards looks for stronger tables each time that it has spent this many nodes. */
const BATCH_NODES = 2_000_000;
/** Nobody notices the wait for tables that are built in the time of fewer nodes. */
const LEAST_NOTICED_NODES = 1_000_000;

/** The tables that a search is to use. */
export interface TableChoice extends Tuning {
  /** With `auto`, the small set. */
  readonly set: TableSet;
  /** Whether it may move on to stronger tables, and change its direction and its views as it goes. */
  readonly auto: boolean;
}

/** Small tables that are neither in memory nor stored. */
export interface Shortage {
  readonly sets: readonly TableSet[];
  /** Building them takes as long as so many nodes. */
  readonly nodes: number;
  /** What all searches have generated in doing without them. */
  spent: number;
}

/** The nodes that boards will take on the small tables. Their logarithm grows about as the Manhattan distance does. */
function guessNodes({ kind, domain }: TableSet, boards: readonly Board[], most: number): number {
  const { width, height } = domain;
  const typicalNodes = kind.tiers?.(domain)[0].typicalNodes ?? 1;
  const typicalDistance = ((width * height - 1) * (width - 1 / width + height - 1 / height)) / 3;
  return boards.reduce((sum, board) => sum + Math.min(typicalNodes ** (manhattanOf(board) / typicalDistance), most), 0);
}

/** What all searches share in order to get the tables that pay: those in memory, the rule for upgrades, and a sampler. */
export class Planner {
  readonly upgrades: Upgrades;
  private readonly samplers = new WeakMap<Arena, Sampler>();
  private readonly samplerTurns = new Turns((_, inside) => inside.size === 0);
  private samples = 0;
  private unreviewedNodes = 0;
  /** By the small set of the boards that wait for them. */
  private readonly reviews = new Map<TableSet, Promise<unknown>>();
  private readonly firstBoards = new Map<TableSet, Board[]>();
  /** By the keys of the sets. */
  private readonly shortages = new Map<string, Promise<Shortage | undefined>>();

  constructor(
    readonly host: PlannerHost,
    readonly cache: TableCache,
    boardsAhead: () => number,
  ) {
    this.upgrades = new Upgrades(host, cache, boardsAhead);
  }

  /** The strongest tier that is in memory and within the limit, of those that are a heuristic by themselves. */
  strongest({ kind, domain }: TableSet, { memoryLimitMb = Infinity }: LoadOptions): LoadedSet | undefined {
    if (!this.cache.arenaOf(domain)) return undefined;
    const tiers = kind.tiers?.(domain) ?? [];
    for (let index = tiers.length - 1; index >= 0; index--) {
      const { set } = tiers[index];
      const loaded = !set.piecemeal && this.cache.ifLoaded(set);
      if (loaded && (index === 0 || bytesOf(set.tables) <= memoryLimitMb * MB)) return loaded;
    }
    return undefined;
  }

  /** What would have to be built for a search to start on these sets. It is undefined at once if they are in memory. */
  shortageOf(sets: readonly TableSet[], options: LoadOptions): Promise<Shortage | undefined> | undefined {
    if (sets.every((set) => this.strongest(set, options) ?? this.cache.ifLoaded(set))) return undefined;
    const key = sets.map((set) => (set.sources?.[0] ?? set).key).join();
    if (!this.shortages.has(key)) this.shortages.set(key, this.findShortage(sets));
    return this.shortages.get(key);
  }

  private async findShortage(sets: readonly TableSet[]): Promise<Shortage | undefined> {
    // Loading reports a store that can't be read.
    const stored = await this.host.store?.keys().catch(() => undefined);
    if (this.host.store && !stored) return undefined;
    const missing = distinct(sets.flatMap(({ tables }) => tables)).filter(({ key }) => !stored?.has(key));
    const nodes = nodesToBuild(missing);
    return nodes >= LEAST_NOTICED_NODES ? { sets, nodes, spent: 0 } : undefined;
  }

  /** The tables that a board's search starts on. */
  load(choice: TableChoice, board: Board, options: LoadOptions & Limits): LoadedSet | Promise<LoadedSet> {
    const { set, auto } = choice;
    return (
      (auto ? this.strongest(set, options) : this.cache.ifLoaded(set, choice)) ?? this.loadFirst(choice, board, options)
    );
  }

  /** If the boards at hand look hard or many, the threads start meanwhile, and `auto` skips the small tables. */
  private async loadFirst(choice: TableChoice, board: Board, options: LoadOptions & Limits): Promise<LoadedSet> {
    const { firstBoards, reviews, host } = this;
    const { set, auto } = choice;
    const boards = firstBoards.get(set) ?? [];
    firstBoards.set(set, boards);
    boards.push(board);
    // Lets the other calls of this moment add their boards.
    await undefined;
    if (firstBoards.delete(set)) {
      const upcoming = host.upcoming?.filter(({ goal }) => goal === board.goal) ?? [];
      const nodes = guessNodes(set, [...boards, ...upcoming], affordableNodes(options, host));
      if (nodes >= BATCH_NODES) host.expectWork?.();
      if (nodes >= BATCH_NODES && auto && !reviews.has(set)) await this.review(set, { nodes, isGuess: true }, options);
    }
    if (!auto) return this.cache.load(host, set, options, choice);
    await unlessAborted(Promise.resolve(reviews.get(set)), options.signal);
    return this.strongest(set, options) ?? this.cache.load(host, set, options);
  }

  /** Counts a finished search toward stronger tables for the next ones. */
  finished({ domain }: TableSet, nodes: number): void {
    this.upgrades.addSpent(domain, nodes);
    this.unreviewedNodes += nodes;
  }

  /** Before a board's turn: gets stronger tables if the boards so far show that they pay, or waits for some that are on their way. */
  reviewBatch(small: TableSet, options: LoadOptions): Promise<unknown> | undefined {
    const pending = this.reviews.get(small) ?? this.upgrades.loading;
    if (pending) return unlessAborted(pending, options.signal);
    if (this.unreviewedNodes < BATCH_NODES) return undefined;
    this.unreviewedNodes = 0;
    return this.review(small, { nodes: 0 }, options);
  }

  private review(small: TableSet, work: Pick<Need, 'nodes' | 'isGuess'>, options: LoadOptions): Promise<unknown> {
    const { signal, onProgress, memoryLimitMb } = options;
    const need = { ...work, kind: small.kind, domains: [small.domain], chooses: false, memoryLimitMb };
    const review = this.upgrades.consider(need, { signal, onProgress }).finally(() => this.reviews.delete(small));
    // If it fails, only the board that asked for it does.
    const over = review.catch(() => undefined);
    this.reviews.set(small, over);
    return review;
  }

  samplerOf(arena: Arena): Sampler {
    const sampler =
      this.samplers.get(arena) ?? new Sampler(new Stacks(new WorkArea(arena.heap.machine, arena.takeWorkArea())));
    this.samplers.set(arena, sampler);
    return sampler;
  }

  /** Runs work on an arena's sampler, when it is that work's turn. Also returns the time that it took. */
  async withSampler<Result>(
    arena: Arena,
    work: (sampler: Sampler) => Steps<Result>,
    signal?: AbortSignal,
  ): Promise<[Result, number]> {
    const { clock } = this.host;
    const rank = this.samples++;
    try {
      await this.samplerTurns.enter(rank, signal);
      for (let ms = 0, steps = work(this.samplerOf(arena)); ; await pause()) {
        this.cache.checkOpen();
        signal?.throwIfAborted();
        const start = clock.now();
        const step = steps.next();
        ms += clock.now() - start;
        if (step.done) return [step.value, ms];
      }
    } finally {
      this.samplerTurns.leave(rank);
    }
  }
}
