/*
 * Where things are for the general kernel, in the manner of `layout.ts`. It searches any size and goal depth first, on
 * one board that it changes in place. Offsets count from the start of the part of a work area that it is given.
 * Cells and directions are the user's, and a tile is known only by its kind.
 */

// The lower bounds that need no table.
export const NONE = 0;
export const HAMMING = 1;
export const MANHATTAN = 2;
export const LINEAR_CONFLICT = 3;
/** The one for the multi-tile metric. */
export const CROSSINGS = 4;
/** Where tiles have costs. */
export const COSTS = 5;

// What is being searched: an f64, and then u32 values.
export const WEIGHT = 0;
export const WIDTH = 8;
export const HEIGHT = 12;
export const HEURISTIC = 16;
export const IS_EXACT = 20;
export const TABLE_COUNT = 24;
export const BOUND = 28;
/** The address of the root's level. */
export const FIRST_LEVEL = 32;
/** i32 for each direction: what a step adds to a cell's number. */
export const STEP_SIZES = 48;

// Where the search stands.
export const BLANK = 64;
/** The steps from the root. */
export const DEPTH = 68;
/** For single moves the lower bound without tables, and for slides how many there have been. */
export const VALUE = 72;
/** Why `search` has returned. */
export const STOP = 76;
export const PAUSED = 0;
export const SOLVED = 1;
export const EXHAUSTED = 2;
/** How many of the nodes that it has visited had children. */
export const EXPANDED = 80;

/** u32 at `32 * k + n`: the ways to choose k of n. */
export const CHOICES = 128;
/** A record for each table of a loose goal, as `tables/loose/ranking.ts` numbers its entries. First come u32 values. */
export const TABLES = CHOICES + 4 * 32 * 26;
export const MAX_TABLES = 4;
export const TABLE_BYTES = 512;
export const TABLE_ADDRESS = 0;
export const TABLE_COLOURS = 4;
export const TABLE_ROW_LENGTH = 8;
export const TABLE_ALL_CELLS = 12;
/** u32 for each colour: its cells, how many those are, and the ways to choose them. */
export const TABLE_MASKS = 64;
export const TABLE_COUNTS = 128;
export const TABLE_BASES = 192;
/** The colour of the tiles that a table doesn't see. Its mask is written and never read. */
export const UNSEEN = 15;
/** u32 for each cell: its bit in the masks. */
export const TABLE_BITS = 256;
/** u8 for each kind: its colour. */
export const TABLE_COLOUR_OF = 384;
/** The builder needs no more than this. */
export const TABLES_END = TABLES + MAX_TABLES * TABLE_BYTES;
export const UNREACHED = 255;

const MAX_CELLS = 1 << 14;
export const MAX_LINES = 128;

/*
 * For `puzzle/crossings.ts`. The slides that a direction needs are the largest of some numbers: the tiles that must cross
 * each border, and the steps that each tile has to go. A step changes two of them by one, so a tally of the numbers
 * gives the largest at once.
 */
/** u32 for each direction. */
export const LARGEST = TABLES_END;
/** u16 at [direction][border]. */
export const CROSSERS = LARGEST + 16;
/** u16 at [number][direction]: how many of the direction's numbers are that. */
export const TALLIES = CROSSERS + 8 * MAX_LINES;

/** For each cell: its row and its column, and the directions that stay on the board, as u8; and the u16 kind that it takes. */
export const CELLS = TALLIES + 16 * MAX_CELLS;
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

/** A board with more cells needs so many bytes more than a work area has. */
export const MAX_ORDINARY_CELLS = 64 * 64;
export const LARGE_BOARD_BYTES = 20 << 20;

/*
 * The rest is for tiles with costs. It lies where a loose goal's tables and the crossings would.
 * The board is in its frame, so a tile's kind is its home cell.
 *
 * A node's f is its base, which is the cost of its moves plus the Manhattan distance by the costs' remainders, plus the largest of the views' sums of
 * entries, times what one of those is worth.
 */

// f64 values, in the costs' units.
/** Nodes with a higher f are cut. */
export const LIMIT = CHOICES;
export const LEAST_CUT = LIMIT + 8;
export const ENTRY_WORTH = LIMIT + 16;

// u32 values.
export const VIEW_COUNT = LIMIT + 40;
/** Its address, or 0 for none. */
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
export const COST_OF = TALLIES;
export const REMAINDERS = COST_OF + 8 * MAX_CELLS;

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
