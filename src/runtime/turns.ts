import { admission } from './abort.js';

interface Waiter {
  readonly rank: number;
  admit(): void;
}

/**
 * Lets a few pieces of work run at a time, the lowest ranks first. They may come in any order, so one whose rank is
 * below all that run is let in beyond the room: it is what the others' results wait for.
 */
export class Turns {
  /** The lowest rank last. */
  private readonly waiting: Waiter[] = [];
  private readonly inside = new Set<number>();

  constructor(private readonly room: () => number) {}

  get waitingCount(): number {
    return this.waiting.length;
  }

  private letIn(): void {
    const { waiting, inside } = this;
    for (let next = waiting.at(-1); next; next = waiting.at(-1)) {
      if (inside.size >= this.room() && next.rank > Math.min(...inside)) return;
      waiting.pop();
      inside.add(next.rank);
      next.admit();
    }
  }

  /** An abort during the wait rejects with its reason. No two have one rank. */
  async take<Result>(rank: number, signal: AbortSignal | undefined, work: () => Promise<Result>): Promise<Result> {
    const { waiting } = this;
    await admission(signal, (admit) => {
      const waiter = { rank, admit };
      waiting.splice(waiting.findLastIndex((other) => other.rank > rank) + 1, 0, waiter);
      this.letIn();
      return () => waiting.splice(waiting.indexOf(waiter), 1);
    });
    try {
      return await work();
    } finally {
      this.inside.delete(rank);
      this.letIn();
    }
  }
}
