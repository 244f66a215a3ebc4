import * as G from '../../ida/depth-first-layout.js';

/*
 * What the multi-tile kernel adds to `kernel/layout.ts`. It has the same work areas, tasks and automaton edges.
 *
 * Before a slide it doesn't matter where in its line the blank is. So a node is a line, `axis * 8 + number`, and the
 * tiles in reading order along that axis, which fill a vector. A step from one node to the next is one shuffle, and its
 * code is `number * 16 + next line`.
 */

export const MAX_SLIDE_CELLS = 16;
export const MAX_COLOURS = 8;
export const MAX_LINES = 8;
export const LINE_MASK = 15;

/*
 * A node has the state, the slacks and the board of any node. In place of its depth stands the number of steps left to
 * the goal's node. Then comes its path: the line that it had with `n` steps left is half-byte `n`.
 */
export const NODE_LEFT = 4;
export const NODE_LINES = 32;
export const SLIDE_NODE_BYTES = 64;
export const MAX_SLIDES = 64;

// The records at the start of a work area, after VIEWS_COUNT. The builder has only the steps and the lengths.
/** u8 for each axis: the goal's line, and the number of cells in a line. */
export const GOAL_LINES = 32;
export const LINE_LENGTHS = 34;
/** For each axis, the goal's tiles. */
export const GOAL_TILES = 64;
/** For each code, the shuffle. */
export const STEPS = 128;
/** A record at [steps left, mod 2][line][view]. The steps left and the line's axis settle the axis of the last slide. */
export const READINGS = STEPS + 128 * 16;
export const READING_BYTES = 48;
/** The colour of each tile; the shuffle into the table's order; and as u32, the table's plane for the line, and its index. */
export const READING_COLOURS = 0;
export const READING_ORDER = 16;
export const READING_PLANE = 32;
export const READING_INDEX = 36;
export const READINGS_END = READINGS + 32 * 8 * READING_BYTES;

/*
 * The index ranks an order of colours by its three runs of five. A run's code has three bits for each colour, the
 * first in the lowest. Runs of a kind have the same colours. For each run there is a u32 for each code:
 *
 *   | kind (18 bits) | orders of that kind (7) | its rank among them (7) |
 */
export const RUN_LENGTH = 5;
export const RUN_CODES = 32768;
export const RUN_FIELD_BITS = 7;
/** Three vectors of i16, which pack colours into twos, fours and eights. */
export const INDEX_WEIGHTS = 3 * 4 * RUN_CODES;
/** u32: the number of kinds of the last run; and at [first run's kind][last run's kind], the first such rank. */
export const INDEX_KINDS = INDEX_WEIGHTS + 48;
export const INDEX_STARTS = INDEX_KINDS + 4;

// A batch of children: u32 columns for their edges and parents, a list of those that are not cut, and a record each.
const MAX_CHILDREN = 912;
/** Ranking takes five columns. */
export const RANKING_COLUMN = 4 * MAX_CHILDREN;
/** They lie between WORK_COLUMNS and WORK_ROOT. */
export const BATCH_EDGES = 16384;
export const BATCH_PARENTS = BATCH_EDGES + 4 * MAX_CHILDREN;
export const BATCH_LIST = BATCH_PARENTS + 4 * MAX_CHILDREN;
/** The plane that each one is looked up in, and then its bit. */
export const BATCH_BITS = BATCH_LIST + 4 * MAX_CHILDREN;
export const BATCH_RANKS = BATCH_BITS + 4 * MAX_CHILDREN;
export const BATCH_CHILDREN = BATCH_RANKS + 5 * RANKING_COLUMN;
export const CHILD_BYTES = 44;
export const CHILD_TILES = 0;
export const CHILD_SLACKS = 16;
export const CHILD_EDGE = 24;
export const CHILD_PARENT = 28;
export const CHILD_READINGS = 32;
/** The views that are still to be read: a bit for each with no slack, and from bit 8 on, one for each of the others. */
export const CHILD_PENDING = 36;
export const CHILD_LEFT = 40;

// The builder's settings, u32 each, after its steps.
export const SWEEP_INDEX = READINGS;
/** The kernel skips so many blocks at a time. */
export const BLOCK_STRIDE = 16;
/** A record for each pair of kinds that has ranks, in their order, and a stride and one more that mark the end. */
export const SWEEP_BLOCKS = READINGS + 4;
/** For each line, where its plane starts in a bitmap. */
export const SWEEP_PLANES = READINGS + 8;
export const SWEEP_REACHED = SWEEP_PLANES + 64;
export const SWEEP_CLOSED = SWEEP_REACHED + 4;
export const SWEEP_BITS = SWEEP_REACHED + 8;
export const SWEEP_RANKS = SWEEP_REACHED + 12;
export const SWEEP_SETTINGS_END = SWEEP_REACHED + 16;
/** u32 each: its first rank, the orders of its second and third run, and for each run the address of their vectors. */
export const SWEEP_BLOCK_BYTES = 24;
/** A thread's scratch has a vector and a u32 for each of this many nodes, and then the columns for ranking. */
export const SWEEP_BATCH = 512;
export const SWEEP_SCRATCH_BYTES = 20 * SWEEP_BATCH + 5 * RANKING_COLUMN;
/** What a sweep does with its nodes. */
export const CLOSE = 0;
export const PUSH = 1;
export const PULL = 2;

/*
 * The rest is for the depth-first kernel, which keeps the bound of `crossings.ts` up to date.
 * The slides that a direction needs are the largest of some numbers: the tiles that must cross
 * each border, and the steps that each tile has to go. A step changes two of them by one, so a tally of the numbers
 * gives the largest at once.
 */
/** u32 for each direction. */
export const LARGEST = G.BOUND_BLOCK;
/** u16 at [direction][border]. */
export const CROSSERS = LARGEST + 16;
/** u16 at [number][direction]: how many of the direction's numbers are that. */
export const TALLIES = CROSSERS + 8 * G.MAX_LINES;
