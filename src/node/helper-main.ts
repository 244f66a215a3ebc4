import { parentPort, workerData } from 'node:worker_threads';
import { errorData } from '../puzzle/errors.js';
import { Searcher } from '../search/searcher.js';
import { runToEnd } from '../search/steps.js';
import type { Task } from '../search/task.js';
import { buildWorker } from '../tables/builder.js';
import type { HelperData, HelperMessage } from './helper.js';

function workFor(data: HelperData): (job: never) => unknown {
  if (data.role === 'build') return buildWorker(data.set, data.thread);
  const searcher = new Searcher(data.set, data.thread);
  return (task: Task) => runToEnd(searcher.run(task));
}

function post(message: HelperMessage<unknown>): void {
  parentPort?.postMessage(message);
}

const work = workFor(workerData);
parentPort?.on('message', (job: unknown) => {
  try {
    post({ result: work(job as never) });
  } catch (error) {
    post({ error: errorData(error) });
  }
});
post({ result: undefined });
