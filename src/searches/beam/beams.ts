import type { Problem } from '../../puzzle/problem.js';
import { MB } from '../../runtime/memory.js';
import type { Resources } from '../plan.js';
import type { Attempts } from './beam.js';
import { BeamRunner } from './runner.js';
import { Shortener } from './shortener.js';

/** Finds a solution of a board, and then ever shorter ones, for as long as it is advanced. It proves nothing. */
export class Beams {
  /** Whether it has a solution that is fit to be an answer. */
  hasFirst = false;
  private readonly meter = { nodes: 0 };
  private readonly runner: BeamRunner;
  private readonly shortener: Shortener;
  private readonly isGiven: boolean;
  private work: Attempts;

  /** The limit is for all beams together. `given` is a solution to start from. */
  constructor({ start, objective }: Problem, { host, beams }: Resources, memoryLimitMb: number, given?: string) {
    const means = { metric: objective.metric, memoryBytes: memoryLimitMb * MB, meter: this.meter };
    this.runner = new BeamRunner(host, beams, memoryLimitMb);
    this.shortener = new Shortener(start, means, this.runner.count);
    this.isGiven = given !== undefined;
    this.work = given === undefined ? this.shortener.begin() : this.shortener.adopt(given);
  }

  /** No shorter than that of `result`. */
  get length(): number {
    return this.shortener.length;
  }

  get nodes(): number {
    return this.meter.nodes + this.runner.nodes;
  }

  get workMs(): number {
    return this.runner.workMs;
  }

  get threadCount(): number {
    return this.runner.count;
  }

  /** Whether a beam is under way. Between beams it holds no memory. */
  get isBusy(): boolean {
    return this.runner.isBusy;
  }

  get lacksMemory(): boolean {
    return this.runner.lacksMemory;
  }

  private *improvement(): Attempts {
    if (this.isGiven) yield* this.shortener.begin();
    yield* this.shortener.improve();
  }

  async advance(ms: number): Promise<void> {
    if (!(await this.runner.advance(this.work, ms))) return;
    this.hasFirst = true;
    this.work = this.improvement();
  }

  halt(): void {
    this.runner.close();
  }

  result(): string {
    return this.shortener.result();
  }
}
