import { expect, test } from 'vitest';
import { Board, generate, parseBoards } from '../../src/index.js';
import { BoardReader, goalBoard, readBoard } from '../../src/text/boards.js';
import { cli } from '../helpers.js';
import { flat, G, grid, H, list, nested, readAll, rowsOf, S, slashes, T } from './entries.js';

const [SG, TG, TH] = [`${S}>${G}`, `${T}>${G}`, `${T}>${H}`];
const linesOf = (text, options?) => readAll(text, options).lines;

const NAMES = [
  ['start', 'goal'],
  ['from', 'to'],
  ['initial_state', 'goal_state'],
  ['initialBoard', 'targetBoard'],
  ['START', 'GOAL_STATE'],
  ['puzzle', 'solved'],
  ['src', 'dst'],
  ['board', 'finalState'],
  ['startstate', 'goalstate'],
  ['begin', 'end'],
];
const FORMS = {
  python: (name, tiles) => `${name} = ${nested(tiles)}`,
  tuple: (name, tiles) => `${name} = (${flat(tiles, ', ')})  # three by three`,
  numpy: (name, tiles) => `${name} = np.array(${nested(tiles, '[]', ',\n    ')}, dtype=np.uint8)`,
  matlab: (name, tiles) => `${name} = [${rowsOf(tiles).join('; ')}];`,
  java: (name, tiles) => `private static final int[][] ${name} = new int[][] ${nested(tiles, '{}')};`,
  c: (name, tiles) => `int ${name}[3][3] =\n{\n${nested(tiles, '{}', ',\n').slice(1, -1)}\n};`,
  cpp: (name, tiles) => `std::vector<std::vector<int>> ${name} = ${nested(tiles, '{}')};`,
  rust: (name, tiles) => `let mut ${name}: [[u8; 3]; 3] = ${nested(tiles)};`,
  go: (name, tiles) => `${name} := [][]int${nested(tiles, '{}')}`,
  r: (name, tiles) => `${name} <- c(${flat(tiles, ', ')})`,
  string: (name, tiles) => `const ${name} = "${tiles}";`,
  yaml: (name, tiles) => `${name}:\n${grid(tiles, '  - [', ', ').replace(/$/gm, ']')}`,
  line: (name, tiles) => `${name}: ${flat(tiles)}`,
  bare: (name, tiles) => `${name}: ${slashes(tiles)}`,
  heading: (name, tiles) => `${name}\n${grid(tiles)}`,
  ruled: (name, tiles) => `**${name}:**\n------\n\n${grid(tiles)}\n`,
  hanging: (name, tiles) => `${name}: ${grid(tiles, '      ').trim()}`,
  sheet: (name, tiles) => `${name};;\n${grid(tiles, '', ';')}\n;;`,
};

test.each(Object.keys(FORMS))('a labelled goal is the goal, in either order, in the form %s', (form) => {
  for (const [start, goal] of NAMES) {
    const parts = [FORMS[form](start, S), FORMS[form](goal, G)];
    for (const text of [parts.join('\n'), parts.toReversed().join('\n').replaceAll('\n', '\r\n')])
      expect(linesOf(text), text).toEqual([SG]);
  }
});

test.each([
  [`${grid(S)}\nGoal state:\n${grid(G)}`, [SG]],
  [`Enter the initial state:\n${grid(S)}\nEnter the goal state (0 is the blank):\n${grid(G)}`, [SG]],
  [`== Start ==\n3\n${grid(S)}\n== Goal ==\n3\n${grid(G)}`, [SG]],
  [`[start]\n${grid(S)}\n[goal]\n${grid(G)}`, [SG]],
  [`${grid(S)}\nGoal: ${flat(G)}`, [SG]],
  [`Start (3x3):\n${flat(S)}\nGoal (3x3):\n${grid(G)}`, [SG]],
  [`Start\n${grid(S)}\nGoal\nsnail`, [`${S}>snail`]],
  [`vector<int> goal{${flat(G, ',')}};\nvector<int> b{${flat(S, ',')}};`, [SG]],
  [`/* goal: ${flat(G)} */\n${S}`, [SG]],
  [`# Goal state - ${flat(G)}\n${S}`, [SG]],
  [`# Goal: reach ${flat(G)} in as few moves as you can, and without any help\n${S}`, [SG]],
  [`# Solved:\n${grid(G, '# ')}\n${S}`, [SG]],
  [`start ${flat(S)}\ngoal ${flat(G)}`, [SG]],
  [`start,${flat(S, ',')}\ngoal,${flat(G, ',')}`, [SG]],
  [`start: ${flat(S)}, goal: ${flat(G)}`, [SG]],
  [`start = ${list(S)}; goal = ${list(G)}`, [SG]],
  [`solve(start=${list(S)}, goal=${list(G)})`, [SG]],
  [`solve(${nested(S)}, goal="snail")`, [`${S}>snail`]],
  [`const puzzle = {\n  start: ${list(S)},\n  goal: ${list(G)}, // reversed\n};`, [SG]],
  [`# start\n${grid(S)}\n# goal\n${grid(G)}`, [SG]],
  [`## Goal state\n\n${grid(G)}\n\n## Start state\n\n${grid(S)}`, [SG]],
  [`${flat(S)}  # start\n${flat(G)}  # goal`, [SG]],
  [`# Goal state: ${flat(G)}\n${flat(S)}`, [SG]],
  [`// target = ${nested(G)}\n${flat(S)}`, [SG]],
  [`% goal: ${flat(G)}\n${flat(S)}`, [SG]],
  [`# The goal is ${slashes(G)} (reversed)\n${flat(S)}`, [SG]],
  [`# goal:\n${grid(G, '#   ')}\n# made by hand\n${grid(S)}`, [SG]],
  [`# Goal state\n#\n# (0 is the blank)\n${grid(G, '# ')}\n${grid(S)}`, [SG]],
  [`# goal: ${grid(G, '#       ').slice(8)}\n${grid(S)}`, [SG]],
  [`${grid(S)}\n# goal: ${slashes(G)}`, [SG]],
  [`${grid(S)}\n# goal:\n${grid(G, '# ')}`, [SG]],
  [`# goal: Snail (a spiral)\n${S}`, [`${S}>snail`]],
  [`# goal: first, as in Korf\n${S}`, [`${S}>first`]],
  [`Goal: first\n${S}`, [`${S}>first`]],
  [`${S}\n# goal: ${G}\n${T}`, [S, TG]],
  [`# goal: ${G}\n${S}\n# goal: ${H}\n${T}`, [SG, TH]],
  [`${S}\n# goal: ${G}\n${T}\n# goal: ${H}`, [SG, TH]],
  [`goal: ${G}\n${S}\n${T}`, [SG, TG]],
  [`${S}\n${T}\ngoal: ${G}`, [SG, TG]],
  [`start: ${S}\ngoal: ${G}\nstart: ${T}`, [SG, TG]],
  [`2\nStart 1\n${grid(S)}\nGoal 1\n${grid(G)}\nStart 2\n${grid(T)}\nGoal 2\n${grid(H)}`, [SG, TH]],
  [`goal: ${G}\nstart: ${S}\ngoal: ${H}\nstart: ${T}`, [SG, TH]],
  ['1 2 3/4 0 5\ngoal: 5 4 3 2 1 0', ['123405>543210']],
])('%j states its goal', (text, expected) => {
  expect(linesOf(text)).toEqual(expected);
});

test.each([
  '# Goal: first try to beat 30 moves',
  '# goal: last one to finish buys lunch',
  '# Goal: first, warm up',
  '# Goal: have some fun',
  '# target: 30 moves',
  '# Goal:\n# be quick about it',
  'Target: 20 moves',
  'Target practice',
  'Distance to goal: 14',
  'Boards for the usual goal:',
  'Solved',
])('%j sets no goal', (title) => {
  expect(linesOf(`${title}\n${S}\n${T}`)).toEqual([S, T]);
});

test.each([
  [`start = ${list(S)}\ngoal = list(range(9))`, /^2: the goal: /],
  [`goal = SOLVED\nstart = ${list(S)}`, /^1: the goal: /],
  [`Start\n${grid(S)}\nGoal`, /^5: the goal: no board follows "Goal"/],
  [`Start\n${grid(S)}\nGoal\n8 7 6\n5 4 3\n2 11 0`, /^8: the goal: tile 11/],
  [`Start\n${grid(S)}\nGoal\n8 7 6\n5 4 3`, /^6: the goal is 3x2/],
  [`# goal: spiral\n${S}`, /^1: the goal: "spiral"/],
  [`# goal:\n# 8 7 6\n# 5 4 3\n${S}`, /^1: the goal/],
  [`start: ${S}\ngoal: 1 2/3 0`, /the goal is 2x2, but the board is 3x3/],
  [`start = ${list(S)}\ngoals = [${list(G)}, ${list(H)}]`, /two goals/],
  [`start, goal = ${list(S)}, ${list(G)}`, /assigned together/],
  [`{"board": "${S}", "end": "876543200"}`, /the goal: the blank appears twice/],
  [`goal: ${G}`, /a goal, and no board/],
])('%j is one error, and no board with another goal', (text, message) => {
  expect(linesOf(text)).toEqual([expect.stringMatching(message)]);
});

test('among boards that each have a goal, one without is an error', () => {
  expect(linesOf(`${S}\ngoal: ${G}\n${T}\ngoal: ${H}\n${S}`)).toEqual([SG, TH, expect.stringMatching(/^5: no goal/)]);
});

test('a goal below more boards than are held back is an error', () => {
  for (const goal of [`goal: ${G}`, `# goal: ${G}`])
    expect(linesOf(`${`${S}\n`.repeat(3000)}${goal}`).at(-1)).toMatch(/^3001: this (is a )?goal/);
});

test('a start waits for its goal while the input pauses', () => {
  const reader = new BoardReader({});
  const answers = (text) => [...reader.push(text), ...reader.settle()].map(({ board }) => board.goal.join(''));
  expect([`start: ${S}\n`, `goal: ${G}\n`, `start: ${T}\n`, `goal: ${H}\n`].map(answers)).toEqual([[], [G], [], [H]]);
});

test('with pairs, every second board is a goal, and a bad one spoils only its pair', () => {
  const pairs = { pairs: true };
  expect(linesOf([S, G, T, H].join('\n'))).toEqual([S, G, T, H]);
  expect(linesOf(`2\n${[S, G, T, H].map((tiles) => grid(tiles)).join('\n\n')}`, pairs)).toEqual([SG, TH]);
  expect(linesOf(`# goal: last\n${flat(S)}, ${flat(G)}`, pairs)).toEqual([SG]);
  expect(linesOf(`goal: ${G}\nstart: ${S}`, pairs)).toEqual([SG]);
  expect(linesOf([S, '876543211', T, H, S].join('\n'), pairs)).toEqual([
    expect.stringMatching(/^2: the goal: tile 1 appears twice/),
    TH,
    expect.stringMatching(/^5: .*no goal follows/),
  ]);
  expect(readBoard(`${S}\n${G}`, pairs).goal.join('')).toBe(G);
  expect(() => readBoard(`${S}\n${G}`, {})).toThrow(/option pairs/);
  expect(() => parseBoards(`${S}\n${G}`, { pairs: true, goal: 'first' })).toThrow(/no other goal/);
});

test.each([
  '123804765',
  'Snail',
  ' SNAIL ',
  '1,2,3;8,x,4;7,6,5',
  '[[1,2,3],[8,0,4],[7,6,5]]',
  '3\n1 2 3\n8 9 4\n7 6 5',
])('a Board takes the goal %j as an option does', (goal) => {
  const boards = [new Board([...S].map(Number), { goal }), readBoard(S, { goal }), goalBoard({ size: 3, goal })];
  expect(boards.map((board) => board.goal.join(''))).toEqual(['123804765', '123804765', '123804765']);
});

const ALIKE = { tiles: [1, 2, 1, 1, 2, 2, 0, 1, 2, 3, 3, 3], goal: [1, 1, 1, 1, 2, 2, 2, 2, 3, 3, 3, 0] };
const OPEN = { tiles: [8, 1, 3, 4, 0, 2, 7, 6, 5], goal: [1, 2, 3, -1, -1, -1, -1, -1, -1] };

test.each([
  [ALIKE, '# goal: 1 1 1 1/2 2 2 2/3 3 3 0\n1 2 1 1/2 2 0 1/2 3 3 3', {}],
  [ALIKE, '1 2 1 1\n2 2 0 1\n2 3 3 3\n', { goal: '1 1 1 1\n2 2 2 2\n3 3 3 _' }],
  [
    ALIKE,
    '1,2,1,1\r\n2,2,,1\r\n2,3,3,3\r\n',
    { goal: [ALIKE.goal.slice(0, 4), ALIKE.goal.slice(4, 8), ALIKE.goal.slice(8)] },
  ],
  [ALIKE, 'Start:\n1 2 1 1\n2 2 0 1\n2 3 3 3\n\nGoal:\n1 1 1 1\n2 2 2 2\n3 3 3 0\n', {}],
  [ALIKE, 'start = [[1,2,1,1],[2,2,0,1],[2,3,3,3]]\ngoal = [[1,1,1,1],[2,2,2,2],[3,3,3,0]]', {}],
  [ALIKE, '1 2 1 1\n2 2 0 1\n2 3 3 3\n1 1 1 1\n2 2 2 2\n3 3 3 0\n', { pairs: true }],
  [ALIKE, JSON.stringify({ board: ALIKE.tiles, goal: ALIKE.goal, width: 4, height: 3 }), {}],
  [OPEN, '# goal: first-row\n8 1 3/4 0 2/7 6 5', {}],
  [OPEN, '# Goal: first row\n?\n8 1 3\n4 0 2\n7 6 5', {}],
  [OPEN, '8 1 3 4 0 2 7 6 5\n1 2 3 ? ? ? ? ? ?', { pairs: true }],
  [OPEN, '813402765', { goal: [[1, 2, 3], [...'???'], [...'???']] }],
  [OPEN, '# goal:\n# 1 2 3\n# ? ? ?\n# ? ? ?\n8 1 3\n4 0 2\n7 6 5', {}],
  [OPEN, 'Start:\n8 1 3\n4 0 2\n7 6 5\nGoal:\n1 2 3\n? ? ?\n? ? ?\n', {}],
  [OPEN, 'goal: 1 2 3 ? ? ? ? ? ?\n813402765', {}],
  [OPEN, '813402765', { goal: '123??????' }],
  [OPEN, '813402765', { goal: '123/???/???' }],
  [OPEN, '8 1 3/4 0 2/7 6 5\n1 2 3/? ? ?/? ? ?', { pairs: true }],
  [OPEN, '8 1 3\n4 0 2\n7 6 5\n\n1 2 3\n? ? ?\n? ? ?', { pairs: true }],
  [OPEN, JSON.stringify({ board: OPEN.tiles, goal: OPEN.goal }), {}],
  [OPEN, JSON.stringify({ board: OPEN.tiles, goal: [1, 2, 3, ...'??????'] }), {}],
  [OPEN, JSON.stringify({ board: OPEN.tiles, goal: 'first-row' }), {}],
  [OPEN, 'board,goal\n8 1 3 4 0 2 7 6 5,1 2 3 ? ? ? ? ? ?', {}],
])('a loose goal is read as %j from %j', (expected, text, options) => {
  expect(parseBoards(text, options)).toMatchObject([expected]);
});

test('boards with alike tiles may have an index before them', () => {
  const boards = parseBoards('1 1 2 1 1 0 2 3 3 1\n2 1 1 2 1 1 2 3 3 0', { goal: '1 1 2/1 1 2/3 3 0' });
  expect(boards.map(({ tiles }) => tiles.join(''))).toEqual(['121102331', '112112330']);
});

test('a goal with one open cell is the exact goal that it leaves', () => {
  for (const goal of ['1 2 3/4 5 6/7 8 ?', '1 2 3/4 ? 6/7 8 0', '1 2 3/4 5 6/7 8 -1'])
    expect(parseBoards('813402765', { goal })[0].goal).toEqual([1, 2, 3, 4, 5, 6, 7, 8, 0]);
});

test.each(['rows', 'fringe', '? ? 1/? 0 ?/? ? 1', '2 2 3 4/1 1 ? 2/5 6 7 0'])(
  'all that generate and solve write for the goal %s is read back',
  async (goal) => {
    const flags = ['--goal', goal, '--seed', '1', ...(goal.includes('/') ? [] : ['--size', '3x3'])];
    const boards = parseBoards((await cli(['generate', '--count', '3', ...flags])).stdout);
    expect(boards).toEqual(await generate({ goal, size: boards[0], count: 3, seed: 1 }));
    for (const format of ['--json', '--csv'])
      expect(parseBoards((await cli(['solve', '--random', '3', format, ...flags])).stdout)).toEqual(boards);
  },
);
