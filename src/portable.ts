/* The exports that are the same in Node and in a browser. */

export type {
  CheckOptions,
  CheckResult,
  Engine,
  EngineOptions,
  EstimateResult,
  GenerateOptions,
  HeuristicOptions,
  HeuristicResult,
  PatternValue,
  ShortenOptions,
  ShortenResult,
  SolveAnswer,
  SolveOptions,
  SolveResult,
} from './api/types.js';
export { Solver, type SolverOptions } from './classic/solver.js';
export { Board, type BoardOptions } from './puzzle/board.js';
export { type ErrorCode, InputError, LimitError, StoreError, TilepathError } from './puzzle/errors.js';
export type { MetricName } from './puzzle/metric.js';
export type { Progress } from './runtime/progress.js';
export { type BoardInput, parseBoards, type ReadOptions } from './text/boards.js';
export type { Notation } from './text/notation.js';
