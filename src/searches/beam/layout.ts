/*
 * The memory of the beam's kernel, which is a module of its own. A memory holds one beam, and one thread at a time works
 * on it. Like `layout.ts`, this file is compiled by both languages.
 */

export const MAX_BEAM_CELLS = 1024;
export const MAX_BEAM_SIDE = 64;

// The settings, u32 each.
export const CELL_COUNT = 0;
/** How many boards a layer keeps for each cell of the blank. */
export const KEEP = 4;
export const NODE_BYTES = 8;
/** 1 if a slide is one move. */
export const SLIDES = 12;
/** Only a solution shorter than this is of use. */
export const TO_BEAT = 16;
/** The beam gives up after this many layers that come no nearer to the goal. */
export const PATIENCE = 20;
/** What takes a hash to its entry among a cell's seen boards. */
export const SEEN_SHIFT = 24;
/** The address of the nodes of even layers, and of odd ones. */
export const LAYERS = 28;

// How far the beam has come, u32 each.
export const DEPTH = 36;
export const NEXT_CELL = 40;
export const LAYER_END = 44;
export const RECORDS_END = 48;
/** The children that the last call generated. */
export const GENERATED = 52;
/** The node with the least Manhattan distance so far: its depth, and a copy of it without its board. */
export const NEAREST_DEPTH = 56;
export const NEAREST = 64;
/** Takes a sum that is of no use, so that no compiler drops the reads for it. */
export const WARMTH = 60;

/*
 * A node. Its trail is its last moves, the latest in the lowest bits: `direction + 4 * (tiles - 1)`, in two bits or for
 * slides in eight. A full trail goes into a record, with the address of the record before it.
 */
export const TRAIL = 0;
export const RECORD = 8;
export const RECORD_BYTES = 12;
/** i32, less the root's. */
export const SCORE = 12;
export const HASH = 16;
export const MANHATTAN = 20;
/** A u16 code for each cell, with walls all round: `home * 64 + kind * 2`. */
export const BOARD = 24;
export const KIND_MASK = 62;
export const HOME_SHIFT = 6;
/** A tile's kind is `5 * (rows to go + 2) + columns to go + 2`, where more than two count as two. */
export const BLANK_KIND = 25;
export const WALL_KIND = 26;
/** A tile with several homes. It has no line of its own, and to its neighbours it seems at home. */
export const LOOSE_KIND = 27;

/** For each direction, i32 each. */
export const WAYS = 128;
export const WAY_BYTES = 32;
/** What a step adds to an address in a board, and a step across it. */
export const WAY_STEP = 0;
export const WAY_ACROSS = 4;
/** What a step adds to the address of a cell's record. */
export const WAY_CELLS = 8;
/** The length in bytes of a line across it, and a mask of the kinds whose home is in that line. */
export const WAY_LINE_BYTES = 12;
export const WAY_KINDS = 16;

/**
 * What a step changes in the weights of neighbours: an i16 at [direction][kind][whether the kind changes][each of the
 * ten cells around the two][that cell's kind].
 */
export const CHANGES = 256;
export const CHANGE_BYTES = 640;
export const CHANGES_END = CHANGES + 4 * 64 * CHANGE_BYTES;

/** A random u32 for each home. A board's hash is the sum, over its tiles, of that times their cell's salt. */
export const SALTS = CHANGES_END;

/** A record for each cell, u32 each unless it says otherwise. */
export const CELLS = SALTS + 4 * MAX_BEAM_CELLS;
export const CELL_BYTES = 64;
/** Its offset in a node. */
export const CELL_AT = 0;
/** A bit for each direction that the blank can go, and a u8 for each: how many tiles one move can take. */
export const CELL_OPEN = 4;
export const CELL_REACH = 8;
/** The address of a placement for each home. */
export const CELL_PLACEMENTS = 12;
export const CELL_SALT = 16;
/** The hashes of boards that had their blank here. A later one may take an entry over. */
export const CELL_SEEN = 20;
/** For even layers and for odd ones: the start and the end of the offers, which are the children with the blank here. */
export const CELL_OFFERS = 24;
export const CELL_OFFERS_END = 28;
/** For its row and then its column: the line's offset in a node, and the weight of a reversed pair in it. */
export const CELL_LINE = 40;
export const CELL_REVERSED = 44;
export const BEAM_FIXED_END = CELLS + CELL_BYTES * MAX_BEAM_CELLS;

/** A tile in a cell: an i32 weight, and as u16 its code and its Manhattan distance. */
export const PLACEMENT_BYTES = 8;
export const PLACEMENT_CODE = 4;
export const PLACEMENT_DISTANCE = 6;

/** An offer is an i64: the score, then the parent's number in its layer, then eight bits for the move. */
export const OFFER_BYTES = 8;
