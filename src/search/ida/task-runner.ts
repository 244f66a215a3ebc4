import type { Clock, Steps } from '../../runtime/steps.js';
import type { TableKind } from '../../tables/kind.js';
import { costsOn } from '../../tables/problem.js';
import { type KernelStack, Stacks } from '../../tables/stack.js';
import type { Views, WorkArea } from '../../tables/work-area.js';
import { Proof, type Report, type Ticket } from '../proof.js';
import type { Task } from './task.js';

/** About a millisecond's work. */
const SLICE_NODES = 50_000;
/** The kernel counts in 32 bits. */
const MAX_BUDGET = 2 ** 30;

/** One task on one of the kernel's stacks. Its own Proof takes a `deepen` task from iteration to iteration. */
class Track {
  private readonly proof: Proof;
  private ticket: Ticket;
  /** For a task that is to report all solutions. */
  private readonly listed: string[] = [];
  private budget = 0;

  /** `isLoaded` says that the task's open nodes are on the stack already. */
  constructor(
    private readonly stack: KernelStack,
    views: Views,
    private readonly task: Task,
    isLoaded: boolean,
    private readonly startMs: number,
  ) {
    const proof = new Proof(costsOn({ domain: views.domain, board: task.board }), task.bound, views);
    const firstBound = stack.setRoot(views, task.board);
    proof.setStacks([task.open]);
    if (task.mode === 'deepen') proof.raise(firstBound);
    this.proof = proof;
    this.ticket = proof.take();
    if (!isLoaded || proof.bound > task.bound) stack.load(proof.bound, this.ticket.open, task.mode);
    if (proof.bound === 0) this.add('');
    stack.budget = 0;
  }

  private add(solution: string): void {
    if (this.task.mode === 'all') this.listed.push(solution);
    else this.proof.offer(solution);
  }

  /** Takes in what the kernel has done, and readies the track for more. Returns false if the task is over. */
  update(ms: number): boolean {
    const { stack, task, proof } = this;
    proof.nodes += this.budget - stack.budget;
    proof.expanded += stack.takeExpanded();
    for (const solution of stack.takeSolutions()) this.add(solution);
    const isInTime = ms === this.startMs || ms - this.startMs < task.maxMs;
    const mayGoOn = proof.nodes < task.maxNodes && !proof.hasLength && isInTime && !stack.overflowed;
    while (mayGoOn && stack.count === 0 && task.mode === 'deepen' && proof.best === undefined) {
      proof.finish(this.ticket);
      this.ticket = proof.take();
      stack.load(proof.bound, this.ticket.open, task.mode);
    }
    this.budget = mayGoOn && stack.count > 0 ? Math.min(task.maxNodes - proof.nodes, MAX_BUDGET) : 0;
    stack.budget = this.budget;
    return this.budget > 0;
  }

  report(): Report & { ms: number } {
    const { proof, task } = this;
    // Where tiles have costs, a solution may not be the cheapest, so the rest of the stack is still to be searched.
    const { leastCut, overflowed } = this.stack;
    const open = overflowed || (proof.hasLength && leastCut === undefined) ? [] : this.stack.openPaths;
    const solutions = task.mode === 'all' ? this.listed : proof.solutions;
    const report = { bound: proof.bound, open, solutions, leastCut, overflowed, nodes: proof.nodes, ms: 0 };
    return task.stats ? { ...report, iterations: proof.iterations } : report;
  }
}

/** Runs tasks in a kernel, on one thread. A few at a time run side by side, which hides the memory's latency. */
export class TaskRunner {
  private readonly stacks: Stacks;
  /** What the last report left open, if that is still on the first stack. */
  private left: (Pick<Task, 'open' | 'mode' | 'bound'> & { readonly views: Views }) | undefined;

  constructor(
    area: WorkArea,
    private readonly clock: Clock,
  ) {
    this.stacks = new Stacks(area);
  }

  /** Reports on the tasks in their order. It starts none after `maxMs`, and those get no report. */
  *run(kind: TableKind, views: Views, tasks: readonly Task[], maxMs: number): Steps<Report[]> {
    const { stacks, clock, left } = this;
    const { area } = stacks;
    const stackAt = (index: number): KernelStack => stacks.at(index, kind.KernelStack);
    const [{ open, mode, bound }] = tasks;
    const isLoaded =
      tasks.length === 1 && open === left?.open && mode === left.mode && bound === left.bound && views === left.views;
    const reports: ReturnType<Track['report']>[] = [];
    const running: ({ readonly track: Track; readonly index: number } | undefined)[] = [];
    let [started, ms] = [0, 0];
    this.left = undefined;

    /** Keeps a stack at work for as long as there are tasks, and time to start them. */
    const keepBusy = (at: number): boolean => {
      for (;;) {
        const own = running[at];
        if (own?.track.update(ms)) return true;
        if (own) reports[own.index] = own.track.report();
        running[at] = undefined;
        if (started === tasks.length || (started > 0 && ms >= maxMs)) return false;
        running[at] = { track: new Track(stackAt(at), views, tasks[started], isLoaded, ms), index: started++ };
      }
    };
    const most = Math.min(stackAt(0).tracksFor(views), tasks.length);
    for (let tracks = most; ; yield) {
      const start = clock.now();
      area.refresh();
      for (let nodes = SLICE_NODES; tracks > 0 && nodes > 0; ) {
        tracks = 0;
        for (let at = 0; at < most; at++) if (keepBusy(at)) tracks = at + 1;
        if (tracks > 0) nodes -= stackAt(0).search(tracks, nodes);
      }
      ms += clock.now() - start;
      if (tracks === 0) break;
    }

    // The tasks share the time by their nodes.
    const msPerNode = ms / reports.reduce((sum, { nodes }) => sum + nodes + 1, 0);
    for (const report of reports) report.ms = (report.nodes + 1) * msPerNode;
    if (tasks.length === 1) this.left = { open: reports[0].open, bound: reports[0].bound, mode, views };
    return reports;
  }
}
