import { describeForLibrary } from '../api/notes.js';
import { libraryWording } from '../puzzle/remedy.js';
import { ONE_THREAD, type Platform } from '../runtime/platform.js';

export const BROWSER_PLATFORM: Platform = {
  clock: { now: () => performance.now() },
  describe: describeForLibrary,
  wording: libraryWording,
  threads: ONE_THREAD,
};
