import { metricOf } from '../../puzzle/metric.js';
import { cellDistance, sameSize } from '../../puzzle/size.js';
import { tilesFault } from '../../puzzle/tiles.js';
import { type Chunk, type ChunkReport, MAX_CHUNK_BOARDS, reportsIn, tasksIn } from '../../search/chunk.js';
import { areSolutions, isAmount, isStack, MAX_BOUND } from '../../search/snapshot.js';
import { MODES, type Report, type Task } from '../../search/task.js';
import type { Shelved } from '../../supply/shelf.js';
import { bundleOf, bundleOfKey, paletteOfKey } from '../../tables/bundle.js';
import { partOfKey } from '../../tables/part.js';
import { type Place, partitionKey, partitionOfKey } from '../../tables/partition.js';
import { fitsKernel, partsOf, planOf, TRICKS, type Trick, type ViewPlan, viewPlan } from '../../tables/views.js';
import { VERSION } from '../node/version.js';
import { type Fingerprint, fingerprintsOf } from './fingerprint.js';

/* What travels through the queue, and the checks on all that comes out of it. */

export const MAX_TASKS = 64;

export interface JobData {
  readonly version: string;
  /** The keys of the plan's partitions and of its automaton. A palette is known by its `origin`. */
  readonly views: readonly string[];
  readonly automaton: string;
  readonly origin?: string;
  readonly fingerprints: Readonly<Record<string, Fingerprint>>;
  readonly without: readonly Trick[];
  /** A job has tasks, or a chunk. */
  readonly tasks: readonly Task[];
  readonly chunk?: Chunk;
}

export function jobData(views: Shelved, tasks: readonly Task[], chunk?: Chunk): JobData {
  const { plan } = views;
  return {
    version: VERSION,
    views: plan.views.map(partitionKey),
    automaton: plan.automaton.key,
    origin: plan.origin,
    without: plan.without,
    chunk,
    fingerprints: fingerprintsOf(views),
    // JSON has no Infinity.
    tasks: tasks.map((task) => ({ ...task, maxMs: Math.min(task.maxMs, Number.MAX_SAFE_INTEGER) })),
  };
}

/** The report on a task that was not started. */
export function untouched({ bound, open }: Task): Report {
  return { bound, open, solutions: [], nodes: 0, ms: 0 };
}

function demand(condition: unknown, what: string): asserts condition {
  if (!condition) throw new Error(`${what} is not valid`);
}

function isBound(value: unknown): value is number {
  return Number.isInteger(value) && isAmount(value) && value <= MAX_BOUND;
}

function checkPlan(data: JobData): ViewPlan {
  demand(
    Array.isArray(data.without) && data.without.every((trick) => TRICKS.includes(trick)),
    "the job's list of tricks",
  );
  const palette = paletteOfKey(String(data.origin));
  if (palette) return planOf(palette, data.without);
  const views = Array.isArray(data.views) ? data.views.map((key) => partitionOfKey(String(key))) : [];
  const [first] = views;
  demand(first && views.every((view) => view !== undefined), "the job's partition");
  demand(
    fitsKernel(views) && views.every((view) => sameSize(view, first) && view.blankHome === first.blankHome),
    "the job's list of partitions",
  );
  const automaton = partOfKey(String(data.automaton));
  demand(automaton?.kind === 'automaton' && !automaton.metric && sameSize(automaton, first), "the job's automaton");
  const plan = viewPlan(views, automaton, data.origin, data.without);
  const bundles = data.origin === undefined ? views.map(bundleOf) : [bundleOfKey(String(data.origin))];
  const offered = new Set(bundles.flatMap((bundle) => bundle?.parts.map(({ key }) => key)));
  demand(
    partsOf(plan).every(({ key }) => offered.has(key)),
    "the job's list of tables",
  );
  return plan;
}

/** The plan of a job that is sound, whoever wrote it. */
export function checkJob(data: JobData): ViewPlan {
  const plan = checkPlan(data);
  const { width, height } = plan.automaton;
  demand(Array.isArray(data.tasks) && data.tasks.length <= MAX_TASKS, "the job's list of tasks");
  const { chunk } = data;
  const letters = MAX_CHUNK_BOARDS * width * height;
  demand(!chunk || (typeof chunk.boards === 'string' && chunk.boards.length <= letters), "the job's chunk");
  for (const task of (chunk ? tasksIn(chunk, plan.automaton) : data.tasks) as Partial<Task>[]) {
    const { board, bound, open, mode, maxNodes, maxMs } = task ?? {};
    demand(Array.isArray(board) && board.length === width * height && !tilesFault(board), "a task's board");
    demand(isBound(bound) && isStack(open, bound, plan.place), "a task's bound or stack");
    demand(
      mode && MODES.includes(mode) && Number.isInteger(maxNodes) && isAmount(maxNodes) && isAmount(maxMs),
      "a task's mode or limit",
    );
  }
  return plan;
}

/** Every solution takes the blank home, so its length has the parity of that distance. */
function parityOf(board: readonly number[], { width, blankHome }: Place): number {
  return cellDistance(width, board.indexOf(blankHome), blankHome);
}

export function checkReports(value: unknown, tasks: readonly Task[], place: Place): Report[] {
  demand(Array.isArray(value) && value.length === tasks.length, 'the list of reports');
  for (const [index, task] of tasks.entries()) {
    const { bound, open, solutions, nodes, ms, rises = [] } = (value[index] ?? {}) as Partial<Report>;
    const risen =
      task.mode === 'whole' &&
      isBound(bound) &&
      bound > task.bound &&
      (bound - parityOf(task.board, place)) % metricOf(place).step === 0;
    demand(
      isBound(bound) && (bound === task.bound || risen) && isStack(open, bound, place),
      "a report's bound or stack",
    );
    demand(Array.isArray(rises) && [nodes, ms, ...rises].every(isAmount), "a report's count");
    demand(areSolutions(solutions, bound, { place, board: task.board }), "a report's solution");
  }
  return value;
}

export function checkChunkReport(value: unknown, chunk: Chunk, place: Place): ChunkReport {
  const { bounds, nodes, solutions, open } = (value ?? {}) as Partial<ChunkReport>;
  const isList = (list: unknown): boolean => Array.isArray(list) && list.length === bounds?.length && list.length > 0;
  demand([bounds, nodes, solutions].every(isList) && open, 'the report on a chunk');
  const reports = reportsIn(value as ChunkReport);
  checkReports(reports, tasksIn(chunk, place).slice(0, reports.length), place);
  return value as ChunkReport;
}
