import { describeForLibrary } from '../../api/notes.js';
import { checkWhole } from '../../api/types.js';
import { ONE_THREAD, type Platform } from '../../engine/platform.js';
import { libraryWording } from '../../puzzle/errors.js';
import { hire } from './helpers.js';
import { usualThreads } from './messages.js';

export function browserPlatform(count = usualThreads()): Platform {
  checkWhole('the number of threads', count, 1);
  return {
    clock: { now: () => performance.now() },
    describe: describeForLibrary,
    wording: libraryWording,
    threads: { ...ONE_THREAD, count: Math.min(count, navigator.hardwareConcurrency || 1), hireAfterMs: 60, hire },
  };
}
