/* The entry for bundlers. It holds no code, so that they can leave out each file whose exports an app doesn't use. */

export * from './index.js';
