/* The tables that `auto` can use, drawn as in their keys. */

/** Half of the board, and a 3x3 block less a corner; and the other seven tiles for each home of the blank. */
const EIGHTS_4X4 = [
  'aaaa aaaa ____ ____',
  'aaaa aaa_ ____ ____',
  'aaaa aa_a ____ ____',
  'aaa_ aaaa oooo oooo',
  'aaoo aaoo _aoo aaoo',
  'aaa_ aaa_ aa__ ____',
  'aaaa aa__ a___ ____',
  'aaaa aa__ ____ a___',
  'aaaa a___ a___ a___',
  'aaaa ooa_ oooa oooa',
  'aaa_ ooaa oooa oooa',
];

/** The two tables of 6-6-6-6, and the six that add most partitions to them: 14 for a corner, and 6 to 16 elsewhere. */
const FIRST_SIXES_5X5 = [
  'aaa__ aaa__ _____ _____ _____',
  'ooaa_ ooaaa ooaoo ooooo ooooo',
  'aaa__ _aa__ _a___ _____ _____',
  'aaaa_ aa___ _____ _____ _____',
  'aaa__ _aa__ __a__ _____ _____',
  'oaaa_ ooaaa ooooo ooooo ooooo',
  'aa___ aaa__ __a__ _____ _____',
  'aaaa_ _aa__ _____ _____ _____',
];

/**
 * The connected patterns of six cells with a 2x2 block that are part of more than two exact covers by such patterns,
 * for a blank in a corner. They make 70 partitions there, and 15 to 34 for any other home but the cell diagonally inside a corner.
 */
const SIXES_5X5 = [
  ...FIRST_SIXES_5X5,
  'aaaa_ __aa_ _____ _____ _____',
  'aaa__ aa___ a____ _____ _____',
  'aaa__ aa___ _a___ _____ _____',
  'aa___ aaa__ _a___ _____ _____',
  'aa___ _aa__ _aa__ _____ _____',
  'ooaa_ ooaaa oooao ooooo ooooo',
  'ooaa_ ooaaa ooooa ooooo ooooo',
  'oooa_ ooaaa ooaao ooooo ooooo',
  '_aaa_ _aa__ _a___ _____ _____',
  '_aaa_ _aa__ __a__ _____ _____',
  '_aa__ _aa__ _aa__ _____ _____',
  '_aa__ _aa__ __aa_ _____ _____',
  '_aa__ _aa__ __a__ __a__ _____',
  '_a___ _aa__ _aa__ __a__ _____',
];

/** A tier is a partition, by its name, or else a stock of tables with the depth of their automaton. */
export type TierDrawing = { readonly gain: number } & (
  | { readonly name: string }
  | { readonly depth: number; readonly pictures: readonly string[] }
);

/** For each size, what comes after the small partition. */
export const STRONGER_TIERS: Record<string, readonly TierDrawing[] | undefined> = {
  '4x4': [
    { name: '7-7-1', gain: 8 },
    { name: '7-8', gain: 20 },
    { depth: 14, pictures: EIGHTS_4X4, gain: 36 },
  ],
  '5x5': [
    { name: '6-6-6-6', gain: 4 },
    { depth: 12, pictures: FIRST_SIXES_5X5, gain: 8 },
    { depth: 12, pictures: SIXES_5X5, gain: 13 },
  ],
};

/** A typical random board's nodes on the small partition. */
export const TYPICAL_NODES: Record<string, number | undefined> = { '4x4': 7e4, '5x5': 3e10 };
