import type { Memory } from './memory.js';

const CHUNK_WORDS = 1024;

interface Bucket {
  readonly chunks: Uint32Array[];
  length: number;
}

/** A priority queue for small whole priorities. Among equals the newest comes first, which favours deep nodes. */
export class BucketQueue {
  size = 0;
  private readonly buckets = new Map<number, Bucket>();
  private readonly spareChunks: Uint32Array[] = [];
  private lowest = Infinity;

  constructor(private readonly memory: Memory) {}

  push(priority: number, item: number): void {
    let bucket = this.buckets.get(priority);
    if (!bucket) {
      bucket = { chunks: [], length: 0 };
      this.buckets.set(priority, bucket);
    }
    const offset = bucket.length % CHUNK_WORDS;
    if (offset === 0) bucket.chunks.push(this.spareChunks.pop() ?? this.memory.words(CHUNK_WORDS));
    bucket.chunks[bucket.chunks.length - 1][offset] = item;
    bucket.length++;
    this.size++;
    if (priority < this.lowest) this.lowest = priority;
  }

  /** The lowest priority in the queue; Infinity if it is empty. */
  peek(): number {
    if (this.size === 0) return Infinity;
    while (!this.buckets.get(this.lowest)?.length) this.lowest++;
    return this.lowest;
  }

  /** The queue must not be empty. */
  pop(): number {
    const bucket = this.buckets.get(this.peek()) as Bucket;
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
