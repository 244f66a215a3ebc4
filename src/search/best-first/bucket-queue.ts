import type { Memory } from '../../runtime/memory.js';

const CHUNK_WORDS = 1024;

interface Bucket {
  readonly priority: number;
  readonly chunks: Uint32Array[];
  length: number;
}

/** A priority queue for few different priorities. Among equals the newest comes first, which favours deep nodes. */
export class BucketQueue {
  size = 0;
  /** Those that are not empty, the lowest last. */
  private readonly buckets: Bucket[] = [];
  private readonly spareChunks: Uint32Array[] = [];

  constructor(private readonly memory: Memory) {}

  private bucketOf(priority: number): Bucket {
    const { buckets } = this;
    let [low, high] = [0, buckets.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (buckets[middle].priority > priority) low = middle + 1;
      else high = middle;
    }
    if (buckets[low]?.priority !== priority) buckets.splice(low, 0, { priority, chunks: [], length: 0 });
    return buckets[low];
  }

  push(priority: number, item: number): void {
    const bucket = this.bucketOf(priority);
    const offset = bucket.length % CHUNK_WORDS;
    if (offset === 0) bucket.chunks.push(this.spareChunks.pop() ?? this.memory.words(CHUNK_WORDS));
    bucket.chunks[bucket.chunks.length - 1][offset] = item;
    bucket.length++;
    this.size++;
  }

  /** The lowest priority in the queue; Infinity if it is empty. */
  peek(): number {
    return this.size === 0 ? Infinity : this.buckets[this.buckets.length - 1].priority;
  }

  /** The queue must not be empty. */
  pop(): number {
    const bucket = this.buckets[this.buckets.length - 1];
    const chunk = bucket.chunks[bucket.chunks.length - 1];
    const offset = --bucket.length % CHUNK_WORDS;
    if (offset === 0) {
      bucket.chunks.pop();
      this.spareChunks.push(chunk);
    }
    if (bucket.length === 0) this.buckets.pop();
    this.size--;
    return chunk[offset];
  }
}
