import type { Redis, RedisOptions } from 'ioredis';
import { codeOf } from '../../puzzle/errors.js';
import { queueError } from './url.js';

/* BullMQ and ioredis, which only those who use a queue install. */

export type BullMq = typeof import('bullmq');

export async function importPeers(): Promise<[BullMq, typeof Redis]> {
  try {
    const [bullmq, ioredis] = await Promise.all([import('bullmq'), import('ioredis')]);
    // Early versions have the class only as their default export.
    return [bullmq, ioredis.default as unknown as typeof Redis];
  } catch (error) {
    if (!/MODULE_NOT_FOUND/.test(codeOf(error))) throw error;
    throw queueError(
      'a queue needs two more packages: run "npm install bullmq ioredis" where tilepath is installed (with -g if it is global)',
    );
  }
}

/** Servers have had access rules since version 6. */
const ASSUMED_INFO = 'redis_version:6.2.0';

/**
 * BullMQ names its copies of a connection by CLIENT, and asks for the server's version by INFO. Managed servers often
 * deny both, and it would then stop working, though it needs neither.
 */
export function withoutAdminRights(redis: Redis): Redis {
  const [client, info, duplicate] = [redis.client.bind(redis), redis.info.bind(redis), redis.duplicate.bind(redis)];
  return Object.assign(redis, {
    client: (...call: Parameters<Redis['client']>) => client(...call).catch(() => 'OK'),
    info: () => info().catch(() => ASSUMED_INFO),
    duplicate: (options?: RedisOptions) => withoutAdminRights(duplicate(options)),
  });
}
