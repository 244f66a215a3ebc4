import { COLUMN_BYTES, WORK_COLUMNS } from '../layout';

/*
 * The children of a batch are the rows of a table of u32 columns, so that four of them fill a vector.
 * A child is named by its address, `work + 4 * row`, and a column is an offset from there.
 */

export const PARENT = WORK_COLUMNS;
/** The automaton's edge, which holds the move. */
export const EDGE = PARENT + COLUMN_BYTES;
/** The child's status word, as far as it is known. */
export const STATUS = EDGE + COLUMN_BYTES;

// The look-up that is under way: the tile's label, and the two words of its slot.
export const TILE = STATUS + COLUMN_BYTES;
export const ROW = TILE + COLUMN_BYTES;
export const CELLS = ROW + COLUMN_BYTES;
/** The last three words of the move's record. */
export const REGION_FACTOR = CELLS + COLUMN_BYTES;
export const OFFSETS = REGION_FACTOR + COLUMN_BYTES;
export const SLACK_UNIT = OFFSETS + COLUMN_BYTES;
/** Where the entry is in its table. Once the byte is fetched, it stands in place of its address. */
export const BYTE_ADDRESS = SLACK_UNIT + COLUMN_BYTES;
export const COHORT = BYTE_ADDRESS + COLUMN_BYTES;

// What the sideways look-up leaves for the new node.
export const SIDEWAYS_TILE = COHORT + COLUMN_BYTES;
export const SIDEWAYS_CELLS = SIDEWAYS_TILE + COLUMN_BYTES;

/** The addresses of the children that are within the bound in every view. */
export const SURVIVORS = SIDEWAYS_CELLS + COLUMN_BYTES;
