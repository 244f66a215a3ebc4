import { cpSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { dirname, join } from 'node:path';
import { buildSync } from 'esbuild';
import { beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { EXAMPLE, expectOptimal, jsonLines, start, succeed, tempFolder, until } from '../helpers.js';
import { CHROMIUM, launch } from './browser.js';
import { freePort, SERVER, startServer, startWorker } from './server.js';

/* The package inside other people's tools. */

/** Long enough for a second thread to start. */
const SLOW = '0 12 9 13/15 11 10 14/3 7 2 5/4 8 6 1';
const WORK = `async function work() {
  const notes = new Set();
  const onProgress = ({ type, code }) => type === 'note' && notes.add(code);
  const { length } = await solve('${EXAMPLE}', { onProgress, threads: 2 });
  const { nodes } = await solve('${SLOW}', { threads: 2, partition: '6-6-3', nodeLimit: 3e7 });
  return { length, isLong: nodes > 1e7, notes: [...notes].sort(), moves: new Board([[1, 2], [0, 3]]).manhattan() };
}`;
const SCRIPT = `import { Board, solve } from 'tilepath';\n${WORK}\nwork().then((result) => console.log(JSON.stringify(result)));`;
const IN_BUNDLE = { length: 52, isLong: true, moves: 1, notes: ['building-in-memory', 'one-thread'] };
const WHOLE = { ...IN_BUNDLE, notes: ['building'] };

let tarball;
let app;

function write(folder, files) {
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  }
  return folder;
}

async function project(...packages) {
  const folder = write(tempFolder(), { 'package.json': '{ "name": "stranger", "private": true }' });
  await succeed('npm', ['install', '--save-exact', ...packages], folder);
  await succeed('npm', ['install', tarball], folder);
  return folder;
}

function freshStore() {
  return { TILEPATH_STORE: tempFolder() };
}

beforeAll(async () => {
  const { scripts: _, ...manifest } = JSON.parse(readFileSync('package.json', 'utf8'));
  const folder = write(tempFolder(), { 'package.json': JSON.stringify(manifest) });
  cpSync('dist', join(folder, 'dist'), { recursive: true });
  tarball = join(folder, (await succeed('npm', ['pack', '--silent'], folder)).trim());
  app = await project('webpack@5', 'next@16', 'react@19', 'react-dom@19', 'jest@30', 'jest-environment-jsdom@30');
  write(app, { 'main.mjs': SCRIPT });
});

test.each(['esm', 'cjs'])(
  "esbuild's %s bundle solves by itself, and with the package external has it all",
  async (format) => {
    const name = `bundle.${format === 'esm' ? 'mjs' : 'cjs'}`;
    for (const [folder, external, expected] of [
      [tempFolder(), [], IN_BUNDLE],
      [app, ['tilepath'], WHOLE],
    ]) {
      const options = { bundle: true, platform: 'node', format, external, outfile: join(folder, name) };
      expect(buildSync({ entryPoints: [join(app, 'main.mjs')], ...options }).warnings).toEqual([]);
      expect(JSON.parse(await succeed(process.execPath, [name], folder, freshStore()))).toEqual(expected);
    }
  },
);

test("webpack's bundle solves, beside the package and without it", async () => {
  const folder = tempFolder();
  cpSync(join(app, 'main.mjs'), join(folder, 'main.mjs'));
  await succeed('npm', ['install', '--prefix', folder, tarball], folder);
  const config = {
    mode: 'production',
    target: 'node',
    context: folder,
    entry: './main.mjs',
    output: { path: join(folder, 'out') },
  };
  const build = `require('webpack')(${JSON.stringify(config)}, (_, stats) => console.log(stats.toString('errors-warnings')))`;
  expect((await succeed(process.execPath, ['-e', build], app)).trim()).toBe('webpack compiled successfully');
  const run = async () => JSON.parse(await succeed(process.execPath, ['out/main.js'], folder, freshStore()));
  expect(await run()).toMatchObject({ length: 52, isLong: true });
  await succeed('npm', ['uninstall', '--prefix', folder, 'tilepath'], folder);
  expect(await run()).toEqual(IN_BUNDLE);
});

describe.runIf(CHROMIUM)('in a browser', () => {
  async function open(url, ...flags) {
    const browser = await launch(...flags);
    onTestFinished(() => browser.close());
    const page = await browser.newPage();
    await page.goto(url);
    return page;
  }

  test.each([
    ['no configuration', '{}', [], { length: 52, isLong: true }],
    ['webpack', '{}', ['--webpack'], { length: 52, isLong: true }],
    ['the package external', "{ serverExternalPackages: ['tilepath'] }", [], WHOLE],
  ])('Next.js with %s solves in a route and in a client component', async (_, config, flags, expected) => {
    write(app, {
      'next.config.mjs': `export default ${config};`,
      'app/layout.js': 'export default ({ children }) => <html lang="en"><body>{children}</body></html>;',
      'app/api/route.js': `import { Board, solve } from 'tilepath';\n${WORK}\nexport const GET = async () => Response.json(await work());`,
      'app/page.js': `'use client';
        import { useEffect, useState } from 'react';
        import { Board, solve } from 'tilepath';
        export default function Page() {
          const [length, setLength] = useState();
          useEffect(() => void solve('${EXAMPLE}').then((result) => setLength(result.length)), []);
          return <p>{new Board([[1, 2], [0, 3]]).manhattan()} {length}</p>;
        }`,
    });
    const [next, port] = [join(app, 'node_modules/next/dist/bin/next'), String(await freePort())];
    const env = { ...freshStore(), NEXT_TELEMETRY_DISABLED: '1', NODE_ENV: 'production' };
    expect(await start(process.execPath, [next, 'build', ...flags], { cwd: app, env }).done).toMatchObject({
      code: 0,
      stderr: '',
      stdout: expect.not.stringMatching(/warning/i),
    });
    const server = start(process.execPath, [next, 'start', '-H', '127.0.0.1', '-p', port], { cwd: app, env });
    onTestFinished(() => void server.child.kill());
    await until(() => server.output.stdout.includes('Ready'));
    expect(await (await fetch(`http://127.0.0.1:${port}/api`)).json()).toMatchObject(expected);
    const page = await open(`http://127.0.0.1:${port}/`);
    await expect.poll(() => page.textContent('p'), { timeout: 60_000 }).toBe('1 52');
  });

  test.each([
    ["script-src 'self'; worker-src blob:", /^UNSUPPORTED .*SIMD.*'wasm-unsafe-eval'/],
    ["script-src 'self' 'wasm-unsafe-eval'", /^WORKER_FAILED .*worker-src blob:/],
    ["script-src 'self' 'wasm-unsafe-eval'; worker-src blob:", /^52$/],
    // V8 has no SIMD on a processor without SSE4.1.
    ...(process.arch === 'x64' ? [['', /^UNSUPPORTED .*SIMD.*SIMD unsupported/, '--js-flags=--no-enable-sse4-1']] : []),
  ])('under the policy "%s", a solve answers %s', async (policy, expected, ...flags) => {
    const files = {
      '/': '<script type="module" src="main.js"></script>',
      '/tilepath.js': readFileSync('dist/browser/tilepath.js'),
      '/main.js': `import { solve } from './tilepath.js';
        document.title = await solve('${EXAMPLE}').then(({ length }) => length, ({ code, message }) => code + ' ' + message);`,
    };
    const server = createServer(({ url }, response) => {
      const type = url === '/' ? 'text/html' : 'text/javascript';
      response.writeHead(200, { 'content-type': type, 'content-security-policy': policy }).end(files[url]);
    });
    await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
    onTestFinished(() => void server.close());
    const page = await open(`http://127.0.0.1:${server.address().port}/`, ...flags);
    await expect.poll(() => page.title(), { timeout: 60_000 }).toMatch(expected);
  });
});

test.each([
  ['cjs', "const { Board, generate, openEngine, parseBoards, Solver, solve } = require('tilepath');", []],
  [
    'mjs',
    "import { Board, generate, openEngine, parseBoards, Solver, solve } from 'tilepath';",
    ['--experimental-vm-modules'],
  ],
])('Jest with jsdom solves, from a .%s file', async (ending, header, flags) => {
  write(app, {
    [`game.test.${ending}`]: `${header}
      test('solves', async () => {
        expect(new Solver(new Board([[0, 1, 3], [4, 2, 5], [7, 8, 6]])).moves()).toBe(4);
        expect(parseBoards('813402765')).toHaveLength(1);
        expect((await solve('${EXAMPLE}')).length).toBe(52);
        const [board] = await generate({ size: '3x3', length: 20, seed: 1 });
        const engine = await openEngine({ size: '3x3' });
        expect(engine.heuristic(board).value).toBe(20);
        await engine.close();
      }, 100_000);`,
  });
  await succeed(
    process.execPath,
    [...flags, 'node_modules/jest/bin/jest.js', '--env=jsdom', `game.test.${ending}`],
    app,
  );
});

test('helper threads start under NODE_OPTIONS=--input-type=module', async () => {
  const env = { ...freshStore(), NODE_OPTIONS: '--input-type=module' };
  expect(JSON.parse(await succeed(process.execPath, ['-e', SCRIPT], app, env))).toEqual(WHOLE);
});

// CI names a newer Node than its own.
test.runIf(process.env.TILEPATH_OTHER_NODE)('Node 24 solves too', async () => {
  const node = process.env.TILEPATH_OTHER_NODE;
  expect(await succeed(node, ['--version'], app)).toMatch(/^v24/);
  expect(JSON.parse(await succeed(node, ['main.mjs'], app, freshStore()))).toEqual(WHOLE);
  expect(await succeed(node, ['node_modules/.bin/tilepath', 'solve', EXAMPLE], app)).toContain('52 moves, optimal');
});

test.runIf(SERVER).each([
  ['4.0.0', '4.28.5'],
  ['5', '5'],
])('it installs beside BullMQ %s and ioredis %s, and its queue works on them', async (bullmq, ioredis) => {
  const command = join(await project(`bullmq@${bullmq}`, `ioredis@${ioredis}`), 'node_modules/.bin/tilepath');
  const { port, url, redis } = await startServer(undefined, [
    '--user',
    'tenant',
    'on',
    '>own',
    '~*',
    '+@all',
    '-@dangerous',
  ]);
  const env = { TILEPATH_QUEUE: `redis://tenant:own@127.0.0.1:${port}` };
  const worker = start(command, ['worker'], { env });
  onTestFinished(() => void worker.child.kill('SIGKILL'));
  await until(() => worker.output.stderr.includes('Working for'));
  const run = await start(command, ['solve', EXAMPLE, '--json', '--heuristic', 'manhattan'], { env }).done;
  expectOptimal(jsonLines(run)[0], 52);
  expect(run.stderr + worker.output.stderr).not.toContain('queue');

  // A worker of BullMQ 6 sleeps until there is a marker.
  worker.child.kill('SIGKILL');
  await worker.done;
  await redis.flushall();
  const waiting = start(command, ['solve', EXAMPLE, '--json'], { env });
  await until(async () => waiting.child.exitCode !== null || (await redis.exists('bull:tilepath:marker')));
  await startWorker(url);
  expectOptimal(jsonLines(await waiting.done)[0], 52);
});
