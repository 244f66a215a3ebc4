import { neighborTable, opposite, toPath } from '../../puzzle/moves.js';
import { cellCount, type Size } from '../../puzzle/size.js';
import type { Memory } from '../../runtime/memory.js';

/** The hash table grows a shard at a time, so that growing neither doubles the memory nor stalls the search. */
const SHARD_BITS = 8;
const PAGE_WORDS = 2 ** 13;
const CLOSED = 4;
const DEPTH_SHIFT = 3;

const DOUBLE = new Float64Array(1);
const HALVES = new Uint32Array(DOUBLE.buffer);

/**
 * The boards that a search has reached, numbered in that order. Each is a record of u32 words: the packed tiles, then
 * | depth | closed | the move that led here (2 bits) |, then a score. On 4x4 that is 16 bytes, and 5 to 11 in the hash
 * table. A board's parent is found by undoing its move, so it needs no link. In a fine set the score is a double,
 * and so is the depth, which follows it.
 *
 * The set has a cursor: `tiles` and `blank` hold one board, which `find` and `add` are about.
 */
export class StateSet {
  count = 0;
  readonly tiles: Uint16Array;
  blank = 0;
  private readonly neighbors: Int16Array;
  private readonly key: Uint32Array;
  private readonly wordOf: Uint16Array;
  private readonly shiftOf: Uint8Array;
  private readonly tileMask: number;
  private readonly recordWords: number;
  private readonly pageBits: number;
  private readonly pages: Uint32Array[] = [];
  private readonly shards: Uint32Array[];
  private readonly shardCounts = new Uint32Array(1 << SHARD_BITS);
  /**
   * A slot holds a state's number plus one in these bits, and in the rest some of its hash. That saves most probes a
   * look at the record, which would miss the cache.
   */
  private readonly numberMask: number;
  /** Where the last `find` ended. */
  private tag = 0;
  private shard = 0;
  private slot = 0;

  constructor(
    size: Size,
    private readonly memory: Memory,
    private readonly isFine = false,
  ) {
    const cells = cellCount(size);
    const bits = 32 - Math.clz32(cells - 1);
    const perWord = Math.floor(32 / bits);
    this.tiles = new Uint16Array(cells);
    this.neighbors = neighborTable(size);
    this.key = new Uint32Array(Math.ceil(cells / perWord));
    this.wordOf = new Uint16Array(cells).map((_, cell) => cell / perWord);
    this.shiftOf = new Uint8Array(cells).map((_, cell) => (cell % perWord) * bits);
    this.tileMask = (1 << bits) - 1;
    this.recordWords = this.key.length + (isFine ? 5 : 2);
    this.pageBits = Math.max(0, Math.floor(Math.log2(PAGE_WORDS / this.recordWords)));
    this.numberMask = 2 ** Math.min(30, Math.ceil(Math.log2(memory.limitBytes / 4 / this.recordWords + 2))) - 1;
    this.shards = Array.from(this.shardCounts, () => memory.words(8));
  }

  private page(state: number): Uint32Array {
    return this.pages[state >>> this.pageBits];
  }

  private offset(state: number): number {
    return (state & ((1 << this.pageBits) - 1)) * this.recordWords;
  }

  private info(state: number): number {
    return this.page(state)[this.offset(state) + this.key.length];
  }

  /** Reads a double that stands so many words after the tiles. */
  private double(state: number, words: number): number {
    const [page, at] = [this.page(state), this.offset(state) + this.key.length + words];
    HALVES[0] = page[at];
    HALVES[1] = page[at + 1];
    return DOUBLE[0];
  }

  private setDouble(state: number, words: number, value: number): void {
    const [page, at] = [this.page(state), this.offset(state) + this.key.length + words];
    DOUBLE[0] = value;
    page[at] = HALVES[0];
    page[at + 1] = HALVES[1];
  }

  depth(state: number): number {
    return this.isFine ? this.double(state, 3) : this.info(state) >>> DEPTH_SHIFT;
  }

  /** The direction that would undo the move that led here; -1 at the start. */
  backward(state: number): number {
    const info = this.info(state);
    return info >>> DEPTH_SHIFT === 0 ? -1 : opposite(info & 3);
  }

  score(state: number): number {
    return this.isFine ? this.double(state, 1) : this.page(state)[this.offset(state) + this.key.length + 1];
  }

  /** Marks a state as expanded. Returns false if it already was. */
  close(state: number): boolean {
    const open = (this.info(state) & CLOSED) === 0;
    this.page(state)[this.offset(state) + this.key.length] |= CLOSED;
    return open;
  }

  reach(state: number, depth: number, direction: number): void {
    if (this.isFine) this.setDouble(state, 3, depth);
    const kept = this.isFine ? Math.sign(depth) : depth;
    this.page(state)[this.offset(state) + this.key.length] = (kept << DEPTH_SHIFT) | direction;
  }

  private setCursor(tiles: ArrayLike<number>): void {
    this.tiles.set(tiles);
    this.blank = this.tiles.indexOf(0);
    this.key.fill(0);
    for (let cell = 0; cell < tiles.length; cell++) this.key[this.wordOf[cell]] |= tiles[cell] << this.shiftOf[cell];
  }

  moveCursorTo(state: number): void {
    const { key, tiles, wordOf, shiftOf, tileMask } = this;
    const page = this.page(state);
    const offset = this.offset(state);
    for (let word = 0; word < key.length; word++) key[word] = page[offset + word];
    for (let cell = 0; cell < tiles.length; cell++) {
      tiles[cell] = (key[wordOf[cell]] >>> shiftOf[cell]) & tileMask;
      if (tiles[cell] === 0) this.blank = cell;
    }
  }

  canMove(direction: number): boolean {
    return this.neighbors[this.blank * 4 + direction] >= 0;
  }

  move(direction: number): void {
    const { key, tiles, wordOf, shiftOf, blank } = this;
    const from = this.neighbors[blank * 4 + direction];
    const tile = tiles[from];
    key[wordOf[from]] ^= tile << shiftOf[from];
    key[wordOf[blank]] ^= tile << shiftOf[blank];
    tiles[blank] = tile;
    tiles[from] = 0;
    this.blank = from;
  }

  private hash(words: Uint32Array, offset: number): number {
    let hash = 0;
    for (let word = 0; word < this.key.length; word++) {
      hash = Math.imul(hash ^ words[offset + word], 0x9e3779b1);
      hash ^= hash >>> 15;
    }
    hash = Math.imul(hash, 0x85ebca6b);
    return hash ^ (hash >>> 13);
  }

  /** The state that holds the board at a set's cursor, or -1. */
  find({ key }: StateSet = this): number {
    const hash = this.hash(key, 0);
    this.shard = hash >>> (32 - SHARD_BITS);
    this.tag = Math.imul(hash, 0x9e3779b1) & ~this.numberMask;
    const slots = this.shards[this.shard];
    for (this.slot = hash & (slots.length - 1); ; this.slot = (this.slot + 1) & (slots.length - 1)) {
      const state = (slots[this.slot] & this.numberMask) - 1;
      if (state < 0) return -1;
      if ((slots[this.slot] & ~this.numberMask) !== this.tag) continue;
      const page = this.page(state);
      const offset = this.offset(state);
      let word = 0;
      while (word < key.length && page[offset + word] === key[word]) word++;
      if (word === key.length) return state;
    }
  }

  /** Adds the board at the cursor, which `find` has just failed to find. */
  add(depth: number, direction: number, score: number): number {
    if (this.count === this.numberMask) throw this.memory.exhausted();
    const { key } = this;
    const state = this.count;
    if (this.offset(state) === 0) this.pages.push(this.memory.words(this.recordWords << this.pageBits));
    this.count++;
    const page = this.page(state);
    const offset = this.offset(state);
    for (let word = 0; word < key.length; word++) page[offset + word] = key[word];
    if (this.isFine) this.setDouble(state, 1, score);
    else page[offset + key.length + 1] = score;
    this.reach(state, depth, direction);
    this.shards[this.shard][this.slot] = this.tag | (state + 1);
    if (++this.shardCounts[this.shard] * 4 > this.shards[this.shard].length * 3) this.grow(this.shard);
    return state;
  }

  /** Adds a board to start from, and leaves the cursor on it. */
  start(tiles: ArrayLike<number>, score: number): void {
    this.setCursor(tiles);
    this.find();
    this.add(0, 0, score);
  }

  private grow(shard: number): void {
    const old = this.shards[shard];
    const slots = this.memory.words(old.length * 2);
    // Hashing first, in a loop of its own, lets the reads of many records overlap.
    const hashes = new Int32Array(old.length);
    for (let index = 0; index < old.length; index++) {
      const state = Math.max((old[index] & this.numberMask) - 1, 0);
      hashes[index] = this.hash(this.page(state), this.offset(state));
    }
    for (let index = 0; index < old.length; index++) {
      if (old[index] === 0) continue;
      let slot = hashes[index] & (slots.length - 1);
      while (slots[slot] !== 0) slot = (slot + 1) & (slots.length - 1);
      slots[slot] = old[index];
    }
    this.shards[shard] = slots;
    this.memory.release(old);
  }

  /** The moves to a state from a board that the search started from. The cursor ends on that. */
  pathTo(state: number): string {
    const directions: number[] = [];
    this.moveCursorTo(state);
    for (let back = this.backward(state); back >= 0; back = this.backward(this.find())) {
      directions.push(opposite(back));
      this.move(back);
    }
    return toPath(directions.reverse());
  }
}
