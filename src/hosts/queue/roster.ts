import { randomBytes } from 'node:crypto';
import { hostname } from 'node:os';
import { setTimeout } from 'node:timers/promises';
import { type Connection, KEY_PREFIX } from './connection.js';

/* Which workers there are. They sign a list every second, since managed servers don't tell who is connected. */

const KEY = `${KEY_PREFIX}workers`;
const SIGN_MS = 1000;
const KEEP_SECONDS = 4;

/** By the server's clock. With a name it signs, and without one it lists. */
const SCRIPT = `
  local now = redis.call('TIME')[1]
  if not ARGV[1] then return redis.call('ZRANGEBYSCORE', KEYS[1], now - ${KEEP_SECONDS - 1}, '+inf') end
  redis.call('ZREMRANGEBYSCORE', KEYS[1], '-inf', now - ${KEEP_SECONDS})
  redis.call('ZADD', KEYS[1], now, ARGV[1])
  redis.call('EXPIRE', KEYS[1], ${KEEP_SECONDS})`;

/** Containers may share a host name and a process id, so those only tell a person where to look. */
export function workerName(threads: number): string {
  return `${hostname().replace(/[^\w.]/g, '_')}-${process.pid}-${randomBytes(4).toString('hex')}-t${threads}`;
}

export async function countThreads({ redis }: Connection): Promise<number> {
  const names = (await redis.eval(SCRIPT, 1, KEY)) as string[];
  return names.reduce((sum, name) => sum + Number(/-t(\d{1,3})$/.exec(name)?.[1] ?? 1), 0);
}

/** A worker's entry. */
export class Signature {
  private restsUntil = 0;

  constructor(
    private readonly connection: Connection,
    private readonly name: string,
  ) {}

  sign(): Promise<unknown> {
    return this.connection.redis.eval(SCRIPT, 1, KEY, this.name);
  }

  async keepSigning(signal: AbortSignal): Promise<void> {
    for (; !signal.aborted; await setTimeout(SIGN_MS, undefined, { ref: false }))
      if (performance.now() >= this.restsUntil) await this.sign().catch(this.connection.report);
  }

  /** Takes it off the list, for a while at least. */
  withdraw(): Promise<unknown> {
    this.restsUntil = performance.now() + 2 * SIGN_MS;
    return this.connection.redis.zrem(KEY, this.name);
  }
}
