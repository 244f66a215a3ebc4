import * as G from '../../ida/depth-first-layout.js';

/*
 * What tiles with costs add to the memory of the depth-first kernel.
 * The board is in its frame, so a tile's kind is its home cell.
 *
 * A node's f is its base, which is the cost of its moves plus the Manhattan distance by the costs' remainders, plus the largest of the views' sums of
 * entries, times what one of those is worth.
 */

// f64 values, in the costs' units.
/** Nodes with a higher f are cut. */
export const LIMIT = G.TABLES_BLOCK;
export const LEAST_CUT = LIMIT + 8;
export const ENTRY_WORTH = LIMIT + 16;

// u32 values.
export const VIEW_COUNT = LIMIT + 40;
/** The address of the pruning automaton, or 0 for none. */
export const AUTOMATON = LIMIT + 44;
/** The address of the root's record. Then come four for each level, one for each child. */
export const RECORDS = LIMIT + 48;
export const RECORD_BYTES = LIMIT + 52;
/** The kernel sets the second where the first keeps it from going on. */
export const MAX_DEPTH = LIMIT + 56;
export const IS_TOO_DEEP = LIMIT + 60;

export const MAX_TABLE_CELLS = 16;
export const MAX_VIEWS = 4;
/** u8 for each cell, as `regionShifts` gives them. */
export const REGION_SHIFTS = LIMIT + 64;
/** u32 at [kind][view]: the address of the pattern that has the tile. */
export const PATTERN_OF = REGION_SHIFTS + MAX_TABLE_CELLS;

/** A pattern, as u32 values. Its state is  | the rank of its tiles' order (16 bits) | the mask of their cells (16) |. */
export const PATTERNS = PATTERN_OF + 4 * MAX_VIEWS * MAX_TABLE_CELLS;
export const PATTERN_BYTES = 32;
export const PATTERN_STATE = 0;
export const PATTERN_ENTRY = 4;
/** The address of its u16 entries, at [cohort][rank], and of its u16 ranks after a move, as `writeShiftTable` has them for a builder. */
export const PATTERN_TABLE = 8;
export const PATTERN_SHIFTS = 12;
export const PATTERN_RANKS = 16;
export const PATTERN_ROW_LENGTH = 20;

/** f64 for each kind: its cost, less any discount for a weight, and what is left of its cost beside the tables. */
export const COST_OF = G.BOUND_BLOCK;
export const REMAINDERS = COST_OF + 8 * G.MAX_CELLS;

/*
 * A node's record: its f64 base and its u32 state of the automaton, and then some u32 values for each view. Those start
 * with the state and the entry of the pattern that its move changes. A move swaps them with the pattern's own.
 */
export const RECORD_BASE = 0;
export const RECORD_STATE = 8;
export const RECORD_VIEWS = 16;
export const VIEW_BYTES = 16;
export const VIEW_SUM = 8;
export const VIEW_PATTERN = 12;

/** For the builder, a move from one cohort to another, as addresses: that row, its tile's weight for each rank, and the ranks after it, or 0 if they stay. */
export const EDGE_ROW = 0;
export const EDGE_WEIGHTS = 4;
export const EDGE_SHIFTS = 8;
export const EDGE_BYTES = 12;
