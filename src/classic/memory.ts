import { LimitError } from '../puzzle/errors.js';

/** Limits are in megabytes of 2^20 bytes. */
export const MB = 2 ** 20;

/** Hands out the typed arrays of one search. They live outside the JavaScript heap, and never past the limit. */
export class Memory {
  private used = 0;

  constructor(private readonly limitMb: number) {}

  get limitBytes(): number {
    return this.limitMb * MB;
  }

  words(length: number): Uint32Array {
    this.used += length * 4;
    if (this.used > this.limitBytes) throw this.exhausted();
    try {
      return new Uint32Array(length);
    } catch {
      throw this.exhausted();
    }
  }

  release(words: Uint32Array): void {
    this.used -= words.byteLength;
  }

  exhausted(): LimitError {
    return new LimitError('MEMORY_LIMIT', `the search needs more than its ${Math.round(this.limitMb)} MB of memory`);
  }
}

/** Where Node tells how much memory is free, a safe share of that; elsewhere a gigabyte. */
export function defaultMemoryLimitMb(): number {
  const { process } = globalThis as { process?: { availableMemory?(): number } };
  const free = process?.availableMemory?.();
  return free ? Math.min(free / MB / 2, 8192) : 1024;
}
