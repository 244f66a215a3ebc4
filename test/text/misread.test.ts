import { expect, test } from 'vitest';
import { check, parseBoards, solve } from '../../src/index.js';
import { cli, jsonLines } from '../helpers.js';
import { flat, G, grid, list, nested, readAll, rowsOf, S, slashes, T } from './entries.js';

/* Inputs that are easily taken for another puzzle. Each has its answer, a note, or one message with the real cause. */

test.each([
  [`3 3\n${grid(S)}\n2 3\n1 2 3\n4 0 5\n0 0`, [S, '123405']],
  [`3\n${grid(S)}\n3\n${grid(T)}\n0`, [S, T]],
  ['3 2\n4 1 5\n2 3 0', ['415230']],
  [',2,3\n1,4,6\n7,5,8', ['023146758']],
  ['1;2;3;4\n5;6;7;8\n9;10;11;12\n13;14;;1,5E+01', ['1234567891011121314015']],
  ['8134G2765', [S]],
  ['813/4□2/765', [S]],
  [`name,board\neasy,"${flat(S, ',')}" \nhard, "${flat(T, ',')}"\t`, [S, T]],
  [`target = ${nested(G)}\nstart = Node(${nested(S)}, goal=target)\nsolve(start, target)`, [`${S}>${G}`]],
  [`état_initial = ${list(S)}\nétat_final = ${list(G)}`, [`${S}>${G}`]],
  [`初始状态：\n${grid(S)}\n目标状态：\n${grid(G)}`, [`${S}>${G}`]],
  [`{"начальное состояние": "${S}", "цель": "${G}"}`, [`${S}>${G}`]],
  [`# goal: snail from the top left\n${S}`, [`${S}>snail`]],
  [`# goal:\n---\n${grid(G, '# ')}\n${S}`, [`${S}>${G}`]],
  [`# Made on 2020-01-31, seed 12\n# ${flat(T)}\n${flat(S)}  # 14`, [S]],
])('%j is read without a note', (text, lines) => {
  expect(readAll(text)).toEqual({ lines, notes: [] });
});

test.each([
  ['1 2 3\n4 5 0\n# 6 7 8', ['123450'], /"# 6 7 8" on line 3 as a comment, though it may be part of a board/],
  [`#${flat(T).slice(1)}\n${flat(S)}`, [S], /on line 1 as a comment, though/],
  [`${flat('012345678', ',')}\n${flat(S, ',')}`, ['012345678', S], /line 1 as a board; if it is a header/],
  [`0,1,2\n${grid(S, '', ',')}`, [S], /line 1 as a header/],
  [`# Goal: snail races are slow\n${S}`, [S], /sets no goal/],
  [`# Goal: first blank lines are skipped\n${S}`, [S], /sets no goal/],
  [`solve(${list(S)}, "snail")`, [S], /sets no goal/],
  [`{"board": "${S}", "maal": "${G}"}`, [S], /"maal: 876543210".*sets no goal/],
  [`# metric: multi\n${S}`, [S], /sets no metric/],
  [`{"board": "${S}", "metric": "euclid"}`, [S], /"euclid" is not "single" or "multi"/],
  [`${slashes(S)} 5\n${T} 4`, [S, T], /an index or a length/],
])('%j is read with one note', (text, lines, note) => {
  expect(readAll(text)).toEqual({ lines, notes: [expect.stringMatching(note)] });
});

const beside = (gap) => rowsOf(S).map((row, index) => row + gap + rowsOf(G)[index]);

test.each([
  ['1 2 3\n4 5 6\n# 8 7', /"#" starts a comment/],
  ['1 2 3\n4 5 6\n7 # 8', /"#" starts a comment/],
  ['[[1, 2, 3], [4, "#", 6], [7, 5, 8]]', /"#" starts a comment/],
  ['123\n456\n#87', /"#" starts a comment/],
  [`8 # tiles\n4 # blank\n${grid(S)}`, /count of tiles/],
  [',0,1,2\n0,8,1,3\n1,4,0,2\n2,7,6,5', /a header and an index/],
  ['3 1 2 0\n7 4 5 6\n8 9 _ 10\n11 12 13 14', /count from 0/],
  ['1,2,3\n4,5,6\n7,,', /the blank appears twice and 8 is missing$/],
  ['3 2\n4 1 5 2 3 0', /either number could be the width/],
  [`${flat(S)} ${flat(G)}`, /side by side/, { pairs: true }],
  [beside(' => ').join('\n'), /side by side/],
  [`${list(S)} -> ${list(G)}`, /an arrow between/],
  [grid(S, '* '), /a bullet/],
  [`g = ${list(G)}\nstart = Node(${list(S)}, goal=g)`, /given as "g"/],
  ['# goal: 1 2 3/? ? ?/? ? 0\n1 2 3/4 4 4/4 0 4', /leaves to "\?"/],
  ['1 2 3/4 4 4/4 0 4\n1 2 3/? ? ?/? ? 0', /leaves to "\?"/, { pairs: true }],
])('%j gets one message', (text, message, options = {}) => {
  expect(readAll(text, options).lines).toEqual([expect.stringMatching(message)]);
});

const [SOLVED] = parseBoards('1 2 3/4 5 6/7 8 0');

test.each([
  'Left → Left → Up',
  'L->L->U',
  '8 → 7 → 4',
  '← ← → ← ↑',
  '3\nL\nL\nU',
  '3\n8 7 4',
  'Moves\nLLU',
  'route: ["left", "left", "up"]',
  'Length: 3 (optimal)\nMoves: L2 U',
])('the moves %j are read', (moves) => {
  expect(SOLVED.apply(moves).tiles.join('')).toBe('123056478');
});

test.each([
  ['4\nLLU', /the count before them is 4/],
  ['Left ←, Up ↑', /an arrow/],
  ['L → U →', /an arrow/],
  ['Tile moves: RD', /speaks of tiles/],
])('the moves %j are refused', (moves, message) => {
  expect(() => SOLVED.apply(moves)).toThrow(message);
});

const RECORD = '{"board": "1 2 3/4 5 6/0 7 8", "metric": "multi"}';

test("a record's metric holds, and may not conflict with the option", async () => {
  const run = (...args) => cli(args, { input: `${RECORD}\n` });
  const [both, checked, conflict] = await Promise.all([
    cli(['solve', '--json'], { input: `${RECORD}\n{"board": "1 2 3/4 5 6/0 7 8"}\n` }),
    run('check', '-', '8', '--json'),
    run('solve', '--metric', 'single'),
  ]);
  expect(jsonLines(both).map(({ length }) => length)).toEqual([1, 2]);
  expect([checked.code, jsonLines(checked)[0].length]).toEqual([0, 1]);
  expect([conflict.code, conflict.stderr]).toEqual([2, expect.stringMatching(/own metric is "multi"/)]);
  expect([(await solve(RECORD)).length, (await check(RECORD, 'RR')).length]).toEqual([1, 1]);
});

test('the library hands on the notes', async () => {
  const text = `${flat(S)} 5`;
  const messages = [];
  parseBoards(text, { onProgress: ({ message }) => messages.push(message) });
  expect(messages).toEqual([expect.stringMatching(/^Taking fields 1-9 of the 10/)]);
  expect((await solve(text)).note).toBe(messages[0]);
});
