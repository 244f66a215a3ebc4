export const NONE = 0;

export const BIT_COUNTS = new Uint8Array(256);
for (let byte = 1; byte < 256; byte++) BIT_COUNTS[byte] = BIT_COUNTS[byte >> 1] + (byte & 1);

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
    return (allowed >> move) & 1 ? this.firstChild[node] + BIT_COUNTS[allowed & ((1 << move) - 1)] : NONE;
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
  areAlike(trie: PathTrie, a: number, b: number): boolean;
}
