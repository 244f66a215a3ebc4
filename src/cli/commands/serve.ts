import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import type { AddressInfo } from 'node:net';
import { extname, join } from 'node:path';
import { packageFile } from '../../hosts/node/package.js';
import { badOption, messageOf } from '../../puzzle/errors.js';
import { signal } from '../exit.js';
import type { CommandSpec } from '../flags.js';
import { print } from '../output/terminal.js';

const HOST = '127.0.0.1';
const DEFAULT_PORT = 8015;
const TYPES: Record<string, string> = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript; charset=utf-8',
  '.css': 'text/css; charset=utf-8',
  '.svg': 'image/svg+xml',
};

/** The page's files, read once. A request only ever picks from this map, so no path of its own reaches the disk. */
function pageFiles(): Map<string, Buffer> {
  const folder = packageFile('dist/web/');
  const names = readdirSync(folder).filter((name) => extname(name) in TYPES);
  return new Map(names.map((name) => [`/${name}`, readFileSync(join(folder, name))]));
}

async function serve({ port = DEFAULT_PORT }: { readonly port?: number }): Promise<void> {
  const { createServer } = await import('node:http');
  const files = pageFiles();
  const server = createServer((request, response) => {
    const path = (request.url ?? '').replace(/\?.*/s, '').replace(/^\/$/, '/index.html');
    const body = files.get(path);
    if (request.method !== 'GET' && request.method !== 'HEAD') response.writeHead(405, { allow: 'GET, HEAD' }).end();
    else if (!body) response.writeHead(404, { 'content-type': 'text/plain' }).end('Not found\n');
    else
      response.writeHead(200, { 'content-type': TYPES[extname(path)], 'x-content-type-options': 'nosniff' }).end(body);
  });
  await once(server.listen(port, HOST), 'listening').catch((error) => {
    const reason = error.code === 'EADDRINUSE' ? 'it is in use' : messageOf(error);
    throw badOption(`can't listen on port ${port}: ${reason}; choose another with --port`);
  });
  print(`The page is at http://${HOST}:${(server.address() as AddressInfo).port}/ (Ctrl-C stops it)\n`);
  if (!signal.aborted) await once(signal, 'abort');
  server.close().closeAllConnections();
}

export const SERVE: CommandSpec = {
  name: 'serve',
  description: `serve the web page on ${HOST}`,
  examples: ['tilepath serve --port 8080'],
  action: serve,
};
