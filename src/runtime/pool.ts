import type { Helper, Threads } from '../engine/platform.js';
import { type ErrorData, errorData, reviveError, TilepathError } from '../puzzle/errors.js';
import type { Interest } from '../search/task.js';
import { Fifo } from './fifo.js';
import { type Clock, pause, type Steps } from './steps.js';

/** A helper gets its next jobs while it works, so that it never waits for this thread to hand one over. */
const HELPER_DEPTH = 2;
const IDLE_MS = 5000;

/** How a pool's jobs are done. Threads count from 0, which is this one, and no two at a time have one number. */
export interface Trade<Job, Result> {
  runHere(job: Job): Steps<Result>;
  /** Returns what turns a job into the message for a helper that has just been hired. */
  briefing(thread: number): (job: Job) => unknown;
}

interface Entry<Job, Result> {
  readonly job: Job;
  readonly interest: Interest | undefined;
  resolve(result: Result): void;
  reject(error: unknown): void;
}

interface Hand<Job, Result> {
  readonly thread: number;
  readonly helper: Helper<unknown, Result>;
  readonly message: (job: Job) => unknown;
  ready: boolean;
  jobs: number;
}

/** Runs jobs in order: on this thread, between turns of the event loop, and on helpers once there is enough to do. */
export class Pool<Job, Result> {
  private readonly backlog = new Fifo<Entry<Job, Result>>();
  private hands: Hand<Job, Result>[] = [];
  /** A thread's number is taken until it has stopped. */
  private readonly stopping = new Map<number, Promise<unknown>>();
  private busyHere = false;
  private pending = 0;
  private workedMs = 0;
  private idleTimer: ReturnType<typeof setTimeout> | undefined;
  private closure: { readonly error: unknown } | undefined;

  constructor(
    private readonly threads: Threads,
    private readonly clock: Clock,
    private readonly trade: Trade<Job, Result>,
  ) {}

  /** How many jobs keep every thread busy. */
  get capacity(): number {
    return this.hands.reduce((sum, hand) => sum + (hand.ready ? HELPER_DEPTH : 0), 1);
  }

  get wanted(): number {
    return this.capacity - this.pending;
  }

  /** A helper that dies, or can't start, fails the jobs that it is given. The pool goes on without it. */
  run(job: Job, interest?: Interest): Promise<Result> {
    return new Promise((resolve, reject) => {
      this.pending++;
      this.backlog.push({ job, interest, resolve, reject });
      this.dispatch();
    });
  }

  private idlest(): Hand<Job, Result> | undefined {
    let idlest: Hand<Job, Result> | undefined;
    for (const hand of this.hands) if (hand.ready && hand.jobs < (idlest?.jobs ?? HELPER_DEPTH)) idlest = hand;
    return idlest;
  }

  private dispatch(): void {
    for (let entry = this.backlog.peek(); entry; entry = this.backlog.peek()) {
      const idlest = this.idlest();
      const dropped = this.closure !== undefined || entry.interest?.lost;
      if (!dropped && this.busyHere && !idlest) return;
      this.backlog.shift();
      if (dropped) {
        this.pending--;
        if (this.closure) entry.reject(this.closure.error);
      } else if (idlest && (idlest.jobs === 0 || this.busyHere)) void this.runOn(idlest, entry);
      else void this.runLocally(entry);
    }
  }

  private async runLocally(entry: Entry<Job, Result>): Promise<void> {
    this.busyHere = true;
    try {
      const steps = this.trade.runHere(entry.job);
      for (let done = false; !done; ) {
        await pause();
        if (this.closure) throw this.closure.error;
        if (entry.interest?.lost) break;
        const start = this.clock.now();
        const step = steps.next();
        this.hireIfWorthIt(this.clock.now() - start);
        if (step.done) entry.resolve(step.value);
        done = step.done === true;
      }
    } catch (error) {
      entry.reject(error);
    }
    this.busyHere = false;
    this.finished();
  }

  private async runOn(hand: Hand<Job, Result>, entry: Entry<Job, Result>): Promise<void> {
    hand.jobs++;
    try {
      entry.resolve(await hand.helper.run(hand.message(entry.job)));
    } catch (error) {
      if (error instanceof TilepathError && error.code === 'WORKER_FAILED') this.dismiss([hand]);
      entry.reject(this.closure ? this.closure.error : error);
    }
    hand.jobs--;
    this.finished();
  }

  private finished(): void {
    this.pending--;
    this.dispatch();
    if (this.pending > 0 || this.hands.length === 0) return;
    clearTimeout(this.idleTimer);
    this.idleTimer = setTimeout(() => this.pending === 0 && this.dismiss(this.hands), IDLE_MS);
    this.idleTimer.unref?.();
  }

  private hireIfWorthIt(ms: number): void {
    const { threads, hands } = this;
    this.workedMs += ms;
    if (!threads.hire || hands.length + this.stopping.size + 1 >= threads.count) return;
    if (this.workedMs < threads.hireAfterMs * (1 + hands.length / 4)) return;
    let thread = 1;
    while (this.stopping.has(thread) || hands.some((hand) => hand.thread === thread)) thread++;
    const helper = threads.hire<unknown, Result>();
    const hand = { thread, helper, message: this.trade.briefing(thread), ready: false, jobs: 0 };
    hands.push(hand);
    const open = (): void => {
      hand.ready = true;
      this.dispatch();
    };
    helper.ready.then(open, open);
  }

  private dismiss(leaving: readonly Hand<Job, Result>[]): void {
    this.workedMs = 0;
    for (const { thread, helper } of leaving.filter((hand) => this.hands.includes(hand))) {
      this.stopping.set(
        thread,
        helper.stop().then(() => this.stopping.delete(thread)),
      );
    }
    this.hands = this.hands.filter((hand) => !leaving.includes(hand));
  }

  /** Stops the helpers. Jobs that are not done fail with `error`. */
  async close(error: unknown): Promise<void> {
    this.closure ??= { error };
    clearTimeout(this.idleTimer);
    this.dispatch();
    this.dismiss(this.hands);
    await Promise.all(this.stopping.values());
  }
}

/** A helper says once that it is ready, and then answers each job in turn. */
export type HelperMessage<Result> = { readonly result: Result } | { readonly error: ErrorData };

/** The helper's side: what it posts for a job. */
export async function messageFor<Result>(work: () => Result | Promise<Result>): Promise<HelperMessage<Result>> {
  try {
    return { result: await work() };
  } catch (error) {
    return { error: errorData(error) };
  }
}

/** Those who wait for a helper's messages, in order. */
export class Answers<Result> {
  private readonly waiting: { resolve(result: Result): void; reject(error: unknown): void }[] = [];
  private death: TilepathError | undefined;

  /** Whether it lives, and has nothing to do. */
  get isIdle(): boolean {
    return this.waiting.length === 0 && !this.death;
  }

  next(): Promise<Result> {
    return new Promise((resolve, reject) => (this.death ? reject(this.death) : this.waiting.push({ resolve, reject })));
  }

  take(message: HelperMessage<Result>): void {
    const caller = this.waiting.shift();
    if ('error' in message) caller?.reject(reviveError(message.error));
    else caller?.resolve(message.result);
  }

  die(cause: string): void {
    this.death ??= new TilepathError('WORKER_FAILED', `a worker thread died: ${cause}`);
    for (const { reject } of this.waiting.splice(0)) reject(this.death);
  }
}
