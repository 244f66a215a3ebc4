import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Board, InputError } from '../../src/index.js';
import { ball, lastGoal } from '../reference.js';

const rows = () => [
  [8, 1, 3],
  [4, 0, 2],
  [7, 6, 5],
];

function permutations(items) {
  return items.length <= 1
    ? [items]
    : items.flatMap((item, index) => permutations(items.toSpliced(index, 1)).map((rest) => [item, ...rest]));
}

test("it has the course's distances and text", () => {
  const board = new Board(rows());
  expect([board.dimension(), board.hamming(), board.manhattan(), board.tileAt(2, 1), board.isGoal()]).toEqual([
    3,
    5,
    10,
    6,
    false,
  ]);
  expect(board.toString()).toBe('3\n 8  1  3 \n 4  0  2 \n 7  6  5 \n');
});

test('it does not change when its array does, and cannot be changed', () => {
  const input = rows();
  const board = new Board(input);
  input[0][0] = 1;
  expect(board.tileAt(0, 0)).toBe(8);
  expect(() => board.tiles.reverse()).toThrow(TypeError);
  expect(() => Object.assign(board, { width: 9 })).toThrow(TypeError);
});

test('equals is false for null, another type, another size and another shape', () => {
  const board = new Board(lastGoal(6), { size: '3x2' });
  expect(
    board.equals(
      new Board([
        [1, 2, 3],
        [4, 5, 0],
      ]),
    ),
  ).toBe(true);
  for (const other of [
    null,
    undefined,
    board.toString(),
    { ...board },
    new Board(rows()),
    new Board(lastGoal(6), { size: '2x3' }),
  ]) {
    expect(board.equals(other)).toBe(false);
  }
  expect(() => board.dimension()).toThrow(/not square/);
});

test('neighbors are the boards one move away, and keep the goal', () => {
  const board = new Board(
    [
      [0, 1],
      [2, 3],
    ],
    { goal: 'first' },
  );
  expect(board.isGoal()).toBe(true);
  expect(board.neighbors().map((next) => [next.tiles.join(''), next.manhattan()])).toEqual([
    ['1023', 1],
    ['2103', 1],
  ]);
  expect(new Board(rows()).neighbors()).toHaveLength(4);
});

test.each(
  ['2x2', '3x2', '2x3', '4x2', '2x4'].flatMap((size) => ['last', 'first', 'snail'].map((goal) => [size, goal])),
)('on %s, the boards that parity calls solvable for the goal %s are those that a search reaches', (size, goal) => {
  const all = permutations(lastGoal(size[0] * size[2])).map((tiles) => new Board(tiles, { size, goal }));
  const reached = new Map(ball([...all[0].goal], all[0].width).map(({ tiles, distance }) => [tiles.join(), distance]));
  expect(all.filter((board) => board.isSolvable() !== reached.has(board.tiles.join()))).toEqual([]);
  expect(all.filter((board) => board.linearConflict() > (reached.get(board.tiles.join()) ?? Infinity))).toEqual([]);
});

test('a twin swaps two tiles, never the blank, and flips solvability', () => {
  fc.assert(
    fc.property(fc.shuffledSubarray(lastGoal(16), { minLength: 16 }), (tiles) => {
      const [board, twin] = [new Board(tiles), new Board(tiles).twin()];
      expect(twin.tiles.indexOf(0)).toBe(tiles.indexOf(0));
      expect(twin.tiles.filter((tile, cell) => tile !== tiles[cell])).toHaveLength(2);
      expect(twin.isSolvable()).toBe(!board.isSolvable());
    }),
  );
});

test('linear conflict counts the tiles that must leave a line, not the reversed pairs', () => {
  expect(
    new Board([
      [3, 2, 1],
      [4, 5, 6],
      [7, 8, 0],
    ]).linearConflict(),
  ).toBe(8);
  expect(
    new Board([
      [3, 8, 1],
      [6, 5, 4],
      [0, 2, 7],
    ]).linearConflict(),
  ).toBeLessThanOrEqual(26);
});

test('the snail goal winds clockwise, on rectangles too', () => {
  expect(new Board(lastGoal(9), { goal: 'snail' }).goal).toEqual([1, 2, 3, 8, 0, 4, 7, 6, 5]);
  expect(new Board(lastGoal(12), { size: '4x3', goal: 'snail' }).goal).toEqual([1, 2, 3, 4, 10, 11, 0, 5, 9, 8, 7, 6]);
});

test('sides go from 2 to 127', () => {
  expect(new Board(lastGoal(127 * 127)).twin().manhattan()).toBe(2);
  expect(() => new Board(lastGoal(128 * 128))).toThrow(/127/);
});

test.each([
  [null, /rows of numbers/],
  [[[1, 2], [3]], /row 2 has 1/],
  [
    [
      [1, 1],
      [3, 0],
    ],
    /tile 1 appears twice and 2 is missing/,
  ],
  [
    [
      [1, 2],
      [3, 7],
    ],
    /tile 7 is not one of 1 to 3/,
  ],
  [
    [
      [1, 2],
      [0.5, 0],
    ],
    /not a tile number/,
  ],
  [[[0]], /2 to 127/],
])('%j is refused', (input, message) => {
  expect(() => new Board(input)).toThrow(InputError);
  expect(() => new Board(input)).toThrow(message);
});
