import type { Executor, Interest, Mode, Report, Snapshot } from './task.js';

/** A task is at most this part of the search so far, so that little time is lost at an iteration's end. */
const TASK_SHARE = 1 / 16;
const SNAPSHOT_INTERVAL_MS = 500;

export interface Allowance {
  /** These two count from the start of the search, as `nodes` and `ms` do. */
  readonly nodes: number;
  readonly ms: number;
  /** Stop once no solution shorter than this can exist. */
  upperBound(): number;
  readonly signal: AbortSignal | undefined;
  onReport(): void;
}

/** Deals a stack like cards, so that each hand gets its share of large and small subtrees. */
function deal(open: readonly string[], hands: number): string[][] {
  return Array.from({ length: Math.min(hands, open.length) }, (_, hand) =>
    open.filter((_, index) => index % hands === hand),
  );
}

/**
 * IDA* on one board, as a set of stacks that an executor works off.
 *
 * Invariant: no solution is shorter than `bound`, and every path within it that the automaton allows has either been
 * searched or passes through a node of a waiting or running stack. So the bound rises only when no stack is left.
 */
export class Deepening {
  nodes = 0;
  /** The time searched. While one task at a time runs, it leaves out the waits for a free hand. */
  ms = 0;
  /** How many of the nodes were generated before the present bound. */
  nodesBefore = 0;
  /** Shortest solutions, or one spare. */
  solutions: readonly string[] = [];
  private enumerating = false;
  private waiting: (readonly string[])[] = [['']];
  private readonly running = new Set<{ readonly open: readonly string[] }>();
  private lastSnapshot = performance.now();

  constructor(
    private readonly executor: Executor,
    private readonly board: readonly number[],
    public bound: number,
    private readonly all: boolean,
  ) {}

  get solved(): boolean {
    if (this.all) return this.enumerating && this.waiting.length + this.running.size === 0;
    return this.solutions[0]?.length === this.bound;
  }

  get standing(): { lowerBound: number; nodes: number; ms: number } {
    return { lowerBound: this.bound, nodes: this.nodes, ms: this.ms };
  }

  /** Carries on from a search on other tables. Its open nodes are of no use here, so the iteration starts again. */
  takeOver(other: Deepening): void {
    this.nodes = other.nodes;
    this.nodesBefore = other.nodesBefore;
    this.ms = other.ms;
  }

  /** Takes up a search that an earlier process left. */
  restore(snapshot: Snapshot): void {
    if (snapshot.bound < this.bound) return;
    this.bound = snapshot.bound;
    this.waiting = [...snapshot.stacks];
    this.solutions = snapshot.solutions;
    this.enumerating = snapshot.enumerating;
    this.nodes = snapshot.nodes;
    this.nodesBefore = snapshot.nodes;
    this.ms = snapshot.ms;
  }

  private save(): void {
    const { journal } = this.executor;
    if (!journal || (!this.solved && performance.now() - this.lastSnapshot < SNAPSHOT_INTERVAL_MS)) return;
    this.lastSnapshot = performance.now();
    const { bound, solutions, enumerating, nodes, ms } = this;
    const stacks = this.solved ? [] : [...this.waiting, ...[...this.running].map(({ open }) => open)];
    journal.write(this.board, { bound, stacks, solutions, enumerating, nodes, ms });
  }

  private get mode(): Mode {
    if (this.enumerating) return 'all';
    if (this.solutions.length > 0) return 'prove';
    return this.waiting.length + this.running.size === 1 ? 'whole' : 'share';
  }

  private accept(report: Report): void {
    this.nodes += report.nodes;
    if (report.bound > this.bound) this.nodesBefore = this.nodes - report.nodesAtBound;
    this.bound = report.bound;
    if (report.open.length > 0) this.waiting.push(report.open);
    if (this.enumerating) {
      this.solutions = this.solutions.concat(report.solutions);
      return;
    }
    const [found] = report.solutions;
    if (found !== undefined && !(this.solutions[0]?.length <= found.length)) this.solutions = [found];
    if (this.solutions[0]?.length !== this.bound && this.waiting.length + this.running.size === 0) {
      // Lengths and heuristic values all have one parity, so the next bound is two higher.
      this.bound += 2;
      this.nodesBefore = this.nodes;
      this.waiting = [['']];
    }
    if (this.all && this.solutions[0]?.length === this.bound) {
      this.enumerating = true;
      this.solutions = [];
      this.waiting = [['']];
      this.running.clear();
    }
  }

  /** Cuts stacks until the executor has as many as it wants. An easy board is over before its first task returns. */
  private split(): void {
    const missing = this.executor.wanted - this.waiting.length;
    if (missing <= 0 || this.waiting.length === 0) return;
    this.waiting.push(...deal(this.waiting.pop() ?? [], missing + 1));
  }

  /** Searches until the board is solved, the allowance is used up or its signal aborts. It can be called again. */
  advance(allowance: Allowance): Promise<void> {
    const { executor, running, board } = this;
    const { signal } = allowance;
    const interest: Interest = { lost: false };
    let promised = 0;
    let lastEvent = performance.now();

    return new Promise((resolve, reject) => {
      const finish = (error?: unknown): void => {
        signal?.removeEventListener('abort', onAbort);
        interest.lost = true;
        if (promised > 0) interest.onLost?.();
        this.waiting.push(...[...running].map(({ open }) => open));
        running.clear();
        if (error === undefined) resolve();
        else reject(error);
      };
      const onAbort = (): void => finish();

      const start = (open: readonly string[], mode: Mode): void => {
        // The whole tree is soon handed back if others are waiting for a share.
        const fair = open[0] === '' && executor.wanted > 1 ? 0 : this.nodes * TASK_SHARE;
        const usual = Math.min(Math.max(fair, executor.taskSize.least), executor.taskSize.most);
        const maxNodes = Math.ceil(Math.min(usual, allowance.nodes - this.nodes - promised));
        const ticket = { open };
        running.add(ticket);
        promised += maxNodes;
        executor
          .run({ board, bound: this.bound, open, mode, maxNodes, maxMs: allowance.ms - this.ms }, interest)
          .then((report) => {
            promised -= maxNodes;
            if (!running.delete(ticket)) return;
            const now = performance.now();
            this.ms += mode === 'whole' ? report.ms : now - lastEvent;
            lastEvent = now;
            this.accept(report);
            this.save();
            allowance.onReport();
            step();
          })
          .catch(finish);
      };

      const step = (): void => {
        const over = this.solved || this.bound >= allowance.upperBound() || this.ms >= allowance.ms || signal?.aborted;
        if (!over) {
          this.split();
          const { mode } = this;
          while (this.waiting.length > 0 && this.nodes + promised < allowance.nodes)
            start(this.waiting.pop() ?? [], mode);
        }
        if (over || running.size === 0) finish();
      };

      signal?.addEventListener('abort', onAbort);
      step();
    });
  }
}
