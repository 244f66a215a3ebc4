import { readFileSync } from 'node:fs';
import { get } from 'node:http';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { startCli, until } from '../helpers.js';
import { CHROMIUM, launch } from './browser.js';

const PHONE = { viewport: { width: 340, height: 640 }, hasTouch: true };
const HARD = '#board=0,15,8,3/12,11,7,4/14,10,6,5/9,13,2,1';

let server;
let address;

beforeAll(async () => {
  server = startCli(['serve', '--port', '0']);
  await until(() => server.output.stdout.includes('http'));
  [address] = server.output.stdout.match(/http:\/\/127.0.0.1:\d+\//);
  return () => server.child.kill();
});

test("serve gives only the page's own files", async () => {
  const status = (path) =>
    new Promise((resolve) => get(address, { path }, (response) => resolve(response.resume().statusCode)));
  const paths = ['/', '/index.html?x', '/../node/cli.js', '/..%2f..%2fpackage.json', '//package.json', '/%'];
  expect(await Promise.all(paths.map(status))).toEqual([200, 200, 404, 404, 404, 404]);
});

describe.runIf(CHROMIUM)('the page', () => {
  let browser;
  beforeAll(async () => {
    browser = await launch();
  });
  afterAll(() => browser.close());

  /** The page is opened under a sub-path, and may ask for nothing outside it. */
  async function open(hash = '', options = {}) {
    const page = await browser.newPage(options);
    const trouble = [];
    const base = `${address}some/folder/`;
    page.on('pageerror', (error) => trouble.push(error));
    await page.route(/^http/, async (route) => {
      const url = route.request().url();
      if (url.startsWith(base))
        return route.fulfill({ response: await route.fetch({ url: url.replace(base, address) }) });
      trouble.push(url);
      return route.abort();
    });
    onTestFinished(async () => {
      // A request may still be on its way.
      await page.unrouteAll({ behavior: 'ignoreErrors' });
      await page.close();
      expect(trouble).toEqual([]);
    });
    await page.goto(base + hash);
    const says = (selector, text) => expect.poll(() => page.textContent(selector), { timeout: 60_000 }).toMatch(text);
    const load = async (text) => {
      await page.fill('#paste', text);
      await page.getByRole('button', { name: 'Load' }).click();
    };
    const inView = (selector) =>
      expect
        .poll(() =>
          page.$eval(
            selector,
            (node) => node.getBoundingClientRect().top >= 0 && node.getBoundingClientRect().bottom <= innerHeight,
          ),
        )
        .toBe(true);
    return { page, says, load, inView, puzzle: () => new URL(page.url()).hash };
  }

  test('shuffles, solves and plays to the goal', async () => {
    const { page, says } = await open();
    await page.click('#shuffle');
    await page.click('#solve');
    await says('#summary', /^\d+ moves, proven shortest/);
    const [address, summary] = [page.url(), await page.textContent('#summary')];
    await page.waitForSelector('#plot polyline');
    expect([await page.locator('#plot polyline').count(), await page.locator('#patterns li').count()]).toEqual([3, 3]);
    await page.click('#forward');
    await page.click('#back');
    await says('#step', /^0 \//);
    await page.fill('#slider', String((await page.getAttribute('#slider', 'max')) - 4));
    await says('#status', /^Slide \d+ \w+: 4 moves left/);
    await page.click('#play');
    await says('#status', /Solved/);
    expect([page.url(), await page.isVisible('#review')]).toEqual([address, false]);
    await page.reload();
    await says('#status', new RegExp(`^${Number.parseInt(summary, 10)} moves left`));
  });

  test('counts the moves left and hints, by key and by touch, on a phone', async () => {
    const { page, says } = await open('#board=0,1,3/4,2,5/7,8,6', PHONE);
    await says('#status', /^4 moves left$/);
    await page.keyboard.press('ArrowUp');
    await says('#status', /^5 moves left$/);
    await page.click('#hint');
    await says('#status', /^Slide 4 down/);
    for (const tile of [4, 1, 2, 5, 6]) await page.getByRole('button', { name: `Tile ${tile},` }).tap();
    await says('#status', /Solved/);
    await says('#verdict', /You took 6 moves. The shortest solution has 4./);
    await says('#losses', /^Move 1, 4 up, lost 2. Better: 1 left.$/);
    await page.selectOption('#metric', 'multi');
    await says('#verdict', /You took 6 slides. The shortest solution has 4./);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(340);
  });

  test('a hard search shows its time left, keeps its bound when cancelled, and its proof when a tile goes back', async () => {
    const { page, says } = await open(HARD);
    await page.dblclick('#solve');
    await says('#progress', /at least 6[468] moves; about \d+ s left/);
    await says('#status', /not proven shortest/);
    await page.getByRole('button', { name: 'Cancel' }).click();
    await says('#progress', /cancelled/);
    await says('#summary', /not proven shortest. No solution has fewer than 6[468]/);
    await page.click('#solve');
    await says('#summary', /^70 moves, proven shortest/);
    const tile = Number.parseInt(await page.textContent('#moves mark'), 10);
    await page.click('#forward');
    await says('#status', /: 69 moves left$/);
    for (const [moved, left] of [
      [tile, /: 70 moves left$/],
      [27 - tile, /(69|71) moves left/],
      [27 - tile, /70 moves left$/],
    ]) {
      await page.getByRole('button', { name: `Tile ${moved},` }).click();
      await says('#status', left);
    }
  });

  test('a pasted board stays when the goal changes, and a goal of its own when the board does', async () => {
    const { page, says, load, puzzle, inView } = await open('#board=1,2/3,0', PHONE);
    await load('1 2 3\n4 5 5\n7 8 0');
    await says('#paste-error', /tile 5 appears twice/);
    await load('8 1 3 4 0 2 7 6 5 5');
    await says('#notice', /Taking fields 1-9 of the 10/);
    await says('#status', /^14 moves left/);
    await page.selectOption('#goal', 'snail');
    await says('#status', /can't reach its goal, “a clockwise spiral”.* can reach “blank at bottom right”/);
    await inView('#status');
    expect(puzzle()).toBe('#board=8,1,3/4,0,2/7,6,5&goal=snail');
    await load('goal: 8 7 6/5 4 3/2 1 0\n8 7 6/5 4 3/2 0 1');
    await says('#notice', /The goal is now/);
    await load('[[8,7,6],[5,4,3],[0,2,1]]');
    await says('#status', /^2 moves left/);
    expect(puzzle()).toBe('#board=8,7,6/5,4,3/0,2,1&goal=8,7,6/5,4,3/2,1,0');
    await page.click('#solve');
    await inView('#summary');
  });

  test('Back returns to each earlier puzzle', async () => {
    const { page, says, load, puzzle } = await open('#board=0,1,3/4,2,5/7,8,6');
    const before = [];
    for (const act of [() => page.click('#shuffle'), () => load('1 2/0 3'), () => page.selectOption('#size', '6x6')]) {
      before.push(puzzle());
      await act();
      await expect.poll(puzzle).not.toBe(before.at(-1));
    }
    await says('#status', /moves left \(not proven shortest\)/);
    expect([await page.isVisible('#colours'), await page.locator('#patterns li').count()]).toEqual([false, 0]);
    for (const hash of before.toReversed()) {
      await page.goBack();
      expect(puzzle()).toBe(hash);
    }
    await says('#status', /^4 moves left/);
    await page.selectOption('#size', '5x5');
    expect([await page.textContent('#bounds'), await page.locator('#patterns li').count()]).toEqual([
      expect.stringMatching(/^Building/),
      0,
    ]);
  });

  test('a scramble by hand becomes the puzzle, and the goal "rows" outlasts an edit that keeps to it', async () => {
    const { page, says, puzzle } = await open('#board=1,2,3/4,5,6/7,8,0&goal=rows');
    for (const tile of [8, 5]) await page.getByRole('button', { name: `Tile ${tile},` }).click();
    await page.click('#solve');
    await says('#status', /^Slide 5 up: 2 moves left$/);
    await page.click('#edit-goal');
    for (const cell of [0, 1]) await page.locator('#cells button').nth(cell).click();
    await page.click('#editor-done');
    expect(puzzle()).toBe('#board=1,2,3/4,0,6/7,5,8&goal=rows');
  });

  test('a line that needs its size gets it from the list', async () => {
    const { page, says, load, puzzle } = await open('#board=1,2/3,0');
    await load('1 2 3 4 5 6 7 8 9 10 11 12 0 13');
    await says('#paste-error', /2x7 or 7x2: choose its size above/);
    await page.selectOption('#size', '7x2');
    await expect.poll(puzzle).toContain('1,2,3,4,5,6,7/8,');
  });

  test('a link that is cut off shows its error first, stays in the address, and stays text', async () => {
    const { page, says, puzzle, inView } = await open('#board=15,14,1,6/9,11,4', PHONE);
    await says('#notice', /can't be read.*row \d has/);
    await inView('#notice');
    expect([puzzle(), await page.inputValue('#paste')]).toEqual(['#board=15,14,1,6/9,11,4', '15,14,1,6/9,11,4']);
    await page.evaluate(
      (hash) => location.assign(hash),
      `#board=1,2/3,0&goal=${encodeURIComponent('<img src=x onerror=alert()>')}`,
    );
    await says('#notice', /"<img src=x/);
    expect(await page.locator('main img').count()).toBe(0);
  });

  test('a board and a goal are tapped in, and the moves come in any notation and metric', async () => {
    const { page, says, puzzle } = await open('#board=1,2/3,0', PHONE);
    const keys = async (...names) => {
      for (const name of names) await page.locator('#keys').getByRole('button', { name, exact: true }).tap();
    };
    await page.tap('#edit-board');
    await keys('3');
    await says('#editor-note', /3 empty cells/);
    await page.selectOption('#editor-size', '3x3');
    await keys('Gap', '2', '1', '4', '5', '3', '7', '8');
    await says('#editor-note', /1 empty cell/);
    await keys('6');
    await says('#editor-note', /can't reach/);
    for (const cell of [1, 2]) await page.locator('#cells button').nth(cell).tap();
    await page.tap('#editor-done');
    expect(puzzle()).toBe('#board=0,1,2/4,5,3/7,8,6&goal=last');
    await page.selectOption('#metric', 'multi');
    await page.tap('#solve');
    await says('#moves', /^2 left 6 up $/);
    await page.selectOption('#notation', 'tile');
    await says('#moves', /^L2 U2 $/);

    await page.tap('#edit-goal');
    await keys('1', '1', '3', '?', '?', '?', '?', '?', '?');
    await page.tap('#editor-done');
    expect(puzzle()).toBe('#board=0,1,1/4,5,3/7,8,6&goal=1,1,3/?,?,?/?,?,?&metric=multi');
    await page.reload();
    await says('#status', /^2 slides left$/);
    expect(await page.textContent('#goal-picture')).toBe('113??????');
  });

  test.each(['light', 'dark'])(
    'in %s, axe finds no fault, labels are legible, and arrow keys scroll outside the board',
    async (colorScheme) => {
      const { page, says } = await open('#board=1,2,3/4,5,0/7,8,6', { ...PHONE, colorScheme });
      await page.evaluate(readFileSync('node_modules/axe-core/axe.min.js', 'utf8'));
      const faults = () =>
        page.evaluate(async () => (await axe.run()).violations.map(({ id, nodes }) => `${id} ${nodes[0].target}`));
      await page.click('#solve');
      await page.waitForSelector('#plot polyline');
      expect((await page.locator('#plot text').first().boundingBox()).height).toBeGreaterThan(12);
      await page.getByRole('button', { name: 'Tile 6,' }).tap();
      await says('#verdict', /No solution is shorter/);
      expect(await faults()).toEqual([]);
      await page.click('h1');
      await page.keyboard.press('ArrowDown');
      await expect.poll(() => page.evaluate(() => scrollY)).toBeGreaterThan(0);
      await says('#status', /Solved/);
      await page.tap('#edit-goal');
      expect(await faults()).toEqual([]);
    },
  );
});
