import { readFileSync } from 'node:fs';
import { dirname, join, relative, sep } from 'node:path';
import { expect, test } from 'vitest';
import { filesIn } from './helpers.js';

const PORTABLE = [
  'puzzle',
  'text',
  'kernel',
  'tables',
  'search',
  'classic',
  'fast',
  'runtime',
  'supply',
  'planner',
  'engine',
  'guide',
  'api',
];
const ORDER = [...PORTABLE, 'portable', 'package', 'store', 'node', 'queue', 'index', 'cli', 'browser', 'web'];
const FOR_BROWSERS = [...PORTABLE, 'portable', 'browser', 'web'];

const sources = filesIn('src').filter((path) => path.endsWith('.ts'));
const layerOf = (path) =>
  relative('src', path)
    .split(sep)[0]
    .replace(/\.[jt]s$/, '');
const imports = sources.flatMap((file) =>
  [...readFileSync(file, 'utf8').matchAll(/(?:from |import\()'([^']+)'/g)].map(([, name]) => ({
    file,
    name,
    from: layerOf(file),
    to: name.startsWith('.') ? layerOf(join(dirname(file), name)) : undefined,
  })),
);

test('imports go in one direction', () => {
  expect(imports.length).toBeGreaterThan(300);
  const upward = imports.filter(({ from, to }) => !ORDER.includes(from) || ORDER.indexOf(to) > ORDER.indexOf(from));
  // A Board takes its goal and its moves as text too.
  expect(upward.map(({ name }) => name)).toEqual([
    '../text/notation.js',
    '../text/playback.js',
    '../text/goal-text.js',
  ]);
});

test('a Board needs no package, and of the reader only what takes a line apart', () => {
  const needed = new Set([join('src', 'puzzle', 'board.ts')]);
  for (const path of needed) {
    for (const { name, to } of imports.filter(({ file }) => file === path))
      needed.add(to ? join(dirname(path), name).replace(/js$/, 'ts') : name);
  }
  expect([...needed].filter((path) => !path.startsWith('src') || /records|reader|scanner/.test(path))).toEqual([]);
});

test('the portable folders import nothing of Node, and packages only for bytes and CSV', () => {
  const outward = imports.filter(({ from, to }) => FOR_BROWSERS.includes(from) && !FOR_BROWSERS.includes(to));
  expect(outward.map(({ name }) => name)).toEqual(['engine-script', '@exodus/bytes/encoding-lite.js', 'papaparse']);
});

test('the command line, the queue and the page reach the engine only through the front door', () => {
  expect(
    imports.filter(({ from, to }) => to === 'engine' && !['engine', 'guide', 'api', 'node'].includes(from)),
  ).toEqual([]);
});

test('the core names no flag of the command line', () => {
  const core = sources.filter((file) => PORTABLE.includes(layerOf(file)) && !file.includes('generated'));
  const flags = /--(size|goal|columns|pairs|partition|store|fast|force|deep|\w+-limit)\b/;
  expect(core.filter((file) => flags.test(readFileSync(file, 'utf8')))).toEqual([]);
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
