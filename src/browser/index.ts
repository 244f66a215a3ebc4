import { type Backend, createApi, heuristicFrom, type Ready, valuesFrom } from '../api/front-door.js';
import type { Api } from '../api/types.js';
import { boardOf } from '../puzzle/board.js';
import { engineClosed } from '../puzzle/errors.js';
import type { Tiles } from '../puzzle/tiles.js';
import { goalBoard } from '../text/boards.js';
import { Remote } from './remote.js';
import { readyIn, type TableCopy } from './table-copy.js';

export * from '../portable.js';

/** Hands every call to a worker. Only an engine's synchronous `heuristic` runs on the page, on a copy of the tables. */
function workerBackend(copyTables: boolean): Backend {
  const remote = new Remote();
  let ready: Ready = () => undefined;
  let closed = false;
  const open = (): Remote => {
    if (closed) throw engineClosed();
    return remote;
  };
  return {
    solve: (board, options) => open().call(board, { name: 'solve', options }),
    heuristic: async (board, options) => {
      const copy = copyTables && (await open().call<TableCopy | undefined>(board, { name: 'tables', options }));
      if (copy) ready = readyIn(copy);
      return open().call(board, { name: 'heuristic', options });
    },
    heuristicNow: (board, options) => {
      open();
      return heuristicFrom(ready, board, options);
    },
    values: (goal, boards, options) => {
      open();
      return valuesFrom(ready, goal, boards, options);
    },
    check: (board, moves, options) => open().call(board, { name: 'check', options, moves }),
    shorten: (board, moves, options) => open().call(board, { name: 'shorten', options, moves }),
    generate: async function* (options) {
      const goal = goalBoard(options);
      for (const tiles of await open().call<Tiles[]>(goal, { name: 'generate', options }))
        yield boardOf(tiles, goal, goal.goal);
    },
    close: async () => {
      closed = true;
      ready = () => undefined;
      remote.stop(engineClosed());
    },
  };
}

const shared = workerBackend(false);
const api = createApi({ shared: () => shared, fresh: () => workerBackend(true) });

export const solve: Api['solve'] = api.solve;
export const heuristic: Api['heuristic'] = api.heuristic;
export const generate: Api['generate'] = api.generate;
export const check: Api['check'] = api.check;
export const shorten: Api['shorten'] = api.shorten;
export const openEngine: Api['openEngine'] = api.openEngine;
