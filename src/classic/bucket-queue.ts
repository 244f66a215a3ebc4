import type { Memory } from './memory.js';

const CHUNK_WORDS = 1024;

interface Bucket {
  readonly chunks: Uint32Array[];
  length: number;
}

/** A priority queue for small whole priorities. Among equals the newest comes first, which favours deep nodes. */
export class BucketQueue {
  size = 0;
  /** By priority, counted from the first. No later one is lower, since the heuristics are consistent. */
  private readonly buckets: Bucket[] = [];
  private first = 0;
  private readonly spareChunks: Uint32Array[] = [];
  private lowest = 0;

  constructor(private readonly memory: Memory) {}

  push(priority: number, item: number): void {
    if (this.buckets.length === 0) this.first = priority;
    const index = priority - this.first;
    while (this.buckets.length <= index) this.buckets.push({ chunks: [], length: 0 });
    const bucket = this.buckets[index];
    const offset = bucket.length % CHUNK_WORDS;
    if (offset === 0) bucket.chunks.push(this.spareChunks.pop() ?? this.memory.words(CHUNK_WORDS));
    bucket.chunks[bucket.chunks.length - 1][offset] = item;
    bucket.length++;
    this.size++;
    if (index < this.lowest) this.lowest = index;
  }

  /** The lowest priority in the queue; Infinity if it is empty. */
  peek(): number {
    if (this.size === 0) return Infinity;
    while (this.buckets[this.lowest].length === 0) this.lowest++;
    return this.first + this.lowest;
  }

  /** The queue must not be empty. */
  pop(): number {
    const bucket = this.buckets[this.peek() - this.first];
    const chunk = bucket.chunks[bucket.chunks.length - 1];
    const offset = --bucket.length % CHUNK_WORDS;
    if (offset === 0) {
      bucket.chunks.pop();
      this.spareChunks.push(chunk);
    }
    this.size--;
    return chunk[offset];
  }
}
