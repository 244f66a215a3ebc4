import { execFileSync } from 'node:child_process';
import { chmodSync, rmSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { build } from 'vite';
import { BROWSER_BINARIES, buildKernel } from './build-kernel.js';

const quiet = { configFile: false, logLevel: 'warn', publicDir: false } as const;
const forBrowser = { ...quiet, resolve: { alias: { './binaries.generated.js': BROWSER_BINARIES } } };
/** Loading the reader does nothing, so the worker, which reads no files, can leave it out. */
const treeshake = { moduleSideEffects: [{ test: /papaparse|src[\\/]text[\\/]/, sideEffects: false }] };
const comments = { legal: true, jsdoc: false };

await buildKernel();
rmSync('dist', { recursive: true, force: true });
execFileSync(process.execPath, [join('node_modules', 'typescript', 'bin', 'tsc'), '-p', 'tsconfig.build.json'], {
  stdio: 'inherit',
});

// Node gets a few bundles, because loading the modules one by one takes longer than solving a typical board.
// That goes for the packages that every command needs, too. The core is what a helper thread loads.
await build({
  ...quiet,
  ssr: { noExternal: ['commander', 'papaparse', '@exodus/bytes', 'msgpackr'] },
  build: {
    ssr: true,
    target: 'node20',
    outDir: 'dist/node',
    rolldownOptions: {
      input: {
        index: 'src/index.ts',
        cli: 'src/cli/main.ts',
        helper: 'src/node/helper-main.ts',
        'process-memory': 'src/node/process-memory.ts',
        contestant: 'src/cli/contestant.ts',
      },
      // Less text loads faster. The names stay, for stack traces.
      output: {
        entryFileNames: '[name].js',
        chunkFileNames: 'part-[name].js',
        minify: { mangle: false },
        comments,
        codeSplitting: {
          groups: [{ name: 'core', test: /src[\\/](puzzle|kernel|tables|search|runtime|package)[\\/]|errands/ }],
        },
      },
    },
  },
});
chmodSync(join('dist', 'node', 'cli.js'), 0o755);

// The browser's library is one file with its worker inside, so that no bundler has to be told about it. Bundlers get it
// with `Board` in a file apart, so that an app that imports only that can leave the rest out.
const libraries = {
  'dist/browser': { tilepath: 'src/browser/index.ts' },
  'dist/modules': { index: 'src/browser/modules.ts', engine: 'src/browser/index.ts', board: 'src/puzzle/board.ts' },
};
for (const [outDir, entry] of Object.entries(libraries)) {
  await build({
    ...forBrowser,
    build: {
      target: 'es2023',
      outDir,
      lib: { entry, formats: ['es'] },
      // Pages load it as it is, and Vite would leave a library's white space and comments in.
      rolldownOptions: { treeshake, output: { minify: true, comments } },
    },
    worker: { rolldownOptions: { treeshake } },
  });
}

await build({
  ...forBrowser,
  root: 'src/web',
  base: './',
  build: { target: 'es2023', outDir: resolve('dist/web'), emptyOutDir: true, assetsDir: '.', modulePreload: false },
});
