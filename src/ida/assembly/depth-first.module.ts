import * as G from '../depth-first-layout';
import { runBy, searchBy } from './depth-first';
import { ByAnyBound, ByConflict, ByManhattan, NoTables } from './rules';

export function run(call: u32, at: usize, argument: i32): i32 {
  const isPlain = call === G.SEARCH && load<u32>(at, G.IS_EXACT) !== 0 && load<f64>(at, G.WEIGHT) === 1;
  const heuristic = load<u32>(at, G.HEURISTIC);
  if (isPlain && heuristic === G.MANHATTAN) return searchBy<ByManhattan>(at, argument);
  if (isPlain && heuristic === G.LINEAR_CONFLICT) return searchBy<ByConflict>(at, argument);
  return runBy<ByAnyBound<NoTables>>(call, at, argument);
}
