import type { Allowance, Findings, Search } from './search.js';
import type { OpenWork } from './snapshot.js';

/** A search that does its work by way of another. A subclass overrides only what it does differently. */
export abstract class Wrapper<Inner extends Search = Search> implements Search {
  /** What has been spent outside `inner`. */
  protected readonly spent = { nodes: 0, workMs: 0 };

  constructor(protected inner: Inner) {}

  /** Halts the inner search, keeps its counts, and goes on with another. */
  protected replace(next: Inner): void {
    this.inner.halt();
    this.spent.nodes += this.inner.nodes;
    this.spent.workMs += this.inner.workMs;
    this.inner = next;
  }

  get state(): Search['state'] {
    return this.inner.state;
  }

  get lowerBound(): number {
    return this.inner.lowerBound;
  }

  get upperBound(): number {
    return this.inner.upperBound;
  }

  get nodes(): number {
    return this.spent.nodes + this.inner.nodes;
  }

  get workMs(): number {
    return this.spent.workMs + this.inner.workMs;
  }

  get holdsMemory(): boolean {
    return this.inner.holdsMemory;
  }

  get forecast(): Search['forecast'] {
    const [{ forecast }, { nodes }] = [this.inner, this.spent];
    return forecast && { iterationEnd: nodes + forecast.iterationEnd, end: nodes + forecast.end };
  }

  abstract advance(allowance: Allowance): Promise<void>;

  halt(): void {
    this.inner.halt();
  }

  findings(): Findings {
    return this.inner.findings();
  }

  openWork(): OpenWork {
    return this.inner.openWork();
  }
}
