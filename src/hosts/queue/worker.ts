import { once } from 'node:events';
import { setTimeout } from 'node:timers/promises';
import type { Session } from '../../api/session.js';
import type { Report } from '../../ida/proof.js';
import { messageOf, quote } from '../../puzzle/errors.js';
import { nounFor } from '../../puzzle/words.js';
import type { LoadOptions } from '../../tables/build.js';
import type { TableSet } from '../../tables/kind.js';
import { withoutAutomata } from '../../tables/table.js';
import { VERSION } from '../node/version.js';
import { BLOCK_SECONDS, Connection, isRefusal, QUEUE_NAME } from './connection.js';
import { checkJob, hasSameTables, type JobData } from './protocol.js';
import { Signature, workerName } from './roster.js';
import { toServer } from './url.js';

/** A job returns its remainder after this long, so a worker can leave, and a solved board's jobs end, within it. */
const JOB_MS = 1000;
/** A killed worker's jobs come back after a few seconds, not after BullMQ's usual minute. */
const LOCKS = { lockDuration: 4000, stalledInterval: 1500, maxStalledCount: 20 };
/** After a refusal, BullMQ would ask again at once. */
const REST_MS = 1000;

export interface WorkerOptions extends LoadOptions {
  readonly signal: AbortSignal;
  /** The only tables to work on. By default the worker loads or builds whichever a job names. */
  readonly only: readonly TableSet[] | undefined;
  tell(message: string): void;
}

async function runJob(data: JobData, session: Session, options: WorkerOptions): Promise<Report[]> {
  if (data?.version !== VERSION)
    throw new Error(`it runs tilepath ${VERSION}, and the job is from version ${quote(data?.version)}`);
  const set = checkJob(data);
  const { only } = options;
  const allowed = new Set(only?.flatMap(({ tables }) => tables.map(({ key }) => key)));
  if (only && !withoutAutomata(set.tables).every(({ key }) => allowed.has(key)))
    throw new Error(`it has ${only.map(({ title }) => title).join(' and ')}, and the job needs ${set.title}`);
  const tables = await session.cache.load(session.platform, set, options, {
    without: data.without,
    weight: data.weight,
  });
  if (!hasSameTables(tables, data.fingerprints))
    throw new Error(`its copy of ${set.title} differs from the solver's: run "tilepath tables verify --deep" on both`);
  const tasks = data.tasks.map((task) => ({ ...task, maxMs: Math.min(task.maxMs, JOB_MS) }));
  return session.scheduler.threads.run(tables, { tasks, maxMs: Math.min(data.maxMs, JOB_MS) });
}

/** Runs jobs from the queue on all the session's threads, until the signal aborts. */
export async function work(url: string, session: Session, options: WorkerOptions): Promise<void> {
  const { signal, tell, only } = options;
  const threads = session.platform.threads.count;
  const [server, name] = [toServer(url), workerName(threads)];
  for (const set of only ?? [])
    await session.cache.fetch(session.platform, { set, tables: set.tables, keep: true }, options);
  const connection = await Connection.open(server, tell);
  const processor = ({ data }: { data: JobData }): Promise<Report[]> =>
    runJob(data, session, options).catch((error) => {
      const message = `worker ${name} refuses the job: ${messageOf(error)}`;
      if (!signal.aborted) tell(message);
      throw new Error(message);
    });
  const worker = new connection.bullmq.Worker(QUEUE_NAME, processor, {
    connection: connection.redis,
    name,
    concurrency: threads,
    runRetryDelay: 500,
    drainDelay: BLOCK_SECONDS,
    ...LOCKS,
  });
  const signature = new Signature(connection, name);
  const rest = async (): Promise<void> => {
    await Promise.all([worker.pause(true), signature.withdraw().catch(connection.report), setTimeout(REST_MS)]);
    if (!signal.aborted) await worker.resume();
  };
  worker.on('error', (error) => {
    connection.report(error);
    if (isRefusal(error) && !worker.isPaused()) rest().catch(connection.report);
  });
  await connection.start(signature.sign(), [worker]);
  void signature.keepSigning(signal);
  tell(`Working for ${server.name} on ${threads} ${nounFor(threads, 'thread')}`);
  if (!signal.aborted) await once(signal, 'abort');
  await connection.close(() => Promise.all([signature.withdraw(), worker.close()]), worker);
}
