import type { Redis, RedisOptions } from 'ioredis';
import { queueError } from './url.js';

/* BullMQ and ioredis, which only those who use a queue install. */

export type BullMq = typeof import('bullmq');

export async function importPeers(): Promise<[BullMq, typeof Redis]> {
  try {
    const [bullmq, ioredis] = await Promise.all([import('bullmq'), import('ioredis')]);
    // Early versions have the class only as their default export.
    return [bullmq, ioredis.default as unknown as typeof Redis];
  } catch (error) {
    if (!/MODULE_NOT_FOUND/.test((error as NodeJS.ErrnoException).code ?? '')) throw error;
    throw queueError(
      'a queue needs two more packages: run "npm install bullmq ioredis" where tilepath is installed (with -g if it is global)',
    );
  }
}

/** BullMQ names its copies of a connection, and would stop reading where CLIENT is denied. Nothing needs those names. */
export function withOptionalNames(redis: Redis): Redis {
  const [client, duplicate] = [redis.client.bind(redis), redis.duplicate.bind(redis)];
  return Object.assign(redis, {
    client: (...call: Parameters<Redis['client']>) => client(...call).catch(() => 'OK'),
    duplicate: (options?: RedisOptions) => withOptionalNames(duplicate(options)),
  });
}
