import { assignmentsOf, exactGoalsOf } from '../../puzzle/assignments.js';
import type { Board } from '../../puzzle/board.js';
import { badOption, quote } from '../../puzzle/errors.js';
import { metricOf } from '../../puzzle/metric.js';
import { heapLimitMb } from '../../runtime/memory.js';
import { OWN_TABLES, usesAssignments } from '../../tables/kinds.js';
import { problemOf } from '../../tables/problem.js';
import { WHOLE_TREE } from '../../tables/stack.js';
import { TRICKS } from '../../tables/work-area.js';
import { idaHeuristic, kernelPlan, unlessEasy } from '../ida/index.js';
import type { Executor } from '../ida/task.js';
import { isGiven } from '../options.js';
import { type Iteration, merged, Solutions } from '../proof.js';
import type { Allowance, Findings, Plan, Search, SearchKind } from '../search.js';
import { snapshotOf } from '../search.js';
import type { OpenWork } from '../snapshot.js';
import { isSnapshot, iterationsIn, onlyBound, onlyProven } from '../snapshot.js';

/* A board with a few alike tiles or open cells is searched as its assignments, each of which has an exact goal. */

/** An assignment's first turn. A search goes on to higher bounds by itself, and this keeps it from running far ahead. */
const FIRST_NODES = 1000;

/** What is saved beside the bound: a snapshot of each assignment that has been searched, by its index. */
interface Rest {
  readonly assignments?: Readonly<Record<number, unknown>>;
}

/** A search, and what it had come to at the end of its last turn. */
interface Contender {
  readonly board: Board;
  readonly search: Search;
  /** Whether it goes on from a snapshot of its own. */
  readonly isTakenUp: boolean;
  bound: number;
  nodes: number;
  workMs: number;
}

/** Always advances an assignment with the lowest bound. The board's solutions are all of theirs. */
class AssignmentSearch implements Search {
  nodes: number;
  workMs = 0;
  upperBound = Infinity;
  readonly holdsMemory = true;
  private started: Contender[] | undefined;
  /** Of those with the lowest bound, the first that is not finished, if any. */
  private lowest: Contender | undefined;
  private running: readonly Contender[] = [];

  /** Given a list, each search finds all its shortest solutions, and together they must fit into that. */
  constructor(
    private readonly startAll: () => Pick<Contender, 'board' | 'search' | 'isTakenUp'>[],
    private readonly executor: Executor,
    private readonly all: Solutions | undefined,
    private readonly earlier: readonly Iteration[],
  ) {
    this.nodes = earlier.reduce((sum, { nodes }) => sum + nodes, 0);
  }

  /** There may be thousands, so they are made only once the board has its turn. */
  private get contenders(): Contender[] {
    if (!this.started) {
      this.started = this.startAll().map((each) => ({ ...each, bound: each.search.lowerBound, nodes: 0, workMs: 0 }));
      for (const { search } of this.started) this.upperBound = Math.min(this.upperBound, search.upperBound);
    }
    return this.started;
  }

  private get next(): Contender {
    this.lowest ??= this.contenders.reduce((best, each) =>
      each.bound < best.bound || (each.bound === best.bound && best.search.state === 'finished') ? each : best,
    );
    return this.lowest;
  }

  get state(): Search['state'] {
    if (!this.started) return 'open';
    if (this.all?.overflowed) return 'out-of-memory';
    return !this.all && this.lowerBound >= this.upperBound ? 'finished' : this.next.search.state;
  }

  get lowerBound(): number {
    return this.next.bound;
  }

  /** On a queue a turn takes a round trip, so there all that are likely to be needed take theirs together. */
  private get nextGroup(): Contender[] {
    const { next, upperBound } = this;
    if (!this.executor.isRemote) return [next];
    const highest = upperBound < Infinity ? upperBound - Number(!this.all) : next.nodes === 0 ? Infinity : next.bound;
    return this.contenders.filter(({ search, bound }) => search.state === 'open' && bound <= highest);
  }

  private takeStock(contender: Contender): void {
    const { search } = contender;
    this.nodes += search.nodes - contender.nodes;
    this.workMs += search.workMs - contender.workMs;
    this.upperBound = Math.min(this.upperBound, search.upperBound);
    [contender.nodes, contender.workMs] = [search.nodes, search.workMs];
    if (search.lowerBound === contender.bound && search.state !== 'finished') return;
    if (this.all && search.state === 'finished') for (const path of search.findings().paths) this.all.add(path);
    search.halt();
    contender.bound = search.lowerBound;
    this.lowest = undefined;
  }

  async advance({ nodes, ms }: Allowance): Promise<void> {
    const { executor } = this;
    const group = this.nextGroup;
    const least = executor.isRemote ? executor.taskSize.least / group.length : 0;
    this.running = group;
    await Promise.all(
      group.map(({ search }) =>
        search.advance({ nodes: Math.min(nodes / group.length, Math.max(least, FIRST_NODES + search.nodes / 2)), ms }),
      ),
    );
    if (group.length > 1) this.halt();
    for (const contender of group) this.takeStock(contender);
  }

  halt(): void {
    for (const { search } of this.running) search.halt();
  }

  findings(): Findings {
    const started = this.contenders
      .map(({ search }) => search)
      .filter(({ nodes, upperBound }) => nodes > 0 || upperBound < Infinity);
    const all = started.map((search) => ({ ...search.findings(), isBest: search.upperBound === this.upperBound }));
    const iterations = merged([...this.earlier, ...all.flatMap((each) => each.iterations ?? [])]);
    const best = all.filter(({ isBest }) => isBest);
    const { partition, backward } = best[0] ?? this.next.search.findings();
    return { paths: best.flatMap(({ paths }) => paths), partition, backward, iterations };
  }

  openWork(): OpenWork {
    const isFinished = this.state === 'finished';
    const searched = this.contenders.flatMap(({ board, search, isTakenUp }, index) =>
      !isFinished && (isTakenUp || search.nodes > 0) ? [[index, snapshotOf(search, board, {})]] : [],
    );
    return {
      stacks: isFinished ? [] : [WHOLE_TREE],
      enumerating: isFinished && this.all !== undefined,
      solutions: isFinished ? this.findings().paths : [],
      rest: { assignments: Object.fromEntries(searched) } satisfies Rest,
    };
  }
}

export const ASSIGNMENTS: SearchKind = {
  refusals: () => undefined,
  plan: (goal, options) => {
    if (goal.isExact || idaHeuristic(goal, options) !== 'tables') return undefined;
    const [isWeighted, { partition }] = [isGiven(options, 'weight'), options];
    if (isWeighted && isGiven(options, 'partition') && partition !== OWN_TABLES)
      throw badOption(
        `with alike tiles or "?", a search with a weight has tables of its own, and can't use the partition ${quote(partition)}`,
      );
    if (isWeighted || !usesAssignments(goal, options)) return undefined;
    const metric = metricOf(options);
    const goals = exactGoalsOf(goal);
    const plans = goals.map((each) => kernelPlan(each, options));
    const listMb = options.all ? heapLimitMb(options) : undefined;
    // A trick takes effect if it does for any of the goals.
    const without = TRICKS.filter((trick) => plans.some(({ tables }) => tables.without.includes(trick)));
    const plan: Plan = {
      title: plans[0].title,
      honours: { ...plans[0].honours, without },
      start: async (board, resources, { earlier }) => {
        const loaded = await Promise.all(plans.map(({ tables }) => resources.planner.load(tables, board, options)));
        const { assignments } = (earlier?.rest ?? {}) as Rest;
        const startAll = (): Pick<Contender, 'board' | 'search' | 'isTakenUp'>[] =>
          goals
            .flatMap((each, at) => assignmentsOf(board, each).map((own) => ({ own, at })))
            .map(({ own, at }, index) => {
              const saved = assignments?.[index];
              const isTakenUp = saved !== undefined && isSnapshot(saved, problemOf(own, metric));
              // Their nodes so far are among those that the board has taken up.
              const from = isTakenUp
                ? onlyProven(saved)
                : onlyBound(Math.max(metric.plainBound(own), earlier?.bound ?? 0));
              return { board: own, search: plans[at].startOn(own, resources, loaded[at], from), isTakenUp };
            });
        return new AssignmentSearch(
          startAll,
          resources.executor,
          listMb === undefined ? undefined : new Solutions(listMb),
          earlier ? iterationsIn(earlier) : [],
        );
      },
    };
    const sets = plans.map(({ tables }) => tables.set);
    return unlessEasy(plan, sets, goal, options);
  },
};
