import { messageOf, StoreError } from '../puzzle/errors.js';
import { BINARIES } from './binaries.generated.js';
import { FIXED_END } from './layout.js';
import { type Shape, variantName } from './variants.js';

/** The exports of `assembly/index.ts`. Addresses come back as signed numbers. */
export interface Kernel {
  buildLayer(first: number, end: number, depth: number, parity: number, scratch: number): number;
  transpose(first: number, end: number): void;
  place(work: number, blank: number): void;
  evaluate(work: number, blank: number): void;
  search(work: number, budget: number): number;
  makeChild(work: number, parent: number, edge: number): number;
  downhillMoves(work: number, blank: number): number;
}

/** All that a thread needs to run the kernel. If the memory is shared, it can be posted to a worker. */
export interface Machine {
  readonly module: WebAssembly.Module;
  readonly memory: WebAssembly.Memory;
}

const PAGE_BYTES = 65536;
export const MAX_MEMORY_BYTES = 2 ** 32 - PAGE_BYTES;

const modules = new Map<string, Promise<WebAssembly.Module>>();

function compile(shape: Shape, shared: boolean): Promise<WebAssembly.Module> {
  const name = variantName(variantName(shape, shared) in BINARIES ? shape : undefined, shared);
  let module = modules.get(name);
  if (!module) {
    const text = atob(BINARIES[name]);
    module = WebAssembly.compile(new Uint8Array(text.length).map((_, index) => text.charCodeAt(index)));
    modules.set(name, module);
  }
  return module;
}

export async function createMachine(shape: Shape, bytes: number, shared: boolean): Promise<Machine> {
  const module = await compile(shape, shared);
  const pages = Math.ceil(bytes / PAGE_BYTES);
  try {
    return { module, memory: new WebAssembly.Memory({ initial: pages, maximum: pages, shared }) };
  } catch (error) {
    throw new StoreError(
      'OUT_OF_MEMORY',
      `can't allocate ${Math.ceil(bytes / 1e6)} MB for the tables (${messageOf(error)}); ` +
        'under a limit on address space (ulimit -v), run Node with --disable-wasm-trap-handler',
    );
  }
}

export function instantiate({ module, memory }: Machine): Kernel {
  return new WebAssembly.Instance(module, { env: { memory } }).exports as unknown as Kernel;
}

/** Hands out addresses before the memory exists, so that its size is known first. */
export class AddressPlan {
  /** The bytes needed so far. */
  end = FIXED_END;

  /** Each block starts on a cache line, and can be read a little past its end. */
  take(bytes: number): number {
    const address = this.end;
    this.end = Math.ceil((address + bytes + 16) / 64) * 64;
    return address;
  }
}
