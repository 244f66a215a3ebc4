import * as G from '../../ida/depth-first-layout.js';

/* What a loose goal's tables add to the memory of the depth-first kernel. */

export const TABLE_COUNT = G.TABLES_BLOCK;
/** u32 at `32 * k + n`: the ways to choose k of n. */
export const CHOICES = TABLE_COUNT + 64;
/** A record for each table of a loose goal, as `ranking.ts` numbers its entries. First come u32 values. */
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
