import { readFileSync } from 'node:fs';

/** A file of the package. This module is two folders deep both as source and in the built package. */
export function packageFile(path: string): URL {
  return new URL(path, new URL('../../', import.meta.url));
}

export const VERSION: string = JSON.parse(readFileSync(packageFile('package.json'), 'utf8')).version;
