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

  release(words: ArrayBufferView): void {
    this.used -= words.byteLength;
  }

  exhausted(): LimitError {
    return new LimitError('MEMORY_LIMIT', `the search needs more than its ${Math.round(this.limitMb)} MB of memory`);
  }
}

let gauge = (): number => Infinity;

/** For a platform that can tell how much memory is free. It is no part of `Platform`, since a `Solver` has none. */
export function gaugeMemoryBy(freeBytes: () => number): void {
  gauge = freeBytes;
}

/** The free memory in bytes, or Infinity if the platform can't tell. */
export function freeMemory(): number {
  return gauge();
}

/** A safe share of the free memory, or where that is not known, a gigabyte. */
export function defaultMemoryLimitMb(): number {
  const free = freeMemory();
  return free < Infinity ? Math.min(free / MB / 2, 8192) : 1024;
}

/** For beams and lists of solutions. Both live partly on the JavaScript heap, so they get less by default. */
export function heapLimitMb({ memoryLimitMb }: { readonly memoryLimitMb?: number }): number {
  return memoryLimitMb ?? Math.min(defaultMemoryLimitMb(), 512);
}
