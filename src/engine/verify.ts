import { sameTiles } from '../puzzle/tiles.js';
import { makeAutomaton } from '../search/automaton.js';
import type { Steps } from '../search/steps.js';
import { entryCount } from '../tables/cohorts.js';
import { automatonView, type TableSet, tableView } from '../tables/table-set.js';
import { verifyTable } from '../tables/verify.js';

/** Proves every table of a set, and compares its automaton with one made afresh. Returns the first fault, if any. */
export function* verifyDeeply(
  set: TableSet,
  onEntries: (done: number, total: number) => void,
): Steps<string | undefined> {
  const { partition } = set;
  const automaton = yield* makeAutomaton(partition, set.automaton.depth);
  if (!sameTiles(new Uint8Array(automaton.buffer), automatonView(set))) return 'the pruning automaton is wrong';

  const total = partition.patterns.reduce((sum, pattern) => sum + entryCount(partition, pattern.length), 0);
  let done = 0;
  for (const [index, pattern] of partition.patterns.entries()) {
    const steps = verifyTable(partition, pattern, tableView(set, index));
    let step = steps.next();
    for (; !step.done; step = steps.next()) {
      done += step.value;
      onEntries(done, total);
      yield;
    }
    if (step.value) return `in table ${index + 1}, ${step.value}`;
  }
  return undefined;
}
