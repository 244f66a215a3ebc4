import type { Board } from '../../puzzle/board.js';
import { metricOf } from '../../puzzle/metric.js';
import { heapLimitMb, MB } from '../../runtime/memory.js';
import { allTables, type TableSet } from '../../tables/kind.js';
import { bytesOf } from '../../tables/table.js';
import { Beams } from '../beam/beams.js';
import type { PlanOptions } from '../options.js';
import type { Resources } from '../search.js';

/** The beams' nodes, as a share of the search's. Theirs take twice as long, so this is about 3% of the time. */
const BEAM_SHARE = 1 / 64;
/** They stay so many nodes behind their share, so that a search of under a second runs none. */
const LAG_NODES = 1_000_000;
/** A step counts for at least so many, so that their turn ends even if no beam fits the memory. */
const LEAST_STEP_NODES = 1000;
/** With much less, a beam rarely finds a shortest solution of a hard 5x5 board. */
const MB_BY_THREAD = 64;

/** A limit that the user has set is first of all for the tables, which may come to be all that there are. */
function beamMemoryMb({ kind, domain }: TableSet, options: PlanOptions, threads: number): number {
  const tablesMb = options.memoryLimitMb === undefined ? 0 : bytesOf(allTables(kind, domain).tables) / MB;
  return Math.min(heapLimitMb(options) - tablesMb, MB_BY_THREAD * threads);
}

/**
 * Says when a long search is to look for a spare solution by beams, and runs those. If they find a shortest solution,
 * the search needs no iteration of that length, which would be larger than all the others together.
 */
export class SpareBeams {
  private beams: Beams | undefined;
  private steps = 0;
  private isOver = false;

  constructor(
    private readonly board: Board,
    private readonly set: TableSet,
    private readonly resources: Resources,
    private readonly options: PlanOptions,
  ) {}

  get workMs(): number {
    return this.beams?.workMs ?? 0;
  }

  private open(): Beams | undefined {
    const { board, resources, options } = this;
    const memoryLimitMb = beamMemoryMb(this.set, options, resources.host.threads.count);
    this.isOver = memoryLimitMb <= 0;
    if (this.isOver) return undefined;
    resources.beams.keepFor(this);
    return new Beams(board, resources, { metric: metricOf(options), memoryLimitMb });
  }

  /** Whether it is their turn, after so many nodes of the search in this run. */
  isDue(nodes: number): boolean {
    if (this.isOver) return false;
    if (this.beams?.isBusy) return true;
    const { beamShare = BEAM_SHARE } = this.options;
    const allowed = nodes * beamShare - LAG_NODES;
    // One board's beams run at a time, so that a batch needs no more memory than one board.
    if (allowed <= 0 || !this.resources.beams.isIdle) return false;
    this.beams ??= this.open();
    if (!this.beams) return false;
    // The search's threads all wait meanwhile, so the beams get less if they can use only some of them.
    const threadShare = Math.min(1, this.beams.threadCount / this.resources.executor.threadCount);
    return Math.max(this.beams.nodes, this.steps * LEAST_STEP_NODES) < allowed * threadShare;
  }

  /** Only when they are due. Returns their solution if it has become shorter than that. */
  async advance(ms: number, toBeat: number): Promise<string | undefined> {
    const beams = this.beams as Beams;
    this.steps++;
    await beams.advance(ms);
    return beams.length < toBeat ? beams.result() : undefined;
  }

  /** This is final: a search that goes on after a halt does without beams. */
  halt(): void {
    this.isOver = true;
    this.beams?.halt();
    this.resources.beams.stopKeepingFor(this);
  }
}
