/*
 * Where things are in the kernel's memory. Both TypeScript and AssemblyScript compile this file, so it holds nothing
 * but whole-number constants. Offsets are in bytes. The host lays all memory out; the kernel allocates nothing.
 *
 * In the kernel a tile is named by its home cell. A view is the board itself (0) or its mirror image (1).
 */

export const MAX_CELLS = 25;
export const MAX_PATTERN_TILES = 8;

// The shape: u32 values that describe the board and the partition.
export const SHAPE_WIDTH = 0;
export const SHAPE_CELLS = 4;
export const SHAPE_PATTERNS = 8;
export const SHAPE_VIEWS = 12;
export const SHAPE_NODE_BYTES = 16;
/** The cells that have a neighbour on the left, and on the right, as masks. */
export const SHAPE_HAS_LEFT = 24;
export const SHAPE_HAS_RIGHT = 28;
/** u8 for each cell: its mirror image. */
export const MIRROR_CELLS = 64;
/** u8 for each cell: where its region's number is in an index entry. */
export const REGION_SHIFTS = 96;

// A record for each pattern.
export const PATTERNS = 256;
export const PATTERN_BYTES = 32;
export const PATTERN_TABLE = 0;
export const PATTERN_ROW_BYTES = 4;
export const PATTERN_INDEX = 8;
export const PATTERN_HOMES = 12;
/** The cohort of the goal. */
export const PATTERN_GOAL = 16;

// A record for each tile, by its home cell.
export const TILES = 1024;
export const TILE_BYTES = 16;
/** What stands for the tile in a node: 8 * its pattern + its place among that pattern's homes. */
export const TILE_LABEL = 0;
/** The mask of the pattern's tiles that come before this one. */
export const TILE_EARLIER = 4;
/** What each of those adds to the row's address by standing in a later cell. */
export const TILE_WEIGHT = 8;
/** The mask of the cells at an odd distance from the tile's home. */
export const TILE_ODD_CELLS = 12;

/**
 * What a tile adds to its pattern's rank by passing another on its way down, as `low + 128 * high` in two vectors of
 * i8. Lane `p` is for passing the higher tile at place `p`, and lane `8 + p` for the tile at `p` passing a lower one.
 */
export const PASSING_LOW = 1440;
export const PASSING_HIGH = 1456;
/** For each set of four lanes, the shuffle that packs those lanes to the front. */
export const PACKINGS = 1536;
/** The same changes of rank as i32, at [place][other's place], with a zero at [place][8] for any other tile. */
export const PASSING = 1792;
/** u8 for each label: the tile's home. */
export const HOMES = 2304;
/** For each home, four masks: the cells from which a step up, left, right or down leads nearer to it. */
export const NEARER = 2560;

/*
 * Two records for each move (`blank * 4 + direction`), one for each view. A move is sideways in one view of a square
 * board and upright in the other. A sideways move keeps the order of the tiles, so it is cheaper, and is looked up
 * first. Where there is no mirror image, only the upright record is used, whichever way the move goes.
 */
export const MOVES = 4096;
export const MOVE_BYTES = 32;
export const MOVE_SIDEWAYS = 0;
export const MOVE_UPRIGHT = 16;
/** u32: the two cells, as a mask. */
export const MOVE_FLIP = 0;
/** u32: what brings the region number for the blank's new cell to the top four bits of its word in an index entry. */
export const MOVE_REGION_FACTOR = 4;
/** u8 offsets in a node: the cell that the tile leaves, the cell that it enters, the first cell that it passes. */
export const MOVE_FROM = 8;
export const MOVE_TO = 9;
export const MOVE_PASSED = 10;
/** u8: the offset of that word in an index entry. */
export const MOVE_REGION_WORD = 11;
/** u16: one unit of this view's slack, in a node's status word. */
export const MOVE_SLACK_UNIT = 12;
/** i16: 1 if the tile goes down, -1 if up, 0 if sideways. */
export const MOVE_SIGN = 14;

/** u16 for each low half of a mask: its rank among those with as many cells. Only for boards above DIRECT_CELLS. */
export const LOW_RANKS = 8192;
/** Up to this many cells, the index has an entry for every mask, at DIRECT_INDEX, and needs no ranking. */
export const DIRECT_CELLS = 16;
export const DIRECT_INDEX = 24576;
/** The host's own allocations start here. */
export const FIXED_END = DIRECT_INDEX + 8 * 65536;

/*
 * A node of the search:
 *
 *   0       4          5          6        8
 *   | state | slack[0] | slack[1] | depth  | board[0] | board[1] | pad | slots ... | path ... |
 *
 *   state   the pruning automaton's state: the edge that led here
 *   slack   for each view, (bound - depth - heuristic) / 2; a negative one cuts the node. With depth: the status word
 *   board   for each view, the tile's label in each cell. The blank's cell is stale, and never read
 *   slot    for each pattern and view, two u32:  the address of the table's row for the tiles' order, and
 *           | value + 1, mod 4 (bits 31-30) | occupied cells (bits 24-0) |
 *   path    two bits a move, from the root
 *
 * Storing value + 1 makes the sign bit the very bit that the table holds for a neighbour one step uphill.
 */
export const NODE_STATE = 0;
export const NODE_STATUS = 4;
export const STATUS_CUT = 0x8080;
export const STATUS_DEPTH_SHIFT = 16;
export const NODE_BOARD = 8;
export const SLOT_BYTES = 8;
export const SLOT_CELLS_MASK = 0x1ffffff;
export const SLOT_VALUE_SHIFT = 30;

/*
 * An edge of the automaton, a u32:  | target's first edge (22 bits) | target's edge count (3) | move (7) |
 */
export const EDGE_MOVE_MASK = 127;
export const EDGE_COUNT_SHIFT = 7;
export const EDGE_COUNT_MASK = 7;
export const EDGE_TARGET_SHIFT = 10;

// A thread's work area.
export const MAX_BATCH = 64;
/** Four children a node at most, and room for the listing pass to write past the end. */
export const COLUMN_BYTES = 1088;
export const WORK_OPEN_COUNT = 0;
export const WORK_GOAL_COUNT = 4;
export const WORK_BOUND = 8;
export const WORK_BATCH = 12;
export const WORK_EDGES = 16;
/** The address of the node that `place` fills. */
export const WORK_ROOT = 20;
/** Nodes that reach this depth get one more unit of slack; 0 for none. */
export const WORK_GRACE_DEPTH = 24;
/** u8 for each cell: the board for `place`. */
export const WORK_INPUT = 32;
/** i32 for each pattern and view, in the order of the slots. */
export const WORK_VALUES = 128;
/** The columns of a batch of children; `assembly/batch.ts` names them. */
export const WORK_COLUMNS = 384;
const COLUMN_COUNT = 16;
/** The addresses of the goal nodes that the last batch found. */
export const WORK_GOALS = WORK_COLUMNS + COLUMN_COUNT * COLUMN_BYTES;
/** The addresses of all of the thread's nodes: first the open ones, as a stack, and then the free ones. */
export const WORK_STACK = WORK_GOALS + COLUMN_BYTES;
export const STACK_NODES = 8192;
/** With less room than this, batches shrink to one node: plain depth-first search, whose needs are bounded. */
export const STACK_RESERVE = 2048;
export const WORK_NODES = WORK_STACK + STACK_NODES * 4;

// The builder's settings, u32 each.
export const BUILD_INDEX = 128;
/** For each cohort, two u32: the occupied cells, and the blank's region. */
export const BUILD_COHORTS = 132;
/** For each cohort, two u32: how many entries are in its frontier, and how many are still unseen. */
export const BUILD_COUNTS = 136;
/** For each pair of places in the tiles' order, and each rank, the rank after a tile moves from one to the other. */
export const BUILD_SHIFTS = 140;
export const BUILD_CLOSED = 144;
export const BUILD_BITS = 148;
export const BUILD_RANKS = 152;
export const BUILD_COHORT_BYTES = 156;
export const BUILD_ROW_BYTES = 160;
/** The cells of one colour of the chessboard. */
export const BUILD_ODD_CELLS = 164;
