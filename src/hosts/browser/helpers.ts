import { errandRunner } from '../../api/front-door.js';
import { type Helper, ONE_THREAD } from '../../engine/platform.js';
import { Answers, messageFor } from '../../runtime/pool.js';
import { makeAlone, type TablesErrand } from '../../supply/make.js';
import type { Reply } from './messages.js';

/*
 * The engine's further workers. Without special headers they can share no memory, so each gets a copy of the tables.
 * The page starts them, since only it has their code, and hands each one end of a channel to the engine.
 */

/** For the engine's worker. */
export function hire<Job, Result>(): Helper<Job, Result> {
  const { port1, port2 } = new MessageChannel();
  const answers = new Answers<Result>();
  port1.onmessage = ({ data }): void => answers.take(data);
  postMessage({ helper: port2 } satisfies Reply, { transfer: [port2] });
  return {
    ready: answers.next().then(() => undefined),
    run: (job) => {
      port1.postMessage(job);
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
  const run = errandRunner();
  port.onmessage = async ({
    data,
  }: MessageEvent<Parameters<typeof run>[0] | TablesErrand | undefined>): Promise<void> => {
    if (!data) close();
    else
      port.postMessage(
        await messageFor<unknown>(() =>
          data.kind === 'tables' ? makeAlone({ threads: ONE_THREAD, clock: performance }, data.tables) : run(data),
        ),
      );
  };
  port.postMessage({ result: undefined });
}
