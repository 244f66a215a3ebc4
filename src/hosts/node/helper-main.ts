import { parentPort } from 'node:worker_threads';
import { messageHandler } from '../../engine/messages.js';
import { messageFor } from '../../runtime/pool.js';

const handle = messageHandler();
parentPort?.on('message', async (message) => parentPort?.postMessage(await messageFor(() => handle(message))));
parentPort?.postMessage({ result: undefined });
