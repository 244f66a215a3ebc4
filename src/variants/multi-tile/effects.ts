import type { Effects, PathTrie } from '../../ida/automaton-builder.js';
import { cellCount, type Size } from '../../puzzle/size.js';
import { MAX_LINES, STEPS } from './layout.js';
import { allLines, axisOf, stepCode, writeSteps } from './lines.js';

/** The multi-tile metric: a position is a line, and a move is the number of the next line. */
export class SlideEffects implements Effects {
  readonly positions = 2 * MAX_LINES;
  readonly moves: number;
  private readonly lines: ReadonlySet<number>;
  private readonly tiles: number;
  private readonly records = new Uint8Array(STEPS + 128 * 16);
  /** The origins for the path whose children are being hashed. */
  private readonly before = new Uint8Array(16);
  private parent = 0;

  constructor(size: Size) {
    this.moves = Math.max(size.width, size.height);
    this.lines = new Set(allLines(size));
    this.tiles = cellCount(size) - 1;
    writeSteps(this.records, size);
  }

  next(position: number, move: number): number {
    const next = (1 - axisOf(position)) * MAX_LINES + move;
    return this.lines.has(position) && this.lines.has(next) ? next : -1;
  }

  code(position: number, move: number): number {
    return stepCode(position, this.next(position, move));
  }

  /** For each position in the order after a path, the position that its tile had before it; and last, the first line. */
  private origins(trie: PathTrie, node: number, origins: Uint8Array): Uint8Array {
    const { records, tiles } = this;
    for (let index = 0; index < tiles; index++) origins[index] = index;
    let at = node;
    for (; trie.length[at] > 0; at = trie.parent[at]) {
      const shuffle = STEPS + 16 * stepCode(trie.position[trie.parent[at]], trie.position[at]);
      for (let index = 0; index < tiles; index++) origins[index] = records[shuffle + origins[index]];
    }
    origins[15] = trie.position[at];
    return origins;
  }

  hash(trie: PathTrie, node: number): number {
    const { records, before } = this;
    const parent = trie.length[node] > 0 ? trie.parent[node] : node;
    if (parent !== this.parent) this.origins(trie, parent, before);
    this.parent = parent;
    const shuffle = STEPS + 16 * stepCode(trie.position[parent], trie.position[node]);
    let hash = before[15] * 16 + trie.position[node];
    for (let index = 0; index < this.tiles; index++)
      hash = Math.imul(hash ^ (hash >>> 15), 0x9e3779b1) + before[parent === node ? index : records[shuffle + index]];
    hash = Math.imul(hash, 0x85ebca6b);
    return hash ^ (hash >>> 16);
  }

  areAlike(trie: PathTrie, a: number, b: number): boolean {
    const [first, second] = [this.origins(trie, a, new Uint8Array(16)), this.origins(trie, b, new Uint8Array(16))];
    return trie.position[a] === trie.position[b] && first.every((origin, index) => origin === second[index]);
  }
}
