import { readFileSync, writeFileSync } from 'node:fs';
import { program } from 'commander';
import { runCli } from './measure.js';
import { COLOURS, picture, rule, text } from './svg.js';

/** A board of each optimal length, made by random walks. */
const BOARDS = {
  20: '6 3 4 8/2 1 11 0/5 10 14 7/9 13 15 12',
  25: '6 3 4 8/2 10 1 11/9 5 14 7/0 13 15 12',
  30: '6 3 4 8/2 10 1 11/9 14 7 12/13 0 5 15',
  35: '6 3 4 8/0 10 1 11/2 13 9 14/5 7 15 12',
  40: '3 4 1 8/6 10 9 11/2 13 15 14/5 7 12 0',
  45: '2 0 1 9/12 3 14 4/5 10 6 8/7 11 13 15',
  50: '12 2 4 1/3 14 9 8/5 6 11 15/7 10 13 0',
  55: '15 2 13 10/7 1 5 14/3 4 8 12/6 9 0 11',
  60: '6 15 13 10/7 9 5 14/11 12 0 2/8 1 3 4',
};
const LENGTHS = Object.keys(BOARDS).map(Number);
const MEMORY_LIMIT_MB = 400;
const SEARCHES = [
  { name: 'Bidirectional BFS', algorithm: 'bidirectional', heuristic: 'none' },
  { name: 'Guided bidirectional', algorithm: 'bidirectional', heuristic: 'manhattan' },
  { name: 'A*', algorithm: 'astar', heuristic: 'manhattan' },
  { name: 'IDA* on 6-6-3', algorithm: 'ida', heuristic: 'tables' },
];

/** Runs `compare` on the board of each length, prints the runs as a table, and draws them. */
function memoryChart(): void {
  const x = (length: number): number => 80 + (length - 20) * 11.5;
  const y = (megabytes: number): number => 290 - 75 * Math.log2(megabytes / 50);
  const boards = Object.values(BOARDS);
  const parts = [
    ...[50, 100, 200, 400].flatMap((mb) => [
      rule(x(20), y(mb), x(60), y(mb)),
      text(x(20) - 8, y(mb) + 4, `${mb} MB`, 'end'),
    ]),
    ...LENGTHS.map((length) => text(x(length), 312, String(length), 'middle')),
    text(x(40), 332, 'Optimal length, in moves', 'middle'),
    text(560, 170, '○ stopped at its limit'),
  ];
  for (const [index, { name, algorithm, heuristic }] of SEARCHES.entries()) {
    const limits = ['--memory-limit', String(MEMORY_LIMIT_MB), '--time-limit', '600'];
    const { stdout } = runCli(
      ['compare', '--json', '--algorithm', algorithm, '--heuristic', heuristic, ...limits],
      boards.join(''),
    );
    const runs = stdout
      .trim()
      .split('\n')
      .map((line): { peakBytes: number; limit?: string } => JSON.parse(line));
    const points = runs.map(({ peakBytes, limit }, at) => ({
      at: [x(LENGTHS[at]).toFixed(1), y(peakBytes / 1e6).toFixed(1)],
      limit,
    }));
    const colour = COLOURS[index];
    parts.push(
      `<polyline points="${points.map(({ at }) => at).join(' ')}" fill="none" stroke="${colour}" stroke-width="2"/>`,
      ...points.map(
        ({ at, limit }) =>
          `<circle cx="${at[0]}" cy="${at[1]}" r="${limit ? 5 : 3}" fill="${limit ? '#fff' : colour}" stroke="${colour}" stroke-width="2"/>`,
      ),
      text(560, 70 + 22 * index, `● ${name}`, 'start', colour),
    );
    console.log(
      `| ${name} | ${runs.map(({ peakBytes, limit }) => `${Math.round(peakBytes / 1e6)}${limit ? ' (stopped)' : ''}`).join(' | ')} |`,
    );
  }
  writeFileSync('docs/memory.svg', picture('Peak resident memory, Node included', 730, 346, parts));
}

/** As Ben Whitmore publishes them in slidy's commit 54d7733, for his own machine. */
const PUBLISHED = [
  { name: 'slidy 54d7733, 17 GB', rate: 6000 },
  { name: 'slidy 54d7733, 1.3 GB', rate: 2900 },
];
const TABLE_SIZES: Record<string, string> = { '7-8': '197 MB', '6-6-3': '3 MB' };
const PEER = 'Kociemba’s solver, 577 MB';

interface Saved {
  readonly boards: number;
  readonly partition: string;
  readonly ms: number;
  readonly peerMs?: number;
}

/** Draws what `npm run bench -- --save FILE` wrote for random 4x4 boards, beside the published figures. */
function speedChart(files: string[]): void {
  const saved = files.flatMap((file): Saved[] => JSON.parse(readFileSync(file, 'utf8')));
  const bars = [
    ...PUBLISHED.map((bar) => ({
      ...bar,
      fill: '#fff',
      line: COLOURS[2],
      note: ' (its author’s figure, on another machine)',
    })),
    ...saved.flatMap(({ boards, partition, ms, peerMs }) =>
      [
        { name: `tilepath, ${TABLE_SIZES[partition]}`, rate: (1000 * boards) / ms, fill: COLOURS[3] },
        ...(peerMs ? [{ name: PEER, rate: (1000 * boards) / peerMs, fill: COLOURS[1] }] : []),
      ].map((bar) => ({ ...bar, line: bar.fill, note: '' })),
    ),
  ].sort((a, b) => b.rate - a.rate);
  const parts = bars.flatMap(({ name, rate, fill, line, note }, index) => {
    const [y, width] = [44 + 30 * index, (270 * rate) / bars[0].rate];
    return [
      text(200, y + 15, name, 'end'),
      `<rect x="210" y="${y}" width="${width.toFixed(1)}" height="20" rx="3" fill="${fill}" stroke="${line}"/>`,
      text(218 + width, y + 15, Number(rate.toPrecision(note ? 3 : 2)).toLocaleString('en') + note),
    ];
  });
  const title = 'Random 15-puzzles solved optimally in a second, on one thread, with the size of the tables';
  writeFileSync('docs/speed.svg', picture(title, 820, 54 + 30 * bars.length, parts));
}

program.command('memory').description('measure and draw docs/memory.svg').action(memoryChart);
program
  .command('speed')
  .description('draw docs/speed.svg')
  .argument('<files...>', 'saved by the benchmark')
  .action(speedChart);
program.parse();
