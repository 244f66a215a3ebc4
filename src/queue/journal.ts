import { createHash } from 'node:crypto';
import type { Redis } from 'ioredis';
import { VERSION } from '../package/files.js';
import type { Journal } from '../search/task.js';
import type { TableSet } from '../tables/table-set.js';
import { checksumOf, parseSnapshot } from './protocol.js';

const KEEP_SECONDS = 30 * 24 * 3600;

/** Every board has its answer; or a limit stopped some; or the run was interrupted or failed. */
export type Ending = 'answered' | 'limited' | 'broken';

/**
 * One run's snapshots, finished boards included, in one Redis hash. The run is known by its command and its first
 * board. A snapshot states proven facts about its board, so it does no harm if two runs share them.
 */
export class RunJournal {
  private run: { readonly key: string; readonly existed: Promise<number> } | undefined;

  constructor(
    private readonly redis: Redis,
    private readonly command: string,
    /** Rejects when the queue is given up, so that no read waits for ever. */
    private readonly failed: Promise<never>,
  ) {}

  private runOf(board: readonly number[]): NonNullable<RunJournal['run']> {
    if (!this.run) {
      const key = `tilepath:journal:${createHash('sha256').update(`${VERSION} ${this.command} ${board}`).digest('hex').slice(0, 24)}`;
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

  /** A short try under a limit must not wipe out the days of work that it took up. */
  async close(ending: Ending): Promise<void> {
    const { run } = this;
    if (run && (ending === 'answered' || (ending === 'limited' && !(await run.existed))))
      await this.redis.unlink(run.key);
  }
}
