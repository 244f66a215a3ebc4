const watchers = new WeakMap<AbortSignal, { readonly callbacks: Set<() => void>; readonly listener: () => void }>();

/**
 * Calls back on an abort, until the function that it returns is called. All callbacks on a signal share one listener,
 * since Node warns above ten, and takes longer to add one the more there are.
 */
export function onAbort(signal: AbortSignal | undefined, callback: () => void): () => void {
  if (!signal) return () => undefined;
  let watcher = watchers.get(signal);
  if (!watcher) {
    const callbacks = new Set<() => void>();
    const listener = (): void => {
      for (const each of callbacks) each();
    };
    watcher = { callbacks, listener };
    watchers.set(signal, watcher);
  }
  const { callbacks, listener } = watcher;
  if (callbacks.size === 0) signal.addEventListener('abort', listener);
  callbacks.add(callback);
  return () => {
    if (callbacks.delete(callback) && callbacks.size === 0) signal.removeEventListener('abort', listener);
  };
}

/**
 * Waits until it is let in. `join` queues the function that does that, and returns how to leave the queue.
 * An abort leaves it, and rejects with its reason.
 */
export function admission(signal: AbortSignal | undefined, join: (admit: () => void) => () => void): Promise<void> {
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    const forget = onAbort(signal, () => {
      leave();
      forget();
      reject(signal?.reason);
    });
    const leave = join(() => {
      forget();
      resolve();
    });
  });
}
