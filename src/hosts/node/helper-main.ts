import { parentPort } from 'node:worker_threads';
import { errandRunner } from '../../engine/errands.js';
import { messageFor } from '../../runtime/pool.js';

const run = errandRunner();
parentPort?.on('message', async (errand) => parentPort?.postMessage(await messageFor(() => run(errand))));
parentPort?.postMessage({ result: undefined });
