import { createHash } from 'node:crypto';
import type { CheckpointKey } from '../../engine/checkpoint.js';
import { isOwn, type Journal } from '../../engine/checkpoint.js';
import { isSnapshot, type Snapshot } from '../../search/snapshot.js';
import { type Problem, problemKey } from '../../tables/problem.js';
import type { Connection } from './connection.js';

const KEEP_SECONDS = 30 * 24 * 3600;
const SAVE_MS = 500;

/** Every board has its answer; or a limit stopped some; or the run is to be taken up again, as after an interrupt. */
export type Ending = 'answered' | 'limited' | 'unfinished';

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

interface Run {
  readonly hash: string;
  /** The hash that releases up to 1.1 kept for the same command, whatever its plan. It is only read. */
  readonly oldHash: string;
  /** Whether each of the two has anything, and the checksums in the fields that release 1.0 wrote. */
  readonly saved: Promise<{ readonly own: boolean; readonly old: boolean; readonly checksums: string[] }>;
}

/**
 * One run's snapshots, finished boards included, in one Redis hash. The run is known by its command, its first board
 * and that board's plan. A snapshot states proven facts about its board, so it does no harm if two runs share them.
 */
export class RedisJournal implements Journal {
  private run: Run | undefined;
  /** Whether the old hash holds another search's work, which this run doesn't make useless. */
  private keepsOld = false;
  private failure: Error | undefined;
  private readonly readers = new Set<(error: unknown) => void>();
  private readonly savedAt = new WeakMap<CheckpointKey, number>();

  private isEmpty = false;
  /** Fields and their values. */
  private readonly unsent: string[] = [];

  constructor(
    private readonly connection: Connection,
    private readonly command: string,
  ) {}

  /** For when the queue is given up, so that no read waits for ever. */
  fail(error: Error): void {
    this.failure = error;
    for (const reject of this.readers) reject(error);
  }

  private async survey(...hashes: string[]): Run['saved'] {
    const [own, old] = await Promise.all(
      hashes.map(async (hash) => (await this.ask(this.connection.redis.hscan(hash, 0, 'COUNT', 1000)))?.[1] ?? []),
    );
    this.isEmpty = own.length + old.length === 0;
    const checksums = [...new Set(old.flatMap((text) => /^\d+:/.exec(text) ?? []))];
    return { own: own.length > 0, old: old.length > 0, checksums };
  }

  private runOf({ problem, plan }: CheckpointKey): Run {
    if (!this.run) {
      const [oldHash, hash] = ['1.0.0', plan.id]
        .map((prefix) => createHash('sha256').update(`${prefix} ${this.command} ${problem.board}`).digest('hex'))
        .map((digits) => `tilepath:journal:${digits.slice(0, 24)}`);
      this.run = { hash, oldHash, saved: this.survey(hash, oldHash) };
    }
    return this.run;
  }

  /** A snapshot that is not sound is passed over. The search then just starts again. */
  private async find(key: CheckpointKey): Promise<Snapshot | undefined> {
    const { redis } = this.connection;
    const { problem } = key;
    const { hash, oldHash, saved } = this.runOf(key);
    const { own, old, checksums } = await saved;
    const latest = own ? parse(await this.ask(redis.hget(hash, problemKey(problem))), problem) : undefined;
    if (!old) return latest;
    const fields = [problemKey(problem), ...checksums.map((checksum) => checksum + problem.board)];
    const [text, ...oldest] = (await this.ask(redis.hmget(oldHash, ...fields))) ?? [];
    const earlier = parse(text, problem) ?? oldest.map((each) => parseOld(each, key)).find(Boolean);
    this.keepsOld ||= earlier !== undefined && !isOwn(earlier, key);
    return latest ?? earlier;
  }

  /** A search goes on even if its journal can't be read. */
  private ask<Value>(reply: Promise<Value>): Promise<Value | undefined> {
    return new Promise((resolve, reject) => {
      if (this.failure) reject(this.failure);
      this.readers.add(reject);
      void reply.catch(this.connection.report).then((value) => {
        this.readers.delete(reject);
        resolve(value ?? undefined);
      });
    });
  }

  recall(key: CheckpointKey): Promise<Snapshot | undefined> | undefined {
    return this.isEmpty ? undefined : this.find(key);
  }

  record(key: CheckpointKey, snapshot: () => Snapshot, state: 'open' | 'finished' | 'stopped'): void {
    if (state === 'open') {
      const now = performance.now();
      if (!this.savedAt.has(key)) this.savedAt.set(key, now);
      if (now - (this.savedAt.get(key) ?? 0) < SAVE_MS) return;
      this.savedAt.set(key, now);
    }
    const { hash } = this.runOf(key);
    if (this.unsent.push(problemKey(key.problem), JSON.stringify(snapshot())) === 2)
      setImmediate(() => this.flush(hash));
  }

  /** A snapshot that is lost costs only the work since the one before. */
  private flush(hash: string): void {
    if (this.unsent.length === 0) return;
    const { redis, report } = this.connection;
    Promise.all([redis.hset(hash, this.unsent.splice(0)), redis.expire(hash, KEEP_SECONDS)]).catch(report);
  }

  /** A run that a limit has stopped leaves its work if it took some up, since that may be days of it. */
  async close(ending: Ending): Promise<void> {
    if (!this.run) return;
    const { hash, oldHash } = this.run;
    this.flush(hash);
    if (ending === 'answered' || (ending === 'limited' && this.isEmpty))
      await this.connection.redis.unlink(hash, ...(this.keepsOld ? [] : [oldHash]));
  }
}
