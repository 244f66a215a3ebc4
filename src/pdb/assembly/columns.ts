import * as L from '../../kernel/layout';

/*
 * The children of a batch are the rows of a table of u32 columns, so that four of them fill a vector.
 * A child is named by its address, `work + 4 * row`, and a column is an offset from there.
 */

// These go with a child from stage to stage, as the rows close up.
export const PARENT = L.WORK_COLUMNS;
/** The automaton's edge, which holds the move. */
export const EDGE = PARENT + L.COLUMN_BYTES;
/** The offset of the move's record in each stage, which also tells the tile. */
export const LOOKUP = EDGE + L.COLUMN_BYTES;
/** The slacks of the first four views, and of the others, as far as they are known. */
export const SLACKS = LOOKUP + L.COLUMN_BYTES;
export const LATER_SLACKS = SLACKS + L.COLUMN_BYTES;

// The look-up that is under way: the last three words of its record, and its move.
export const TABLE = LATER_SLACKS + L.COLUMN_BYTES;
export const ROW = TABLE + L.COLUMN_BYTES;
export const VIEWS = ROW + L.COLUMN_BYTES;
/** The address of its record on a small board, and its two cells on a large one. */
export const MOVE = VIEWS + L.COLUMN_BYTES;
export const REGION_FACTOR = MOVE + L.COLUMN_BYTES;
/** Where the entry is in its table. Once the byte is fetched, it stands in place of its address. */
export const BYTE_ADDRESS = REGION_FACTOR + L.COLUMN_BYTES;
export const COHORT = BYTE_ADDRESS + L.COLUMN_BYTES;

// Each stage has three columns of its own, which stay as they are for the new nodes: first the two words of the slot.
export const RANK = COHORT + L.COLUMN_BYTES;
export const CELLS = RANK + L.COLUMN_BYTES;
/** For each row after the stage, the address of its row in the stage's own columns, less the offset of the first's. */
export const SURVIVORS = CELLS + L.COLUMN_BYTES;
export const STAGE_BYTES = 3 * L.COLUMN_BYTES;
