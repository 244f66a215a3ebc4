import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { main } from 'assemblyscript/asc';
import binaryen from 'assemblyscript/binaryen';
import type { Transform } from 'assemblyscript/transform';
import { textOf } from '../src/kernel/binary-text.js';
import { FIXED_SIZES, type Variant, variantName } from '../src/kernel/variants.js';
import { cellCount } from '../src/puzzle/size.js';

// `npm run build` imports the compiler and Vite before tsx, which would take several seconds to rewrite their code.

const KERNEL = join('src', 'kernel');
export const BROWSER_BINARIES = resolve(KERNEL, 'browser-binaries.generated.ts');
const OUTPUT = join(KERNEL, 'binaries.generated.ts');

/** The kernel is written as small functions, and V8 inlines none in WebAssembly. This does, up to a loop's size. */
const inlineHelpers = {
  afterCompile(module: binaryen.Module): void {
    binaryen.setAlwaysInlineMaxSize(150);
    module.runPasses(['inlining-optimizing']);
  },
} as unknown as Transform;

const ENTRIES: Record<string, string> = {
  general: 'general/index.ts',
  beam: 'beam/index.ts',
  'cohort-list': 'cohort-list.ts',
};

async function compile(variant: Variant | 'cohort-list', shared: boolean): Promise<string> {
  const size = typeof variant === 'string' ? undefined : variant;
  const constants = { FIXED_WIDTH: size?.width, FIXED_CELLS: size && cellCount(size) };
  let binary = '';
  const { error, stderr } = await main(
    [
      join(KERNEL, 'assembly', ENTRIES[String(variant)] ?? 'index.ts'),
      ...['--outFile', 'kernel.wasm', '-O3', '--noAssert', '--runtime', 'stub', '--enable', 'simd'],
      ...['--importMemory', '--noExportMemory'],
      ...(shared ? ['--sharedMemory', '--maximumMemory', '65536', '--enable', 'threads'] : []),
      ...Object.entries(constants).flatMap(([name, value]) => ['--use', `${name}=${value ?? 0}`]),
    ],
    {
      transforms: [inlineHelpers],
      writeFile: (_, contents) => {
        binary = textOf(contents as Uint8Array);
      },
    },
  );
  if (error) throw new Error(`The kernel does not compile:\n${stderr}`);
  return binary;
}

function fingerprint(): string {
  const sources = readdirSync(KERNEL, { recursive: true, encoding: 'utf8' }).filter((name) =>
    /(?<!generated)\.ts$/.test(name),
  );
  const inputs = [...sources.sort().map((name) => join(KERNEL, name)), import.meta.filename];
  return createHash('sha256')
    .update(Buffer.concat([...inputs, 'package.json'].map((path) => readFileSync(path))))
    .digest('hex');
}

/** Compiles each variant of the kernel into one TypeScript module, so that no platform has to fetch or read a file. */
export async function buildKernel(): Promise<void> {
  const banner = `// Made by scripts/build-kernel.ts from sources with the hash ${fingerprint()}.\n`;
  if ([OUTPUT, BROWSER_BINARIES].every((path) => existsSync(path) && readFileSync(path, 'utf8').startsWith(banner)))
    return;
  // A browser's memory is not shared, and it gets only the kernels that a page is likely to need.
  const binaries: Record<string, string> = {};
  const cohortList = `export const COHORT_LIST = ${JSON.stringify(await compile('cohort-list', false))};\n`;
  const write = (path: string): void =>
    writeFileSync(
      path,
      `${banner}${cohortList}export const BINARIES: Record<string, string> = ${JSON.stringify(binaries, null, 2)};\n`,
    );
  for (const variant of ['any', 'general', 'beam', FIXED_SIZES[0]] as const)
    binaries[variantName(variant, false)] = await compile(variant, false);
  write(BROWSER_BINARIES);
  for (const variant of ['any', 'general', 'beam', ...FIXED_SIZES] as const)
    binaries[variantName(variant, true)] = await compile(variant, true);
  write(OUTPUT);
}
