import { createHash } from 'node:crypto';
import { pack } from 'msgpackr/pack';
import { type CheckpointKey, isOfPlan } from '../../engine/checkpoint.js';
import { isSnapshot, type Snapshot } from '../../ida/snapshot.js';
import type { Problem } from '../../puzzle/problem.js';
import { unlessAborted } from '../../runtime/abort.js';
import type { Checkpoints } from '../journal.js';
import { type Checkpoint, checkpointIn } from '../store/checkpoint-files.js';
import type { Connection } from './connection.js';

const KEEP_SECONDS = 30 * 24 * 3600;

function parse(text: string | null | undefined, problem: Problem): Snapshot | undefined {
  try {
    const value: unknown = text && JSON.parse(text);
    return isSnapshot(value, problem) ? value : undefined;
  } catch {
    return undefined;
  }
}

/**
 * Release 1.0 named a board by its tables' checksum and its tiles, and not by its shape. So its work counts only where
 * the tiles leave no doubt of that: if they have a solution that replays, or are 25.
 */
function parseOld(text: string | null, { problem, plan }: CheckpointKey): Snapshot | undefined {
  const snapshot = parse(text, problem);
  return snapshot && (snapshot.solutions.length > 0 || problem.board.length === 25)
    ? { ...snapshot, search: plan.id }
    : undefined;
}

/** A run's checkpoints as the fields of one hash, which is named after its command, its first board and that board's plan. */
export class RedisCheckpoints implements Checkpoints {
  readonly path: string;
  older: Checkpoints['older'];
  /** Releases up to 1.2 kept a field for each board: 1.2 in a hash for each plan, and those before it in one for all. */
  private readonly oldHashes: readonly string[];

  /** `command` is whatever tells this run from others. The signal ends any wait, once the queue is given up. */
  constructor(
    private readonly connection: Connection,
    command: string,
    { problem, plan }: CheckpointKey,
    private readonly signal: AbortSignal,
  ) {
    [this.path, ...this.oldHashes] = [`checkpoints ${plan.id}`, plan.id, '1.0.0']
      .map((prefix) => createHash('sha256').update(`${prefix} ${command} ${problem.board}`).digest('hex'))
      .map((digits) => `tilepath:journal:${digits.slice(0, 24)}`);
  }

  private ask<Value>(request: (redis: Connection['redis']) => Promise<Value>): Promise<Value> {
    return unlessAborted(request(this.connection.redis), this.signal);
  }

  async names(): Promise<string[]> {
    const scans = await Promise.all(
      this.oldHashes.map((hash) => this.ask((redis) => redis.hscan(hash, 0, 'COUNT', 1000))),
    );
    const fields = scans.flatMap(([, found]) => found);
    if (fields.length > 0)
      this.older = this.olderWith([...new Set(fields.flatMap((text) => /^\d+:/.exec(text) ?? []))]);
    return (await this.ask((redis) => redis.hkeys(this.path))).sort();
  }

  /** The checksums are those in the fields that release 1.0 wrote. A snapshot that is not sound is passed over. */
  private olderWith(checksums: readonly string[]): Checkpoints['older'] {
    const [ofPlan, ofAll] = this.oldHashes;
    let hasOthersWork = false;
    return {
      find: async (key) => {
        const { problem } = key;
        const latest = parse(await this.ask((redis) => redis.hget(ofPlan, problem.key)), problem);
        const oldFields = checksums.map((checksum) => checksum + problem.board);
        const [text, ...oldest] = await this.ask((redis) => redis.hmget(ofAll, problem.key, ...oldFields));
        const earlier = parse(text, problem) ?? oldest.map((each) => parseOld(each, key)).find(Boolean);
        hasOthersWork ||= earlier !== undefined && !isOfPlan(earlier, key);
        return latest ?? earlier;
      },
      remove: async () => void (await this.ask((redis) => redis.unlink(ofPlan, ...(hasOthersWork ? [] : [ofAll])))),
    };
  }

  async read(name: string): Promise<Checkpoint | undefined> {
    const bytes = await this.ask((redis) => redis.hgetBuffer(this.path, name));
    return bytes ? checkpointIn(bytes) : undefined;
  }

  async write(name: string, checkpoint: Checkpoint): Promise<void> {
    await this.ask((redis) =>
      Promise.all([redis.hset(this.path, name, pack(checkpoint)), redis.expire(this.path, KEEP_SECONDS)]),
    );
  }

  async remove(names: Iterable<string>): Promise<void> {
    await Promise.all(Array.from(names, (name) => this.ask((redis) => redis.hdel(this.path, name))));
  }
}
