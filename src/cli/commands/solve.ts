import { type Command, Option } from 'commander';
import type { Session } from '../../api/session.js';
import { checkSearchOptions, countingKey, refusalOf, stagingKey } from '../../engine/plan.js';
import type { AnyAnswer } from '../../engine/result.js';
import type { Ending } from '../../hosts/queue/redis-journal.js';
import { storePath } from '../../hosts/store/location.js';
import { StoreJournal } from '../../hosts/store/store-journal.js';
import { badOption } from '../../puzzle/errors.js';
import { metricOf } from '../../puzzle/metric.js';
import type { PlanOptions, SearchOptions } from '../../search/options.js';
import { isGiven, OPTIONS } from '../../search/options.js';
import { type ReadBoard, withId, withMetric } from '../../text/entries.js';
import { withStages } from '../../text/stages.js';
import { runBatch } from '../batch.js';
import { EXIT, raiseExit, signal } from '../exit.js';
import { addCommand, BOARDS_ARGUMENT, type Flags, INPUT_FLAGS, limitsOf, toNumber } from '../flags.js';
import { readInputs } from '../input/sources.js';
import { costColumns, INVALID_COLUMNS, metricColumns, recordWriter, SOLVE_COLUMNS } from '../output/json-csv.js';
import { printEstimate, printPrinceton, SolveText } from '../output/solve-text.js';
import { BatchProgress, onProgress, tell } from '../output/terminal.js';
import { describeForCommand } from '../output/wording.js';
import { forBatch, queueUrl, withSession } from '../with-session.js';

interface SolveFlags extends Flags, Omit<SearchOptions, keyof Flags> {
  readonly show?: boolean;
  readonly format?: 'text' | 'princeton';
}

const EXIT_CODES = { solved: EXIT.done, unsolvable: EXIT.negative, stopped: EXIT.limit, estimated: EXIT.done };
/** Long searches under way for each job that a queue can run, since its round trips are long. */
const QUEUED_BOARDS_PER_JOB = 64;

async function solveAll(session: Session, boards: string[], flags: SolveFlags, options: PlanOptions): Promise<void> {
  const record = recordWriter(flags, [
    ...SOLVE_COLUMNS,
    ...(flags.all ? ['solutions'] : []),
    ...INVALID_COLUMNS,
    ...(flags.estimate ? ['upperBound', 'estimates'] : []),
    ...(flags.stats ? ['iterations'] : []),
    ...metricColumns(flags, 'singleMoves'),
    ...(flags.bestMoves ? ['bestMoves'] : []),
    ...costColumns(flags),
    ...(flags.stats ? ['expanded'] : []),
    ...(flags.stage ? ['stages'] : []),
    ...(flags.lock ? ['locked'] : []),
  ]);
  const text = new SolveText(flags.notation ?? 'blank', flags.show === true, metricOf(flags), flags.cost !== undefined);
  const progress = new BatchProgress(flags.random);

  let own = options;
  const optionsFor = (board: ReadBoard): PlanOptions => withStages(withMetric(own, board), board);
  await runBatch<AnyAnswer>(readInputs(boards, flags), {
    upcoming: session.platform.upcoming,
    width: (board) => session.scheduler.boardsWanted(board, () => optionsFor(board)),
    work: (board, pending) => {
      const listener = pending.only ? onProgress : progress.listenerFor(pending.index);
      if (listener !== own.onProgress) own = Object.freeze({ ...options, onProgress: listener });
      pending.follow(() => session.solve(board, optionsFor(board)));
    },
    write: (result, board, position) => {
      if (result.status !== 'solved' && result.limit !== 'interrupt') raiseExit(EXIT_CODES[result.status]);
      if (record) return record(withId(result, board));
      if (result.status === 'estimated') return printEstimate(board, result, position);
      return flags.format === 'princeton' ? printPrinceton(board, result) : text.write(result, board, position);
    },
    writeInvalid: (invalid) => (record ? record(invalid) : text.countInvalid()),
    onAdvance: (...counts) => progress.advance(...counts),
  });
  text.printTotals();
}

async function solveOnQueue(url: string, boards: string[], flags: SolveFlags, options: PlanOptions): Promise<void> {
  const { QueueClient } = await import('../../hosts/queue/client.js');
  const queue = await QueueClient.open(
    url,
    JSON.stringify([boards, flags.random, flags.all]) +
      (flags.scramble ?? '') +
      (metricOf(flags).name ?? '') +
      (flags.cost ?? '') +
      countingKey(options) +
      stagingKey(options),
    tell,
  );
  let ending: Ending = 'unfinished';
  try {
    await withSession(flags, (session) => solveAll(session, boards, flags, options), {
      queue,
      upcoming: [],
      journal: queue.journal,
      longSearches: () => queue.capacity * QUEUED_BOARDS_PER_JOB,
    });
    if (!signal.aborted) ending = process.exitCode !== EXIT.limit ? 'answered' : flags.resume ? ending : 'limited';
  } finally {
    await queue.close(ending);
  }
}

async function solveHere(boards: string[], flags: SolveFlags, options: PlanOptions): Promise<void> {
  const { resume = false } = flags;
  const journal = new StoreJournal(storePath(flags.store), {
    resume,
    notify: (notice) => tell(describeForCommand(notice)),
  });
  let complete = false;
  try {
    await withSession(flags, (session) => solveAll(session, boards, flags, options), { ...forBatch(flags), journal });
    complete = !signal.aborted;
  } finally {
    await journal.close(complete);
  }
}

function solve(boards: string[], flags: SolveFlags): Promise<void> {
  const { all, stats } = flags;
  const named = Object.entries(flags).filter(([name]) => name in OPTIONS && name !== 'queue');
  const options: PlanOptions = { ...Object.fromEntries(named), ...limitsOf(flags), stages: flags.stage, signal };
  checkSearchOptions(options);
  if ((stats || flags.bestMoves) && flags.format === 'princeton')
    throw badOption(`--format princeton has no place for ${stats ? '--stats' : '--best-moves'}`);
  if (isGiven(options, 'cost') && flags.format === 'princeton')
    throw badOption('--format princeton has no place for --cost');
  if (all && flags.format === 'princeton') tell('--format princeton shows only one of the solutions of --all.');
  if (flags.stage && flags.format === 'princeton') tell('--format princeton shows the solution without its stages.');
  if (flags.show && (flags.json || flags.csv)) tell('--show has no effect with --json or --csv.');
  const queued = { ...options, queue: true };
  const refusal = refusalOf(queued);
  if (refusal && flags.queue !== undefined) throw badOption(refusal.replace('a queue', '--queue'));
  const url = refusal ? undefined : queueUrl(flags);
  return url === undefined ? solveHere(boards, flags, options) : solveOnQueue(url, boards, flags, queued);
}

export function addSolve(program: Command): void {
  const text = {
    name: 'solve',
    description: 'find shortest solutions',
    examples: [
      'tilepath solve "15 14 1 6/9 11 4 12/0 10 7 3/13 8 5 2"',
      'tilepath solve korf100.txt --goal first --csv',
      'tilepath solve --random 1 --metric multi --notation tile',
      'tilepath solve --random 1 --size 10x10 --fast',
      'tilepath solve --random 1 --size 5x5 --stage lines',
    ],
  };
  addCommand(program, text, [
    ...INPUT_FLAGS,
    ...([
      'metric',
      'cost',
      'stage',
      'partition',
      'algorithm',
      'heuristic',
      'threads',
      'timeLimit',
      'nodeLimit',
      'memoryLimit',
    ] as const),
    ...(['json', 'csv', 'ids', 'store', 'queue'] as const),
  ])
    .argument(...BOARDS_ARGUMENT)
    .option('--lock', 'leave finished outer rows and columns where they are')
    .option('--all', 'every optimal solution')
    .option('--best-moves', 'every first move that lies on a shortest solution')
    .option('--fast', 'a short solution at once, not promised to be the shortest; --time-limit improves it')
    .addOption(
      new Option('--estimate', 'prove nothing, but say within seconds what each iteration would take').conflicts([
        'show',
        'format',
      ]),
    )
    .option('--resume', 'take up what an earlier run with the same boards and options saved')
    .option('--stats', 'count the nodes of each iteration')
    .option(
      '--without <tricks>',
      'search without any of mirror, pruning and spare, parted by commas',
      (more: string, before?: string) => (before ? `${before},${more}` : more),
    )
    .option('--weight <w>', 'order by g + w*h, for a solution at most w times the shortest (ida and astar)', toNumber)
    .option('--show', 'print every move and board along the way')
    .addOption(new Option('--format <name>', 'how the text looks (default: text)').choices(['text', 'princeton']))
    .action(solve);
}
