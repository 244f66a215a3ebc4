import { describeForLibrary } from '../../api/notes.js';
import type { MachineOptions } from '../../api/types.js';
import type { Platform } from '../../engine/platform.js';
import { libraryWording } from '../../puzzle/errors.js';
import { ONE_THREAD } from '../../runtime/host.js';
import { gaugeMemoryBy } from '../../runtime/memory.js';
import { checkWhole } from '../../search/options.js';
import type { TableStore } from '../../tables/loader.js';
import { storePath } from '../store/location.js';
import { CAN_START_HELPERS, startHelper } from './helper.js';
import { collectGarbage } from './process-memory.js';
import { freeMemory, usableCores } from './resources.js';

const MAX_THREADS = 256;
let cores: number | undefined;

gaugeMemoryBy(freeMemory);

/** LevelDB takes a while to import, and many calls never need it. */
function lazyStore(path: string): TableStore {
  const store = async (): Promise<TableStore> => new (await import('../store/store.js')).Store(path);
  return {
    path,
    keys: async () => (await store()).keys(),
    read: async (...call) => (await store()).read(...call),
    checkFormat: async (set) => (await store()).checkFormat(set),
    checkSpace: async (bytes) => (await store()).checkSpace(bytes),
    save: async (...call) => (await store()).save(...call),
  };
}

export function nodePlatform(options: MachineOptions): Platform & { readonly store: TableStore } {
  checkWhole('the number of threads', options.threads, 1, MAX_THREADS);
  cores ??= Math.min(usableCores(), MAX_THREADS);
  const wanted = options.threads ?? cores;
  const count = CAN_START_HELPERS ? wanted : 1;
  const path = storePath(options.store);
  return {
    clock: performance,
    describe: describeForLibrary,
    wording: libraryWording,
    threads: { ...ONE_THREAD, count, sharesMemory: true, startAfterMs: 30, startHelper },
    shortfall: count < wanted ? { code: 'one-thread' } : undefined,
    store: lazyStore(path),
    openJournal: async (notify) =>
      new (await import('../store/store-journal.js')).StoreJournal(path, { resume: true, notify }),
    collectGarbage,
  };
}
