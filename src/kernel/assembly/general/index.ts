export { fillLayer } from './builder';
export { rewind, search, slackAfter, walk } from './search';
export { tableValue } from './tables';
