/* The exports that are the same in Node and in a browser. */

export { Board, type BoardOptions } from './api/board.js';
export { parseBoards } from './api/front-door.js';
export { Solver, type SolverOptions } from './api/solver.js';
export type { Engine, EngineOptions, Guide, HeuristicOptions, SolveOptions } from './api/types.js';
export type { EstimateResult, SolveAnswer, SolveResult } from './engine/result.js';
export type { CheckOptions, CheckResult, Step } from './features/check.js';
export type { CheckedStage } from './features/check-stages.js';
export type { GenerateOptions } from './features/generate/index.js';
export type { HeuristicResult } from './features/heuristic.js';
export type { GuideOptions, Hint, HintOptions } from './features/hints.js';
export type { ShortenOptions, ShortenResult } from './features/shorten.js';
export { type ErrorCode, InputError, LimitError, StoreError, TilepathError } from './puzzle/errors.js';
export type { MetricName } from './puzzle/metric.js';
export type { Cell, Direction } from './puzzle/moves.js';
export type { Progress } from './runtime/progress.js';
export type { HeuristicFunction } from './searches/options.js';
export type { SolvedStage } from './searches/stages/stage.js';
export type { PatternValue } from './tables/kind.js';
export type { BoardInput, ReadOptions } from './text/boards.js';
export type { Notation } from './text/notation.js';
export type { MoveOptions, Moves } from './text/playback.js';
