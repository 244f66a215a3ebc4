import { createHash } from 'node:crypto';
import {
  isSnapshot,
  type Journal,
  LEAST_SAVED_NODES,
  type Problem,
  problemKey,
  type Snapshot,
} from '../../search/snapshot.js';
import type { Connection } from './connection.js';

const KEEP_SECONDS = 30 * 24 * 3600;
const SAVE_MS = 500;

/** Every board has its answer; or a limit stopped some; or the run was interrupted or failed. */
export type Ending = 'answered' | 'limited' | 'broken';

function parse(text: string | null, problem: Problem): Snapshot | undefined {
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
function parseOld(text: string | null, problem: Problem): Snapshot | undefined {
  const snapshot = parse(text, problem);
  return snapshot?.solutions.length || problem.board.length === 25 ? snapshot : undefined;
}

interface Run {
  readonly key: string;
  /** The checksums in the fields that release 1.0 wrote. Undefined if nothing was saved at all. */
  readonly saved: Promise<string[] | undefined>;
}

/**
 * One run's snapshots, finished boards included, in one Redis hash. The run is known by its command and its first
 * board. A snapshot states proven facts about its board, so it does no harm if two runs share them.
 */
export class RedisJournal implements Journal {
  private run: Run | undefined;
  private failure: Error | undefined;
  private readonly readers = new Set<(error: unknown) => void>();
  private readonly savedAt = new WeakMap<Problem, number>();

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

  private async survey(key: string): Run['saved'] {
    const [, found = []] = (await this.ask(this.connection.redis.hscan(key, 0, 'COUNT', 1000))) ?? [];
    this.isEmpty = found.length === 0;
    return this.isEmpty ? undefined : [...new Set(found.flatMap((text) => /^\d+:/.exec(text) ?? []))];
  }

  private runOf({ board }: Problem): Run {
    if (!this.run) {
      // The name is the one that release 1.0 gave it, so that its work is found.
      const hash = createHash('sha256').update(`1.0.0 ${this.command} ${board}`).digest('hex');
      const key = `tilepath:journal:${hash.slice(0, 24)}`;
      this.run = { key, saved: this.survey(key) };
    }
    return this.run;
  }

  /** A snapshot that is not sound is passed over. The search then just starts again. */
  private async find(problem: Problem): Promise<Snapshot | undefined> {
    const { key, saved } = this.runOf(problem);
    const checksums = await saved;
    if (!checksums) return undefined;
    const fields = [problemKey(problem), ...checksums.map((checksum) => checksum + problem.board)];
    const [own, ...old] = (await this.ask(this.connection.redis.hmget(key, ...fields))) ?? [null];
    return parse(own, problem) ?? old.map((text) => parseOld(text, problem)).find(Boolean);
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

  recall(problem: Problem): Promise<Snapshot | undefined> | undefined {
    return this.isEmpty ? undefined : this.find(problem);
  }

  record(problem: Problem, snapshot: () => Snapshot, state: 'open' | 'finished' | 'stopped'): void {
    if (state === 'open') {
      const now = performance.now();
      if (!this.savedAt.has(problem)) this.savedAt.set(problem, now);
      if (now - (this.savedAt.get(problem) ?? 0) < SAVE_MS) return;
      this.savedAt.set(problem, now);
    }
    const taken = snapshot();
    if (state === 'finished' && taken.nodes < LEAST_SAVED_NODES) return;
    const { key } = this.runOf(problem);
    if (this.unsent.push(problemKey(problem), JSON.stringify(taken)) === 2) setImmediate(() => this.flush(key));
  }

  /** A snapshot that is lost costs only the work since the one before. */
  private flush(key: string): void {
    if (this.unsent.length === 0) return;
    const { redis, report } = this.connection;
    Promise.all([redis.hset(key, this.unsent.splice(0)), redis.expire(key, KEEP_SECONDS)]).catch(report);
  }

  /** A short try under a limit must not wipe out the days of work that it took up. */
  async close(ending: Ending): Promise<void> {
    const { run } = this;
    if (run) this.flush(run.key);
    if (run && (ending === 'answered' || (ending === 'limited' && !(await run.saved))))
      await this.connection.redis.unlink(run.key);
  }
}
