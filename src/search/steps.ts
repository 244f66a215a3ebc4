/** Work that can pause: it yields every millisecond or so, and at last returns its result. */
export type Steps<Result> = Generator<void, Result>;

export function runToEnd<Result>(steps: Steps<Result>): Result {
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
  }
}

/** What a table-free search shares with whoever runs it. */
export class Meter {
  /** Children generated. */
  nodes = 0;
  /** Proven so far. */
  lowerBound = 0;
  private nextPause = 0;
  private readonly interval: number;

  constructor(
    cells: number,
    private readonly nodeLimit = Infinity,
  ) {
    this.interval = Math.ceil(2 ** 16 / cells);
  }

  /** Whether the search should yield now. */
  isDue(): boolean {
    if (this.nodes < this.nextPause) return false;
    this.nextPause = Math.min(this.nodes + this.interval, this.nodeLimit);
    return true;
  }

  raise(bound: number): void {
    if (bound > this.lowerBound) this.lowerBound = bound;
  }
}
