import { BoardPlanner, type Configuration, FIRST_REVIEW_NODES } from '../../planner/board-planner.js';
import type { TableChoice } from '../../planner/planner.js';
import type { Board } from '../../puzzle/board.js';
import { isGoal } from '../../puzzle/board.js';
import { goalOf } from '../../puzzle/goal.js';
import { withoutLoops } from '../../puzzle/loops.js';
import type { Metric } from '../../puzzle/metric.js';
import { undoPath } from '../../puzzle/moves.js';
import { runToEnd } from '../../runtime/steps.js';
import { heuristicOf, type LoadedSet } from '../../tables/kind.js';
import { costsOn, type Problem, problemOf, reversed } from '../../tables/problem.js';
import { WHOLE_TREE } from '../../tables/stack.js';
import { wrongTable } from '../../tables/table.js';
import type { PlanOptions } from '../options.js';
import { Proof, Solutions } from '../proof.js';
import type { Allowance, Findings, Resources, Search } from '../search.js';
import { iterationsIn, type OpenWork, restoredPath, type Snapshot, savedPath } from '../snapshot.js';
import { Driver } from './driver.js';
import { SpareBeams } from './spare-beams.js';

export interface KernelSettings {
  readonly metric: Metric;
  readonly tables: TableChoice;
  readonly options: PlanOptions;
  /** For all shortest solutions: the memory that their list may take. */
  readonly listMb: number | undefined;
  /** A lower bound that needs no table, and that the search's own heuristic is never below. */
  plainBound(board: Board): number;
  readonly undealtNodes: number;
}

/** The threads wait during a review, so one that only makes a forecast comes later. */
const FIRST_FORECAST_NODES = 20_000_000;
/** The general kernel's trees are slow to sample, so its searches make their first forecast only after so long. */
const FIRST_GENERAL_REVIEW_MS = 1000;

/** IDA* in a kernel, on all threads or on a queue. The proof stays as it is when the configuration changes. */
export class KernelSearch implements Search {
  readonly holdsMemory = false;
  private readonly problem: Problem;
  private readonly proof: Proof;
  private driver: Driver;
  /** The direction of the proof's stacks. It differs from the driver's only in a search that has just been resumed. */
  private backward = false;
  private boardPlanner: BoardPlanner | undefined;
  private readonly spareBeams: SpareBeams | undefined;
  /** Those of earlier runs. */
  private readonly earlierNodes: number;
  private isLookedUp = false;
  private earlierMs = 0;

  constructor(
    private readonly board: Board,
    private readonly settings: KernelSettings,
    private readonly resources: Resources,
    tables: LoadedSet,
    earlier?: Snapshot,
  ) {
    const { metric, listMb } = settings;
    this.problem = problemOf(board, metric);
    // Whichever thread gets the first task looks the board up, so that this one need not.
    const all = listMb === undefined ? undefined : new Solutions(listMb);
    this.proof = new Proof(costsOn(this.problem), metric.roundUp(board, 0), tables.views, all);
    this.driver = this.driverFor({ backward: false, tables });
    if (earlier) this.restore(earlier);
    this.earlierNodes = this.proof.nodes;
    if (settings.tables.auto) this.spareBeams = new SpareBeams(board, settings.tables.set, resources, settings.options);
    this.proof.listsAtOnce = this.isGeneral && all !== undefined;
    // A task that lists solutions, or counts costs, keeps to the bound that it is given.
    if (this.proof.listsAtOnce || metric.costs) this.lookUp();
  }

  private get isGeneral(): boolean {
    return this.settings.tables.set.goal !== undefined;
  }

  private restore(snapshot: Snapshot): void {
    const { bound, solutions, enumerating, stacks, backward = false, general = false } = snapshot;
    const { proof } = this;
    proof.count(iterationsIn(snapshot));
    proof.raise(bound);
    if (solutions.length > 0) proof.offer(solutions[0]);
    if (proof.bound !== bound || proof.enumerating !== enumerating || (backward && !this.settings.tables.auto)) return;
    if (general !== this.isGeneral) return;
    // The stacks are all that is left only if every solution before them is kept.
    if (enumerating && !solutions.slice(1).every((path) => proof.all?.add(path))) return;
    proof.setStacks(stacks, snapshot.limit ?? bound);
    this.backward = backward;
  }

  private driverFor(configuration: Configuration): Driver {
    const { backward } = configuration;
    const { options, undealtNodes, tables } = this.settings;
    const { board } = backward ? reversed(this.problem) : this.problem;
    const mend = backward ? undoPath : tables.weight > 1 ? (path: string): string => this.shortened(path) : undefined;
    const settings = { board, mend, stats: options.stats, undealtNodes };
    return new Driver(this.resources.executor, configuration, this.proof, settings);
  }

  /** A weighted search may go round in circles on its way. */
  private shortened(path: string): string {
    return savedPath(this.board, runToEnd(withoutLoops(this.board, restoredPath(this.board, path))));
  }

  /** Goes on by other views, or the other way. Paths mean the same under any views, but not from the other end. */
  follow(configuration: Configuration): void {
    this.driver.halt();
    this.earlierMs += this.driver.workMs;
    if (configuration.backward !== this.backward && !this.proof.finished) this.proof.setStacks([WHOLE_TREE]);
    this.backward = configuration.backward;
    this.driver = this.driverFor(configuration);
  }

  get state(): Search['state'] {
    const { all, overflowed, finished } = this.proof;
    return all?.overflowed || (overflowed && !finished) ? 'out-of-memory' : finished ? 'finished' : 'open';
  }

  /** Raises the bound to the board's heuristic value. A search's first task does that too. */
  private lookUp(): void {
    const { proof, board } = this;
    const { tables, backward } = this.driver.configuration;
    if (backward || this.isLookedUp) return;
    const value = heuristicOf(tables, goalOf(board)).value(board.tiles);
    if (value < 0) throw wrongTable();
    this.isLookedUp = true;
    proof.raise(Math.max(this.settings.plainBound(board), value, Number(!isGoal(board))));
  }

  get lowerBound(): number {
    if (this.proof.nodes === 0) this.lookUp();
    return this.proof.bound;
  }

  get upperBound(): number {
    return this.proof.upperBound;
  }

  get nodes(): number {
    return this.proof.nodes;
  }

  /** A search with a weight or with costs ends in the middle of an iteration, so the size of that tells nothing. */
  private get isSampled(): boolean {
    const { weight, maxDepth } = this.driver.configuration.tables.views;
    if (this.settings.metric.costs) return false;
    return weight === 1 && (!this.isGeneral || (this.workMs >= FIRST_GENERAL_REVIEW_MS && this.proof.bound < maxDepth));
  }

  get workMs(): number {
    return this.earlierMs + this.driver.workMs + (this.boardPlanner?.workMs ?? 0) + (this.spareBeams?.workMs ?? 0);
  }

  get forecast(): Search['forecast'] {
    return this.isSampled ? (this.boardPlanner?.forecast ?? null) : undefined;
  }

  private async review(planner: BoardPlanner): Promise<void> {
    const { bound, stacks, nodes, mode, all } = this.proof;
    try {
      await planner.review({
        bound,
        stacks,
        nodes,
        backward: this.backward,
        last: mode === 'all' || (mode === 'prove' && !all),
      });
    } catch (error) {
      // The scheduler reports an abort, with the bound so far.
      if (this.settings.options.signal?.aborted) return;
      throw error;
    }
    const { configuration } = planner;
    // The tasks under way may have ended the search meanwhile.
    if (this.proof.finished) return;
    if (configuration !== this.driver.configuration || this.backward !== configuration.backward)
      this.follow(configuration);
  }

  private async lookForSpare(beams: SpareBeams, ms: number): Promise<void> {
    const path = await beams.advance(ms, this.proof.upperBound);
    if (path !== undefined) this.proof.offer(savedPath(this.board, path));
  }

  advance(allowance: Allowance): Promise<void> {
    const { proof, resources, spareBeams } = this;
    const { tables: choice, options } = this.settings;
    const mustTurn = this.backward !== this.driver.configuration.backward;
    // Until it has a planner of its own, it takes whatever tables other boards have brought in.
    if (choice.auto && !this.boardPlanner && !this.backward) {
      const tables = resources.planner.strongest(choice.set, options);
      if (tables && tables.set !== this.driver.configuration.tables.set) this.follow({ backward: false, tables });
    }
    const isLong = choice.auto
      ? proof.nodes >= FIRST_REVIEW_NODES
      : proof.nodes >= FIRST_FORECAST_NODES && options.onProgress && this.isSampled;
    if (mustTurn || isLong) {
      this.boardPlanner ??= new BoardPlanner(
        resources.planner,
        this.problem,
        this.driver.configuration,
        choice,
        options,
      );
      if (mustTurn || this.boardPlanner.isDue(proof.bound, proof.nodes)) return this.review(this.boardPlanner);
    }
    if (proof.hasLength) spareBeams?.halt();
    if (spareBeams?.takeTurn(proof.nodes - this.earlierNodes)) return this.lookForSpare(spareBeams, allowance.ms);
    return this.driver.advance(allowance);
  }

  halt(): void {
    this.driver.halt();
    this.spareBeams?.halt();
  }

  findings(): Findings {
    const { board, proof } = this;
    const { tables, backward } = this.driver.configuration;
    return {
      paths: proof.solutions.map((path) => restoredPath(board, path)),
      partition: tables.set.nameFor(goalOf(board), backward ? this.problem : undefined),
      backward,
      iterations: this.settings.options.stats ? proof.iterations : undefined,
    };
  }

  openWork(): OpenWork {
    const { stacks, enumerating, solutions } = this.proof;
    const { weight } = this.settings.tables;
    const limit = this.settings.metric.costs && { limit: this.proof.limit };
    const work = { stacks, enumerating, solutions, backward: this.backward, ...limit };
    return this.isGeneral || weight > 1 ? { ...work, general: this.isGeneral, weight } : work;
  }
}
