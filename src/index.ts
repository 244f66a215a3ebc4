import { type Api, createApi } from './engine/api.js';
import { Session } from './engine/session.js';
import { nodePlatform } from './node/platform.js';

export * from './portable.js';

const sessions = new Map<string, Session>();

const api = createApi({
  fresh: (options) => new Session(nodePlatform(options)),
  shared: (options) => {
    const platform = nodePlatform(options);
    const key = `${platform.threads.count} ${platform.store.path}`;
    const session = sessions.get(key) ?? new Session(platform);
    sessions.set(key, session);
    return session;
  },
});

export const solve: Api['solve'] = api.solve;
export const heuristic: Api['heuristic'] = api.heuristic;
export const generate: Api['generate'] = api.generate;
export const check: Api['check'] = api.check;
export const openEngine: Api['openEngine'] = api.openEngine;
