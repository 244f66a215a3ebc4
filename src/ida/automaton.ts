import { EDGE_COUNT_MASK, EDGE_COUNT_SHIFT, EDGE_TARGET_SHIFT } from '../kernel/layout.js';
import { type Size, sizeName } from '../puzzle/size.js';
import type { Steps } from '../runtime/steps.js';
import { type Header, sizeInKey, type Table } from '../tables/table.js';
import { type Effects, makeAutomaton } from './automaton-builder.js';

/** Bans only the undoing of a move, and so keeps every shortest path. */
export const UNDO_ONLY_DEPTH = 2;

/** The state after a move, or 0 if the move is banned or leaves the board. `mask` takes a move from its code. */
export function nextState(automaton: Uint32Array, state: number, move: number, mask = 3): number {
  const first = state >>> EDGE_TARGET_SHIFT;
  const end = first + ((state >>> EDGE_COUNT_SHIFT) & EDGE_COUNT_MASK);
  for (let edge = first; edge < end; edge++) if ((automaton[edge] & mask) === move) return automaton[edge];
  return 0;
}

/** An automaton as a table. It has no entries, and its few bytes are known only once it is made. */
export class Automaton implements Table {
  readonly key: string;
  readonly width: number;
  readonly height: number;

  readonly header: Header;
  readonly picture = '';
  readonly description = 'the pruning automaton';
  readonly entries = 0;
  readonly bytes = 0;
  readonly buildBytes = 0;

  /** `depth` is the length of the longest paths that it compares. `label` tells automata with other `Moves` apart. */
  constructor(
    { width, height }: Size,
    readonly depth: number,
    private readonly Moves: new (size: Size) => Effects,
    label?: string,
  ) {
    [this.width, this.height] = [width, height];
    this.key = `automaton-${sizeName(this)}-${label ? `${label}-` : ''}${depth}`;
    this.header = { kind: 'automaton', width, height, depth, ...(label && { metric: label }) };
  }

  *compute(): Steps<Uint8Array> {
    return new Uint8Array((yield* makeAutomaton(new this.Moves(this), this.depth)).buffer);
  }
}

/** The size and depth in an automaton's key. */
export function readAutomatonKey(key: string, maxDepth: number): { size: Size; depth: number } | undefined {
  const [, width, height, digits] = /^automaton-(\d)x(\d\d?)-(?:\w+-)?(\d\d?)$/.exec(key) ?? [];
  const [size, depth] = [sizeInKey(width, height), Number(digits)];
  return size && depth >= UNDO_ONLY_DEPTH && depth <= maxDepth ? { size, depth } : undefined;
}
