import { randomBytes } from 'node:crypto';
import type { Queue, QueueEvents } from 'bullmq';
import { messageOf, printable } from '../../puzzle/errors.js';
import type { Chunk, ChunkReport } from '../../search/chunk.js';
import type { Executor, Interest, Report, Task } from '../../search/task.js';
import type { Shelved } from '../../supply/shelf.js';
import { Connection, causeOf, isRefusal, QUEUE_NAME } from './connection.js';
import { checkChunkReport, checkReports, type JobData, jobData, MAX_TASKS, untouched } from './protocol.js';
import { type Ending, RedisJournal } from './redis-journal.js';
import { countThreads } from './roster.js';
import { queueError, toServer } from './url.js';

/** From about a twentieth of a second to about one. */
const TASK_SIZE = { least: 2_000_000, most: 40_000_000 };
const JOBS_PER_THREAD = 2;
const ATTEMPTS = 3;
const WATCH_MS = 1000;
const NO_WORKER_MS = 15_000;
const NO_SERVER_MS = 10_000;
/** A managed server may be a replica for this long while another takes its place. */
const FAILOVER_MS = 60_000;
/** Results travel in the queue's events, so only the last few hundred are kept. */
const MAX_EVENTS = 1000;

interface Order {
  readonly views: Shelved;
  readonly task: Task;
  readonly interest: Interest;
  resolve(report: Report): void;
  reject(error: unknown): void;
}

interface Job {
  readonly data: JobData;
  readonly interests: readonly Interest[];
  /** Throws if the result is not sound. */
  accept(result: unknown): void;
  reject(error: unknown): void;
  /** For a job whose tasks have time limits: how long it may wait for any worker, and what to report then. */
  readonly expiry?: { readonly ms: number; report(): void };
  /** How many checks in a row have not found it on the server. */
  missed?: number;
}

function jobOf(orders: readonly Order[]): Job {
  const [{ views }] = orders;
  const tasks = orders.map(({ task }) => task);
  return {
    data: jobData(views, tasks),
    interests: orders.map(({ interest }) => interest),
    accept: (result) => {
      for (const [index, report] of checkReports(result, tasks, views.place).entries()) orders[index].resolve(report);
    },
    reject: (error) => {
      for (const { reject } of orders) reject(error);
    },
    expiry: {
      ms: Math.max(...tasks.map(({ maxMs }) => maxMs)),
      report: () => {
        for (const { task, resolve } of orders) resolve({ ...untouched(task), ms: task.maxMs });
      },
    },
  };
}

/**
 * The solver's side of the queue. Only it enqueues: a job returns what it left unsearched, and the first result that
 * arrives for a job is the only one accepted. So a job may run twice, or be lost and sent again, and still count once.
 */
export class QueueClient implements Executor {
  readonly taskSize = TASK_SIZE;
  readonly chunkMs = 100;
  private readonly runId = randomBytes(8).toString('hex');
  private readonly queue: Queue;
  private readonly events: QueueEvents;
  readonly journal: RedisJournal;
  private timer: NodeJS.Timeout | undefined;
  private readonly jobs = new Map<string, Job>();
  private unsent: Order[] = [];
  private readonly removals = new Set<Promise<unknown>>();
  private sent = 0;
  private threads = 0;
  private sawWorker = false;
  private aloneSince: number | undefined;
  private checkingSince: number | undefined;
  private failure: Error | undefined;

  private constructor(
    private readonly connection: Connection,
    since: string,
    command: string,
    private readonly tell: (message: string) => void,
  ) {
    const { bullmq, redis, report } = connection;
    this.journal = new RedisJournal(connection, command);
    this.queue = new bullmq.Queue(QUEUE_NAME, { connection: redis, streams: { events: { maxLen: MAX_EVENTS } } });
    this.events = new bullmq.QueueEvents(QUEUE_NAME, { connection: redis, lastEventId: since });
    this.queue.on('error', report);
    this.events.on('error', this.failOn('to tell results'));
    this.events.on('completed', ({ jobId, returnvalue }) => this.accept(jobId, returnvalue));
    this.events.on('failed', ({ jobId, failedReason }) => {
      if (this.jobs.has(jobId)) this.fail(`a job failed ${ATTEMPTS} times: ${printable(String(failedReason))}`);
    });
  }

  /** `command` is whatever tells this run from others, so that the same one finds its journal again. */
  static async open(url: string, command: string, tell: (message: string) => void): Promise<QueueClient> {
    const connection = await Connection.open(toServer(url), tell);
    const [seconds] = await connection.atOnce(connection.redis.time());
    const client = new QueueClient(connection, `${Number(seconds) * 1000 - 1}-0`, command, tell);
    await connection.start(client.countThreads(), [client.queue, client.events]);
    client.timer = setInterval(() => client.watch(), WATCH_MS);
    return client;
  }

  /** How many boards of a batch to have under way, so that every thread gets full jobs. */
  get boardsWanted(): number {
    return this.capacity * MAX_TASKS;
  }

  get capacity(): number {
    return Math.max(this.threads, 1) * JOBS_PER_THREAD;
  }

  get wanted(): number {
    return this.capacity - this.jobs.size - this.unsent.length;
  }

  run(views: Shelved, task: Task, interest: Interest): Promise<Report> {
    return new Promise((resolve, reject) => {
      if (this.failure) throw this.failure;
      interest.onLost = (): void => this.withdraw();
      if (this.unsent.push({ views, task, interest, resolve, reject }) === 1) setImmediate(() => this.flush());
    });
  }

  /** The first tasks of several boards share a job. A share of a hard board is a job by itself. */
  private flush(): void {
    const orders = this.unsent.filter(({ interest }) => !interest.lost);
    const chunkSize = Math.min(MAX_TASKS, Math.ceil(orders.length / Math.max(this.threads, 1)));
    const chunks: Order[][] = [];
    let chunk: Order[] = [];
    for (const order of orders) {
      if (order.task.open[0] !== '') chunks.push([order]);
      else if (chunk[0]?.views === order.views && chunk.length < chunkSize) chunk.push(order);
      else {
        chunk = [order];
        chunks.push(chunk);
      }
    }
    this.unsent = [];
    for (const members of chunks) this.add(jobOf(members));
  }

  runChunk(views: Shelved, chunk: Chunk, interest: Interest): Promise<ChunkReport> {
    return new Promise((resolve, reject) => {
      if (this.failure) throw this.failure;
      interest.onLost = (): void => this.withdraw();
      const accept = (result: unknown): void => resolve(checkChunkReport(result, chunk, views.place));
      this.add({ data: jobData(views, [], chunk), interests: [interest], accept, reject });
    });
  }

  private add(job: Job): void {
    const id = `${this.runId}-${this.sent++}`;
    this.jobs.set(id, job);
    this.send(id, job);
  }

  private send(jobId: string, { data }: Job): void {
    const options = { jobId, attempts: ATTEMPTS, backoff: 300, removeOnComplete: true, removeOnFail: true };
    // A job that is lost with the connection is sent again by `check`.
    this.queue.add('search', data, options).catch(this.failOn('a job'));
  }

  private accept(id: string, value: unknown): void {
    const job = this.jobs.get(id);
    if (!job) return;
    try {
      job.accept(value);
      this.jobs.delete(id);
      this.sawWorker = true;
    } catch (error) {
      this.fail(`a worker returned a wrong result: ${messageOf(error)}`);
    }
  }

  /** Takes back the jobs that nobody waits for. One that has started ends by itself within its second. */
  private withdraw(all = false): void {
    for (const [id, { interests }] of this.jobs) {
      if (!all && !interests.every(({ lost }) => lost)) continue;
      this.takeBack(id);
    }
  }

  private takeBack(id: string): void {
    this.jobs.delete(id);
    const removal: Promise<unknown> = this.queue
      .remove(id)
      .catch(this.connection.report)
      .then(() => this.removals.delete(removal));
    this.removals.add(removal);
  }

  private fail(message: string): void {
    this.failure ??= queueError(`the queue at ${this.connection.server.name}: ${message}`);
    this.journal.fail(this.failure);
    for (const { reject } of [...this.unsent.splice(0), ...this.jobs.values()]) reject(this.failure);
  }

  /** For errors: the connection rides out those that pass, so a refusal that gets here is for good. */
  private failOn(what: string): (error: unknown) => void {
    return (error) =>
      isRefusal(error) ? this.fail(`the server refuses ${what}: ${causeOf(error)}`) : this.connection.report(error);
  }

  private async countThreads(): Promise<void> {
    this.threads = await countThreads(this.connection);
    this.sawWorker ||= this.threads > 0;
  }

  private watch(): void {
    // A server that is frozen or cut off closes no socket. It just leaves the last check unanswered.
    const { since = this.checkingSince, refusal } = this.connection.outage ?? {};
    if (since !== undefined) {
      const patienceMs = refusal ? FAILOVER_MS : NO_SERVER_MS;
      if (performance.now() - since < patienceMs) return;
      const fact = refusal ? `${refusal}, and has taken no work` : 'the server has been gone';
      this.fail(`${fact} for ${patienceMs / 1000} s. The same command takes up whatever work it has kept`);
      return;
    }
    this.checkingSince = performance.now();
    this.check()
      .catch(this.failOn('to tell the state of its jobs'))
      .then(() => {
        this.checkingSince = undefined;
      });
  }

  /** Waiting behind other boards doesn't count against a time limit, but waiting for any worker at all does. */
  private expireTasks(waitedMs: number): void {
    for (const [id, { expiry }] of this.jobs) {
      if (!expiry || expiry.ms > waitedMs) continue;
      this.takeBack(id);
      expiry.report();
    }
  }

  private async check(): Promise<void> {
    await this.countThreads();
    if (this.threads > 0 || this.jobs.size === 0) this.aloneSince = undefined;
    else if (this.aloneSince === undefined) {
      this.aloneSince = performance.now();
      this.tell(
        `No worker is on the queue at ${this.connection.server.name}; waiting. Start one with "tilepath worker --queue URL"`,
      );
    } else if (!this.sawWorker && performance.now() - this.aloneSince > NO_WORKER_MS) {
      this.fail(`no worker came within ${NO_WORKER_MS / 1000} s; start one with "tilepath worker --queue URL"`);
    }

    if (this.aloneSince !== undefined && this.sawWorker) this.expireTasks(performance.now() - this.aloneSince);

    // A job can vanish with a server that restarts, and its result with an event that was missed.
    await Promise.all(
      [...this.jobs].map(async ([id, job]) => {
        job.missed = (await this.queue.getJobState(id)) === 'unknown' ? (job.missed ?? 0) + 1 : 0;
        if (job.missed < 2 || !this.jobs.has(id)) return;
        job.missed = 0;
        this.send(id, job);
      }),
    );
  }

  /** How the run ended decides whether its journal is kept, for the same command to take up. */
  async close(ending: Ending): Promise<void> {
    clearInterval(this.timer);
    this.unsent = [];
    this.withdraw(true);
    await this.connection.close(async () => {
      await Promise.all([...this.removals, this.journal.close(ending)]);
      await Promise.all([this.events.close(), this.queue.close()]);
    }, this.events);
  }
}
