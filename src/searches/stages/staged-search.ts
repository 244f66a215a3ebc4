import { WHOLE_TREE } from '../../ida/kernel.js';
import { type Allowance, type Findings, type Search, snapshotOf } from '../../ida/search.js';
import { isSnapshot, type OpenWork, onlyBound, onlyProven, type Snapshot } from '../../ida/snapshot.js';
import { Wrapper } from '../../ida/wrapper.js';
import { type Board, boardOf, isGoal } from '../../puzzle/board.js';
import { goalOf } from '../../puzzle/goal.js';
import type { Metric } from '../../puzzle/metric.js';
import { follow } from '../../puzzle/moves.js';
import { boardIn } from '../../puzzle/parts.js';
import { Problem } from '../../puzzle/problem.js';
import type { Tiles } from '../../puzzle/tiles.js';
import type { PlanOptions } from '../options.js';
import { type Plan, type Resources, savedSearch, startSearch } from '../plan.js';
import type { SolvedStage, Stage } from './stage.js';

interface Outcome {
  readonly path: string;
  readonly optimal: boolean;
  readonly isLocked: boolean;
}

/** The stages that are over, and the tiles that they leave. */
interface Way {
  readonly done: readonly (Outcome & { readonly goal: Tiles })[];
  readonly tiles: Tiles;
}

/** The stage after some. `part` is the board that its search works on. */
interface Current extends Way {
  readonly start: Board;
  readonly part: Board;
  readonly plan: Plan;
}

/** What is saved. Boards that differ only by their frame share a checkpoint, so it says which one its paths are for. */
interface Rest {
  readonly board: string;
  readonly done: readonly Outcome[];
  readonly current: unknown;
}

const NO_MOVES: Outcome = { path: '', optimal: true, isLocked: false };

/** Searches for one goal after another, each from where the last solution ends. With a lock alone there is one stage. */
export class StagedSearch extends Wrapper {
  private readonly board: Board;
  private readonly metric: Metric;
  private readonly plainBound: number;
  private current!: Current;

  /** With `fast`: the present stage stops improving when less time than this is left. */
  private msToLeave: number | undefined;

  constructor(
    private readonly problem: Problem,
    private readonly stages: readonly Stage[],
    private readonly resources: Resources,
    private readonly options: PlanOptions,
  ) {
    super(savedSearch(onlyBound(0), problem, 'open'));
    const { start, objective } = problem;
    this.board = start;
    this.metric = objective.metric;
    this.plainBound = objective.roundUp(start, objective.bestBound(start));
  }

  private get name(): string {
    return `${this.board.width} ${this.board.tiles} ${this.board.goal}`;
  }

  private boardAt({ done, tiles }: Way): Board {
    return boardOf(tiles, this.board, this.stages[done.length].goal());
  }

  /** Undefined unless the outcome's path meets the stage's goal. */
  private after({ done }: Way, start: Board, outcome: Outcome): Way | undefined {
    const tiles = follow(start, outcome.path);
    return tiles && goalOf(start).isReached(tiles)
      ? { done: [...done, { ...outcome, goal: start.goal }], tiles }
      : undefined;
  }

  private isLast({ done }: Way): boolean {
    return done.length === this.stages.length - 1;
  }

  /** Starts the first stage that needs moves, or else the last. */
  private async enter(from: Way, restore?: (part: Problem) => Snapshot | undefined): Promise<void> {
    let [way, start] = [from, this.boardAt(from)];
    for (; isGoal(start) && !this.isLast(way); start = this.boardAt(way)) way = this.after(way, start, NO_MOVES) as Way;
    const stage = this.stages[way.done.length];
    const part = boardIn(start, stage.partOf(start));
    const plan = stage.planFor(goalOf(part));
    const problem = new Problem(part, this.problem.objective);
    this.replace(await startSearch(plan, problem, this.resources, { earlier: restore?.(problem), withBound: true }));
    this.current = { ...way, start, part, plan };
    this.msToLeave = undefined;
  }

  async begin(earlier: Snapshot | undefined): Promise<this> {
    const rest = earlier?.rest as Rest | undefined;
    const first: Way = { done: [], tiles: this.board.tiles };
    const isOfBoard = rest?.board === this.name && rest.done.length < this.stages.length;
    const saved = isOfBoard
      ? rest.done.reduce<Way | undefined>((way, each) => way && this.after(way, this.boardAt(way), each), first)
      : undefined;
    await this.enter(saved ?? first, (part) => {
      if (!saved || !isSnapshot(rest?.current, part)) return undefined;
      // Another search's work comes without its counts.
      return earlier?.nodes ? rest.current : onlyProven(rest.current);
    });
    if (earlier) this.spent.nodes = Math.max(0, earlier.nodes - this.inner.nodes);
    return this;
  }

  override get state(): Search['state'] {
    const { state } = this.inner;
    if (this.isLast(this.current) || state === 'out-of-memory' || state === 'out-of-reach') return state;
    return this.options.fast ? 'unstoppable' : 'open';
  }

  private get path(): string {
    return this.current.done.map(({ path }) => path).join('');
  }

  private get isLocked(): boolean {
    return this.current.part !== this.current.start;
  }

  /** A stage's bound holds for the whole only if it is the whole, and locks no line that the user hasn't asked it to. */
  override get lowerBound(): number {
    const { current } = this;
    const isWhole = this.isLast(current) && current.done.every(({ path }) => path === '');
    return isWhole && (this.options.lock || !this.isLocked) ? this.inner.lowerBound : this.plainBound;
  }

  override get upperBound(): number {
    const { current } = this;
    return this.isLast(current) ? this.metric.lengthOf(this.path) + this.inner.upperBound : Infinity;
  }

  override get forecast(): Search['forecast'] {
    // The whole's bound doesn't rise with a stage's, so nothing can be guessed from it.
    return super.forecast ?? (this.options.stages ? null : super.forecast);
  }

  private outcomeOf(path: string): Outcome {
    return { path, optimal: this.metric.lengthOf(path) <= this.inner.lowerBound, isLocked: this.isLocked };
  }

  async advance(allowance: Allowance): Promise<void> {
    const { current } = this;
    const [search, { done }] = [this.inner, current];
    this.msToLeave ??= allowance.ms * (1 - 1 / (this.stages.length - done.length));
    const isSpent = allowance.ms < this.msToLeave || Math.min(allowance.ms, allowance.nodes) <= 0;
    const isOver = search.state === 'finished' || (this.options.fast && search.state === 'open' && isSpent);
    if (!isOver || this.isLast(current)) return search.advance(allowance);
    search.halt();
    const way = this.after(current, current.start, this.outcomeOf(search.findings().paths[0]));
    if (!way) throw new Error(`the search missed stage ${done.length + 1} of ${this.board.tiles.join(' ')}`);
    await this.enter(way);
  }

  /** A slide that goes on from one stage into the next counts for the first. */
  private solvedStages(done: Way['done']): SolvedStage[] {
    let lastStep = '';
    return done.map(({ goal, path, optimal }, index) => {
      const { name } = this.stages[index];
      const length = this.metric.lengthOf(lastStep + path) - lastStep.length;
      lastStep = path.at(-1) ?? lastStep;
      return { goal: [...goal], length, optimal, ...(name && { name }) };
    });
  }

  override findings(): Findings {
    const { current, options, path: before } = this;
    const found = this.inner.findings();
    const paths = this.isLast(current) ? found.paths : [];
    const isSolved = paths.length > 0 && (options.fast || this.state === 'finished');
    const done = isSolved ? [...current.done, { ...this.outcomeOf(paths[0]), goal: current.start.goal }] : current.done;
    const locked = options.lock && (this.isLocked || done.some(({ isLocked }) => isLocked));
    return {
      ...found,
      paths: paths.map((path) => before + path),
      fields: {
        ...found.fields,
        ...(options.stages && { stages: this.solvedStages(done) }),
        ...(locked && { locked }),
      },
    };
  }

  override openWork(): OpenWork {
    const { done, plan } = this.current;
    const rest: Rest = {
      board: this.name,
      done: done.map(({ goal, ...outcome }) => outcome),
      current: snapshotOf(this.inner, plan.honours),
    };
    return { stacks: [WHOLE_TREE], solutions: [], enumerating: false, rest };
  }
}
