import script from 'engine-script';
import type { Board } from '../../puzzle/board.js';
import { reviveError, TilepathError } from '../../puzzle/errors.js';
import { onAbort } from '../../runtime/abort.js';
import type { Progress, Watch } from '../../runtime/progress.js';
import type { Call, PageMessage, Reply } from './messages.js';

/** What the page needs of a worker. */
export type Thread = Pick<Worker, 'onmessage' | 'onerror' | 'terminate'> & {
  postMessage(message: unknown, transfer: Transferable[]): void;
};

type Listener = (event: { readonly data: unknown }) => void;

/** For a host without workers, such as jsdom in a test: the same script on this thread, told that there is one core. */
function startHere(): Thread {
  let listener: Listener | undefined;
  const thread: Thread = {
    onmessage: null,
    onerror: null,
    postMessage: (data) => listener?.({ data }),
    terminate: () => {
      thread.onmessage = null;
    },
  };
  const scope = {
    addEventListener: (_: string, added: Listener): void => {
      listener = added;
    },
    postMessage: (data: unknown): void => (thread.onmessage as Listener | null)?.({ data }),
    navigator: { hardwareConcurrency: 1 },
  };
  new Function(...Object.keys(scope), script)(...Object.values(scope));
  return thread;
}

function workerFailed(
  cause = 'it could not start; a Content-Security-Policy must allow "worker-src blob:"',
): TilepathError {
  return new TilepathError('WORKER_FAILED', `the solver's worker failed: ${cause}`);
}

let address: string | undefined;

/** The script travels inside the library, so that no bundler has to be told about it. */
function startEngine(): Thread {
  if (typeof Worker === 'undefined') return startHere();
  address ??= URL.createObjectURL(new Blob([script], { type: 'text/javascript' }));
  try {
    return new Worker(address);
  } catch {
    // WebKit throws where other browsers send an error without a message.
    throw workerFailed();
  }
}

interface Waiting extends Watch {
  resolve(result: unknown): void;
  reject(error: unknown): void;
}

/** The options that mean something to the engine. The rest can't be posted, or have been used to read the board. */
function plain<Options extends object>(options: Options): Options {
  const local = ['signal', 'onProgress', 'size', 'goal'];
  return Object.fromEntries(
    Object.entries(options).filter(([name, value]) => !local.includes(name) && typeof value !== 'function'),
  ) as Options;
}

/** The engine in a worker, which starts with the first call. */
export class Remote {
  private worker: Thread | undefined;
  private readonly helpers = new Set<WeakRef<Thread>>();
  private readonly waiting = new Map<number, Waiting>();
  private lastId = 0;

  private start(): Thread {
    const worker = startEngine();
    worker.onmessage = ({ data }: MessageEvent<Reply>): void => {
      if ('helper' in data) {
        const helper = this.start();
        this.helpers.add(new WeakRef(helper));
        helper.postMessage(data satisfies PageMessage, [data.helper]);
        return;
      }
      const caller = this.waiting.get(data.id);
      if ('progress' in data) this.report(data.id, data.progress);
      else if ('error' in data) caller?.reject(reviveError(data.error));
      else caller?.resolve(data.result);
    };
    worker.onerror = ({ message }): void => this.stop(workerFailed(message));
    return worker;
  }

  /** A listener that throws fails its own call. */
  private report(id: number, progress: Progress): void {
    try {
      this.waiting.get(id)?.onProgress?.(progress);
    } catch (error) {
      this.giveUp(id, error);
    }
  }

  private giveUp(id: number, reason: unknown): void {
    this.post({ id, cancel: true });
    this.waiting.get(id)?.reject(reason);
  }

  private post(request: PageMessage): void {
    this.worker ??= this.start();
    this.worker.postMessage(request, []);
  }

  async call<Result>({ width, height, tiles, goal }: Board, call: Call, threads?: number): Promise<Result> {
    const { signal, onProgress } = call.options;
    signal?.throwIfAborted();
    const id = ++this.lastId;
    const forget = onAbort(signal, () => this.giveUp(id, signal?.reason));
    try {
      return (await new Promise((resolve, reject) => {
        this.waiting.set(id, { resolve, reject, onProgress });
        this.post({
          id,
          threads,
          listens: onProgress !== undefined,
          board: { width, height, tiles, goal },
          call: { ...call, options: plain(call.options) } as Call,
        });
      })) as Result;
    } finally {
      this.waiting.delete(id);
      forget();
    }
  }

  /** Ends the workers, and fails the calls under way. */
  stop(error: Error): void {
    for (const id of this.waiting.keys()) this.post({ id, cancel: true });
    this.worker?.terminate();
    this.worker = undefined;
    for (const helper of this.helpers) helper.deref()?.terminate();
    this.helpers.clear();
    for (const { reject } of this.waiting.values()) reject(error);
  }
}
