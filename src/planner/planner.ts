import type { Platform } from '../engine/platform.js';
import * as L from '../kernel/layout.js';
import { MB } from '../runtime/memory.js';
import type { Watch } from '../runtime/progress.js';
import { runPaced, type Steps } from '../runtime/steps.js';
import type { Problem } from '../search/snapshot.js';
import { Stacks } from '../search/stacks.js';
import { WorkArea } from '../search/work-area.js';
import type { Shelf, Shelved } from '../supply/shelf.js';
import type { Arena } from '../tables/arena.js';
import { bundleOfAll } from '../tables/bundle.js';
import { type Automaton, bytesOf, patternsIn } from '../tables/part.js';
import type { Place } from '../tables/partition.js';
import { type Tier, tiersFor } from '../tables/tiers.js';
import { planOf, type ViewPlan } from '../tables/views.js';
import { Chooser } from './chooser.js';
import { coversBy } from './covers.js';
import { Sampler } from './sampler.js';
import { Upgrades } from './upgrades.js';

/** A batch of easy boards looks for stronger tables each time that it has spent this many nodes. */
const BATCH_NODES = 2_000_000;

const namedPlans = new WeakMap<Tier, ViewPlan>();

function planOfTier(tier: Tier): ViewPlan | undefined {
  const plan = namedPlans.get(tier) ?? (tier.partition && planOf(tier.partition));
  if (plan) namedPlans.set(tier, plan);
  return plan;
}

/** What a session's searches share in order to plan: the tables at hand, the wish for more, and a sampler. */
export class Planner {
  readonly upgrades: Upgrades;
  private readonly samplers = new WeakMap<Arena, Sampler>();
  private turn: Promise<unknown> = Promise.resolve();
  private unreviewedNodes = 0;

  constructor(
    readonly platform: Platform,
    readonly shelf: Shelf,
    boardsAhead: () => number,
  ) {
    this.upgrades = new Upgrades(platform, shelf, boardsAhead);
  }

  /** The views that `auto` starts a board on: of the strongest named partition that is in memory, and within the limit. */
  firstViews(place: Place, memoryLimitMb = Infinity): Shelved | undefined {
    if (!this.shelf.arenaOf(place)) return undefined;
    const tiers = tiersFor(place);
    for (let index = tiers.length - 1; index >= 0; index--) {
      const plan = planOfTier(tiers[index]);
      if (index > 0 && memoryLimitMb < Infinity && bytesOf(tiers[index].parts) > memoryLimitMb * MB) continue;
      const views = plan && this.shelf.ifReady(plan);
      if (views) return views;
    }
    return undefined;
  }

  /** Counts a finished search toward stronger tables for the next ones. */
  finished(place: Place, nodes: number): void {
    this.upgrades.addSpent(place, nodes);
    this.unreviewedNodes += nodes;
  }

  /** Before a board starts: gets a stronger partition if the boards so far show that it pays, or waits for one that is being loaded. */
  reviewBatch(place: Place, options: Watch & { readonly memoryLimitMb?: number }): Promise<unknown> | undefined {
    if (this.unreviewedNodes < BATCH_NODES) return this.upgrades.loading;
    this.unreviewedNodes = 0;
    return this.upgrades.consider(
      { places: [place], nodes: 0, plans: false, memoryLimitMb: options.memoryLimitMb },
      options,
    );
  }

  private samplerOf(arena: Arena): Sampler {
    const sampler =
      this.samplers.get(arena) ??
      new Sampler(new Stacks(new WorkArea(arena.heap.machine, arena.heap.take(L.WORK_END))));
    this.samplers.set(arena, sampler);
    return sampler;
  }

  /** Runs work on an arena's sampler, when it is that work's turn. Also returns the time that it took. */
  withSampler<Result>(
    arena: Arena,
    work: (sampler: Sampler) => Steps<Result>,
    signal?: AbortSignal,
  ): Promise<[Result, number]> {
    const { clock } = this.platform;
    const sampler = this.samplerOf(arena);
    function* timed(): Steps<[Result, number]> {
      const steps = work(sampler);
      for (let ms = 0; ; yield) {
        const start = clock.now();
        const step = steps.next();
        ms += clock.now() - start;
        if (step.done) return [step.value, ms];
      }
    }
    const done = this.turn.then(() => runPaced(timed(), signal));
    this.turn = done.catch(() => undefined);
    return done;
  }

  /**
   * A chooser among all partitions that the tables in memory make for a problem, if they make any. `goal` is where the
   * blank's home is when the search goes forward.
   */
  chooserFor(arena: Arena, problem: Problem, goal: Place): Chooser | undefined {
    const all = bundleOfAll(goal);
    const parts = all.parts.filter(({ key }) => arena.find(key));
    const automata = parts
      .filter((part): part is Automaton => part.kind === 'automaton')
      .sort((a, b) => b.depth - a.depth);
    const covers = coversBy(patternsIn(parts), problem.place);
    return covers.covers.length > 0 && automata.length > 0
      ? new Chooser(arena, this.samplerOf(arena), problem, covers, automata[0], all.key)
      : undefined;
  }
}
