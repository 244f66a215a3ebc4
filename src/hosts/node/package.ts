import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

/** This module, as source or in the built package. There its name has a hash of the code that helper threads run. */
const THIS_FILE = /[\\/](src[\\/]hosts[\\/]node[\\/]package\.ts|dist[\\/]node[\\/]part-core-[\w-]+\.js)$/;

/** A bundler leaves this module no address, or the bundle's, or that of a file on the machine that it ran on. */
function packageFolder(): string | undefined {
  const url: string | undefined = import.meta.url;
  const path = url?.startsWith('file:') ? fileURLToPath(url) : '';
  return THIS_FILE.test(path) && existsSync(path) ? path.replace(THIS_FILE, '') : undefined;
}

/** Undefined in a bundle that has left the package's files behind. */
export const PACKAGE_FOLDER: string | undefined = packageFolder();

/** The command always runs from the package. The library asks first. */
export function packageFile(path: string): string {
  return join(PACKAGE_FOLDER as string, path);
}

/** Bun and Deno run the same files, and lack a few of Node's features. */
export const IS_NODE: boolean = !process.versions.bun && !process.versions.deno;
