import { crc32 } from 'node:zlib';
import type { Job } from '../../engine/job.js';
import { MAX_BOUND, MODES } from '../../ida/kernel.js';
import type { Report } from '../../ida/proof.js';
import { areIterations, areSolutions, isAmount, isStack } from '../../ida/snapshot.js';
import type { Task } from '../../ida/task.js';
import { boardOf, solves } from '../../puzzle/board.js';
import { plainGoal } from '../../puzzle/goal.js';
import { boardError } from '../../puzzle/kinds.js';
import { cellCount } from '../../puzzle/size.js';
import { tilesFault } from '../../puzzle/tiles.js';
import type { Arena, Placed } from '../../tables/arena.js';
import type { LoadedSet, TableSet } from '../../tables/kind.js';
import { TRICKS, type Tuning } from '../../tables/work-area.js';
import { setOfKey } from '../../variants/index.js';
import { VERSION } from '../node/version.js';

/* What travels through the queue, and the checks on all that comes out of it. */

export const MAX_JOB_TASKS = 1024;

export interface JobData extends Job, Tuning {
  readonly version: string;
  /** The key of the set of tables. */
  readonly set: string;
  readonly fingerprints: Readonly<Record<string, Fingerprint>>;
}

export function jobData(tables: LoadedSet, { tasks, maxMs }: Job): JobData {
  return {
    version: VERSION,
    set: tables.set.key,
    without: tables.views.without,
    weight: tables.views.weight,
    fingerprints: fingerprintsOf(tables),
    maxMs,
    // JSON has no Infinity.
    tasks: tasks.map((task) => ({ ...task, maxMs: Math.min(task.maxMs, Number.MAX_SAFE_INTEGER) })),
  };
}

function demand(condition: unknown, what: string): asserts condition {
  if (!condition) throw new Error(`${what} is not valid`);
}

function isBound(value: unknown, { goal }: TableSet): value is number {
  return Number.isInteger(value) && isAmount(value) && (goal !== undefined || value <= MAX_BOUND);
}

function isStackOn(set: TableSet, open: unknown, bound: number, weight: number): boolean {
  return isStack(open, bound, set.metric, { general: set.goal !== undefined, weight });
}

function isBoard(value: unknown, { domain, goal }: TableSet): boolean {
  if (!Array.isArray(value) || value.length !== cellCount(domain)) return false;
  return !(goal ? boardError(value, goal) : tilesFault(value));
}

/** The tables of a job that is sound, whoever wrote it. */
export function checkJob({ set: key, without, weight, tasks, maxMs: jobMs }: JobData): TableSet {
  demand(Array.isArray(without) && without.every((trick) => TRICKS.includes(trick)), "the job's list of tricks");
  const set = setOfKey(String(key));
  demand(set && !set.isCollection, "the job's partition");
  demand(isAmount(weight) && weight >= 1, "the job's weight");
  demand(
    Array.isArray(tasks) && tasks.length > 0 && tasks.length <= MAX_JOB_TASKS && isAmount(jobMs),
    "the job's list of tasks",
  );
  for (const task of tasks as Partial<Task>[]) {
    const { board, bound, open, mode, maxNodes, maxMs } = task ?? {};
    demand(isBoard(board, set), "a task's board");
    demand(isBound(bound, set) && isStackOn(set, open, bound, weight), "a task's bound or stack");
    demand(
      mode && MODES.includes(mode) && Number.isInteger(maxNodes) && isAmount(maxNodes) && isAmount(maxMs),
      "a task's mode or limit",
    );
  }
  return set;
}

export function checkReports(value: unknown, tasks: readonly Task[], { set, views }: LoadedSet): Report[] {
  demand(Array.isArray(value) && value.length > 0 && value.length <= tasks.length, 'the list of reports');
  // A task has an exact goal's board in its frame, where each tile is named by its home.
  const goal = set.goal?.isExact === false ? set.goal : plainGoal(set.domain);
  for (const [index, task] of tasks.slice(0, value.length).entries()) {
    const {
      bound,
      open,
      solutions,
      nodes,
      ms,
      iterations = [],
      leastCut = 0,
    } = (value[index] ?? {}) as Partial<Report>;
    demand(isBound(bound, set) && isStackOn(set, open, bound, views.weight), "a report's bound or stack");
    const risen = task.mode === 'deepen' && bound > task.bound && (bound - task.bound) % views.step === 0;
    demand(bound === task.bound || risen, "a report's bound or stack");
    demand(isAmount(nodes) && isAmount(ms) && isAmount(leastCut) && areIterations(iterations), "a report's count");
    const board = boardOf(goal.isExact ? task.board.map((home) => goal.tiles[home]) : task.board, goal, goal);
    const isSolution = (path: string): boolean => solves(board, path) && (!risen || set.metric.lengthOf(path) >= bound);
    demand(areSolutions(solutions, isSolution), "a report's solution");
  }
  return value;
}

/** Tells whether two machines have the same table. A table that is turned otherwise has other bytes, and as many ones. */
export interface Fingerprint {
  readonly picture: string;
  readonly checksum: number;
  readonly ones: number;
}

const known = new WeakMap<Placed, Fingerprint>();

function countOnes(bytes: Uint8Array): number {
  const pairs = new Uint16Array(bytes.buffer, bytes.byteOffset, bytes.length / 2);
  const inPair = new Uint8Array(65536);
  for (let pair = 1; pair < inPair.length; pair++) inPair[pair] = inPair[pair >> 1] + (pair & 1);
  let ones = 0;
  for (let index = 0; index < pairs.length; index++) ones += inPair[pairs[index]];
  return ones;
}

function fingerprintOf(arena: Arena, key: string): Fingerprint {
  const placed = arena.find(key) as Placed;
  let fingerprint = known.get(placed);
  if (!fingerprint) {
    const bytes = arena.bytesAt(placed);
    fingerprint = { picture: placed.table.picture, checksum: crc32(bytes), ones: countOnes(bytes) };
    known.set(placed, fingerprint);
  }
  return fingerprint;
}

/** By the key of each table. */
function fingerprintsOf({ arena, set }: LoadedSet): Record<string, Fingerprint> {
  return Object.fromEntries(set.tables.map(({ key }) => [key, fingerprintOf(arena, key)]));
}

export function hasSameTables(
  tables: LoadedSet,
  others: Readonly<Record<string, Fingerprint | undefined>> | undefined,
): boolean {
  return Object.entries(fingerprintsOf(tables)).every(([key, local]) => {
    const other = others?.[key];
    return other?.ones === local.ones && (other.picture !== local.picture || other.checksum === local.checksum);
  });
}
