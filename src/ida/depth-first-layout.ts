/*
 * Where things are for the depth-first kernel, in the manner of `kernel/layout.ts`. It searches any size and goal, on
 * one board that it changes in place. Offsets count from the start of the part of a work area that it is given.
 * Cells and directions are the user's, and a tile is known only by its kind.
 */

// The lower bounds that need no table.
export const NONE = 0;
export const HAMMING = 1;
export const MANHATTAN = 2;
export const LINEAR_CONFLICT = 3;

// The calls, which `assembly/depth-first.ts` describes.
export const SEARCH = 0;
export const REWIND = 1;
export const WALK = 2;
export const SLACK_AFTER = 3;

// What is being searched: an f64, and then u32 values.
export const WEIGHT = 0;
export const WIDTH = 8;
export const HEIGHT = 12;
export const HEURISTIC = 16;
export const IS_EXACT = 20;

export const BOUND = 28;
/** The address of the root's level. */
export const FIRST_LEVEL = 32;
/** i32 for each direction: what a step adds to a cell's number. */
export const STEP_SIZES = 48;

// Where the search stands.
export const BLANK = 64;
/** The steps from the root. */
export const DEPTH = 68;
/** A number that each step changes: usually the lower bound without tables. */
export const VALUE = 72;
/** Why `search` has returned. */
export const STOP = 76;
export const PAUSED = 0;
export const SOLVED = 1;
export const EXHAUSTED = 2;
/** How many of the nodes that it has visited had children. */
export const EXPANDED = 80;

export const MAX_CELLS = 1 << 14;
export const MAX_LINES = 128;

/** Two blocks that a variant of the search lays out as it needs: one for its tables, and one for its own lower bound. */
export const TABLES_BLOCK = 128;
export const BOUND_BLOCK = TABLES_BLOCK + 5440;

/** For each cell: its row and its column, and the directions that stay on the board, as u8; and the u16 kind that it takes. */
export const CELLS = BOUND_BLOCK + 1040 + 16 * MAX_CELLS;
export const CELL_BYTES = 8;
export const CELL_ROW = 0;
export const CELL_COLUMN = 1;
export const CELL_MOVES = 2;
export const CELL_KIND = 4;

/*
 * The tile in each cell, a u32:  | kind (16 bits) | 0 | home's column (7) | home's row (8) |
 * or, if it has no home of its own:  | kind (16) | 1 | the number of its kind's surpluses (15) |
 */
export const BOARD = CELLS + CELL_BYTES * MAX_CELLS;
export const HOMELESS = 0x8000;
/** The low half of the blank, and of a tile that may end in the blank's cells. */
export const UNCOUNTED = 0xffff;
/** For each kind of alike tiles, i16 for each border, as `surplusesOf` gives them. The levels follow. */
export const SURPLUSES = BOARD + 4 * (MAX_CELLS + MAX_LINES);

/*
 * A level of the search, a u32:  | move (8 bits) | uphill (4) | downhill (4) | open (8) | alive (8) |
 *
 *   open      the children that are still to be generated, in their order. Bits `d` and `d + 4` both mean direction `d`,
 *             so that some directions can go before the others
 *   alive     those of them that the bound doesn't cut
 *   downhill  the directions that lower the bound without tables, and those that raise it
 *   move      the direction in which the search has gone on. The level before the root's has NO_MOVE
 */
export const LEVEL_OPEN_SHIFT = 8;
export const LEVEL_DOWNHILL_SHIFT = 16;
export const LEVEL_UPHILL_SHIFT = 20;
export const LEVEL_MOVE_SHIFT = 24;
export const NO_MOVE = 4;
