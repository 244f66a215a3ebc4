export { fillLayer } from './builder';
export { lowerRows } from './cost-builder';
export { rewind, search, slackAfter, walk } from './search';
export { tableValue } from './tables';
