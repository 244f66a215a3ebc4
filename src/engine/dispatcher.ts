import { Planner } from '../planner/planner.js';
import { labellingsOf } from '../puzzle/assignments.js';
import { Gate } from '../runtime/gate.js';
import { Turns } from '../runtime/turns.js';
import { Iterations } from '../search/iterations.js';
import { WHOLE_TREE } from '../search/proof.js';
import { iterationsIn, type Snapshot } from '../search/snapshot.js';
import type { Executor, Report } from '../search/task.js';
import type { Shelf, Shelved } from '../supply/shelf.js';
import type { Call } from './call.js';
import { outcomeIn, problemOf, snapshotAfter } from './checkpoint.js';
import { courseName } from './course-name.js';
import type { Crew } from './crew.js';
import { type Aim, FastSearch } from './fast-search.js';
import { LabellingSearch } from './labelling-search.js';
import { Lanes } from './lanes.js';
import { runSearch } from './loop.js';
import { Openings } from './openings.js';
import type { SearchOptions } from './options.js';
import { isTableSearch, listOfAll, type Plan, type TablePlan } from './plan.js';
import type { Platform } from './platform.js';
import { type Outcome, toResult } from './result.js';
import { Rooms } from './rooms.js';
import type { Search } from './search-types.js';
import { StepwiseSearch } from './stepwise-search.js';
import { TableSearch } from './table-search.js';

const FRESH = { bound: 0, nodes: 0, ms: 0 };
/** Far longer than a first task takes. */
const LEAST_CHUNKED_LIMIT_MS = 200;
/** So many searches may wait for their turn with an open stack. */
const MAX_HELD_BOARDS = 64;

/** The views that a search starts on, or for labellings, those of each of their goals. */
type Supply = Shelved | Shelved[] | undefined;

/** What a search goes on from: an earlier process's work, or its own first task. */
interface Start {
  readonly earlier?: Snapshot;
  readonly opening?: Report;
}

/** Takes each call from its plan to its answer: past saved work, its tables and a chunk, to its turn in the loop. */
export class Dispatcher {
  readonly planner: Planner;
  /** For the searches that hold memory. */
  readonly gate: Gate;
  /** For table searches that need more than a first task. */
  private readonly longSearches: Turns;
  readonly openings: Openings;
  private readonly executor: Executor;
  private readonly rooms: Rooms;

  constructor(
    private readonly platform: Platform,
    private readonly shelf: Shelf,
    private readonly crew: Crew,
  ) {
    const executor = platform.queue ?? crew;
    this.executor = executor;
    this.rooms = new Rooms(platform);
    const long = new Turns(() => platform.longSearches?.() ?? Infinity);
    this.longSearches = long;
    this.gate = new Gate(platform.clock);
    this.planner = new Planner(platform, shelf, () => this.openings.waitingCount + long.waitingCount);
    this.openings = new Openings(executor, this.planner, {
      isHeldUp: () => long.waitingCount > MAX_HELD_BOARDS,
      onOpened: (call, views, report) => this.afterOpening(call, views, report),
    });
  }

  viewsFor(plan: Plan, options: SearchOptions): Supply | Promise<Supply> {
    if (plan.heuristic === 'labellings')
      return Promise.all(plan.ends.map((end) => this.viewsFor(end.plan, options) as Shelved));
    if (plan.heuristic !== 'tables') return undefined;
    const { shelf, planner } = this;
    const climbs = plan.auto && isTableSearch(plan.algorithm === 'fast' ? { ...plan, algorithm: 'ida' } : plan);
    return (
      (climbs ? planner.firstViews(plan.tables.place, options.memoryLimitMb) : shelf.ifReady(plan.tables)) ??
      shelf.get(this.platform, plan.tables, options)
    );
  }

  /** Whether a table search with these options has its first task run in a chunk of boards. */
  opensInChunks({ all, stats, nodeLimit = Infinity, timeLimitMs = Infinity }: SearchOptions): boolean {
    // A chunk knows no limits. On a queue it may wait for a worker for ever.
    const leastMs = this.platform.queue ? Infinity : LEAST_CHUNKED_LIMIT_MS;
    return !all && !stats && nodeLimit >= this.executor.taskSize.least && timeLimitMs >= leastMs;
  }

  start(call: Call): void {
    whenReady(call, call.journal?.recall(problemOf(call.board, call.plan.metric)), (earlier) => {
      const saved = earlier && outcomeIn(earlier, call.board, call.plan);
      if (saved) answer(call, saved);
      else whenReady(call, this.viewsFor(call.plan, call.options), (views) => this.enter(call, views, earlier));
    });
  }

  private enter(call: Call, views: Supply, earlier: Snapshot | undefined): void {
    const { plan, options, known } = call;
    if (!views || Array.isArray(views) || !isTableSearch(plan))
      answerLater(
        call,
        this.gate.pass(options.signal, () => this.run(call, views, { earlier })),
      );
    else if (!earlier && !known && this.opensInChunks(options)) this.openings.add(call, views, plan.auto);
    else answerLater(call, this.runLong(call, views, { earlier }));
  }

  private afterOpening(call: Call, views: Shelved, opening: Report): void {
    const { board, journal } = call;
    const plan = call.plan as TablePlan;
    const snapshot = snapshotAfter(
      opening,
      views.place,
      plan.auto ? courseName({ views, backward: false }, board) : plan.tables.name,
    );
    if (!snapshot) {
      answerLater(call, this.runLong(call, views, { opening }));
      return;
    }
    if (plan.auto) this.planner.finished(views.place, snapshot.nodes);
    journal?.record(problemOf(board, plan.metric), () => snapshot, 'finished');
    answer(call, outcomeIn(snapshot, board, plan) as Outcome);
  }

  private runLong(call: Call, views: Shelved, start: Start): Promise<Outcome> {
    const { planner } = this;
    const { options } = call;
    return this.longSearches.take(call.number, options.signal, async () => {
      this.openings.wake();
      if (!(call.plan as TablePlan).auto) return this.run(call, views, start);
      await planner.reviewBatch(views.place, options);
      const outcome = await this.run(call, planner.firstViews(views.place, options.memoryLimitMb) ?? views, start);
      planner.finished(views.place, outcome.nodes - (start.earlier?.nodes ?? 0));
      return outcome;
    });
  }

  private run(call: Call, views: Supply, start: Start): Promise<Outcome> {
    const { platform, afterStep } = this;
    this.shelf.checkOpen();
    return runSearch(this.searchFor(call, views, start), call, {
      platform,
      afterStep,
      earlier: start.earlier ?? FRESH,
      openingMs: start.opening?.ms ?? 0,
    });
  }

  private readonly afterStep = (): void => {
    this.shelf.checkOpen();
    this.gate.letIn();
  };

  private searchFor(call: Call, views: Supply, { earlier, opening }: Start): Search {
    const { board, plan, options } = call;
    if (plan.algorithm === 'fast') {
      const improves = Boolean(options.timeLimitMs);
      return this.fastSearch(call, views, { given: call.known?.path, improves, proves: improves });
    }
    if (Array.isArray(views)) return this.labellingSearch(call, views, earlier);
    if (!views || !isTableSearch(plan))
      return new StepwiseSearch(board, plan, views, this.platform.clock, earlier ?? FRESH);
    const search = new TableSearch(board, plan, views, this.executor, this.planner, options);
    if (earlier) search.restore(earlier);
    if (opening) search.accept(opening);
    return search;
  }

  private labellingSearch(call: Call, views: readonly Shelved[], earlier: Snapshot | undefined): Search {
    const { ends, metric } = call.plan as Plan & { readonly heuristic: 'labellings' };
    const searches = ends.flatMap(({ goal, plan }, end) =>
      labellingsOf(call.board, goal).map((board) =>
        this.searchFor({ ...call, board, plan }, views[end], {
          earlier: earlier && onlyBound(metric.roundUp(board, earlier.bound)),
        }),
      ),
    );
    return new LabellingSearch(searches, listOfAll(call.plan), new Iterations(earlier && iterationsIn(earlier)));
  }

  fastSearch(call: Call, views: Supply, aim: Aim): Search {
    const { board, plan } = call;
    const optimal = this.searchFor({ ...call, plan: { ...plan, algorithm: 'ida' } }, views, {});
    return new FastSearch(
      board,
      plan,
      optimal,
      new Lanes(this.platform, this.crew, this.rooms, plan.memoryLimitMb),
      aim,
    );
  }
}

function onlyBound(bound: number): Snapshot {
  return { ...FRESH, bound, stacks: [WHOLE_TREE], solutions: [], enumerating: false };
}

/** Goes on at once unless there is something to wait for. What is thrown then goes to the caller of `start`. */
function whenReady<Value>({ receiver }: Call, value: Value | Promise<Value>, next: (value: Value) => void): void {
  if (value instanceof Promise) value.then(next).catch((error) => receiver.reject(error));
  else next(value);
}

function answer({ board, options, receiver }: Call, outcome: Outcome): void {
  receiver.resolve(toResult(board, outcome, options));
}

function answerLater(call: Call, outcome: Promise<Outcome>): void {
  whenReady(call, outcome, (ready) => answer(call, ready));
}
