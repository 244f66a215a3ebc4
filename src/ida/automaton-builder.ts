import { EDGE_COUNT_MASK, EDGE_COUNT_SHIFT, EDGE_TARGET_SHIFT } from '../kernel/layout.js';
import { bitCount } from '../puzzle/tiles.js';

/* Finds the move sequences whose effect an earlier one has, and makes the automaton that bans them (Taylor and Korf, 1993). */

const NONE = 0;

/** Copies a column into a longer one, and returns that. */
function copyInto<Column extends Uint8Array | Uint32Array | Int32Array>(
  to: Column,
  from: Column,
  count: number,
): Column {
  to.set(from.subarray(0, count));
  return to;
}

/** Every allowed path of up to some length, from each position. Node `position + 1` is a position's empty path. */
export class PathTrie {
  count = 1;
  /** Two bits a move, the last in the lowest. Only the blank's steps fit. */
  moves = new Uint32Array(0);
  hash = new Int32Array(0);
  parent = new Int32Array(0);
  /** The same path without its first move. */
  suffix = new Int32Array(0);
  /** A node's children are consecutive. */
  firstChild = new Int32Array(0);
  /** A bit for each move that has a child. */
  allowed = new Uint8Array(0);
  length = new Uint8Array(0);
  position = new Uint8Array(0);
  /** Whether a shortest banned path starts with this one, which makes it a state of the automaton. */
  isState = new Uint8Array(0);

  reserve(capacity: number): void {
    this.moves = copyInto(new Uint32Array(capacity), this.moves, this.count);
    this.hash = copyInto(new Int32Array(capacity), this.hash, this.count);
    this.parent = copyInto(new Int32Array(capacity), this.parent, this.count);
    this.suffix = copyInto(new Int32Array(capacity), this.suffix, this.count);
    this.firstChild = copyInto(new Int32Array(capacity), this.firstChild, this.count);
    this.allowed = copyInto(new Uint8Array(capacity), this.allowed, this.count);
    this.length = copyInto(new Uint8Array(capacity), this.length, this.count);
    this.position = copyInto(new Uint8Array(capacity), this.position, this.count);
    this.isState = copyInto(new Uint8Array(capacity), this.isState, this.count);
  }

  child(node: number, move: number): number {
    const allowed = this.allowed[node];
    return (allowed >> move) & 1 ? this.firstChild[node] + bitCount(allowed & ((1 << move) - 1)) : NONE;
  }
}

/** The moves of a metric, and what a path of them does to the tiles. */
export interface Effects {
  /** What a move starts from: the blank's cell, or a line. */
  readonly positions: number;
  /** The most moves from a position. One of them undoes the move before. */
  readonly moves: number;
  /** The position after a move, or -1 if there is no such move. */
  next(position: number, move: number): number;
  /** The move as the kernel reads it from an edge. */
  code(position: number, move: number): number;
  /** Of a path whose other columns are filled in. Paths with one effect have one hash. */
  hash(trie: PathTrie, node: number): number;
  /** Whether an earlier path can always take a later one's place. */
  areAlike(trie: PathTrie, later: number, earlier: number): boolean;
}

/*
 * Duplicate-path pruning, after Taylor and Korf. Order the paths from a position by length and then by their moves,
 * and ban each one whose effect on the tiles an earlier one has. The first shortest solution in that order contains no
 * banned path, for otherwise the earlier path could replace it. So a search that avoids them all stays optimal.
 *
 * The result is an Aho-Corasick automaton as u32 words: a start state for each position, and then the edges, as
 * `kernel/layout.ts` draws them. A state is any edge that leads to it.
 */

class PathExplorer {
  readonly trie = new PathTrie();
  private slots = new Int32Array(0);

  constructor(readonly effects: Effects) {
    const { trie } = this;
    trie.reserve(effects.positions + 1);
    for (let position = 0; position < effects.positions; position++) {
      const root = trie.count++;
      trie.position[root] = position;
      trie.hash[root] = effects.hash(trie, root);
      trie.isState[root] = 1;
    }
  }

  /** Records a path's effect, unless an earlier path had it. */
  private isFirstWithEffect(node: number): boolean {
    const { slots } = this;
    const { hash } = this.trie;
    for (let slot = hash[node] & (slots.length - 1); ; slot = (slot + 1) & (slots.length - 1)) {
      const other = slots[slot];
      if (other === NONE) {
        slots[slot] = node;
        return true;
      }
      // Hashes only find candidates: a ban rests on the comparison.
      if (hash[other] === hash[node] && this.effects.areAlike(this.trie, node, other)) return false;
    }
  }

  private extend(node: number): void {
    const { trie, effects } = this;
    trie.firstChild[node] = trie.count;
    for (let move = 0; move < effects.moves; move++) {
      const next = effects.next(trie.position[node], move);
      if (next < 0) continue;
      const suffix = trie.length[node] === 0 ? next + 1 : trie.child(trie.suffix[node], move);
      if (suffix === NONE) continue;
      const child = trie.count;
      trie.moves[child] = (trie.moves[node] << 2) | move;
      trie.length[child] = trie.length[node] + 1;
      trie.position[child] = next;
      trie.parent[child] = node;
      trie.suffix[child] = suffix;
      trie.hash[child] = effects.hash(trie, child);
      if (this.isFirstWithEffect(child)) {
        trie.allowed[node] |= 1 << move;
        trie.count++;
      } else {
        for (let prefix = node; !trie.isState[prefix]; prefix = trie.parent[prefix]) trie.isState[prefix] = 1;
      }
    }
  }

  *explore(depth: number): Generator<void> {
    const { trie } = this;
    for (let length = 0, first = 1; length < depth; length++) {
      const end = trie.count;
      const capacity = end + (end - first) * (this.effects.moves - Math.sign(length)) + 1;
      trie.reserve(capacity);
      this.slots = new Int32Array(2 ** Math.ceil(Math.log2(capacity * 1.1)));
      for (let node = 1; node < end; node++) {
        // Two paths with one effect have lengths of the same parity.
        if ((length + 1 - trie.length[node]) % 2 === 0) this.isFirstWithEffect(node);
        if (node % 65536 === 0) yield;
      }
      for (let node = first; node < end; node++) {
        this.extend(node);
        if (node % 4096 === 0) yield;
      }
      first = end;
    }
  }
}

function encode({ trie, effects }: PathExplorer): Uint32Array {
  const { positions } = effects;
  // For each state, the bits that an edge has for leading to it.
  const targets = new Uint32Array(trie.count);
  const states: number[] = [];
  let length = positions;
  for (let node = 1; node < trie.count; node++) {
    if (!trie.isState[node]) continue;
    const edges = bitCount(trie.allowed[node]);
    targets[node] = (length << EDGE_TARGET_SHIFT) | (Math.min(edges, EDGE_COUNT_MASK) << EDGE_COUNT_SHIFT);
    states.push(node);
    length += edges;
  }
  const words = new Uint32Array(length);
  words.set(targets.subarray(1, positions + 1));
  let at = positions;
  for (const node of states) {
    for (let move = 0; move < effects.moves; move++) {
      let target = trie.child(node, move);
      if (target === NONE) continue;
      while (!trie.isState[target]) target = trie.suffix[target];
      words[at++] = targets[target] | effects.code(trie.position[node], move);
    }
  }
  return words;
}

/** The automaton that bans the duplicates among paths of up to `depth` moves, at most 16. It yields between steps. */
export function* makeAutomaton(effects: Effects, depth: number): Generator<void, Uint32Array> {
  const explorer = new PathExplorer(effects);
  yield* explorer.explore(depth);
  return encode(explorer);
}
