import files from 'node:fs/promises';
import timers from 'node:timers/promises';

/* Loaded before the command: the first HELD_RENAMES renames fail as on Windows while a scanner holds a file, and no wait is waited out. */

let left = Number(process.env.HELD_RENAMES);
const { rename } = files;
files.rename = (from, to) =>
  left-- > 0
    ? Promise.reject(Object.assign(new Error(`EPERM: operation not permitted, rename '${from}'`), { code: 'EPERM' }))
    : rename(from, to);
timers.setTimeout = () => timers.setImmediate();
