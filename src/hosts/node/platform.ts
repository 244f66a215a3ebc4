import { describeForLibrary } from '../../api/notes.js';
import { checkWhole, type MachineOptions } from '../../api/types.js';
import { ONE_THREAD, type Platform, type TableStore } from '../../engine/platform.js';
import { libraryWording } from '../../puzzle/errors.js';
import { gaugeMemoryBy } from '../../runtime/memory.js';
import { storePath } from '../store/location.js';
import { CAN_HIRE, hire } from './helper.js';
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
    checkFormat: async (bundle) => (await store()).checkFormat(bundle),
    checkRoom: async (bytes) => (await store()).checkRoom(bytes),
    save: async (...call) => (await store()).save(...call),
  };
}

export function nodePlatform(options: MachineOptions): Platform & { readonly store: TableStore } {
  checkWhole('the number of threads', options.threads, 1, MAX_THREADS);
  cores ??= Math.min(usableCores(), MAX_THREADS);
  const wanted = options.threads ?? cores;
  const count = CAN_HIRE ? wanted : 1;
  const path = storePath(options.store);
  return {
    clock: performance,
    describe: describeForLibrary,
    wording: libraryWording,
    threads: { ...ONE_THREAD, count, sharesMemory: true, hireAfterMs: 30, hire },
    shortfall: count < wanted ? { code: 'one-thread' } : undefined,
    store: lazyStore(path),
    openJournal: async (kind, notify) =>
      new (await import('../store/store-journal.js')).StoreJournal(path, { resume: true, kind, notify }),
    collectGarbage,
  };
}
