import { createHash } from 'node:crypto';
import type { Redis } from 'ioredis';
import { VERSION } from '../package/files.js';
import type { Journal } from '../search/task.js';
import type { TableSet } from '../tables/table-set.js';
import { checksumOf, parseSnapshot } from './protocol.js';

const KEEP_SECONDS = 30 * 24 * 3600;

/**
 * One run's snapshots, finished boards included, in one Redis hash. The run is known by its first board, so the same
 * command finds it again. A snapshot states proven facts about its board, so it does no harm if two runs share them.
 */
export class RunJournal {
  private run: { readonly key: string; readonly existed: Promise<number> } | undefined;

  constructor(
    private readonly redis: Redis,
    private readonly all: boolean,
    /** Rejects when the queue is given up, so that no read waits for ever. */
    private readonly failed: Promise<never>,
  ) {}

  private runOf(board: readonly number[]): NonNullable<RunJournal['run']> {
    if (!this.run) {
      const key = `tilepath:journal:${createHash('sha256').update(`${VERSION} ${this.all} ${board}`).digest('hex').slice(0, 24)}`;
      this.run = { key, existed: Promise.race([this.redis.exists(key), this.failed]) };
    }
    return this.run;
  }

  forSet(set: TableSet): Journal {
    const field = (board: readonly number[]): string => `${checksumOf(set)}:${board}`;
    return {
      read: async (board) => {
        const { key, existed } = this.runOf(board);
        const text = (await existed) ? await Promise.race([this.redis.hget(key, field(board)), this.failed]) : null;
        return text === null ? undefined : parseSnapshot(text, board, set.partition);
      },
      write: (board, snapshot) => {
        const { key } = this.runOf(board);
        // A snapshot that is lost costs only the work since the one before.
        this.redis
          .pipeline()
          .hset(key, field(board), JSON.stringify(snapshot))
          .expire(key, KEEP_SECONDS)
          .exec()
          .catch(() => undefined);
      },
    };
  }

  async remove(): Promise<void> {
    if (this.run) await this.redis.unlink(this.run.key);
  }
}
