import { Session } from '../api/session.js';
import type { SolveResult } from '../engine/result.js';
import { nodePlatform } from '../hosts/node/platform.js';
import { peakBytes } from '../hosts/node/process-memory.js';
import { boardOf } from '../puzzle/board.js';
import { type ErrorData, errorData } from '../puzzle/errors.js';
import type { Grid, Tiles } from '../puzzle/tiles.js';
import type { PlanOptions } from '../searches/options.js';

/* A process of its own for one of `compare`'s searches, so that its peak memory is its own. */

export interface Contest {
  readonly board: Grid & { readonly goal: Tiles };
  readonly store: string | undefined;
  readonly options: PlanOptions;
}

export type ContestAnswer =
  { readonly result: SolveResult; readonly peakBytes: number } | { readonly error: ErrorData };

async function compete({ board, store, options }: Contest): Promise<ContestAnswer> {
  try {
    const result = await new Session(nodePlatform({ store, threads: 1 })).solve(
      boardOf(board.tiles, board, board.goal),
      options,
    );
    return { result: result as SolveResult, peakBytes: peakBytes() };
  } catch (error) {
    return { error: errorData(error) };
  }
}

process.once('disconnect', () => process.exit());
process.once('message', async (contest: Contest) => process.send?.(await compete(contest), () => process.exit()));
