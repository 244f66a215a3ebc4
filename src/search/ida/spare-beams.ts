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
/** With much less, a beam rarely finds a shortest solution of a hard 5x5 board. */
const MB_BY_THREAD = 64;
/** With less in all, none is run. */
const LEAST_MB = 16;

/** The user's limit must first cover every table that `auto` might load. */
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
    const { count, sharesMemory } = resources.host.threads;
    const memoryLimitMb = beamMemoryMb(this.set, options, sharesMemory ? count : 1);
    this.isOver = memoryLimitMb < LEAST_MB;
    return this.isOver ? undefined : new Beams(board, resources, { metric: metricOf(options), memoryLimitMb });
  }

  private isBehind(beams: Beams, allowed: number): boolean {
    // The search's threads all wait meanwhile, so the beams get less if they can use only some of them.
    const threadShare = Math.min(1, beams.threadCount / this.resources.executor.threadCount);
    return beams.nodes < allowed * threadShare;
  }

  /**
   * Returns whether the beams are to work next, after so many nodes of the search in this run. One board's beams run at
   * a time, so that a batch needs no more memory for them than one board.
   */
  takeTurn(nodes: number): boolean {
    const { beamShare = BEAM_SHARE } = this.options;
    const allowed = nodes * beamShare - LAG_NODES;
    if (this.isOver || allowed <= 0) return false;
    this.beams ??= this.open();
    const { beams, resources } = this;
    if (beams && (beams.isBusy || this.isBehind(beams, allowed))) return resources.beams.takeTurn(this);
    resources.beams.endTurn(this);
    return false;
  }

  /** Works for a short while of their turn. Returns their solution if it is shorter than `toBeat`. */
  async advance(ms: number, toBeat: number): Promise<string | undefined> {
    const beams = this.beams as Beams;
    await beams.advance(ms);
    if (beams.lacksMemory) this.halt();
    return beams.length < toBeat ? beams.result() : undefined;
  }

  /** This is final: a search that goes on after a halt, as that of an assignment does, has no more beams. */
  halt(): void {
    this.isOver = true;
    this.beams?.halt();
    this.resources.beams.endTurn(this);
  }
}
