import type { Kernel, Machine } from '../kernel/kernel.js';
import * as L from '../kernel/layout.js';
import { type Metric, metricOf } from '../puzzle/metric.js';
import { runToEnd } from '../runtime/steps.js';
import { makeAutomaton, UNDO_ONLY_DEPTH } from '../tables/automaton.js';
import { Lookup } from '../tables/lookup.js';
import type { Views } from '../tables/views.js';

/** One thread's room for searching in a machine's memory: what its tracks share. */
export class WorkArea {
  readonly kernel: Kernel;
  readonly lookup: Lookup;
  /** The whole memory. */
  bytes = new Uint8Array(0);
  words = new Uint32Array(0);
  private undoOnly: Metric | undefined;

  constructor(
    private readonly machine: Machine,
    readonly address: number,
  ) {
    this.lookup = new Lookup(machine, address);
    this.kernel = this.lookup.kernel;
  }

  /** A memory that is not shared empties its arrays when it grows, and a shared one leaves them short. */
  refresh(): void {
    const { buffer } = this.machine.memory;
    if (buffer === this.bytes.buffer) return;
    this.bytes = new Uint8Array(buffer);
    this.words = new Uint32Array(buffer);
  }

  /** The address of the automaton that bans only moves that undo the last. */
  undoOnlyAutomaton({ place }: Views): number {
    const address = this.address + L.WORK_SPARE_AUTOMATON;
    if (this.undoOnly !== metricOf(place)) this.words.set(runToEnd(makeAutomaton(place, UNDO_ONLY_DEPTH)), address / 4);
    this.undoOnly = metricOf(place);
    return address;
  }
}
