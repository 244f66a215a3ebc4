export { evaluate, fillRoot } from './evaluate';
export { buildLayer, transpose } from './layers';
export { downhillMoves, expand, makeChild, search } from './search';
export { expandSlides, makeSlideChild, searchSlides } from './slides/search';
export { sweep } from './slides/sweep';
export { walkLines } from './slides/walk';
export { readBlock } from './unpacked';
