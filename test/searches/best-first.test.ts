import { expect, test } from 'vitest';
import { Board, InputError, LimitError, parseBoards, Solver, solve } from '../../src/index.js';
import { EXAMPLE, expectOptimal } from '../helpers.js';
import { ball, distance, lastGoal, scramble } from '../reference.js';

const SEARCHES = ['ida', 'astar', 'bidirectional']
  .flatMap((algorithm) =>
    ['tables', 'linear-conflict', 'manhattan', 'hamming', 'none'].map((heuristic) => ({ algorithm, heuristic })),
  )
  .filter(({ algorithm, heuristic }) => algorithm !== 'bidirectional' || heuristic !== 'tables');

test.each(SEARCHES)(
  '$algorithm with $heuristic gives the true distance of every 2x3 board, and of seeded larger ones',
  async (options) => {
    for (const { tiles, distance } of ball(lastGoal(6), 2))
      expectOptimal(await solve(tiles, { ...options, size: '2x3' }), distance);
    const blind = options.heuristic === 'none' || options.heuristic === 'hamming';
    for (let seed = 0; seed < 40; seed++) {
      const [size, goal] = [
        ['3x3', 'snail'],
        ['4x4', 'first'],
        ['4x3', 'last'],
      ][seed % 3];
      const solved = new Board(lastGoal(size[0] * size[2]), { size, goal });
      const tiles = scramble([...solved.goal], solved.width, (blind ? 12 : 34) + (seed % 2), seed);
      expectOptimal(await solve(tiles, { ...options, size, goal }), distance(tiles, solved.width, [...solved.goal]));
    }
  },
);

test.each([{}, { heuristic: 'hamming' }, { heuristic: 'linear-conflict' }, { twin: true }])(
  'a Solver with %j gives the boards of a shortest solution',
  (options) => {
    const [board] = parseBoards('3 8 1/6 5 4/0 2 7');
    const solver = new Solver(board, options);
    const boards = solver.solution();
    expect([solver.isSolvable(), solver.moves(), boards.length]).toEqual([true, 26, 27]);
    expect(boards[0].equals(board) && boards[26].isGoal()).toBe(true);
    expect(boards.slice(1).every((next, index) => boards[index].neighbors().some((other) => other.equals(next)))).toBe(
      true,
    );
    const unsolvable = new Solver(board.twin(), options);
    expect([unsolvable.isSolvable(), unsolvable.moves(), unsolvable.solution()]).toEqual([false, -1, null]);
  },
);

test('the twin settles 2x2 boards, whose searches can run dry', () => {
  for (const { tiles, distance } of ball(lastGoal(4), 2)) {
    expect(
      [new Board(tiles), new Board(tiles).twin()].map((board) => new Solver(board, { twin: true }).moves()),
    ).toEqual([distance, -1]);
  }
});

test('a Solver takes the largest board', () => {
  expect(new Solver(new Board(scramble(lastGoal(127 * 127), 127, 6, 1))).moves()).toBe(6);
});

test('a missing board throws, and so does the memory limit', () => {
  expect(() => new Solver(null)).toThrow(InputError);
  expect(() => new Solver(parseBoards(EXAMPLE)[0], { memoryLimitMb: 1 })).toThrow(LimitError);
});

test.each([
  ['astar', 'manhattan'],
  ['bidirectional', 'none'],
])('%s with %s stops at the memory limit, with a bound, at under 32 bytes a node', async (algorithm, heuristic) => {
  const result = await solve(EXAMPLE, { algorithm, heuristic, memoryLimitMb: 4 });
  expect(result).toMatchObject({ status: 'stopped', limit: 'memory' });
  expect(result.lowerBound).toBeGreaterThan(20);
  expect(result.lowerBound).toBeLessThanOrEqual(52);
  expect(result.nodes).toBeGreaterThan(2 ** 22 / 32);
});
