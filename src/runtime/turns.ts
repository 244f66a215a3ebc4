import { unlessAborted } from './abort.js';

/** Whether the waiter with the lowest rank may join those who are inside. If so, it does at once. */
export type Rule = (rank: number, inside: ReadonlySet<number>) => boolean;

/** A queue for work that may not all run at once. Lower ranks go first, and no two pieces of work have one rank. */
export class Turns {
  private readonly inside = new Set<number>();
  private readonly waiting = new Map<number, () => void>();
  /** In ascending order from `front` on. Those that have left are still among them. */
  private ranks: number[] = [];
  private front = 0;

  constructor(private readonly admits: Rule) {}

  get waitingCount(): number {
    return this.waiting.size;
  }

  /** Lets in whom the rule allows by now. */
  letIn(): void {
    const { waiting, inside, ranks } = this;
    if (ranks.length === 0) return;
    for (; this.front < ranks.length; this.front++) {
      const rank = ranks[this.front];
      const admit = waiting.get(rank);
      if (!admit) continue;
      if (!this.admits(rank, inside)) break;
      waiting.delete(rank);
      inside.add(rank);
      admit();
    }
    if (2 * this.front > ranks.length) [this.ranks, this.front] = [ranks.slice(this.front), 0];
  }

  /** An abort during the wait rejects with its reason. `leave` must follow in either case. */
  enter(rank: number, signal: AbortSignal | undefined): Promise<void> | undefined {
    const { ranks, waiting } = this;
    if (waiting.size === 0 && this.admits(rank, this.inside)) return void this.inside.add(rank);
    const admitted = new Promise<void>((admit) => waiting.set(rank, admit));
    let at = ranks.length;
    while (at > this.front && ranks[at - 1] > rank) at--;
    ranks.splice(at, 0, rank);
    this.letIn();
    return waiting.has(rank) ? unlessAborted(admitted, signal) : undefined;
  }

  leave(rank: number): void {
    this.waiting.delete(rank);
    this.inside.delete(rank);
    this.letIn();
  }
}
