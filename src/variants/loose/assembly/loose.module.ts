import { runBy, use } from '../../../ida/assembly/depth-first';
import { ByAnyBound } from '../../../ida/assembly/rules';
import { BySlides } from '../../multi-tile/assembly/crossings';
import { Abstractions } from './tables';

export { fillLayer } from './builder';

export function run(call: u32, at: usize, argument: i32): i32 {
  return runBy<ByAnyBound<Abstractions>>(call, at, argument);
}

export function runBySlides(call: u32, at: usize, argument: i32): i32 {
  return runBy<BySlides<Abstractions>>(call, at, argument);
}

export function tableValue(at: usize, blank: u32): i32 {
  return use<Abstractions>().value(at, blank, i32.MAX_VALUE);
}
