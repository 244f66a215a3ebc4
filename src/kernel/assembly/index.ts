export { buildLayer, transpose } from './build';
export { evaluate, place } from './evaluate';
export { downhillMoves, makeChild, search } from './search';
