import type { Made } from '../engine/platform.js';
import { sameTiles } from '../puzzle/tiles.js';
import type { Steps } from '../runtime/steps.js';
import { makeAutomaton } from '../tables/automaton.js';
import { describePart } from '../tables/part.js';
import { verifySketch } from '../tables/sketches/verify.js';
import { verifyColouring } from '../tables/slides/verify.js';
import { verifyTable } from '../tables/verify.js';

/** Proves a table, or compares an automaton with one made afresh. Returns the first fault, if any. */
export function* provePart({ part, bytes }: Made, onEntries: (count: number) => void): Steps<string | undefined> {
  if (part.kind === 'automaton') {
    const automaton = yield* makeAutomaton(part, part.depth);
    return sameTiles(new Uint8Array(automaton.buffer), bytes) ? undefined : 'the pruning automaton is wrong';
  }
  const steps =
    part.kind === 'table'
      ? verifyTable(part, bytes)
      : part.kind === 'sketch'
        ? verifySketch(part, bytes)
        : verifyColouring(part, bytes);
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value && `in ${describePart(part)}, ${step.value}`;
    onEntries(step.value);
    yield;
  }
}
