import type { Allowance } from '../search/driver.js';
import { Iterations } from '../search/iterations.js';
import type { Solutions } from '../search/solutions.js';
import type { Search } from './search-types.js';

/** A labelling's first turn. A search goes on to higher bounds by itself, and this keeps it from running far ahead. */
const FIRST_NODES = 1000;

interface Contender {
  readonly search: Search;
  bound: number;
}

/** Searches all labellings of a board, always one with the lowest bound. The board's solutions are all of theirs. */
export class LabellingSearch implements Search {
  nodes: number;
  workMs = 0;
  upperBound = Infinity;
  private readonly contenders: Contender[];
  /** Of those with the lowest bound, the first that is not finished, if any. */
  private next: Contender;

  /** Given a list, each search finds all its shortest solutions, and together they must fit into that. */
  constructor(
    searches: readonly Search[],
    private readonly all: Solutions | undefined,
    private readonly earlier: Iterations,
  ) {
    this.nodes = earlier.list.reduce((sum, { nodes }) => sum + nodes, 0);
    this.contenders = searches.map((search) => ({ search, bound: search.lowerBound }));
    this.next = this.lowest();
  }

  private lowest(): Contender {
    return this.contenders.reduce((best, each) =>
      each.bound < best.bound || (each.bound === best.bound && best.search.state === 'finished') ? each : best,
    );
  }

  get state(): Search['state'] {
    if (this.all?.overflowed) return 'out-of-memory';
    return !this.all && this.lowerBound >= this.upperBound ? 'finished' : this.next.search.state;
  }

  get lowerBound(): number {
    return this.next.bound;
  }

  async advance({ nodes, ms }: Allowance): Promise<void> {
    const { next } = this;
    const { search } = next;
    const before = { nodes: search.nodes, workMs: search.workMs };
    await search.advance({ nodes: Math.min(nodes, FIRST_NODES + search.nodes / 2), ms });
    this.nodes += search.nodes - before.nodes;
    this.workMs += search.workMs - before.workMs;
    this.upperBound = Math.min(this.upperBound, search.upperBound);
    if (search.lowerBound === next.bound && search.state !== 'finished') return;
    if (this.all && search.state === 'finished') for (const path of search.findings().paths) this.all.add(path);
    search.halt();
    next.bound = search.lowerBound;
    this.next = this.lowest();
  }

  halt(): void {
    this.next.search.halt();
  }

  findings(): ReturnType<Search['findings']> {
    const started = this.contenders
      .map(({ search }) => search)
      .filter(({ nodes, upperBound }) => nodes > 0 || upperBound < Infinity);
    const all = started.map((search) => ({ ...search.findings(), isBest: search.upperBound === this.upperBound }));
    const iterations = new Iterations(this.earlier.list);
    for (const { bound, nodes } of all.flatMap((each) => each.iterations ?? []).sort((a, b) => a.bound - b.bound))
      iterations.add(bound, nodes);
    const best = all.filter(({ isBest }) => isBest);
    const { partition, backward } = best[0] ?? this.next.search.findings();
    return { paths: best.flatMap(({ paths }) => paths), partition, backward, iterations: iterations.list };
  }
}
