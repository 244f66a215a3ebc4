/* The exports that are the same in Node and in a browser. */

export { Solver, type SolverOptions } from './classic/solver.js';
export type { Engine, EngineOptions, HeuristicOptions, SolveOptions } from './engine/api.js';
export type { CheckOptions, CheckResult } from './engine/check.js';
export type { GenerateOptions } from './engine/generate.js';
export type { HeuristicResult, PatternValue } from './engine/heuristic.js';
export type { Progress } from './engine/progress.js';
export type { SolveResult } from './engine/result.js';
export { Board, type BoardOptions } from './puzzle/board.js';
export { type ErrorCode, InputError, LimitError, StoreError, TilepathError } from './puzzle/errors.js';
export { type BoardInput, parseBoards, type ReadOptions } from './text/read.js';
