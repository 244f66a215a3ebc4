import { setTimeout } from 'node:timers/promises';
import type { Redis } from 'ioredis';
import { messageOf } from '../puzzle/errors.js';
import { queueError, type Server, toServer } from './url.js';

export const QUEUE_NAME = 'tilepath';
const CONNECT_MS = 4000;
const RETRY_MS = 250;
const CLOSE_MS = 3000;

type BullMq = typeof import('bullmq');

async function importPeers(): Promise<[BullMq, { Redis: typeof Redis }]> {
  try {
    return await Promise.all([import('bullmq'), import('ioredis')]);
  } catch (error) {
    if (!/MODULE_NOT_FOUND/.test((error as NodeJS.ErrnoException).code ?? '')) throw error;
    throw queueError(
      'a queue needs two more packages: run "npm install bullmq ioredis" where tilepath is installed (with -g if it is global)',
    );
  }
}

/** Waits for a promise, but only so long, and ignores its failure. */
async function atMost(ms: number, promise: Promise<unknown>): Promise<void> {
  const timer = new AbortController();
  await Promise.race([promise, setTimeout(ms, undefined, { signal: timer.signal })]).catch(() => undefined);
  timer.abort();
}

/** A connection that must succeed at once, and from then on reconnects until it is closed. BullMQ's copies of it do too. */
export class Connection {
  /** When the server was lost; undefined while it is there. */
  downSince: number | undefined;

  private constructor(
    readonly server: Server,
    readonly redis: Redis,
    readonly bullmq: BullMq,
    private readonly state: { retrying: boolean },
  ) {}

  static async open(url: string, tell: (message: string) => void): Promise<Connection> {
    const server = toServer(url);
    const [bullmq, ioredis] = await importPeers();
    const state = { retrying: false };
    const redis = new ioredis.Redis(url, {
      lazyConnect: true,
      connectTimeout: CONNECT_MS,
      disconnectTimeout: RETRY_MS,
      maxRetriesPerRequest: null,
      retryStrategy: () => (state.retrying ? RETRY_MS : null),
    });
    let cause: string | undefined;
    redis.on('error', (error) => {
      cause ??= messageOf(error) || (error as NodeJS.ErrnoException).code;
    });
    let answered = false;
    await atMost(
      CONNECT_MS,
      redis
        .connect()
        .then(async () => {
          answered = (await redis.ping()) === 'PONG';
        })
        .catch((error) => {
          cause ??= messageOf(error);
        }),
    );
    if (!answered) {
      redis.disconnect();
      throw queueError(`can't use the queue at ${server.name}: ${cause ?? 'it does not answer'}`);
    }

    state.retrying = true;
    const connection = new Connection(server, redis, bullmq, state);
    redis.on('close', () => {
      if (connection.downSince !== undefined || !state.retrying) return;
      connection.downSince = performance.now();
      tell(`Lost the queue at ${server.name}; trying to reconnect`);
    });
    redis.on('ready', () => {
      connection.downSince = undefined;
      tell(`Reconnected to the queue at ${server.name}`);
    });
    return connection;
  }

  /** Runs the last steps if the server is there to hear them, and then lets go whatever happens. */
  async close(lastSteps: () => Promise<unknown>, users: readonly { disconnect(): Promise<void> }[]): Promise<void> {
    this.state.retrying = false;
    await atMost(this.downSince === undefined ? CLOSE_MS : 0, lastSteps());
    await atMost(RETRY_MS, Promise.allSettled(users.map((user) => user.disconnect())));
    this.redis.disconnect();
  }
}
