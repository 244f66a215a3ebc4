import { admission } from './abort.js';
import { Fifo } from './fifo.js';
import type { Clock } from './steps.js';

const FIRST_PATIENCE_MS = 250;

interface Waiter {
  gone: boolean;
  admit(): void;
}

/**
 * Lets work that holds memory start one at a time, in order. So that an endless search doesn't shut the others out,
 * one more is let in when nobody has been for a while; that while doubles with each that is inside.
 */
export class Gate {
  private readonly waiting = new Fifo<Waiter>();
  private inside = 0;
  private lastEntry = 0;

  constructor(private readonly clock: Clock) {}

  /** Those inside call this between their steps. */
  letIn(): void {
    while (this.waiting.peek()?.gone) this.waiting.shift();
    if (!this.waiting.peek()) return;
    const now = this.clock.now();
    if (this.inside > 0 && now - this.lastEntry < FIRST_PATIENCE_MS * 2 ** (this.inside - 1)) return;
    this.inside++;
    this.lastEntry = now;
    this.waiting.shift()?.admit();
  }

  /** An abort during the wait rejects with its reason. */
  async pass<Result>(signal: AbortSignal | undefined, work: () => Promise<Result>): Promise<Result> {
    await admission(signal, (admit) => {
      const waiter = { gone: false, admit };
      this.waiting.push(waiter);
      this.letIn();
      return () => {
        waiter.gone = true;
      };
    });
    try {
      return await work();
    } finally {
      this.inside--;
      this.letIn();
    }
  }
}
