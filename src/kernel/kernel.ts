import { messageOf, StoreError, TilepathError } from '../puzzle/errors.js';
import { BEAM_FIXED_END } from './beam-layout.js';
import { BINARIES, COHORT_LIST } from './binaries.generated.js';
import { binaryOf } from './binary-text.js';
import { FIXED_END } from './layout.js';
import { type Variant, variantName } from './variants.js';

/** The exports of `assembly/index.ts`. Addresses come back as signed numbers. */
export interface Kernel {
  buildLayer(first: number, end: number, depth: number, parity: number, scratch: number): number;
  transpose(first: number, end: number): void;
  fillRoot(work: number, blank: number): void;
  evaluate(work: number, blank: number): void;
  search(work: number, tracks: number, budget: number): number;
  expand(work: number, track: number, first: number, count: number): number;
  makeChild(work: number, track: number, parent: number, edge: number): number;
  readBlock(block: number, count: number, readers: number, views: number): void;
  downhillMoves(work: number, blank: number): number;
  sweep(
    settings: number,
    line: number,
    first: number,
    end: number,
    depth: number,
    work: number,
    scratch: number,
  ): number;
  walkLines(work: number, line: number, last: number): void;
  searchSlides: Kernel['search'];
  expandSlides: Kernel['expand'];
  makeSlideChild: Kernel['makeChild'];
}

/** The exports of `assembly/general/index.ts`, but for its builder. */
export interface GeneralKernel {
  search(at: number, budget: number): number;
  rewind(at: number, depth: number): void;
  walk(at: number, depth: number): void;
  slackAfter(at: number, direction: number): number;
  tableValue(at: number, blank: number, enough: number): number;
}

/** The exports of `assembly/beam/index.ts`. */
export interface BeamKernel {
  expand(node: number, number: number, blank: number, banned: number, depth: number): void;
  advance(children: number): number;
}

/** A kernel, and a memory for it. If that is shared, they can be posted to another thread. */
export interface Machine {
  readonly module: WebAssembly.Module;
  readonly memory: WebAssembly.Memory;
}

const PAGE_BYTES = 65536;
export const MAX_MEMORY_BYTES = 2 ** 32 - PAGE_BYTES;

const modules = new Map<string, WebAssembly.Module>();

/** Compiling takes a millisecond, since V8 leaves each function until it is called. */
function compile(text: string): WebAssembly.Module {
  try {
    const module = modules.get(text) ?? new WebAssembly.Module(binaryOf(text));
    modules.set(text, module);
    return module;
  } catch (error) {
    throw new TilepathError(
      'UNSUPPORTED',
      'the solver needs WebAssembly with SIMD, as in Chrome 110, Firefox 115 and Safari 16.4, and a ' +
        `Content-Security-Policy must allow "script-src 'wasm-unsafe-eval'" (${messageOf(error)})`,
    );
  }
}

function allocating<Result>(bytes: number, allocate: (pages: number) => Result): Result {
  try {
    return allocate(Math.ceil(bytes / PAGE_BYTES));
  } catch (error) {
    throw new StoreError(
      'OUT_OF_MEMORY',
      `can't allocate ${Math.ceil(bytes / 1e6)} MB for the tables (${messageOf(error)}); ` +
        'under a limit on address space (ulimit -v), run Node with --disable-wasm-trap-handler',
    );
  }
}

export function instantiate<Exports = Kernel>({ module, memory }: Machine): Exports {
  return new WebAssembly.Instance(module, { env: { memory } }).exports as Exports;
}

function isShared({ buffer }: WebAssembly.Memory): boolean {
  return Object.prototype.toString.call(buffer) !== '[object ArrayBuffer]';
}

/** The general kernel can work in any other's memory. */
export function generalKernelIn(memory: WebAssembly.Memory): GeneralKernel {
  return instantiate({ module: compile(BINARIES[variantName('general', isShared(memory))]), memory });
}

/** A machine whose memory is not shared, in a form that can be posted. */
export interface MachineCopy {
  readonly module: WebAssembly.Module;
  readonly bytes: Uint8Array;
}

export function copyOfMachine({ module, memory }: Machine): MachineCopy {
  return { module, bytes: new Uint8Array(memory.buffer) };
}

export function machineFrom({ module, bytes }: MachineCopy): Machine {
  const memory = allocating(bytes.length, (initial) => new WebAssembly.Memory({ initial }));
  new Uint8Array(memory.buffer).set(bytes);
  return { module, memory };
}

/** Hands out a machine's memory, which grows and never shrinks. Memory that is never touched costs nothing. */
export class Heap {
  private constructor(
    readonly machine: Machine,
    private end: number,
  ) {}

  private static of(module: WebAssembly.Module, shared: boolean, fixedEnd = FIXED_END): Heap {
    const limits = shared ? { shared, maximum: MAX_MEMORY_BYTES / PAGE_BYTES } : {};
    const memory = allocating(fixedEnd, (initial) => new WebAssembly.Memory({ initial, ...limits }));
    return new Heap({ module, memory }, fixedEnd);
  }

  static open(variant: Variant, shared: boolean): Heap {
    const binary = BINARIES[variantName(variant, shared)] ?? BINARIES[variantName('any', shared)];
    return Heap.of(
      compile(binary),
      shared,
      variant === 'beam' ? BEAM_FIXED_END : variant === 'general' ? 0 : FIXED_END,
    );
  }

  /** For `assembly/cohort-list.ts`. */
  static forCohorts(): Heap {
    return Heap.of(compile(COHORT_LIST), false, 0);
  }

  /** A new memory for a kernel that is compiled already. */
  static beside({ module, memory }: Machine): Heap {
    return Heap.of(module, isShared(memory));
  }

  /** Growing a memory that is not shared empties every view of it, so none may be kept over a pause. */
  get buffer(): ArrayBufferLike {
    return this.machine.memory.buffer;
  }

  /** Takes back all that lies past an address. It is handed out again as it is, not cleared. */
  rewind(address: number): void {
    this.end = address;
  }

  canTake(bytes: number): boolean {
    return this.end + bytes <= MAX_MEMORY_BYTES;
  }

  /** Each block starts on a cache line, and can be read a little past its end. */
  take(bytes: number): number {
    const address = this.end;
    const end = Math.ceil((address + bytes + 16) / 64) * 64;
    const have = this.buffer.byteLength;
    if (end > have) allocating(end - have, (pages) => this.machine.memory.grow(pages));
    this.end = end;
    return address;
  }
}
