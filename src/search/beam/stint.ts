import { GENERATED } from '../../kernel/beam-layout.js';
import type { BeamKernel, Machine } from '../../kernel/kernel.js';
import type { Clock, Steps } from '../../runtime/steps.js';

/** A room, as any thread sees it. */
export interface Workplace {
  readonly kernel: BeamKernel;
  readonly machine: Machine;
}

/** What some work on a beam came to. */
export interface Stint {
  readonly ended: boolean;
  readonly nodes: number;
  readonly ms: number;
}

/** The kernel returns after about this many children. */
const STEP_NODES = 40_000;

/** Works on a room's beam for about so long. */
export function* workOnBeam({ kernel, machine }: Workplace, maxMs: number, clock: Clock): Steps<Stint> {
  let [nodes, ms] = [0, 0];
  for (;;) {
    const start = clock.now();
    const ended = kernel.advance(STEP_NODES) !== 0;
    nodes += new Uint32Array(machine.memory.buffer, GENERATED, 1)[0];
    ms += clock.now() - start;
    if (ended || ms >= maxMs) return { ended, nodes, ms };
    yield;
  }
}
