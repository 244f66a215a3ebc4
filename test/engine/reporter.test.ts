import { expect, test } from 'vitest';
import { ProgressReporter } from '../../src/engine/reporter.js';
import { Board } from '../../src/index.js';
import { FEWEST_MOVES } from '../../src/puzzle/objective.js';
import { Problem } from '../../src/puzzle/problem.js';

/** The time left by the last report, after phases of so many seconds at so many nodes a millisecond. */
function msLeftAfter(nodesLeft, ...phases) {
  const reports = [];
  const reporter = new ProgressReporter(new Problem(new Board([1, 2, 0, 3]), FEWEST_MOVES), {
    onProgress: (report) => reports.push(report),
  });
  let [nodes, ms] = [0, 0];
  for (const [seconds, speed] of phases) {
    for (let step = 0; step < 10 * seconds; step++) {
      [nodes, ms] = [nodes + 100 * speed, ms + 100];
      const forecast = { iterationEnd: nodes + nodesLeft, end: nodes + nodesLeft };
      reporter.update({ state: 'open', lowerBound: 50, upperBound: Infinity, nodes, forecast }, ms);
    }
  }
  return reports.at(-1).iterationMsLeft;
}

test('the time left follows a change of speed', () => {
  expect(msLeftAfter(1e6, [5, 10], [5, 100])).toBeCloseTo(10_000);
});

test('seconds without nodes in a long search change the time left only a little', () => {
  const ms = msLeftAfter(1e6, [300, 100], [3, 0]);
  expect(ms).toBeGreaterThan(10_000);
  expect(ms).toBeLessThan(11_000);
});
