import type { GenerateOptions, SearchOptions, ShortenOptions, TableOptions } from '../api/types.js';
import type { ErrorData } from '../puzzle/errors.js';
import type { Grid, Tiles } from '../puzzle/tiles.js';
import type { Progress } from '../runtime/progress.js';

/* What the page and its worker say to each other. Boards are read on the page, and travel as plain data. */

export type BoardData = Grid & { readonly goal: Tiles };

export type Call =
  | { readonly name: 'solve'; readonly options: SearchOptions }
  | { readonly name: 'heuristic'; readonly options: TableOptions }
  | { readonly name: 'check' | 'shorten'; readonly options: ShortenOptions; readonly moves: string }
  | { readonly name: 'generate'; readonly options: GenerateOptions }
  | { readonly name: 'tables'; readonly options: TableOptions };

export type Request =
  | { readonly id: number; readonly board: BoardData; readonly call: Call }
  | { readonly id: number; readonly cancel: true };

export type Reply = { readonly id: number } & (
  | { readonly progress: Progress }
  | { readonly result: unknown }
  | { readonly error: ErrorData }
);
