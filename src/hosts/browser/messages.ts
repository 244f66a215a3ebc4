import type { GenerateOptions } from '../../features/generate/index.js';
import type { ShortenOptions } from '../../features/shorten.js';
import type { ErrorData } from '../../puzzle/errors.js';
import type { Grid, Tiles } from '../../puzzle/tiles.js';
import type { Progress } from '../../runtime/progress.js';
import type { SearchOptions } from '../../searches/options.js';
import type { Known } from '../../searches/plan.js';
import type { TableOptions } from '../../tables/puzzle.js';

/* What the page and its worker say to each other. Boards are read on the page, and travel as plain data. */

export type BoardData = Grid & { readonly goal: Tiles };

export type Call =
  | { readonly name: 'solve'; readonly options: SearchOptions; readonly known?: Known }
  | { readonly name: 'heuristic'; readonly options: TableOptions }
  | { readonly name: 'check' | 'shorten'; readonly options: ShortenOptions; readonly moves: string }
  | { readonly name: 'generate'; readonly options: GenerateOptions }
  | { readonly name: 'tables'; readonly options: TableOptions };

/** From the engine's worker to the page, and from the page to the new worker. */
interface NewHelper {
  readonly helper: MessagePort;
}

export type PageMessage =
  | {
      readonly id: number;
      readonly board: BoardData;
      readonly call: Call;
      readonly threads: number | undefined;
      readonly listens: boolean;
    }
  | { readonly id: number; readonly cancel: true }
  | NewHelper;

export type Reply =
  | NewHelper
  | ({ readonly id: number } & (
      | { readonly progress: Progress }
      | { readonly result: unknown }
      | { readonly error: ErrorData }
    ));

/** Each worker has a copy of the tables, so there are not many. */
export function usualThreads(): number {
  return Math.min(navigator.hardwareConcurrency || 1, 4);
}
