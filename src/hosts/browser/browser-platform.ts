import { describeForLibrary } from '../../api/notes.js';
import type { Platform } from '../../engine/platform.js';
import { libraryWording } from '../../puzzle/errors.js';
import { ONE_THREAD } from '../../runtime/host.js';
import { checkWhole } from '../../search/options.js';
import { startHelper } from './helpers.js';
import { usualThreads } from './messages.js';

export function browserPlatform(count = usualThreads()): Platform {
  checkWhole('the number of threads', count, 1);
  return {
    clock: { now: () => performance.now() },
    describe: describeForLibrary,
    wording: libraryWording,
    threads: {
      ...ONE_THREAD,
      count: Math.min(count, navigator.hardwareConcurrency || 1),
      startAfterMs: 60,
      startHelper,
    },
  };
}
