import { type Board, boardAfter } from '../../puzzle/board.js';
import { type Metric, metricOf } from '../../puzzle/metric.js';
import { movesFrom } from '../../puzzle/moves.js';
import { problemOf } from '../../tables/problem.js';
import { type Iteration, merged } from '../proof.js';
import type { Allowance } from '../search.js';
import {
  type Findings,
  type Plan,
  type Resources,
  type Search,
  type SearchKind,
  snapshotOf,
  startSearch,
} from '../search.js';
import { isSnapshot, type OpenWork, onlyProven, type Snapshot, savedPath } from '../snapshot.js';

/** What is saved beside the board's own search. Moves are as snapshots have them. */
interface Rest {
  /** The first moves that are settled: those that lie on a shortest solution, and those that don't. */
  readonly best: readonly string[];
  readonly others: readonly string[];
  /** The one that is being tried, and the search after it. */
  readonly move?: string;
  readonly after?: unknown;
}

/**
 * Finds every first move of a shortest solution, once the length is proven. After such a move the board is one nearer,
 * so each needs only that bound searched, and together they make one whole iteration of the board's own.
 */
class BestMovesSearch implements Search {
  private readonly metric: Metric;
  private readonly settled = new Map<string, boolean>();
  private trial: { readonly move: string; readonly board: Board; readonly search: Search } | undefined;
  /** With `stats`: the iterations of the trials that are over. */
  private trialCounts: readonly Iteration[] = [];
  /** Of the trials that are over. */
  private readonly spent = { nodes: 0, workMs: 0 };
  private readonly rest: Partial<Rest>;

  constructor(
    private readonly board: Board,
    private readonly plan: Plan,
    private readonly main: Search,
    private readonly resources: Resources,
    earlier: Snapshot | undefined,
  ) {
    this.metric = metricOf(plan.honours);
    this.rest = earlier?.rest ?? {};
    for (const move of movesFrom(board, this.metric.slides)) {
      const [isBest, isOther] = [this.rest.best, this.rest.others].map(
        (moves) => Array.isArray(moves) && moves.includes(savedPath(board, move)),
      );
      if (isBest || isOther) this.settled.set(move, isBest);
    }
  }

  /** The first moves of the solutions that the board's own search has found. */
  private get firstMoves(): string[] {
    const { board, metric } = this;
    return this.main
      .findings()
      .paths.flatMap((path) => metric.split(path.slice(0, board.width + board.height)).slice(0, 1));
  }

  private get nextMove(): string | undefined {
    if (this.plan.honours.all || this.lowerBound === 0) return undefined;
    const [known] = this.firstMoves;
    return movesFrom(this.board, this.metric.slides).find((move) => move !== known && !this.settled.has(move));
  }

  get state(): Search['state'] {
    if (this.main.state !== 'finished') return this.main.state;
    return this.trial?.search.state ?? (this.nextMove === undefined ? 'finished' : 'open');
  }

  get lowerBound(): number {
    return this.main.lowerBound;
  }

  get upperBound(): number {
    return this.main.upperBound;
  }

  get nodes(): number {
    return this.main.nodes + this.spent.nodes + (this.trial?.search.nodes ?? 0);
  }

  get workMs(): number {
    return this.main.workMs + this.spent.workMs + (this.trial?.search.workMs ?? 0);
  }

  get holdsMemory(): boolean {
    return (this.trial?.search ?? this.main).holdsMemory;
  }

  get forecast(): Search['forecast'] {
    return this.main.state === 'finished' ? null : this.main.forecast;
  }

  private async startTrial(move: string): Promise<NonNullable<BestMovesSearch['trial']>> {
    const board = boardAfter(this.board, move);
    const { after } = this.rest;
    const isSaved = this.rest.move === savedPath(this.board, move) && isSnapshot(after, problemOf(board, this.metric));
    // Its nodes so far are among those that the board's own search has taken up.
    const earlier = isSaved ? onlyProven(after) : undefined;
    return { move, board, search: await startSearch(this.plan, board, this.resources, { earlier }) };
  }

  async advance(allowance: Allowance): Promise<void> {
    if (this.main.state !== 'finished') return this.main.advance(allowance);
    this.main.halt();
    if (!this.trial) {
      this.trial = await this.startTrial(this.nextMove as string);
      // It may have been halted during the wait, which the scheduler must see before any task is sent.
      if (this.trial.search.state === 'open') return;
    }
    const { move, search } = this.trial;
    if (search.state === 'open') await search.advance(allowance);
    if (search.state !== 'finished' && search.lowerBound < this.lowerBound) return;
    search.halt();
    this.settled.set(move, search.upperBound < this.lowerBound);
    this.spent.nodes += search.nodes;
    this.trialCounts = [...this.trialCounts, ...(search.findings().iterations ?? [])];
    this.spent.workMs += search.workMs;
    this.trial = undefined;
  }

  halt(): void {
    this.main.halt();
    this.trial?.search.halt();
  }

  private movesThatAre(best: boolean): string[] {
    return [...this.settled].flatMap(([move, isBest]) => (isBest === best ? move : []));
  }

  findings(): Findings {
    const { main } = this;
    const own = main.findings();
    if (main.upperBound > main.lowerBound) return own;
    const bestMoves = [...new Set([...this.firstMoves, ...this.movesThatAre(true)])].sort();
    const trials = [...this.trialCounts, ...(this.trial?.search.findings().iterations ?? [])];
    return {
      ...own,
      iterations: merged([...(own.iterations ?? []), ...trials.map((each) => ({ ...each, bound: main.lowerBound }))]),
      bestMoves,
    };
  }

  openWork(): OpenWork {
    const { board, trial } = this;
    const { honours } = this.plan;
    const { stacks, solutions, enumerating, backward, general, rest } = snapshotOf(this.main, board, honours);
    const [best, others] = [true, false].map((kind) => this.movesThatAre(kind).map((move) => savedPath(board, move)));
    const open = trial && { move: savedPath(board, trial.move), after: snapshotOf(trial.search, trial.board, honours) };
    const own: Rest = { ...this.rest, ...(rest as object), best, others, ...open };
    return { stacks, solutions, enumerating, backward, general, rest: own };
  }
}

export const BEST_MOVES: SearchKind = {
  refusals: ({ bestMoves }) =>
    bestMoves
      ? { weight: "a weight above 1 can't go with bestMoves", cost: "a cost can't go with bestMoves" }
      : undefined,
  plan: (goal, options, plan) => {
    if (!options.bestMoves) return undefined;
    const inner = plan(goal, { ...options, bestMoves: false });
    return {
      title: inner.title,
      honours: { ...inner.honours, bestMoves: true },
      tables: inner.tables,
      start: async (board, resources, from) =>
        new BestMovesSearch(board, inner, await startSearch(inner, board, resources, from), resources, from.earlier),
    };
  },
};
