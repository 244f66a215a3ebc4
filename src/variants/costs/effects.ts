import type { PathTrie } from '../../ida/automaton-builder.js';
import { StepEffects } from '../../ida/step-effects.js';
import { opposite } from '../../puzzle/moves.js';

/**
 * Two paths with one effect may move different tiles on their way. Here the earlier one takes the later one's place only
 * if it moves no tile more often. It is then no dearer under any costs, so the first cheapest solution in the automaton's
 * order still has no banned path.
 */
export class CostEffects extends StepEffects {
  /** How often a path moves the tile that starts in each cell. */
  private countMoves(trie: PathTrie, node: number): Uint8Array {
    const counts = new Uint8Array(this.positions);
    for (let prefix = node; trie.length[prefix] > 0; prefix = trie.parent[prefix])
      counts[this.origin(trie, prefix, this.next(trie.position[prefix], opposite(trie.moves[prefix] & 3)))]++;
    return counts;
  }

  override areAlike(trie: PathTrie, later: number, earlier: number): boolean {
    if (!super.areAlike(trie, later, earlier)) return false;
    const most = this.countMoves(trie, later);
    return this.countMoves(trie, earlier).every((count, tile) => count <= most[tile]);
  }
}
