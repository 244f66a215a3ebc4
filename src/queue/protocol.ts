import { crc32 } from 'node:zlib';
import { STACK_NODES } from '../kernel/layout.js';
import { VERSION } from '../package/files.js';
import { follow } from '../puzzle/moves.js';
import { sameTiles, tilesFault } from '../puzzle/tiles.js';
import { MODES, type Report, type Snapshot, type Task } from '../search/task.js';
import { type Partition, partitionKey, partitionOfKey } from '../tables/partition.js';
import { automatonView, type TableSet, tableView } from '../tables/table-set.js';

/* What travels through the queue, and the checks on all that comes out of it. */

export const MAX_CHUNK = 64;
const MAX_BOUND = 400;
/** The kernel's stack must keep room for a depth-first search to the highest bound. */
const MAX_OPEN = STACK_NODES - 2 * MAX_BOUND - 8;

export interface JobData {
  readonly version: string;
  /** The partition's key. */
  readonly tables: string;
  readonly checksum: number;
  readonly tasks: readonly Task[];
}

const checksums = new WeakMap<TableSet, number>();

/** Open nodes mean the same on two machines only if their tables and automata are the same. */
export function checksumOf(set: TableSet): number {
  const tables = set.partition.patterns.map((_, index) => tableView(set, index));
  const checksum = checksums.get(set) ?? [automatonView(set), ...tables].reduce((sum, bytes) => crc32(bytes, sum), 0);
  checksums.set(set, checksum);
  return checksum;
}

export function jobData(set: TableSet, tasks: readonly Task[]): JobData {
  // JSON has no Infinity.
  const finite = tasks.map((task) => ({ ...task, maxMs: Math.min(task.maxMs, Number.MAX_SAFE_INTEGER) }));
  return { version: VERSION, tables: partitionKey(set.partition), checksum: checksumOf(set), tasks: finite };
}

/** The report on a task that was not started. */
export function untouched({ bound, open }: Task): Report {
  return { bound, open, solutions: [], nodes: 0, nodesAtBound: 0, ms: 0 };
}

function demand(condition: unknown, what: string): asserts condition {
  if (!condition) throw new Error(`${what} is not valid`);
}

function isAmount(value: unknown): value is number {
  return typeof value === 'number' && Number.isFinite(value) && value >= 0;
}

function isBound(value: unknown): value is number {
  return Number.isInteger(value) && isAmount(value) && value <= MAX_BOUND;
}

function arePaths(value: unknown, bound: number): value is string[] {
  return (
    Array.isArray(value) &&
    value.every((path) => typeof path === 'string' && path.length <= bound + 2 && /^[ULRD]*$/.test(path))
  );
}

function isStack(value: unknown, bound: number): boolean {
  return arePaths(value, bound) && value.length <= MAX_OPEN && (value.length === 1 || !value.includes(''));
}

/** Replays each one, in the frame, where the goal has each tile in the cell of its name. */
function areSolutions(
  value: unknown,
  bound: number,
  board: readonly number[],
  { width, height, blankHome }: Partition,
): boolean {
  const withZeroBlank = (name: number): number => (name === blankHome ? 0 : name === 0 ? blankHome : name);
  const start = { width, height, tiles: board.map(withZeroBlank) };
  const goal = board.map((_, cell) => withZeroBlank(cell));
  return (
    arePaths(value, bound) && value.every((path) => path.length >= bound && sameTiles(follow(start, path) ?? [], goal))
  );
}

/** The partition of a job that is sound, whoever wrote it. */
export function checkJob(data: JobData): Partition {
  const partition = typeof data.tables === 'string' ? partitionOfKey(data.tables) : undefined;
  demand(partition, "the job's partition");
  demand(Array.isArray(data.tasks) && data.tasks.length <= MAX_CHUNK, "the job's list of tasks");
  for (const task of data.tasks as Partial<Task>[]) {
    const { board, bound, open, mode, maxNodes, maxMs } = task ?? {};
    demand(
      Array.isArray(board) && board.length === partition.width * partition.height && !tilesFault(board),
      "a task's board",
    );
    demand(isBound(bound) && isStack(open, bound), "a task's bound or stack");
    demand(
      mode && MODES.includes(mode) && Number.isInteger(maxNodes) && isAmount(maxNodes) && isAmount(maxMs),
      "a task's mode or limit",
    );
  }
  return partition;
}

export function checkReports(value: unknown, tasks: readonly Task[], partition: Partition): Report[] {
  demand(Array.isArray(value) && value.length === tasks.length, 'the list of reports');
  for (const [index, task] of tasks.entries()) {
    const { bound, open, solutions, nodes, nodesAtBound, ms } = (value[index] ?? {}) as Partial<Report>;
    const risen = task.mode === 'whole' && isBound(bound) && bound > task.bound && (bound - task.bound) % 2 === 0;
    demand(isBound(bound) && (bound === task.bound || risen) && isStack(open, bound), "a report's bound or stack");
    demand([nodes, nodesAtBound, ms].every(isAmount), "a report's count");
    demand(areSolutions(solutions, bound, task.board, partition), "a report's solution");
  }
  return value;
}

/** Undefined if the text is no sound snapshot. The search then just starts again. */
export function parseSnapshot(text: string, board: readonly number[], partition: Partition): Snapshot | undefined {
  try {
    const snapshot: Snapshot = JSON.parse(text);
    const { bound, stacks, solutions, enumerating, nodes, ms } = snapshot;
    demand(
      isBound(bound) && stacks.every((stack) => isStack(stack, bound)) && isAmount(nodes) && isAmount(ms),
      'the snapshot',
    );
    demand(typeof enumerating === 'boolean' && areSolutions(solutions, bound, board, partition), 'the snapshot');
    demand(stacks.length > 0 || solutions[0]?.length === bound, 'the snapshot');
    return snapshot;
  } catch {
    return undefined;
  }
}
