/** Work that can pause: it yields every millisecond or so, and at last returns its result. */
export type Steps<Result> = Generator<void, Result>;

export function runToEnd<Result>(steps: Steps<Result>): Result {
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
  }
}

/** In milliseconds. `performance` is one. */
export interface Clock {
  now(): number;
}

/** What a table-free search shares with whoever runs it. */
export class Meter {
  /** Children generated. */
  nodes = 0;
  /** Proven so far. */
  lowerBound = 0;
  /** Is told of each bound that is about to be left behind. */
  onRise: ((bound: number) => void) | undefined;
  private nextPause = 0;
  private readonly interval: number;

  constructor(cells: number) {
    this.interval = Math.ceil(2 ** 16 / cells);
  }

  /** Has the search yield within this many more nodes. */
  allow(nodes: number): void {
    this.nextPause = Math.min(this.nextPause, this.nodes + nodes);
  }

  /** Whether the search should yield now. */
  isDue(): boolean {
    if (this.nodes < this.nextPause) return false;
    this.nextPause = this.nodes + this.interval;
    return true;
  }

  raise(bound: number): void {
    if (bound <= this.lowerBound) return;
    this.onRise?.(this.lowerBound);
    this.lowerBound = bound;
  }
}

/** How long this thread works before it lets timers, input and messages in. */
const TURN_MS = 2;

let turnStart = 0;
let nextTurn: Promise<void> | undefined;

function afterEvents(callback: () => void): void {
  if (typeof setImmediate === 'function') setImmediate(callback);
  else if (typeof MessageChannel === 'function') afterMessage(callback);
  else setTimeout(callback);
}

/** Browsers have no setImmediate, and make a timer wait 4 ms. */
function afterMessage(callback: () => void): void {
  const { port1, port2 } = new MessageChannel();
  port1.onmessage = (): void => {
    port1.close();
    callback();
  };
  port2.postMessage(undefined);
}

/** Await this between steps of work. It is nearly free until the turn is over, and then lets the event loop run. */
export function pause(): Promise<void> | undefined {
  if (performance.now() - turnStart < TURN_MS) return undefined;
  nextTurn ??= new Promise((resolve) =>
    afterEvents(() => {
      nextTurn = undefined;
      turnStart = performance.now();
      resolve();
    }),
  );
  return nextTurn;
}

/** Runs steps to their end without blocking the event loop. An abort rejects with the signal's reason. */
export async function runPaced<Result>(
  steps: Generator<unknown, Result>,
  signal?: Pick<AbortSignal, 'throwIfAborted'>,
): Promise<Result> {
  for (;;) {
    signal?.throwIfAborted();
    const step = steps.next();
    if (step.done) return step.value;
    const turn = pause();
    if (turn) await turn;
  }
}
