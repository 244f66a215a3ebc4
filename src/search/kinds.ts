import { ASSIGNMENTS } from './assignments/index.js';
import { FAST } from './beam/index.js';
import { BEST_FIRST } from './best-first/index.js';
import { BEST_MOVES } from './best-moves/index.js';
import { ESTIMATE } from './estimate/index.js';
import { IDA } from './ida/index.js';
import { OWN_HEURISTIC } from './own-heuristic/index.js';
import type { SearchKind } from './search.js';
import { STAGES } from './stages/index.js';

/** Every kind of search. The first that has a plan for a goal and its options gets the board. */
export const SEARCH_KINDS: readonly SearchKind[] = [
  OWN_HEURISTIC,
  STAGES,
  ESTIMATE,
  BEST_MOVES,
  FAST,
  BEST_FIRST,
  ASSIGNMENTS,
  IDA,
];
