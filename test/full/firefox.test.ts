import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { extname, join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { expect, onTestFinished, test } from 'vitest';
import { program, start, tempFolder, until } from '../helpers.js';

const FIREFOX = program('firefox-esr');
const TYPES = { '.html': 'text/html', '.js': 'text/javascript', '.css': 'text/css', '.svg': 'image/svg+xml' };
/** No driver works with Debian's Firefox, so this presses Solve, and reports what the page then says. */
const DRIVER = `<!doctype html><iframe src="/index.html#board=0,12,9,13/15,11,10,14/3,7,2,5/4,8,6,1"></iframe><script>
  onload = () => {
    const find = (id) => frames[0].document.getElementById(id);
    find('solve').click();
    const timer = setInterval(() => {
      if (!find('summary').textContent && !find('status').textContent.includes('wrong')) return;
      clearInterval(timer);
      fetch('/said?' + encodeURIComponent(find('summary').textContent || find('status').textContent));
    }, 100);
  };
</script>`;

test.runIf(FIREFOX)("in Firefox the page's first load is under 150 kB, and it proves a board of 80 moves", async () => {
  const files = new Map(readdirSync('dist/web').map((name) => [`/${name}`, readFileSync(join('dist/web', name))]));
  let [said, loaded] = [undefined, 0];
  const server = createServer(({ url }, response) => {
    if (url.startsWith('/said?')) said = decodeURIComponent(url.slice(6));
    if (files.has(url)) loaded += gzipSync(files.get(url)).length;
    response.writeHead(200, { 'content-type': TYPES[extname(url)] ?? 'text/html' }).end(files.get(url) ?? DRIVER);
  }).listen(0, '127.0.0.1');
  await until(() => server.listening);
  // Every request for another host goes to this server too, and so nowhere.
  const { port } = server.address();
  const proxy = {
    type: 1,
    http: '127.0.0.1',
    http_port: port,
    ssl: '127.0.0.1',
    ssl_port: port,
    failover_direct: false,
  };
  const profile = tempFolder();
  writeFileSync(
    join(profile, 'user.js'),
    Object.entries(proxy)
      .map(([name, value]) => `user_pref("network.proxy.${name}", ${JSON.stringify(value)});\n`)
      .join(''),
  );
  const browser = start(FIREFOX, ['--headless', '--no-remote', '--profile', profile, `http://127.0.0.1:${port}/`], {
    env: { HOME: profile },
  });
  onTestFinished(async () => {
    browser.child.kill();
    await browser.done;
    server.close().closeAllConnections();
  });
  await expect.poll(() => said, { timeout: 300_000 }).toBeDefined();
  expect(said).toBe('80 moves, proven shortest.');
  expect(loaded).toBeLessThan(150_000);
});
