/* The exports that are the same in Node and in a browser. */

export { Board, type BoardOptions } from './api/board.js';
export { parseBoards } from './api/front-door.js';
export { Solver, type SolverOptions } from './api/solver.js';
export type {
  CheckOptions,
  CheckResult,
  Engine,
  EngineOptions,
  EstimateResult,
  GenerateOptions,
  Guide,
  GuideOptions,
  HeuristicOptions,
  HeuristicResult,
  Hint,
  HintOptions,
  PatternValue,
  ShortenOptions,
  ShortenResult,
  SolveAnswer,
  SolveOptions,
  SolveResult,
  Step,
} from './api/types.js';
export { type ErrorCode, InputError, LimitError, StoreError, TilepathError } from './puzzle/errors.js';
export type { MetricName } from './puzzle/metric.js';
export type { Direction } from './puzzle/moves.js';
export type { Progress } from './runtime/progress.js';
export type { BoardInput, ReadOptions } from './text/boards.js';
export type { Notation } from './text/notation.js';
export type { MoveOptions } from './text/playback.js';
