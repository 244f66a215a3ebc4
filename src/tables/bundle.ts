import { plainGoal } from '../puzzle/assignments.js';
import { frameOf } from '../puzzle/frame.js';
import type { Goal } from '../puzzle/goal.js';
import { ANY } from '../puzzle/kinds.js';
import { cellCount, type Size, sizeName } from '../puzzle/size.js';
import { ALL, optionsFor, partitionsName, type TableOptionValues } from './catalog.js';
import { distinct, hasTables, type Part, sizeInKey } from './part.js';
import {
  automatonOf,
  isSmall,
  type Partition,
  type Place,
  partitionKey,
  partitionOfKey,
  placeOf,
  tablesOf,
} from './partition.js';
import { goalOfPicture, nameOfPicture, SKETCHES, type Sketchbook, sketchbookFor } from './sketches/sketchbook.js';
import { isPalette, type Palette, palettesFor, SMALL } from './slides/palette.js';
import { tiersFor } from './tiers.js';

/** Parts under the name that a user knows them by. Bundles may share parts. */
export interface Bundle extends Size {
  readonly key: string;
  /** What selects it. */
  readonly options: TableOptionValues;
  /** A partition's automaton is the first. */
  readonly parts: readonly Part[];
  /** Whether it is built unasked, and in memory if need be. */
  readonly small: boolean;
  /** Whether any few of its parts are of use without the rest. */
  readonly piecemeal: boolean;
}

function keyFor(place: Place, name: string): string {
  return `${sizeName(place)}-${place.metric ? `${place.metric}-` : ''}${name}-${place.blankHome}`;
}

export function bundleOf(partition: Partition | Palette): Bundle {
  const { width, height } = partition;
  const own = isPalette(partition)
    ? {
        key: keyFor(partition, partition.name),
        options: optionsFor(partition, partition.name),
        parts: partition.parts,
        small: partition.name === SMALL,
      }
    : {
        key: partitionKey(partition),
        options: optionsFor(partition, partitionsName([partition], frameOf(plainGoal(partition)))),
        parts: distinct([automatonOf(partition), ...tablesOf(partition)]),
        small: isSmall(partition),
      };
  return { width, height, ...own, piecemeal: false };
}

export function bundleOfSketches(book: Sketchbook): Bundle {
  const { width, height, picture, metric, pages } = book;
  const goal = (goalOfPicture(book, picture) as Goal).tiles.map((tile) => (tile === ANY ? '?' : tile));
  return {
    width,
    height,
    key: `${sizeName(book)}-${metric ? `${metric}-` : ''}${SKETCHES}-${picture}`,
    options: {
      size: sizeName(book),
      goal: nameOfPicture(book) ?? goal.join(','),
      partition: SKETCHES,
      ...(metric && { metric }),
    },
    parts: distinct(pages.map(({ sketch }) => sketch)),
    small: true,
    piecemeal: false,
  };
}

function sketchesOfKey(key: string): Bundle | undefined {
  const [, width, height, multi, picture] = /^(\d)x(\d\d?)-(multi-)?goal-([a-y_]+)$/.exec(key) ?? [];
  const size = picture && sizeInKey(width, height);
  const goal = size && goalOfPicture(size, picture);
  const bundle = goal && !goal.isExact && bundleOfSketches(sketchbookFor(goal, multi ? 'multi' : undefined));
  return bundle && bundle.key === key ? bundle : undefined;
}

/** All that `auto` can use for goals with this home of the blank. */
export function bundleOfAll(place: Place): Bundle {
  const tiers = tiersFor(placeOf(place));
  const small = bundleOf(tiers[0].partition as Partition | Palette);
  return {
    ...small,
    key: keyFor(place, ALL),
    options: { ...small.options, partition: ALL },
    parts: distinct(tiers.flatMap(({ parts }) => parts)),
    small: tiers.length === 1 && small.small,
    piecemeal: true,
  };
}

/** The place and the name in the key of a palette, or of all tables. */
function readKey(key: string): { readonly place: Place; readonly name: string } | undefined {
  const [, width, height, multi, name, home] = /^(\d)x(\d\d?)-(multi-)?([a-z]+)-(\d\d?)$/.exec(key) ?? [];
  const size = home && sizeInKey(width, height);
  const metric = multi ? 'multi' : undefined;
  if (!size || !hasTables(size, metric) || Number(home) >= cellCount(size)) return undefined;
  return { place: placeOf({ ...size, blankHome: Number(home) }, metric), name };
}

export function paletteOfKey(key: string): Palette | undefined {
  const read = readKey(key);
  return read?.place.metric && palettesFor(read.place).find(({ name }) => name === read.name);
}

export function bundleOfKey(key: string): Bundle | undefined {
  const read = readKey(key);
  if (read?.name === ALL) return bundleOfAll(read.place);
  const partition = partitionOfKey(key) ?? paletteOfKey(key);
  return partition ? bundleOf(partition) : sketchesOfKey(key);
}

/** Such as "the 4x4 tables 6-6-3". */
export function titleOf(bundle: Bundle): string {
  const { partition, goal } = bundle.options;
  const name = bundle.piecemeal
    ? 'for auto'
    : partition === SKETCHES
      ? `for ${goal.includes(',') ? 'goals like' : 'the goal'} ${goal}`
      : partition;
  const turned = bundle.width === bundle.height ? '' : ` (and ${bundle.height}x${bundle.width})`;
  return `the ${sizeName(bundle)}${turned} ${bundle.options.metric ? 'multi-tile ' : ''}tables ${name}`;
}
