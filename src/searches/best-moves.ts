import { merged } from '../ida/proof.js';
import { type Allowance, type Findings, type Search, snapshotOf } from '../ida/search.js';
import { isSnapshot, type OpenWork, onlyProven, type Snapshot } from '../ida/snapshot.js';
import { Wrapper } from '../ida/wrapper.js';
import { boardAfter } from '../puzzle/board.js';
import { movesFrom } from '../puzzle/moves.js';
import type { Iteration } from '../puzzle/objective.js';
import { Problem } from '../puzzle/problem.js';
import { type Plan, type Resources, type SearchKind, startSearch } from './plan.js';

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
 * so each needs only that bound searched, and together they make one whole iteration of the board's own. The inner
 * search is first the board's own, and then that after each move in turn.
 */
class BestMovesSearch extends Wrapper {
  private readonly moves: readonly string[];
  private readonly settled = new Map<string, boolean>();
  /** The move that the inner search comes after, while that is not settled. */
  private trying: string | undefined;
  /** With `stats`: the iterations of the moves that are settled. */
  private readonly settledCounts: Iteration[] = [];
  private readonly rest: Partial<Rest>;

  constructor(
    private readonly problem: Problem,
    private readonly plan: Plan,
    private readonly main: Search,
    private readonly resources: Resources,
    earlier: Snapshot | undefined,
  ) {
    super(main);
    this.moves = movesFrom(problem.start, problem.objective.metric);
    this.rest = earlier?.rest ?? {};
    for (const move of this.moves) {
      const [isBest, isOther] = [this.rest.best, this.rest.others].map(
        (moves) => Array.isArray(moves) && moves.includes(problem.intoFrame(move)),
      );
      if (isBest || isOther) this.settled.set(move, isBest);
    }
  }

  /** The first moves of the solutions that the board's own search has found. */
  private get firstMoves(): string[] {
    const { start, objective } = this.problem;
    const { paths } = this.main.findings();
    return paths.flatMap((path) => objective.metric.split(path.slice(0, start.width + start.height)).slice(0, 1));
  }

  private get nextMove(): string | undefined {
    if (this.plan.honours.all || this.lowerBound === 0) return undefined;
    const [known] = this.firstMoves;
    return this.moves.find((move) => move !== known && !this.settled.has(move));
  }

  override get state(): Search['state'] {
    if (this.main.state !== 'finished' || this.trying) return this.inner.state;
    return this.nextMove === undefined ? 'finished' : 'open';
  }

  override get lowerBound(): number {
    return this.main.lowerBound;
  }

  override get upperBound(): number {
    return this.main.upperBound;
  }

  override get forecast(): Search['forecast'] {
    return this.main.state === 'finished' ? null : super.forecast;
  }

  private async startAfter(move: string): Promise<void> {
    const { problem, rest } = this;
    const next = new Problem(boardAfter(problem.start, move), problem.objective);
    // Its nodes so far are among those that the board's own search has taken up.
    const earlier =
      rest.move === problem.intoFrame(move) && isSnapshot(rest.after, next) ? onlyProven(rest.after) : undefined;
    this.replace(await startSearch(this.plan, next, this.resources, { earlier }));
    this.trying = move;
  }

  async advance(allowance: Allowance): Promise<void> {
    if (this.main.state !== 'finished') return this.main.advance(allowance);
    if (!this.trying) {
      await this.startAfter(this.nextMove as string);
      // It may have been halted during the wait, which the scheduler must see before any task is sent.
      if (this.inner.state === 'open') return;
    }
    const { inner } = this;
    if (inner.state === 'open') await inner.advance(allowance);
    if (inner.state !== 'finished' && inner.lowerBound < this.lowerBound) return;
    inner.halt();
    this.settled.set(this.trying as string, inner.upperBound < this.lowerBound);
    this.settledCounts.push(...(inner.findings().iterations ?? []));
    this.trying = undefined;
  }

  private movesThatAre(best: boolean): string[] {
    return [...this.settled].flatMap(([move, isBest]) => (isBest === best ? move : []));
  }

  override findings(): Findings {
    const { main } = this;
    const found = main.findings();
    if (main.upperBound > main.lowerBound) return found;
    const bestMoves = [...new Set([...this.firstMoves, ...this.movesThatAre(true)])].sort();
    const trials = [...this.settledCounts, ...((this.trying && super.findings().iterations) || [])];
    return {
      ...found,
      iterations: merged([...(found.iterations ?? []), ...trials.map((each) => ({ ...each, bound: main.lowerBound }))]),
      bestMoves,
    };
  }

  override openWork(): OpenWork {
    const { problem, trying } = this;
    const work = this.main.openWork();
    const [best, others] = [true, false].map((kind) => this.movesThatAre(kind).map((move) => problem.intoFrame(move)));
    const trial = trying && { move: problem.intoFrame(trying), after: snapshotOf(this.inner, this.plan.honours) };
    return { ...work, rest: { ...this.rest, ...(work.rest as object), best, others, ...trial } satisfies Rest };
  }
}

export const BEST_MOVES: SearchKind = {
  option: 'bestMoves',
  isAsked: ({ bestMoves }) => Boolean(bestMoves),
  accepts: ['algorithm', 'heuristic', 'without', 'all', 'stats', 'resume', 'queue'],
  plan: (puzzle, options, planInner) => {
    const inner = planInner(puzzle, { ...options, bestMoves: false });
    return {
      title: inner.title,
      honours: { ...inner.honours, bestMoves: true },
      start: async (problem, resources, from) =>
        new BestMovesSearch(
          problem,
          inner,
          await startSearch(inner, problem, resources, from),
          resources,
          from.earlier,
        ),
    };
  },
};
