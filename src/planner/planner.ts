import * as L from '../kernel/layout.js';
import { unlessAborted } from '../runtime/abort.js';
import { MB } from '../runtime/memory.js';
import { pause, type Steps } from '../runtime/steps.js';
import { Turns } from '../runtime/turns.js';
import type { Arena } from '../tables/arena.js';
import type { LoadOptions } from '../tables/build.js';
import type { TableCache } from '../tables/cache.js';
import type { LoadedSet, TableSet } from '../tables/kind.js';
import { Stacks } from '../tables/stack.js';
import { bytesOf } from '../tables/table.js';
import { type Trick, WorkArea } from '../tables/work-area.js';
import { Sampler } from './sampler.js';
import { type PlannerHost, Upgrades } from './upgrades.js';

/** A batch of easy boards looks for stronger tables each time that it has spent this many nodes. */
const BATCH_NODES = 2_000_000;

/** The tables that a search is to use. */
export interface TableChoice {
  /** With `auto`, the small set. */
  readonly set: TableSet;
  readonly without: readonly Trick[];
  /** Whether it may move on to stronger tables, and change its direction and its views as it goes. */
  readonly auto: boolean;
}

/** What all searches share in order to get the tables that pay: those in memory, the wish for more, and a sampler. */
export class Planner {
  readonly upgrades: Upgrades;
  private readonly samplers = new WeakMap<Arena, Sampler>();
  private readonly samplerTurns = new Turns((_, inside) => inside.size === 0);
  private samples = 0;
  private unreviewedNodes = 0;
  /** By the small set of the boards that wait for them. */
  private readonly reviews = new Map<TableSet, Promise<unknown>>();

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

  /** The tables that a search starts on. */
  load({ set, without, auto }: TableChoice, options: LoadOptions): LoadedSet | Promise<LoadedSet> {
    const { cache } = this;
    return (
      (auto ? this.strongest(set, options) : cache.ifLoaded(set, without)) ??
      cache.load(this.host, set, options, without)
    );
  }

  /** Counts a finished search toward stronger tables for the next ones. */
  finished({ domain }: TableSet, nodes: number): void {
    this.upgrades.addSpent(domain, nodes);
    this.unreviewedNodes += nodes;
  }

  /** Before a board's turn: gets stronger tables if the boards so far show that they pay, or waits for some that are on their way. */
  reviewBatch(small: TableSet, { signal, onProgress, memoryLimitMb }: LoadOptions): Promise<unknown> | undefined {
    const { reviews, upgrades } = this;
    const pending = reviews.get(small) ?? upgrades.loading;
    if (pending) return unlessAborted(pending, signal);
    if (this.unreviewedNodes < BATCH_NODES) return undefined;
    this.unreviewedNodes = 0;
    const need = { kind: small.kind, domains: [small.domain], nodes: 0, chooses: false, memoryLimitMb };
    const review = upgrades.consider(need, { signal, onProgress }).finally(() => reviews.delete(small));
    // If it fails, only the board that asked for it does.
    reviews.set(
      small,
      review.catch(() => undefined),
    );
    return review;
  }

  samplerOf(arena: Arena): Sampler {
    const sampler =
      this.samplers.get(arena) ??
      new Sampler(new Stacks(new WorkArea(arena.heap.machine, arena.heap.take(L.WORK_END))));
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
