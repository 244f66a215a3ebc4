import * as L from '../kernel/layout.js';
import { type Metric, metricOf } from '../puzzle/metric.js';
import type { Views } from '../tables/views.js';
import { WHOLE_TREE } from './proof.js';
import type { KernelStack } from './stack.js';
import type { Report, Task } from './task.js';

/** The kernel counts in 32 bits. */
const MAX_BUDGET = 2 ** 30;

/** One task on one of the kernel's stacks, from iteration to iteration. */
export class Track {
  nodes = 0;
  private bound: number;
  private solutions: string[];
  private readonly rises: number[] = [];
  private readonly metric: Metric;
  private budget = 0;

  /** `isLoaded` says that the task's open nodes are on the stack already. */
  constructor(
    private readonly stack: KernelStack,
    views: Views,
    private readonly task: Task,
    isLoaded = false,
  ) {
    const { mode } = task;
    this.metric = metricOf(views.place);
    const firstBound = stack.setRoot(views, task.board);
    this.bound = mode === 'whole' ? Math.max(task.bound, firstBound) : task.bound;
    if (this.bound > task.bound) stack.load(this.bound, WHOLE_TREE, mode);
    else if (!isLoaded) stack.load(this.bound, task.open, mode);
    this.solutions = this.bound === 0 ? [''] : [];
    stack.put(L.TRACK_BUDGET, 0);
    stack.put(L.TRACK_GOAL_COUNT, 0);
  }

  private get solved(): boolean {
    return this.task.mode !== 'all' && this.solutions.length > 0 && this.metric.cost(this.solutions[0]) === this.bound;
  }

  private takeGoals(): void {
    const { stack } = this;
    for (let goal = 0; goal < stack.get(L.TRACK_GOAL_COUNT); goal++) {
      const path = stack.pathOf(stack.get(L.TRACK_GOALS + goal * 4), true);
      if (this.task.mode === 'all') this.solutions.push(path);
      else if (this.solutions.length === 0 || this.metric.cost(path) < this.metric.cost(this.solutions[0]))
        this.solutions = [path];
    }
    stack.put(L.TRACK_GRACE_DEPTH, 0);
    stack.put(L.TRACK_GOAL_COUNT, 0);
  }

  /** Takes in what the kernel has done, and readies the track for more. Returns false if the task is over. */
  tend(): boolean {
    const { stack, task } = this;
    this.nodes += this.budget - (stack.get(L.TRACK_BUDGET) | 0);
    if (stack.get(L.TRACK_GOAL_COUNT) > 0) this.takeGoals();
    const mayGoOn = this.nodes < task.maxNodes && !this.solved;
    while (mayGoOn && stack.count === 0 && task.mode === 'whole' && this.solutions.length === 0) {
      this.rises.push(this.nodes);
      this.bound += this.metric.step;
      stack.load(this.bound, WHOLE_TREE, task.mode);
    }
    this.budget = mayGoOn && stack.count > 0 ? Math.min(task.maxNodes - this.nodes, MAX_BUDGET) : 0;
    stack.put(L.TRACK_BUDGET, this.budget);
    return this.budget > 0;
  }

  report(ms: number): Report {
    const { bound, solutions, nodes, rises } = this;
    return { bound, open: this.solved ? [] : this.stack.openPaths, solutions, nodes, rises, ms };
  }
}
