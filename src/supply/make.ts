import { type Helper, type Made, ONE_THREAD, type Platform } from '../engine/platform.js';
import { StoreError, setOption } from '../puzzle/errors.js';
import { onAbort } from '../runtime/abort.js';
import { freeMemory, MB } from '../runtime/memory.js';
import { Pool } from '../runtime/pool.js';
import { formatBytes, type Watch } from '../runtime/progress.js';
import { pause, runPaced, type Steps } from '../runtime/steps.js';
import { makeAutomaton } from '../tables/automaton.js';
import {
  Builder,
  type BuildHooks,
  type BuildJob,
  type BuildStation,
  type Built,
  buildWorker,
  roomBytes,
} from '../tables/builder.js';
import type { Bundle } from '../tables/bundle.js';
import {
  type AnyTable,
  type Automaton,
  bytesOf,
  entriesOf,
  type Part,
  patternsIn,
  type Table,
  tablesIn,
} from '../tables/part.js';
import { buildSketch } from '../tables/sketches/builder.js';
import { ColouringBuilder } from '../tables/slides/builder.js';
import type { Colouring } from '../tables/slides/colouring.js';

/** Less room than this is not worth a collection. */
const LARGE_ROOM_BYTES = 8e6;

/** A smaller table is built before a helper has started. */
const LEAST_DEALT_BYTES = 2e6;

/** The first job for a helper brings its station. */
export interface BuildErrand {
  readonly kind: 'build';
  readonly station: BuildStation | undefined;
  readonly job: BuildJob;
}

/** For a helper that shares no memory: tables to build by itself. */
export interface TablesErrand {
  readonly kind: 'tables';
  readonly tables: readonly AnyTable[];
}

type Hands = Pick<Platform, 'threads' | 'clock'>;

/** For a call that may have to load or build tables. */
export interface Supplying extends Watch {
  /** In MB, for the boards that a search stores and the tables that `auto` adds. That much counts as free, too. */
  readonly memoryLimitMb?: number;
}

export function checkMemory({ memoryLimitMb = 0 }: Supplying, bytes: number, purpose: string): void {
  const free = freeMemory();
  if (bytes <= Math.max(free, memoryLimitMb * MB)) return;
  throw new StoreError(
    'OUT_OF_MEMORY',
    `${purpose} takes ${formatBytes(bytes)} of memory, and only ${formatBytes(free)} is free. If there is more, say so`,
    setOption('memoryLimitMb'),
  );
}

interface AnyBuilder {
  station(thread: number): BuildStation;
  build(table: Table | Colouring, hooks: BuildHooks): Promise<Built>;
}

/** A bundle's tables are all of one kind. */
async function builderFor({ threads }: Hands, tables: readonly (Table | Colouring)[]): Promise<AnyBuilder> {
  const shared = threads.sharesMemory;
  const colourings = tables.filter((table) => table.kind === 'colouring');
  return colourings.length > 0
    ? ColouringBuilder.open(colourings, threads.count, shared)
    : Builder.open(patternsIn(tables), threads.count, shared);
}

function poolFor({ threads, clock }: Hands, builder: AnyBuilder, signal?: AbortSignal): Pool<BuildJob, number> {
  const work = buildWorker(builder.station(0));
  return new Pool(threads, clock, {
    // biome-ignore lint/correctness/useYield: a job is a single step
    runHere: function* (job): Steps<number> {
      signal?.throwIfAborted();
      return work(job);
    },
    briefing: (thread) => {
      let jobs = 0;
      return (job): BuildErrand => ({
        kind: 'build',
        station: jobs++ === 0 ? builder.station(thread) : undefined,
        job,
      });
    },
  });
}

/** Counts the entries that have been found, and reports them now and then. */
function entryCounter(partition: string, tables: readonly Part[], { onProgress }: Watch): (count: number) => void {
  const total = entriesOf(tables);
  let [done, reportAt] = [0, 0];
  return (count) => {
    done += count;
    if (done < reportAt) return;
    reportAt = done + total / 500;
    onProgress?.({ type: 'build', partition, done: count === Infinity ? total : Math.min(done, total - 1), total });
  };
}

async function* makeTables(
  platform: Hands,
  all: readonly AnyTable[],
  onEntries: (count: number) => void,
  signal?: AbortSignal,
): AsyncGenerator<Made & Built> {
  for (const part of all)
    if (part.kind === 'sketch') yield { part, ...(await runPaced(buildSketch(part, onEntries), signal)) };
  const tables = all.filter((part) => part.kind !== 'sketch');
  if (tables.length === 0) return;
  const builder = await builderFor(platform, tables);
  const pool = poolFor(platform, builder, signal);
  try {
    for (const part of tables)
      yield { part, ...(await builder.build(part, { run: (job) => pool.run(job), pause, onEntries })) };
  } finally {
    await pool.close(signal?.reason);
  }
}

export async function makeAlone(platform: Hands, tables: readonly AnyTable[]): Promise<(Made & Built)[]> {
  const all = [];
  for await (const made of makeTables(platform, tables, () => undefined))
    all.push({ ...made, bytes: made.bytes.slice() });
  return all;
}

/** Deals whole tables out, the largest first. This thread's progress stands for that of all. */
async function* makeApart(
  { threads, clock }: Hands,
  tables: readonly AnyTable[],
  onEntries: (count: number) => void,
  signal?: AbortSignal,
): AsyncGenerator<Made & Built> {
  const sorted = tables.toSorted((a, b) => bytesOf([b]) - bytesOf([a]));
  const hands =
    Math.min(threads.hire ? threads.count : 1, sorted.filter((table) => bytesOf([table]) > LEAST_DEALT_BYTES).length) ||
    1;
  const [own, ...others] = Array.from({ length: hands }, (_, hand) =>
    sorted.filter((_, index) => index % hands === hand),
  );
  const helpers = others.map(() => threads.hire?.() as Helper<TablesErrand, (Made & Built)[]>);
  const dealt = Promise.all(
    helpers.map((helper, hand) => helper.ready.then(() => helper.run({ kind: 'tables', tables: others[hand] }))),
  );
  const stop = (): unknown => helpers.map((helper) => helper.stop());
  const forget = onAbort(signal, stop);
  dealt.catch(() => undefined);
  try {
    const share = entriesOf(tables) / entriesOf(own);
    yield* makeTables({ threads: ONE_THREAD, clock }, own, (count) => onEntries(Math.round(count * share)), signal);
    yield* (await dealt.finally(() => signal?.throwIfAborted())).flat();
  } finally {
    forget();
    stop();
  }
}

async function madeAutomaton(part: Automaton, signal?: AbortSignal): Promise<Made> {
  return { part, bytes: new Uint8Array((await runPaced(makeAutomaton(part, part.depth), signal)).buffer) };
}

/** Builds some of a bundle's parts, on all threads. The room that this takes is given back at the end. */
export async function* makeParts(
  platform: Platform,
  bundle: Bundle,
  parts: readonly Part[],
  watch: Watch,
): AsyncGenerator<Made & { readonly histogram?: readonly number[] }> {
  const tables = tablesIn(parts);
  const onEntries = entryCounter(bundle.options.partition, tables, watch);
  // This thread works them out while a helper starts, and between its jobs.
  const automata = Promise.all(
    parts.flatMap((part) => (part.kind === 'automaton' ? madeAutomaton(part, watch.signal) : [])),
  );
  automata.catch(() => undefined);
  try {
    if (tables.length > 0) {
      onEntries(0);
      yield* (platform.threads.sharesMemory ? makeTables : makeApart)(platform, tables, onEntries, watch.signal);
      onEntries(Infinity);
    }
    yield* await automata;
  } finally {
    // By the next turn of the event loop, nobody holds the last table's bytes.
    if (roomBytes(tables) > LARGE_ROOM_BYTES) setTimeout(() => platform.collectGarbage?.()).unref?.();
  }
}
