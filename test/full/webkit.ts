import { setTimeout } from 'node:timers/promises';
import { program, start, tempFolder, until } from '../helpers.js';
import { freePort } from './server.js';

/* Playwright can't drive Debian's WebKit. This speaks WebDriver to it, and offers the few of Playwright's calls that the tests use. */

const [DRIVER, XVFB] = [program('WebKitWebDriver'), program('xvfb-run')];
export const WEBKIT = DRIVER && XVFB;

const KEYS = {
  Backspace: '\uE003',
  Enter: '\uE007',
  Control: '\uE009',
  Escape: '\uE00C',
  ArrowLeft: '\uE012',
  ArrowUp: '\uE013',
  ArrowRight: '\uE014',
  ArrowDown: '\uE015',
};

function pageOf(call) {
  const evaluate = (code, arg = null) =>
    call('POST', '/execute/sync', {
      script: typeof code === 'string' ? code : `return (${code})(arguments[0])`,
      args: [arg],
    });
  const find = async (value) =>
    `/element/${Object.values(await call('POST', '/element', { using: 'css selector', value }))}`;
  const click = async (selector) => call('POST', `${await find(selector)}/click`, {});
  const strokes = (actions) => call('POST', '/actions', { actions: [{ type: 'key', id: 'keyboard', actions }] });
  const press = (chord) => {
    const keys = chord.split('+').map((key) => KEYS[key] ?? key);
    const downs = keys.map((value) => ({ type: 'keyDown', value }));
    return strokes([...downs, ...keys.toReversed().map((value) => ({ type: 'keyUp', value }))]);
  };
  const setValue = (selector, value) =>
    evaluate(
      ([own, text]) => {
        const field = document.querySelector(own);
        field.focus();
        field.value = text;
        for (const type of ['input', 'change']) field.dispatchEvent(new Event(type, { bubbles: true }));
      },
      [selector, value],
    );
  const type = async (text) => {
    for (const key of text) await press(key === '\n' ? 'Enter' : key);
  };
  return {
    evaluate,
    click,
    fill: setValue,
    selectOption: setValue,
    keyboard: { press, type },
    goto: (url) => call('POST', '/url', { url }),
    reload: () => call('POST', '/refresh', {}),
    goBack: () => evaluate(() => history.back()),
    close: () => call('POST', '/url', { url: 'about:blank' }),
  };
}

/** It has one window, which is never narrower than about 450 pixels. */
export async function launchWebKit() {
  const port = await freePort();
  const driver = start(XVFB, ['-a', '-s', '-screen 0 1400x1000x24', DRIVER, `--port=${port}`], {
    detached: true,
    env: { HOME: tempFolder() },
  });
  const request = async (method, path, body) => {
    const response = await fetch(`http://127.0.0.1:${port}${path}`, { method, body: body && JSON.stringify(body) });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${path}: ${value.error} ${value.message}`);
    return value;
  };
  await until(() => {
    if (driver.child.exitCode !== null) throw new Error(`WebKit's driver has ended: ${driver.output.stderr}`);
    return request('GET', '/status').catch(() => setTimeout(100));
  });
  const { sessionId } = await request('POST', '/session', {
    capabilities: { alwaysMatch: { timeouts: { script: 300_000 } } },
  });
  const call = (method, path, body) => request(method, `/session/${sessionId}${path}`, body);
  const page = pageOf(call);
  const toolbar = (await call('GET', '/window/rect')).height - (await page.evaluate(() => innerHeight));
  return {
    newPage: async ({ viewport: { width, height } = { width: 1280, height: 720 } } = {}) => {
      await call('POST', '/window/rect', { width, height: height + toolbar });
      return page;
    },
    close: async () => {
      await call('DELETE', '').finally(() => process.kill(-driver.child.pid));
      await driver.done;
    },
  };
}
