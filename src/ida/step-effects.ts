import { neighborTable, opposite } from '../puzzle/moves.js';
import { Random } from '../puzzle/random.js';
import { cellCount, type Size } from '../puzzle/size.js';
import type { Effects, PathTrie } from './automaton-builder.js';

/** The single-tile metric: a position is the blank's cell, and a move is a direction. */
export class StepEffects implements Effects {
  readonly positions: number;
  readonly moves = 4;
  private readonly neighbors: Int16Array;
  /** A random number for each (tile's first cell, its cell now), and then one for each first cell of the blank. */
  private readonly keys: Int32Array;

  constructor(size: Size) {
    const random = new Random(1);
    this.positions = cellCount(size);
    this.neighbors = neighborTable(size);
    this.keys = new Int32Array(this.positions * (this.positions + 1)).map(() => random.below(2 ** 32));
  }

  next(position: number, move: number): number {
    return this.neighbors[position * 4 + move];
  }

  code(position: number, move: number): number {
    return position * 4 + move;
  }

  /** Where the tile (or the blank) that a path leaves in `cell` was before it. */
  protected origin(trie: PathTrie, node: number, cell: number): number {
    let at = cell;
    let blank = trie.position[node];
    for (let left = trie.length[node], moves = trie.moves[node]; left > 0; left--, moves >>>= 2) {
      const before = this.neighbors[blank * 4 + opposite(moves & 3)];
      at = at === before ? blank : at === blank ? before : at;
      blank = before;
    }
    return at;
  }

  hash(trie: PathTrie, node: number): number {
    const { keys, positions } = this;
    if (trie.length[node] === 0) return keys[positions * positions + trie.position[node]];
    const parent = trie.parent[node];
    const tile = this.origin(trie, parent, trie.position[node]);
    return (
      trie.hash[parent] ^ keys[tile * positions + trie.position[node]] ^ keys[tile * positions + trie.position[parent]]
    );
  }

  areAlike(trie: PathTrie, a: number, b: number): boolean {
    for (let cell = 0; cell < this.positions; cell++)
      if (this.origin(trie, a, cell) !== this.origin(trie, b, cell)) return false;
    return trie.position[a] === trie.position[b];
  }
}
