import { basename } from 'node:path';
import { formatMs, formatTable } from '../src/cli/output/format.js';
import type { SolveOptions } from '../src/index.js';
import { solves } from '../src/puzzle/board.js';
import { metricOf } from '../src/puzzle/metric.js';
import { formatCount } from '../src/puzzle/words.js';
import { readBoard } from '../src/text/boards.js';
import { type Library, readKnown } from './measure.js';

const SIZES = ['6x6', '7x7', '10x10', '20x20', '100x100'];
const RANDOM_BOARDS = 20;

/** Measures `fast` on files of boards with listed lengths, and on random boards of sizes such as `7x7`. */
export async function benchFast(
  { generate, solve }: Library,
  sets: readonly string[],
  first: number | undefined,
  settings: readonly SolveOptions[],
): Promise<void> {
  const rows = [['Boards', 'Count', 'Threads', 'Mean length', 'Over the listed', 'Mean time']];
  for (const name of sets.length > 0 ? sets : SIZES) {
    const listed = /^\d+x\d+$/.test(name) ? undefined : readKnown(name).slice(0, first);
    const own = listed ?? (await generate({ size: name, count: first ?? RANDOM_BOARDS, seed: 1 }));
    const boards = own.map(({ tiles }, index) => readBoard(tiles, { size: listed?.[index].size ?? name }));
    for (const options of settings) {
      // This loads the tables for the bound.
      await solve(boards[0].tiles, { ...options, size: boards[0], timeLimitMs: undefined });
      let [ms, total] = [0, 0];
      for (const [index, board] of boards.entries()) {
        const start = performance.now();
        const { moves = '', length } = await solve(board.tiles, { ...options, size: board });
        ms += performance.now() - start;
        if (metricOf(options).lengthOf(moves) !== length || !solves(board, moves))
          throw new Error(`${name}, board ${index + 1}: a wrong solution`);
        total += length;
      }
      const [mean, ratio] = [
        total / boards.length,
        listed && total / listed.reduce((sum, { length }) => sum + length, 0),
      ];
      const counts = [boards.length, options.threads ?? 1].map(formatCount);
      rows.push([
        basename(name),
        ...counts,
        mean < 1000 ? mean.toFixed(1) : formatCount(mean),
        ratio?.toFixed(4) ?? '',
        formatMs(ms / boards.length),
      ]);
    }
  }
  console.log(formatTable(rows, 'lrrrrr'));
}
