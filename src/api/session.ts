import { withBestMoves } from '../engine/best-moves.js';
import type { Call, Known, Receiver, SolveFrom } from '../engine/call.js';
import { Crew } from '../engine/crew.js';
import { Dispatcher } from '../engine/dispatcher.js';
import { estimateSearch } from '../engine/estimate.js';
import { goalsOfTables, type NamedTables, tablesNamed } from '../engine/named-tables.js';
import { checkSearchOptions, type SearchOptions, searchKey, type TableOptions } from '../engine/options.js';
import { planFor, type TablePlan } from '../engine/plan.js';
import type { Platform } from '../engine/platform.js';
import { type AnyAnswer, unsolvableResult } from '../engine/result.js';
import { estimatorOf } from '../engine/stepwise-search.js';
import { type CheckOptions, type CheckResult, checkMoves } from '../features/check.js';
import { type GenerateOptions, generateBoards } from '../features/generate.js';
import { type HeuristicResult, heuristicFrom, tablesForValues, valuesFrom } from '../features/heuristic.js';
import { type ShortenOptions, type ShortenResult, shortenMoves } from '../features/shorten.js';
import type { Planner } from '../planner/planner.js';
import { type Board, isSolvable } from '../puzzle/board.js';
import { badOption } from '../puzzle/errors.js';
import { frameOf } from '../puzzle/frame.js';
import { goalOf } from '../puzzle/goal.js';
import { type Notice, notify } from '../runtime/progress.js';
import type { Estimator } from '../search/estimator.js';
import { Shelf, type Shelved } from '../supply/shelf.js';
import { isAuto } from '../tables/catalog.js';
import { Unpacked } from '../tables/unpacked.js';

/** All that can be asked about boards of any size and goal. Sessions with different threads can share a shelf. */
export class Session {
  readonly crew: Crew;
  /** What its first caller should hear about the platform. */
  readonly untold: Notice[];
  private readonly dispatcher: Dispatcher;
  private readonly unpacked = new Map<NamedTables, Unpacked | undefined>();
  private calls = 0;
  private alone: Session | undefined;
  private readonly solveFrom: SolveFrom = (...call) => this.solve(...call);

  constructor(
    readonly platform: Platform,
    readonly shelf = new Shelf(),
  ) {
    this.untold = platform.shortfall ? [platform.shortfall] : [];
    this.crew = new Crew(platform);
    this.dispatcher = new Dispatcher(platform, shelf, this.crew);
  }

  get planner(): Planner {
    return this.dispatcher.planner;
  }

  /** How many boards to submit at once for a table search with these options, if they are opened in chunks. */
  boardsWanted(options: SearchOptions): number | undefined {
    return this.dispatcher.opensInChunks(options) ? this.dispatcher.openings.boardsWanted : undefined;
  }

  /**
   * An abort during the search resolves as `stopped`, with the bound so far; before it, or in its first few
   * milliseconds, it rejects.
   */
  solve(board: Board, options: SearchOptions, known?: Known): Promise<AnyAnswer> {
    return new Promise((resolve, reject) => this.submit(board, options, { resolve, reject }, known));
  }

  /** The same without a promise. The receiver may be called at once. */
  submit(board: Board, options: SearchOptions, receiver: Receiver, known?: Known): void {
    const { platform } = this;
    try {
      this.shelf.checkOpen();
      options.signal?.throwIfAborted();
      if (!isSolvable(board)) {
        checkSearchOptions(options);
        receiver.resolve(unsolvableResult(board, options));
        return;
      }
      const plan = planFor(goalOf(board), options);
      if (!plan.tables && plan.heuristic !== 'labellings' && !isAuto(options.partition))
        notify(platform, options, { code: 'partition-unused' });
      const journal = plan.algorithm !== 'fast' && plan.weight === 1 && !known ? platform.journal : undefined;
      const call = { number: this.calls++, board, plan, options, known, journal, receiver };
      const detour = this.detourFor(call);
      if (detour)
        detour.then(
          (answer) => receiver.resolve(answer),
          (error) => receiver.reject(error),
        );
      else this.dispatcher.start(call);
    } catch (error) {
      receiver.reject(error);
    }
  }

  /** The answer to a call that is more than one search. */
  private detourFor(call: Call): Promise<AnyAnswer> | undefined {
    const { board, options, journal } = call;
    if (options.estimate) return this.estimate(call);
    if (options.bestMoves) return withBestMoves(this.solveFrom, board, options);
    return options.resume && !journal ? this.withOwnJournal(call) : undefined;
  }

  private async estimate(call: Call): Promise<AnyAnswer> {
    const { board, plan, options } = call;
    const { dispatcher } = this;
    const views = (await dispatcher.viewsFor(plan, options)) as Shelved;
    return dispatcher.gate.pass(options.signal, () =>
      estimateSearch(
        board,
        plan as TablePlan,
        views,
        dispatcher.fastSearch(call, views, { improves: true, proves: false }),
        this,
        options,
      ),
    );
  }

  private async withOwnJournal(call: Call): Promise<AnyAnswer> {
    const { platform } = this;
    if (!platform.openJournal) throw badOption('resume needs a store, and here there is none');
    const journal = await platform.openJournal(searchKey(call.options), (notice) =>
      notify(platform, call.options, notice),
    );
    let answer: AnyAnswer | undefined;
    try {
      answer = await new Promise((resolve, reject) =>
        this.dispatcher.start({ ...call, journal, receiver: { resolve, reject } }),
      );
      return answer as AnyAnswer;
    } finally {
      await journal.close(answer !== undefined);
    }
  }

  heuristicNow(board: Board, options: TableOptions): HeuristicResult | undefined {
    this.shelf.checkOpen();
    return heuristicFrom((plan) => this.shelf.ifReady(plan), board, options);
  }

  /** The tables must be loaded. Small ones are unpacked at the first call. */
  values(goal: Board, boards: Uint8Array, options: TableOptions): Uint16Array {
    const { shelf, unpacked } = this;
    shelf.checkOpen();
    const tables = goalOf(goal).isExact ? tablesForValues(goalOf(goal), options) : undefined;
    const unpack = (): Unpacked | undefined => {
      if (tables && !tables.palette && !unpacked.has(tables)) {
        const { machine } = shelf.ifReady(tables.members[0]) as Shelved;
        unpacked.set(
          tables,
          Unpacked.of(
            frameOf(goalOf(goal)),
            tables.members.flatMap(({ views }) => views),
            machine,
          ),
        );
      }
      return tables && unpacked.get(tables);
    };
    return valuesFrom((plan) => shelf.ifReady(plan), goal, boards, options, unpack);
  }

  async heuristic(board: Board, options: TableOptions): Promise<HeuristicResult> {
    for (;;) {
      options.signal?.throwIfAborted();
      const result = this.heuristicNow(board, options);
      if (result) return result;
      for (const goal of goalsOfTables(goalOf(board), options))
        await this.shelf.get(this.platform, tablesNamed(options, goal), options);
    }
  }

  check(board: Board, moves: string, options: CheckOptions): Promise<CheckResult> {
    return checkMoves(this.solveFrom, board, moves, options, this.platform);
  }

  shorten(board: Board, moves: string, options: ShortenOptions): Promise<ShortenResult> {
    return shortenMoves(this.solveFrom, board, moves, options);
  }

  /** A seed must give the same boards everywhere, so their searches run on one thread. */
  generate(options: GenerateOptions): AsyncIterable<Board> {
    const { platform, shelf } = this;
    this.alone ??= new Session({ ...platform, threads: { ...platform.threads, count: 1 } }, shelf);
    const { alone } = this;
    const estimatorFor = async (board: Board, own: SearchOptions): Promise<Estimator> => {
      const plan = planFor(goalOf(board), own);
      return estimatorOf(board, plan, plan.tables && (await shelf.get(platform, plan.tables, own)));
    };
    return generateBoards({ solve: (board, own) => alone.solve(board, own), estimatorFor }, options);
  }

  /** Stops the threads, and closes the shelf. */
  async close(): Promise<void> {
    this.unpacked.clear();
    await Promise.all([this.shelf.close(), this.crew.close()]);
  }
}
