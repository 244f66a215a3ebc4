export { buildLayer, transpose } from '../../pdb/assembly/bfs';
export { evaluate, fillRoot } from '../../pdb/assembly/evaluate';
export { readBlock } from '../../pdb/assembly/unpacked';
export { downhillMoves, expand, makeChild, search } from './batches';
