import { runBy } from '../../../ida/assembly/depth-first';
import { NoTables } from '../../../ida/assembly/rules';
import { BySlides } from './crossings';

export { expand, makeChild, search } from './search';
export { sweep } from './sweep';
export { walkLines } from './walk';

export function run(call: u32, at: usize, argument: i32): i32 {
  return runBy<BySlides<NoTables>>(call, at, argument);
}
