import { byStep } from '../puzzle/objective.js';
import type { Clock, Steps } from '../runtime/steps.js';
import type { Views, WorkArea } from '../tables/work-area.js';
import { type Kernel, type KernelClasses, Kernels } from './kernel.js';
import { Proof, type Report, type Ticket } from './proof.js';
import type { Task } from './task.js';

/** About a millisecond's work. */
const SLICE_NODES = 50_000;
/** The kernel counts in 32 bits. */
const MAX_BUDGET = 2 ** 30;

/** One task in a kernel. Its own Proof takes a `deepen` task from iteration to iteration. */
class RunningTask {
  private readonly proof: Proof;
  private ticket: Ticket;
  /** For a task that is to report all solutions. */
  private readonly listed: string[] = [];
  private budget = 0;

  /** `isLoaded` says that the task's open nodes are in the kernel already. */
  constructor(
    private readonly kernel: Kernel,
    private readonly views: Views,
    private readonly task: Task,
    isLoaded: boolean,
    private readonly startMs: number,
  ) {
    const priceOf = (path: string): number => (kernel.findsSpares ? path.length : proof.bound);
    const proof: Proof = new Proof(priceOf, task.bound, byStep(views.step), views.weight);
    // A task that was given up has left its count in the kernel.
    kernel.takeExpanded();
    const firstBound = kernel.setRoot(views, task.board);
    proof.setStacks([task.open]);
    if (task.mode === 'deepen') proof.raise(firstBound);
    this.proof = proof;
    this.ticket = proof.take();
    if (!isLoaded || proof.bound > task.bound) kernel.load(proof.bound, this.ticket.open, task.mode);
    if (proof.bound === 0) this.add('');
    kernel.budget = 0;
  }

  private add(solution: string): void {
    if (this.task.mode === 'all') this.listed.push(solution);
    else this.proof.offer(solution);
  }

  /** Takes in what the kernel has done, and readies the task for more. Returns false if the task is over. */
  update(ms: number): boolean {
    const { kernel, task, proof } = this;
    proof.nodes += this.budget - kernel.budget;
    proof.expanded += kernel.takeExpanded();
    for (const solution of kernel.takeSolutions()) this.add(solution);
    const isInTime = ms === this.startMs || ms - this.startMs < task.maxMs;
    const mayGoOn = proof.nodes < task.maxNodes && !proof.isBestProven && isInTime && !kernel.overflowed;
    while (mayGoOn && kernel.count === 0 && task.mode === 'deepen' && proof.best === undefined) {
      proof.finish(this.ticket);
      this.ticket = proof.take();
      kernel.load(proof.bound, this.ticket.open, task.mode);
    }
    this.budget = mayGoOn && kernel.count > 0 ? Math.min(task.maxNodes - proof.nodes, MAX_BUDGET) : 0;
    kernel.budget = this.budget;
    return this.budget > 0;
  }

  report(): Report & { ms: number } {
    const { kernel, proof, task } = this;
    const { leastCut, overflowed } = kernel;
    // A solution may not end the search if the kernel went beyond the proven bound, or if only the kernel has compared it
    // with a weighted bound, which it may round otherwise than a Proof does. The rest of the stack is then still open.
    const endsSearch = proof.isBestProven && leastCut === undefined && (kernel.findsSpares || this.views.weight === 1);
    const open = overflowed || endsSearch ? [] : kernel.openPaths;
    const solutions = task.mode === 'all' ? this.listed : proof.solutions;
    const report = { bound: proof.bound, open, solutions, leastCut, overflowed, nodes: proof.nodes, ms: 0 };
    return task.stats ? { ...report, iterations: proof.iterations } : report;
  }
}

/** Runs tasks in a kernel, on one thread. A few at a time run side by side, which hides the memory's latency. */
export class TaskRunner {
  private readonly kernels: Kernels;
  /** What the last report left open, if that is still on the first kernel. */
  private left: (Pick<Task, 'open' | 'mode' | 'bound'> & { readonly views: Views }) | undefined;

  constructor(
    area: WorkArea,
    classes: KernelClasses,
    private readonly clock: Clock,
  ) {
    this.kernels = new Kernels(area, classes);
  }

  /** Reports on the tasks in their order. It starts none after `maxMs`, and those get no report. */
  *run(views: Views, tasks: readonly Task[], maxMs: number): Steps<Report[]> {
    const { kernels, clock, left } = this;
    const { area } = kernels;
    const kernelAt = (index: number): Kernel => kernels.at(index, views);
    const [{ open, mode, bound }] = tasks;
    const isLoaded =
      tasks.length === 1 && open === left?.open && mode === left.mode && bound === left.bound && views === left.views;
    const reports: ReturnType<RunningTask['report']>[] = [];
    const running: ({ readonly task: RunningTask; readonly index: number } | undefined)[] = [];
    let [started, ms] = [0, 0];
    this.left = undefined;

    /** Keeps a kernel at work for as long as there are tasks, and time to start them. */
    const keepBusy = (at: number): boolean => {
      for (;;) {
        const entry = running[at];
        if (entry?.task.update(ms)) return true;
        if (entry) reports[entry.index] = entry.task.report();
        running[at] = undefined;
        if (started === tasks.length || (started > 0 && ms >= maxMs)) return false;
        running[at] = { task: new RunningTask(kernelAt(at), views, tasks[started], isLoaded, ms), index: started++ };
      }
    };
    const most = Math.min(kernelAt(0).maxTasks(views), tasks.length);
    for (let busy = most; ; yield) {
      const start = clock.now();
      area.refresh();
      for (let nodes = SLICE_NODES; busy > 0 && nodes > 0; ) {
        busy = 0;
        for (let at = 0; at < most; at++) if (keepBusy(at)) busy = at + 1;
        if (busy > 0) nodes -= kernelAt(0).search(busy, nodes);
      }
      ms += clock.now() - start;
      if (busy === 0) break;
    }

    // The tasks share the time by their nodes.
    const msPerNode = ms / reports.reduce((sum, { nodes }) => sum + nodes + 1, 0);
    for (const report of reports) report.ms = (report.nodes + 1) * msPerNode;
    if (tasks.length === 1) this.left = { open: reports[0].open, bound: reports[0].bound, mode, views };
    return reports;
  }
}
