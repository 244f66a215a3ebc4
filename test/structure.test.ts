import { readFileSync } from 'node:fs';
import { dirname, join, relative, sep } from 'node:path';
import { expect, test } from 'vitest';
import { filesIn } from './helpers.js';

const PORTABLE = ['puzzle', 'text', 'kernel', 'runtime', 'tables', 'planner', 'search', 'engine', 'features', 'api'];
const ORDER = [...PORTABLE, 'portable', 'hosts', 'index', 'cli', 'web'];

const sources = filesIn('src').filter((path) => /(?<!generated|\.d)\.ts$/.test(path));
const partsOf = (path) => relative('src', path).replace(/\.ts$/, '').split(sep);
const layerOf = (path) => partsOf(path)[0];
/** What each file imports, types and late imports included: the paths of files, and the names of packages. */
const imports = new Map(
  sources.map((file) => [
    file,
    Array.from(readFileSync(file, 'utf8').matchAll(/(?:from |import\()'([^']+)'/g), ([, name]) =>
      name.startsWith('.') ? join(dirname(file), name).replace(/js$/, 'ts') : name,
    ),
  ]),
);
const isOwn = (path) => path.startsWith(`src${sep}`);
const edges = [...imports].flatMap(([from, all]) => all.filter(isOwn).map((to) => ({ from, to })));

/** All that some files import, directly or not. */
function reachedFrom(...files) {
  const reached = new Set(files.flatMap((file) => imports.get(file)));
  for (const file of reached) for (const next of imports.get(file) ?? []) reached.add(next);
  return [...reached];
}

test('imports go from later folders to earlier ones', () => {
  expect([...new Set(sources.map(layerOf))].sort()).toEqual(ORDER.toSorted());
  expect(edges.filter(({ from, to }) => ORDER.indexOf(layerOf(to)) > ORDER.indexOf(layerOf(from)))).toEqual([]);
});

test('no import runs in a circle', () => {
  expect(sources.filter((file) => reachedFrom(file).includes(file))).toEqual([]);
});

test('only the list of the kinds of table looks into their folders', () => {
  const isKind = (path) => layerOf(path) === 'tables' && sources.includes(join(dirname(path), 'index.ts'));
  const kindOf = (path) => (isKind(path) ? partsOf(path)[1] : undefined);
  const inward = edges.filter(({ from, to }) => kindOf(to) && kindOf(to) !== kindOf(from));
  expect([...new Set(inward.map(({ from }) => from))]).toEqual([join('src', 'tables', 'kinds.ts')]);
});

test('a Board needs no package, and nothing that reads files or searches', () => {
  const needed = reachedFrom(join('src', 'api', 'board.ts'));
  expect(new Set(needed.map((path) => (isOwn(path) ? layerOf(path) : path)))).toEqual(new Set(['puzzle', 'text']));
  expect(needed).not.toContain(join('src', 'text', 'board-reader.ts'));
  expect(reachedFrom(join('src', 'api', 'front-door.ts'))).toContain(join('src', 'text', 'board-reader.ts'));
});

test('what a browser loads imports nothing of Node, and packages only for bytes and CSV', () => {
  const entries = [
    ['hosts', 'browser', 'index.ts'],
    ['hosts', 'browser', 'engine-thread.ts'],
    ['web', 'main.ts'],
  ];
  const packages = reachedFrom(...entries.map((parts) => join('src', ...parts))).filter((path) => !isOwn(path));
  expect(packages.sort()).toEqual(['@exodus/bytes/encoding-lite.js', 'engine-script', 'papaparse']);
});

test('the portable folders name no flag of the command line', () => {
  const textOf = (files) => files.map((file) => readFileSync(file, 'utf8')).join('');
  const flags = new Set(textOf(sources.filter((file) => layerOf(file) === 'cli')).match(/(?<=')--[a-z-]+/g));
  expect(flags).toContain('--time-limit');
  const named = textOf(sources.filter((file) => PORTABLE.includes(layerOf(file)))).match(/--[a-z-]+/g) ?? [];
  expect(named.filter((flag) => flags.has(flag))).toEqual([]);
});

test('every exported value has a user in another file', () => {
  const texts = [...sources, ...filesIn('scripts'), ...filesIn('test').filter((path) => path.endsWith('.ts'))].map(
    (file) => ({ file, text: readFileSync(file, 'utf8') }),
  );
  const unused = texts.flatMap(({ file, text }) =>
    [...text.matchAll(/^export (?:async )?(?:function\*?|class|const) (\w+)/gm)]
      .filter(([, name]) => !texts.some((other) => other.file !== file && new RegExp(`\\b${name}\\b`).test(other.text)))
      .map(([, name]) => `${file}: ${name}`),
  );
  expect(unused).toEqual([]);
});

test('the lock file names no registry', () => {
  expect(readFileSync('package-lock.json', 'utf8')).not.toMatch(/"resolved"/);
});
