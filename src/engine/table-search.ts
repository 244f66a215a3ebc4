import { type Course, FIRST_REVIEW_NODES, type Forecast, Pilot, type PilotOptions } from '../planner/pilot.js';
import type { Planner } from '../planner/planner.js';
import type { Board } from '../puzzle/board.js';
import { type Frame, frameOf, pathFromFrame } from '../puzzle/frame.js';
import { goalOf } from '../puzzle/goal.js';
import { type Allowance, Driver } from '../search/driver.js';
import { Iterations } from '../search/iterations.js';
import { Proof, WHOLE_TREE } from '../search/proof.js';
import { iterationsIn, type Problem, reversed, type Snapshot } from '../search/snapshot.js';
import type { Executor, Report } from '../search/task.js';
import type { Shelved } from '../supply/shelf.js';
import { problemOf } from './checkpoint.js';
import { courseName } from './course-name.js';
import { listOfAll, type Plan } from './plan.js';
import type { Search } from './search-types.js';

/** IDA* on tables, on all threads or on a queue. The proof stays as it is when the course changes. */
export class TableSearch implements Search {
  private readonly frame: Frame;
  private readonly problem: Problem;
  private readonly proof: Proof;
  private course: Course;
  private driver: Driver;
  /** The direction of the proof's stacks. It differs from the course's only in a search that has just been resumed. */
  private backward = false;
  private pilot: Pilot | undefined;
  private earlierMs = 0;

  constructor(
    private readonly board: Board,
    private readonly plan: Plan & { readonly heuristic: 'tables' },
    views: Shelved,
    private readonly executor: Executor,
    private readonly planner: Planner,
    private readonly options: PilotOptions,
  ) {
    this.frame = frameOf(goalOf(board));
    this.problem = problemOf(board, plan.metric);
    // Whichever thread gets the first task looks the board up, so that this one need not.
    this.proof = new Proof(plan.metric, plan.metric.plainBound(board), listOfAll(plan));
    this.course = { backward: false, views };
    this.driver = new Driver(executor, views, this.problem.board, this.proof);
  }

  /** Takes up what an earlier process left, before the first step. */
  restore(snapshot: Snapshot): void {
    const { bound, nodes, solutions, enumerating, stacks, backward = false } = snapshot;
    const { proof } = this;
    proof.iterations = new Iterations(iterationsIn(snapshot));
    proof.nodes = nodes;
    proof.raise(bound);
    if (solutions.length > 0) proof.offer(solutions[0]);
    if (proof.bound !== bound || proof.enumerating !== enumerating || (backward && !this.plan.auto)) return;
    // The stacks are all that is left only if every solution before them is kept.
    if (enumerating && !solutions.slice(1).every((path) => proof.all?.add(path))) return;
    proof.setStacks(stacks);
    this.backward = backward;
  }

  /** Takes the report on a first task that was run ahead, before the first step. */
  accept(report: Report): void {
    this.proof.accept(this.proof.take(), report);
  }

  /** Goes on by other views, or the other way. Paths mean the same under any views, but not from the other end. */
  follow(course: Course): void {
    const { proof, problem } = this;
    this.driver.halt();
    this.earlierMs += this.driver.workMs;
    if (course.backward !== this.backward && !proof.finished) proof.setStacks([WHOLE_TREE]);
    this.backward = course.backward;
    this.course = course;
    this.driver = new Driver(
      this.executor,
      course.views,
      (course.backward ? reversed(problem) : problem).board,
      proof,
      course.backward,
    );
  }

  get state(): Search['state'] {
    return this.proof.all?.overflowed ? 'out-of-memory' : this.proof.finished ? 'finished' : 'open';
  }

  get lowerBound(): number {
    const { proof, course } = this;
    if (proof.nodes > 0 || course.backward) return proof.bound;
    return Math.max(proof.bound, course.views.arena.lookup.bound(course.views, this.problem.board));
  }

  get upperBound(): number {
    return this.proof.best === undefined ? Infinity : this.plan.metric.cost(this.proof.best);
  }

  get nodes(): number {
    return this.proof.nodes;
  }

  get workMs(): number {
    return this.earlierMs + this.driver.workMs + (this.pilot?.workMs ?? 0);
  }

  get forecast(): Forecast | null {
    return this.pilot?.forecast ?? null;
  }

  private async review(pilot: Pilot): Promise<void> {
    const { bound, stacks, nodes, mode } = this.proof;
    try {
      await pilot.review({
        bound,
        stacks,
        nodes,
        backward: this.backward,
        last: mode === 'all' || (mode === 'prove' && !this.plan.all),
      });
    } catch (error) {
      // The loop reports an abort, with the bound so far.
      if (this.options.signal?.aborted) return;
      throw error;
    }
    if (pilot.course !== this.course || this.backward !== this.course.backward) this.follow(pilot.course);
  }

  advance(allowance: Allowance): Promise<void> {
    const { proof, plan, options } = this;
    const mustTurn = this.backward !== this.course.backward;
    if (mustTurn || (proof.nodes >= FIRST_REVIEW_NODES && (plan.auto || options.onProgress))) {
      this.pilot ??= new Pilot(this.planner, this.problem, this.course, plan.auto, options);
      if (mustTurn || this.pilot.isDue(proof.bound, proof.nodes)) return this.review(this.pilot);
    }
    return this.driver.advance(allowance);
  }

  halt(): void {
    this.driver.halt();
  }

  private get solutions(): string[] {
    const { best, all } = this.proof;
    return best === undefined ? [] : [best, ...(all?.paths ?? [])];
  }

  findings(): ReturnType<Search['findings']> {
    const { frame, plan, course } = this;
    return {
      paths: this.solutions.map((path) => pathFromFrame(frame, path)),
      partition: plan.auto ? courseName(course, this.board) : plan.tables.name,
      backward: course.backward,
      iterations: this.proof.iterations.list,
    };
  }

  openWork(): ReturnType<Required<Search>['openWork']> {
    const { stacks, enumerating } = this.proof;
    return { stacks, enumerating, backward: this.backward, solutions: this.solutions };
  }
}
