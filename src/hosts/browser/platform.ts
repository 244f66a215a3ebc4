import { describeForLibrary } from '../../api/notes.js';
import { type Message, messageHandler } from '../../engine/messages.js';
import { checkOptions } from '../../engine/options.js';
import type { Platform } from '../../engine/platform.js';
import { libraryWording } from '../../puzzle/errors.js';
import { type Helper, ONE_THREAD } from '../../runtime/host.js';
import { Answers, messageFor } from '../../runtime/pool.js';
import { type Reply, usualThreads } from './messages.js';

/*
 * The engine's further workers. Without special headers they can share no memory, so each gets a copy of the tables.
 * The page starts them, since only it has their code, and hands each one end of a channel to the engine.
 */

/** For the engine's worker. */
export function startHelper<Item, Result>(): Helper<Item, Result> {
  const { port1, port2 } = new MessageChannel();
  const answers = new Answers<Result>();
  port1.onmessage = ({ data }): void => answers.take(data);
  postMessage({ helper: port2 } satisfies Reply, { transfer: [port2] });
  return {
    ready: answers.next().then(() => undefined),
    run: (item) => {
      port1.postMessage(item);
      return answers.next();
    },
    stop: async () => {
      answers.die('it was stopped');
      port1.postMessage(undefined);
    },
  };
}

/** For a worker that has been started to help. */
export function help(port: MessagePort): void {
  const handle = messageHandler();
  port.onmessage = async ({ data }: MessageEvent<Message | undefined>): Promise<void> =>
    data ? port.postMessage(await messageFor(() => handle(data))) : close();
  port.postMessage({ result: undefined });
}

export function browserPlatform(count = usualThreads()): Platform {
  checkOptions({ threads: count }, 'solve');
  return {
    clock: { now: () => performance.now() },
    describe: describeForLibrary,
    wording: libraryWording,
    threads: {
      ...ONE_THREAD,
      count: Math.min(count, navigator.hardwareConcurrency || 1),
      startAfterMs: 60,
      startHelper,
    },
  };
}
