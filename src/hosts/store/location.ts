import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { isAbsolute, join, resolve } from 'node:path';
import { badOption } from '../../puzzle/errors.js';
import { PACKAGE_FOLDER, packageFile } from '../node/package.js';

function cacheFolder(): string {
  const { LOCALAPPDATA, XDG_CACHE_HOME } = process.env;
  if (XDG_CACHE_HOME && isAbsolute(XDG_CACHE_HOME)) return XDG_CACHE_HOME;
  if (process.platform === 'win32') return LOCALAPPDATA || join(homedir(), 'AppData', 'Local');
  return process.platform === 'darwin' ? join(homedir(), 'Library', 'Caches') : join(homedir(), '.cache');
}

/** The given folder, else `TILEPATH_STORE`, else a checkout's `pdb/`, else one in the user's cache folder. */
export function storePath(given: string | undefined): string {
  if (given !== undefined && (typeof given !== 'string' || given === ''))
    throw badOption('the store must be the path of a folder');
  const chosen = given ?? process.env.TILEPATH_STORE;
  if (chosen) return resolve(chosen);
  const checkout = PACKAGE_FOLDER && packageFile('pdb');
  return checkout && existsSync(checkout) ? checkout : join(cacheFolder(), 'tilepath');
}
