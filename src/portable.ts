/* The exports that are the same in Node and in a browser. */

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
export { Solver, type SolverOptions } from './classic/solver.js';
export { Board, type BoardOptions, type MoveOptions } from './puzzle/board.js';
export { type ErrorCode, InputError, LimitError, StoreError, TilepathError } from './puzzle/errors.js';
export type { MetricName } from './puzzle/metric.js';
export type { Direction } from './puzzle/moves.js';
export type { Progress } from './runtime/progress.js';
export { type BoardInput, parseBoards, type ReadOptions } from './text/boards.js';
export type { Notation } from './text/notation.js';
