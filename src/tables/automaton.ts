import { EDGE_COUNT_MASK, EDGE_COUNT_SHIFT, EDGE_TARGET_SHIFT } from '../kernel/layout.js';
import type { Size } from '../puzzle/size.js';
import { BIT_COUNTS, type Effects, NONE, PathTrie } from './path-trie.js';
import { SlideEffects } from './slides/slide-effects.js';
import { StepEffects } from './step-effects.js';

/*
 * Duplicate-path pruning, after Taylor and Korf. Order the paths from a place by length and then by their moves,
 * and ban each one whose effect on the tiles an earlier one has. The first shortest solution in that order contains no
 * banned path, for otherwise the earlier path could replace it. So a search that avoids them all stays optimal.
 *
 * The result is an Aho-Corasick automaton as u32 words: a start state for each place, and then the edges, as
 * `kernel/layout.ts` draws them. A state is any edge that leads to it.
 */

/** Bans only the undoing of a move, and so keeps every shortest path. */
export const UNDO_ONLY_DEPTH = 2;

class PathExplorer {
  readonly trie = new PathTrie();
  private slots = new Int32Array(0);

  constructor(readonly effects: Effects) {
    const { trie } = this;
    trie.reserve(effects.places + 1);
    for (let place = 0; place < effects.places; place++) {
      const root = trie.count++;
      trie.place[root] = place;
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
      const next = effects.next(trie.place[node], move);
      if (next < 0) continue;
      const suffix = trie.length[node] === 0 ? next + 1 : trie.child(trie.suffix[node], move);
      if (suffix === NONE) continue;
      const child = trie.count;
      trie.moves[child] = (trie.moves[node] << 2) | move;
      trie.length[child] = trie.length[node] + 1;
      trie.place[child] = next;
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
  const { places } = effects;
  // For each state, the bits that an edge has for leading to it.
  const targets = new Uint32Array(trie.count);
  const states: number[] = [];
  let length = places;
  for (let node = 1; node < trie.count; node++) {
    if (!trie.isState[node]) continue;
    const edges = BIT_COUNTS[trie.allowed[node]];
    targets[node] = (length << EDGE_TARGET_SHIFT) | (Math.min(edges, EDGE_COUNT_MASK) << EDGE_COUNT_SHIFT);
    states.push(node);
    length += edges;
  }
  const words = new Uint32Array(length);
  words.set(targets.subarray(1, places + 1));
  let at = places;
  for (const node of states) {
    for (let move = 0; move < effects.moves; move++) {
      let target = trie.child(node, move);
      if (target === NONE) continue;
      while (!trie.isState[target]) target = trie.suffix[target];
      words[at++] = targets[target] | effects.code(trie.place[node], move);
    }
  }
  return words;
}

/** The automaton that bans the duplicates among paths of up to `depth` moves, at most 16. It yields between steps. */
export function* makeAutomaton(
  size: Size & { readonly metric?: 'multi' },
  depth: number,
): Generator<void, Uint32Array> {
  const explorer = new PathExplorer(size.metric ? new SlideEffects(size) : new StepEffects(size));
  yield* explorer.explore(depth);
  return encode(explorer);
}

/** The state after a move, or 0 if the move is banned or leaves the board. `mask` takes a move from its code. */
export function nextState(automaton: Uint32Array, state: number, move: number, mask = 3): number {
  const first = state >>> EDGE_TARGET_SHIFT;
  const end = first + ((state >>> EDGE_COUNT_SHIFT) & EDGE_COUNT_MASK);
  for (let edge = first; edge < end; edge++) if ((automaton[edge] & mask) === move) return automaton[edge];
  return 0;
}
