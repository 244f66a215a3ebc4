import { expect, test } from 'vitest';
import * as browser from '../../dist/browser/tilepath.js';
import * as node from '../../dist/node/index.js';
import { EXAMPLE, pinned, start } from '../helpers.js';

const MEMBERS = pinned('1.1', 'members');

test('the package exports these names, in Node and in a browser', () => {
  expect(Object.keys(node).sort()).toEqual(MEMBERS.package);
  expect(Object.keys(browser).sort()).toEqual(MEMBERS.package);
});

test('its objects have the members of 1.1', async () => {
  const board = node.parseBoards('1 2/0 3')[0];
  const [engine, guide] = [await node.openEngine({ size: 2 }), node.createGuide()];
  const objects = { Board: board, Solver: new node.Solver(board), engine, guide, hint: await guide.hint(board) };
  for (const [kind, object] of Object.entries(objects))
    expect(
      MEMBERS[kind].filter((name) => !(name in object)),
      kind,
    ).toEqual([]);
  await engine.close();
});

test('the library prints nothing, and lets the process end though threads have run and an engine is open', async () => {
  const script = `import { openEngine, solve } from 'tilepath';
    const engine = await openEngine({ threads: 3 });
    const hard = await engine.solve('0 12 9 13/15 11 10 14/3 7 2 5/4 8 6 1', { nodeLimit: 3e7 });
    console.log(hard.status, (await solve('${EXAMPLE}')).length);`;
  const run = await start(process.execPath, ['--input-type=module', '-e', script]).done;
  expect(run).toEqual({ code: 0, stdout: 'stopped 52\n', stderr: '' });
});
