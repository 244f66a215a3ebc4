import type { Session } from '../../api/session.js';
import { checkSearchOptions, hasPlan } from '../../engine/plan.js';
import type { SolveResult } from '../../engine/result.js';
import { packageFile } from '../../hosts/node/package.js';
import { type Board, isSolvable } from '../../puzzle/board.js';
import { reviveError, TilepathError } from '../../puzzle/errors.js';
import { goalOf } from '../../puzzle/goal.js';
import { formatBytes, formatCount, formatValue } from '../../puzzle/words.js';
import type { Algorithm, HeuristicName } from '../../searches/options.js';
import { fixedObjective, type ReadBoard, withId } from '../../text/entries.js';
import { objectiveOptionsIn, puzzleFor, unitFor } from '../../variants/index.js';
import { runBatch } from '../batch.js';
import type { Contest, ContestAnswer } from '../contestant.js';
import { EXIT, raiseExit, signal } from '../exit.js';
import { BOARDS_ARGUMENT, type CommandSpec, type Flags } from '../flags.js';
import { readInputs } from '../input/sources.js';
import { boardBlock, goalLine, idText, UnsolvableAdvice, unsolvableText } from '../output/board-text.js';
import { formatMs, formatTable } from '../output/format.js';
import { INVALID_COLUMNS, recordWriter, SOLVE_COLUMNS, valueColumns } from '../output/json-csv.js';
import { LIMIT_NAMES } from '../output/solve-text.js';
import { onProgress, print, showProgress } from '../output/terminal.js';
import { withSession } from '../with-session.js';

interface Contestant {
  readonly algorithm: Algorithm;
  readonly heuristic: HeuristicName;
}

type Row = SolveResult & Contestant & { readonly peakBytes: number };

/** One without a heuristic gets the objective's best that needs no table. */
const CONTESTANTS: readonly (Partial<Contestant> & Pick<Contestant, 'algorithm'>)[] = [
  { algorithm: 'bidirectional', heuristic: 'none' },
  { algorithm: 'bidirectional', heuristic: 'manhattan' },
  { algorithm: 'astar', heuristic: 'manhattan' },
  { algorithm: 'ida' },
  { algorithm: 'ida', heuristic: 'tables' },
];
const DEFAULT_LIMITS = { timeLimitMs: 30_000, memoryLimitMb: 1024 };

function contestantsFor(board: Board, flags: Flags): Contestant[] {
  const { algorithm, heuristic } = flags;
  if (algorithm && heuristic) return [{ algorithm, heuristic }];
  const puzzle = puzzleFor(goalOf(board), flags);
  const field = CONTESTANTS.filter((entry) => (algorithm ?? entry.algorithm) === entry.algorithm)
    .map((entry) => ({ ...entry, heuristic: heuristic ?? entry.heuristic ?? puzzle.objective.heuristic }))
    .filter((entry) => heuristic || entry.heuristic !== 'tables' || puzzle.hasTables());
  const different = new Map(field.map((entry) => [entry.algorithm + entry.heuristic, entry]));
  return [...different.values()].filter((entry) => hasPlan(puzzle.goal, { ...entry, ...puzzle.objective.options }));
}

async function runAlone(contest: Contest): Promise<{ result: SolveResult; peakBytes: number }> {
  const { fork } = await import('node:child_process');
  const child = fork(packageFile('dist/node/contestant.js'), {
    signal,
    stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
  });
  return new Promise((resolve, reject) => {
    const fail = (cause: string): void =>
      reject(signal.aborted ? signal.reason : new TilepathError('WORKER_FAILED', `a search's process ${cause}`));
    child.on('message', (answer: ContestAnswer) =>
      'error' in answer ? reject(reviveError(answer.error)) : resolve(answer),
    );
    child.on('error', (error) => fail(`failed: ${error.message}`));
    child.on('close', (code, killedBy) => fail(`ended early (${killedBy ?? code})`));
    child.send(contest);
  });
}

async function compareOn(session: Session, board: Board, flags: Flags, onRow: (row: Row) => void): Promise<Row[]> {
  const rows: Row[] = [];
  for (const contestant of contestantsFor(board, flags)) {
    // The tables are built here, so that building counts toward no search's memory.
    const usesTables = contestant.heuristic === 'tables' && isSolvable(board);
    const partition = usesTables
      ? (await session.heuristic(board, { ...flags, signal, onProgress })).partition
      : undefined;
    showProgress('compare', `Running ${contestant.algorithm} with ${contestant.heuristic}`);
    const options = { ...DEFAULT_LIMITS, ...flags, ...contestant, partition, queue: undefined, isInternal: true };
    const { result, peakBytes } = await runAlone({ board, store: flags.store, options });
    rows.push({ ...result, ...contestant, peakBytes });
    onRow(rows[rows.length - 1]);
  }
  return rows;
}

function describe(board: ReadBoard, rows: readonly Row[], title: string): string {
  const heading = `Board${board.id === undefined ? '' : ` ${idText(board).trim()}`}:\n${boardBlock(board)}${goalLine(board)}`;
  if (!isSolvable(board)) return `${heading}${unsolvableText(board)}\n`;
  const lines = rows.map(
    ({ algorithm, heuristic, partition, optimal, lowerBound = 0, nodes, ms, peakBytes, limit }) => [
      algorithm,
      partition ? `${heuristic} ${partition}` : heuristic,
      `${optimal ? '' : '>= '}${formatValue(lowerBound)}`,
      formatCount(nodes),
      formatMs(ms),
      formatBytes(peakBytes),
      limit ? `stopped by ${LIMIT_NAMES[limit]}` : '',
    ],
  );
  return (
    heading + formatTable([['Algorithm', 'Heuristic', title, 'Nodes', 'Time', 'Peak memory', ''], ...lines], 'llrrrrl')
  );
}

/** A row for each algorithm. Its means are over the boards that it solved. */
class Summary {
  private readonly sums = new Map<string, { names: string[]; tried: number; solved: number; totals: number[] }>();
  private boards = 0;

  add(rows: readonly Row[]): void {
    this.boards++;
    for (const { algorithm, heuristic, status, cost, length = 0, nodes, ms, peakBytes } of rows) {
      const sum = this.sums.get(algorithm + heuristic) ?? {
        names: [algorithm, heuristic],
        tried: 0,
        solved: 0,
        totals: [0, 0, 0, 0],
      };
      this.sums.set(algorithm + heuristic, sum);
      if (status !== 'unsolvable') sum.tried++;
      if (status !== 'solved') continue;
      sum.solved++;
      sum.totals = [cost ?? length, nodes, ms, peakBytes].map((value, index) => value + sum.totals[index]);
    }
  }

  print(title: string): void {
    if (this.boards < 2) return;
    const formats = [(mean: number): string => mean.toFixed(2), formatCount, formatMs, formatBytes];
    const lines = [...this.sums.values()].map(({ names, tried, solved, totals }) => [
      ...names,
      `${solved} of ${tried}`,
      ...totals.map((total, index) => (solved > 0 ? formats[index](total / solved) : '')),
    ]);
    const heading = ['Algorithm', 'Heuristic', 'Solved', title, 'Nodes', 'Time', 'Peak memory'];
    print(`\nMeans over the boards that each has solved:\n${formatTable([heading, ...lines], 'llrrrrr')}`);
  }
}

async function compare(boards: string[], flags: Flags): Promise<void> {
  const title = unitFor(flags).field.replace(/^./, (letter) => letter.toUpperCase());
  const { heuristic, algorithm = heuristic === 'none' ? 'astar' : undefined } = flags;
  checkSearchOptions({ ...objectiveOptionsIn(flags), algorithm, heuristic });
  const record = recordWriter(flags, [
    ...SOLVE_COLUMNS,
    'algorithm',
    'heuristic',
    'peakBytes',
    ...INVALID_COLUMNS,
    ...valueColumns(flags),
  ]);
  const [summary, advice] = [new Summary(), new UnsolvableAdvice(flags)];
  await withSession(flags, (session) =>
    runBatch<Row[]>(readInputs(boards, { ...flags, ...fixedObjective(flags) }), {
      work: (board) => compareOn(session, board, flags, (row) => record?.(withId(row, board))),
      write: (rows, board, { index }) => {
        if (!isSolvable(board)) raiseExit(EXIT.negative);
        if (rows.some(({ limit }) => limit)) raiseExit(EXIT.limit);
        if (record) return;
        summary.add(rows);
        advice.add(board, isSolvable(board));
        print((index > 1 ? '\n' : '') + describe(board, rows, title));
      },
      writeInvalid: (invalid) => record?.(invalid),
    }),
  );
  advice.print();
  summary.print(title);
}

export const COMPARE: CommandSpec = {
  name: 'compare',
  description:
    'the algorithms side by side: length, nodes, time and peak memory (by default within 30 s and 1024 MB each)',
  examples: [
    'tilepath generate --length 40 --seed 1 | tilepath compare',
    'tilepath compare "8 6 7/2 5 4/3 0 1" --heuristic manhattan',
  ],
  arguments: BOARDS_ARGUMENT,
  action: compare,
};
