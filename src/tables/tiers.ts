import { sizeName } from '../puzzle/size.js';
import { namedPartitions } from './catalog.js';
import { automatonFor, distinct, type Part, partOfKey } from './part.js';
import { automatonOf, type Partition, type Place, placeKey, tablesOf } from './partition.js';
import { type Palette, palettesFor } from './slides/palette.js';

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

/** A step up in strength. */
export interface Tier {
  /** The automaton first. */
  readonly parts: readonly Part[];
  /** About how many times as fast a hard board goes as on the small tables. */
  readonly gain: number;
  /** If it is just one partition or palette. That serves easy boards too, which are not worth a plan. */
  readonly partition?: Partition | Palette;
}

function named(place: Place, name: string | undefined, gain: number): Tier {
  const partitions = namedPartitions(place);
  const { partition } = partitions.find((each) => each.name === name) ?? partitions[0];
  return { parts: distinct([automatonOf(partition), ...tablesOf(partition)]), gain, partition };
}

function drawn(place: Place, depth: number, pictures: readonly string[], gain: number): Tier {
  const tableOf = (picture: string): Part =>
    partOfKey(`table-${sizeName(place)}-${picture.replaceAll(' ', '')}`) as Part;
  let parts: Part[] | undefined;
  return {
    // An easy board never needs them.
    get parts(): Part[] {
      parts ??= [automatonFor(place, depth), ...pictures.map(tableOf)];
      return parts;
    },
    gain,
  };
}

function makeTiers(place: Place): Tier[] {
  if (place.metric)
    return palettesFor(place).map((partition, index) => ({ parts: partition.parts, gain: 5 ** index, partition }));
  const small = named(place, undefined, 1);
  const size = sizeName(place);
  if (size === '4x4')
    return [small, named(place, '7-7-1', 8), named(place, '7-8', 20), drawn(place, 14, EIGHTS_4X4, 36)];
  if (size === '5x5')
    return [small, named(place, '6-6-6-6', 4), drawn(place, 12, FIRST_SIXES_5X5, 8), drawn(place, 12, SIXES_5X5, 13)];
  return [small];
}

const known = new Map<string, Tier[]>();

/** The small partition first. */
export function tiersFor(place: Place): readonly Tier[] {
  const id = placeKey(place);
  const tiers = known.get(id) ?? makeTiers(place);
  known.set(id, tiers);
  return tiers;
}
