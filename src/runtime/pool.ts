import { type ErrorData, errorData, reviveError, TilepathError } from '../puzzle/errors.js';
import type { Interest } from './abort.js';
import { Fifo } from './fifo.js';
import type { Helper, Host } from './host.js';
import { pause, type Steps } from './steps.js';

/** A helper gets its next items while it works, so that it never waits for this thread to hand one over. */
const HELPER_DEPTH = 2;
const IDLE_MS = 5000;

/** How a pool's items are done. Threads count from 0, which is this one, and no two at a time have one number. */
interface Recipe<Item, Result> {
  runHere(item: Item): Steps<Result>;
  /** Returns what turns an item into the message for a helper that has just started. */
  messagesFor(thread: number): (item: Item) => unknown;
}

interface Entry<Item, Result> {
  readonly item: Item;
  readonly interest: Interest | undefined;
  resolve(result: Result): void;
  reject(error: unknown): void;
}

interface Member<Item, Result> {
  readonly thread: number;
  readonly helper: Helper<unknown, Result>;
  readonly message: (item: Item) => unknown;
  ready: boolean;
  items: number;
}

/** Runs items in order: on this thread, between turns of the event loop, and on helpers once there is enough to do. */
export class Pool<Item, Result> {
  private readonly backlog = new Fifo<Entry<Item, Result>>();
  private members: Member<Item, Result>[] = [];
  /** A thread's number is taken until it has stopped. */
  private readonly stopping = new Map<number, Promise<unknown>>();
  private busyHere = false;
  private pending = 0;
  private workedMs = 0;
  private idleTimer: ReturnType<typeof setTimeout> | undefined;
  private closure: { readonly error: unknown } | undefined;

  constructor(
    private readonly host: Pick<Host, 'threads' | 'clock'>,
    private readonly recipe: Recipe<Item, Result>,
  ) {}

  /** How many items keep every thread busy. */
  get capacity(): number {
    return this.members.reduce((sum, member) => sum + (member.ready ? HELPER_DEPTH : 0), 1);
  }

  get wanted(): number {
    return this.capacity - this.pending;
  }

  /** A helper that dies, or can't start, fails the items that it is given. The pool goes on without it. */
  run(item: Item, interest?: Interest): Promise<Result> {
    return new Promise((resolve, reject) => {
      this.pending++;
      this.backlog.push({ item, interest, resolve, reject });
      this.dispatch();
    });
  }

  private idlest(): Member<Item, Result> | undefined {
    let idlest: Member<Item, Result> | undefined;
    for (const member of this.members)
      if (member.ready && member.items < (idlest?.items ?? HELPER_DEPTH)) idlest = member;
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
      } else if (idlest && (idlest.items === 0 || this.busyHere)) void this.runOn(idlest, entry);
      else void this.runLocally(entry);
    }
  }

  private async runLocally(entry: Entry<Item, Result>): Promise<void> {
    this.busyHere = true;
    try {
      const steps = this.recipe.runHere(entry.item);
      for (let done = false; !done; ) {
        await pause();
        if (this.closure) throw this.closure.error;
        if (entry.interest?.lost) break;
        const start = this.host.clock.now();
        const step = steps.next();
        this.growIfWorthIt(this.host.clock.now() - start);
        if (step.done) entry.resolve(step.value);
        done = step.done === true;
      }
    } catch (error) {
      entry.reject(error);
    }
    this.busyHere = false;
    this.finished();
  }

  private async runOn(member: Member<Item, Result>, entry: Entry<Item, Result>): Promise<void> {
    member.items++;
    try {
      entry.resolve(await member.helper.run(member.message(entry.item)));
    } catch (error) {
      if (error instanceof TilepathError && error.code === 'WORKER_FAILED') this.stop([member]);
      entry.reject(this.closure ? this.closure.error : error);
    }
    member.items--;
    this.finished();
  }

  private finished(): void {
    this.pending--;
    this.dispatch();
    if (this.pending > 0 || this.members.length === 0) return;
    clearTimeout(this.idleTimer);
    this.idleTimer = setTimeout(() => this.pending === 0 && this.stop(this.members), IDLE_MS);
    this.idleTimer.unref?.();
  }

  /** Starts the first helper at once, without waiting to see the work. */
  expectWork(): void {
    if (this.members.length === 0 && !this.closure) this.growIfWorthIt(this.host.threads.startAfterMs);
  }

  private growIfWorthIt(ms: number): void {
    const { members } = this;
    const { threads } = this.host;
    this.workedMs += ms;
    if (!threads.startHelper || members.length + this.stopping.size + 1 >= threads.count) return;
    if (this.workedMs < threads.startAfterMs * (1 + members.length / 4)) return;
    let thread = 1;
    while (this.stopping.has(thread) || members.some((member) => member.thread === thread)) thread++;
    const helper = threads.startHelper<unknown, Result>();
    const member = { thread, helper, message: this.recipe.messagesFor(thread), ready: false, items: 0 };
    members.push(member);
    const open = (): void => {
      member.ready = true;
      this.dispatch();
    };
    helper.ready.then(open, open);
  }

  private stop(leaving: readonly Member<Item, Result>[]): void {
    this.workedMs = 0;
    for (const { thread, helper } of leaving.filter((member) => this.members.includes(member))) {
      this.stopping.set(
        thread,
        helper.stop().then(() => this.stopping.delete(thread)),
      );
    }
    this.members = this.members.filter((member) => !leaving.includes(member));
  }

  /** Stops the helpers. Jobs that are not done fail with `error`. */
  async close(error: unknown): Promise<void> {
    this.closure ??= { error };
    clearTimeout(this.idleTimer);
    this.dispatch();
    this.stop(this.members);
    await Promise.all(this.stopping.values());
  }
}

/** A helper says once that it is ready, and then answers each item in turn. */
export type HelperMessage<Result> = { readonly result: Result } | { readonly error: ErrorData };

/** The helper's side: what it posts for an item. */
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
