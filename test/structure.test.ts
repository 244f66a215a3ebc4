import { readFileSync } from 'node:fs';
import { dirname, join, relative, sep } from 'node:path';
import { expect, test } from 'vitest';
import { OPTIONS } from '../src/engine/option-table.js';
import { filesIn } from './helpers.js';

const PORTABLE = [
  'puzzle',
  'text',
  'kernel',
  'runtime',
  'tables',
  'pdb',
  'ida',
  'auto',
  'searches',
  'variants',
  'engine',
  'features',
  'api',
];
const ORDER = [...PORTABLE, 'portable', 'hosts', 'index', 'cli', 'web'];

const sources = filesIn('src').filter((path) => /(?<!generated|\.d)\.ts$/.test(path));
const partsOf = (path) => relative('src', path).replace(/\.ts$/, '').split(sep);
const layerOf = (path) => partsOf(path)[0];
/** What each file imports, types and late imports included: the paths of files, and the names of packages. */
const imports = new Map(
  sources.map((file) => [
    file,
    Array.from(readFileSync(file, 'utf8').matchAll(/(?:from |import\()'([^']+)'/g), ([, name]) =>
      name.startsWith('.') ? join(dirname(file), name).replace(/(\.js)?$/, '.ts') : name,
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
  // A set of pattern databases has the automaton among its tables, and the hot loop of IDA* looks them up.
  const rankOf = (path) => ORDER.indexOf(layerOf(path).replace('pdb', 'ida'));
  expect(edges.filter(({ from, to }) => rankOf(to) > rankOf(from))).toEqual([]);
});

test('no import runs in a circle', () => {
  expect(sources.filter((file) => reachedFrom(file).includes(file))).toEqual([]);
});

test('pattern databases and IDA* need no variant, no other search and nothing of auto', () => {
  const mission = sources.filter((file) => ['pdb', 'ida'].includes(layerOf(file)));
  const needed = new Set(
    reachedFrom(...mission)
      .filter(isOwn)
      .map(layerOf),
  );
  expect([...needed].sort()).toEqual(['ida', 'kernel', 'pdb', 'puzzle', 'runtime', 'tables']);
});

test('only the list of variants looks into their folders, but for two users of slides', () => {
  const variantOf = (path) => (layerOf(path) === 'variants' && partsOf(path).length > 2 ? partsOf(path)[1] : undefined);
  const inward = edges.filter(({ from, to }) => variantOf(to) && variantOf(to) !== variantOf(from));
  const strangers = inward.filter(({ from }) => from !== join('src', 'variants', 'index.ts'));
  expect(inward.length).toBeGreaterThan(strangers.length);
  expect(new Set(strangers.map(({ from, to }) => `${variantOf(from) ?? layerOf(from)} ${variantOf(to)}`))).toEqual(
    new Set(['loose multi-tile', 'web multi-tile']),
  );
});

test('behind the door, nothing asks for the metric or whether there is a cost', () => {
  const behind = ['kernel', 'runtime', 'tables', 'pdb', 'ida', 'auto', 'searches', 'engine'];
  const asks = (file) =>
    /metricOf|\.slides\b|MULTI_TILE|(options|flags)\.(metric|cost)|\.costs\b/.test(readFileSync(file, 'utf8'));
  expect(asks(join('src', 'text', 'playback.ts'))).toBe(true);
  expect(sources.filter((file) => behind.includes(layerOf(file)) && asks(file))).toEqual([]);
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
  expect(packages.sort()).toEqual([
    '@exodus/bytes/encoding-lite.js',
    '@exodus/bytes/hex.js',
    'engine-script',
    'papaparse',
  ]);
});

test('of the portable folders, only the table of options names a flag', () => {
  const flags = Object.values(OPTIONS).flatMap(({ flag }) => flag?.split(' ')[0] ?? []);
  const namesFlag = (file) =>
    readFileSync(file, 'utf8')
      .match(/--[a-z-]+/g)
      ?.some((word) => flags.includes(word));
  expect(sources.filter((file) => PORTABLE.includes(layerOf(file)) && namesFlag(file))).toEqual([
    join('src', 'engine', 'option-table.ts'),
  ]);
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
