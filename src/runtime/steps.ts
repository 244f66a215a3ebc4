/** Work that can pause: it yields every millisecond or so, and at last returns its result. */
export type Steps<Result> = Generator<void, Result>;

export function runToEnd<Result>(steps: Steps<Result>): Result {
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
  }
}

/** A clock that counts milliseconds, such as `performance`. */
export interface Clock {
  now(): number;
}

/** How long this thread works before it lets timers, input and messages in. */
export const SLICE_MS = 2;

/** Where letting events in is slow, a slice is so many times as long as that took, up to a limit. */
const SLICE_BY_WAIT = 10;
const MAX_SLICE_MS = 40;

let sliceMs = SLICE_MS;
let sliceStart = 0;
let nextSlice: Promise<void> | undefined;

function afterEvents(callback: () => void): void {
  if (typeof setImmediate === 'function') setImmediate(callback);
  else if (typeof MessageChannel === 'function') afterMessage(callback);
  else setTimeout(callback);
}

/**
 * Browsers have no setImmediate, and make a timer wait 4 ms. A message is faster, but in WebKit it goes by way of the
 * page's thread, and waits while that is busy. So this takes whichever comes first.
 */
function afterMessage(callback: () => void): void {
  const start = performance.now();
  const { port1, port2 } = new MessageChannel();
  const goOn = (): void => {
    clearTimeout(timer);
    port1.onmessage = null;
    port1.close();
    sliceMs = Math.min(Math.max(SLICE_BY_WAIT * (performance.now() - start), SLICE_MS), MAX_SLICE_MS);
    callback();
  };
  const timer = setTimeout(goOn);
  port1.onmessage = goOn;
  port2.postMessage(undefined);
}

/** Await this between steps of work. It is nearly free until the time slice is over, and then lets the event loop run. */
export function pause(): Promise<void> | undefined {
  if (performance.now() - sliceStart < sliceMs) return undefined;
  nextSlice ??= new Promise((resolve) =>
    afterEvents(() => {
      nextSlice = undefined;
      sliceStart = performance.now();
      resolve();
    }),
  );
  return nextSlice;
}

/** Runs steps to their end without blocking the event loop. An abort rejects with the signal's reason. */
export async function runPaced<Result, Yielded>(
  steps: Generator<Yielded, Result>,
  signal?: Pick<AbortSignal, 'throwIfAborted'>,
  onStep?: (value: Yielded) => void,
): Promise<Result> {
  for (;;) {
    signal?.throwIfAborted();
    const step = steps.next();
    if (step.done) return step.value;
    onStep?.(step.value);
    const turn = pause();
    if (turn) await turn;
  }
}
