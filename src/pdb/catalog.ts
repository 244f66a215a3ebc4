import { MAX_PATTERN_TILES, MAX_VIEWS } from '../kernel/layout.js';
import { badOption, quote } from '../puzzle/errors.js';
import { byDomain, type Frame, tilesOf } from '../puzzle/frame.js';
import { cellCount, type Size, sizeName } from '../puzzle/size.js';
import { withBlankAt } from '../puzzle/symmetry.js';
import { ALL, type PartitionInput } from '../tables/kind.js';
import { mirrorImage, type Partition, partitionFromPicture, partitionKey } from './partition.js';

/**
 * The partitions that have names, drawn for a blank at the bottom right. A size's first is its small one, which builds
 * in a second or two. A partition's name is the sizes of its patterns. A drawing gives the goal row by row, with a letter
 * for each pattern: in 6-6-3, `b` is the tiles 2, 3 and 4.
 */
const PICTURES: Record<string, Record<string, string>> = {
  '4x4': {
    '6-6-3': 'abbb aacc aacc acc_',
    '7-8': 'aaaa aaaa bbbb bbb_',
    '7-7-1': 'abbb bbbb cccc ccc_',
    '5-5-5': 'aaab aabb ccbb ccc_',
  },
  '4x5': { '5-5-5-4': 'aabb aabb accb ccdd cdd_' },
  '4x6': { '5-5-5-4-4': 'aabb aabb accb dccc ddee dee_' },
  '5x5': {
    '5-5-5-5-4': 'aaabb aacbb dcccb ddcee ddee_',
    '6-6-6-6': 'aaabb aaabb ccdbb ccddd ccdd_',
  },
};

/** For a narrow board: runs of cells, row by row, of nearly equal lengths. */
function stripes(size: Size): Record<string, string> {
  const tiles = cellCount(size) - 1;
  const longest = tiles <= 8 ? 8 : tiles <= 11 ? 7 : tiles <= 17 ? 6 : 5;
  const count = Math.ceil(tiles / longest);
  const lengths = Array.from({ length: count }, (_, index) => Math.ceil((tiles - index) / count));
  return { [lengths.join('-')]: `${lengths.map((length, index) => String(index).repeat(length)).join('')}_` };
}

interface NamedPartition {
  readonly name: string;
  readonly partition: Partition;
}

/** A domain's partitions that have names. The small one comes first. */
export const namedPartitions = byDomain((domain): readonly NamedPartition[] =>
  Object.entries(PICTURES[sizeName(domain)] ?? stripes(domain)).map(([name, drawing]) => ({
    name,
    partition: partitionFromPicture(domain, withBlankAt(domain, drawing, domain.blankHome)),
  })),
);

/** The size that a partition's name belongs to, if it has a drawing of its own. */
export function sizeNamedBy(input: PartitionInput | undefined): string | undefined {
  const names = typeof input === 'string' ? input.split('+') : [];
  return Object.keys(PICTURES).find((size) => names.some((name) => Object.hasOwn(PICTURES[size], name.trim())));
}

function nameOf(partition: Partition): string | undefined {
  const key = partitionKey(partition);
  return namedPartitions(partition).find((entry) => partitionKey(entry.partition) === key)?.name;
}

/** What the partition option would take for these: each one's name, or else its lists of the user's tiles. */
export function partitionsName(partitions: readonly Partition[], frame: Frame): string {
  const listsOf = ({ patterns }: Partition): string =>
    patterns.map((cells) => tilesOf(cells, frame).join(',')).join('/');
  return partitions.map((partition) => nameOf(partition) ?? listsOf(partition)).join('+');
}

/** The same for views. A partition stands for its mirror image too, so that is left out. */
export function viewsName(views: readonly Partition[], frame: Frame): string {
  const kept = new Map<string, Partition>();
  for (const view of views.toSorted((a, b) => Number(!nameOf(a)) - Number(!nameOf(b)))) {
    if (!kept.has(partitionKey(mirrorImage(view) ?? view))) kept.set(partitionKey(view), view);
  }
  return partitionsName([...kept.values()], frame);
}

function parseLists(text: string, frame: Frame): number[][] {
  const isOneRange = text === `1-${cellCount(frame) - 1}`;
  if ((/^\d+(-\d+)*$/.test(text) && !isOneRange) || !/\d/.test(text)) {
    const names = namedPartitions(frame).map(({ name }) => name);
    const namedSize = sizeNamedBy(text);
    if (text === ALL)
      throw badOption('the partition "all" is only for building and looking after tables; "auto" searches on them');
    throw badOption(
      `${namedSize ? `the partition ${text} is for ${namedSize} boards` : `no partition is named ${quote(text)}`}; ` +
        `this size has auto, ${names.join(', ')}, or your own tile lists, such as 1,2,3/4,5,6`,
    );
  }
  return text.split('/').map((list) =>
    (list.match(/[^\s,]+/g) ?? []).flatMap((word) => {
      const [, first, last] = /^(\d\d?)[-–](\d\d?)$/.exec(word)?.map(Number) ?? [];
      if (first <= last) return Array.from({ length: last - first + 1 }, (_, index) => first + index);
      if (!/^\d+$/.test(word)) throw badOption(`the partition: ${quote(word)} is not a tile number`);
      return Number(word);
    }),
  );
}

function fromLists(lists: readonly (readonly number[])[], frame: Frame): Partition {
  const fail = (message: string): Error => badOption(`the partition: ${message}`);
  const last = cellCount(frame) - 1;
  const picture = new Array<string>(last + 1).fill('');
  picture[frame.blankHome] = '_';
  lists.forEach((list, index) => {
    if (!Array.isArray(list) || list.length === 0) throw fail(`pattern ${index + 1} has no tiles`);
    for (const tile of list) {
      if (!Number.isInteger(tile) || tile < 1 || tile > last) {
        throw fail(`${quote(tile)}, in pattern ${index + 1}, is not one of the tiles 1 to ${last}`);
      }
      if (picture[frame.names[tile]])
        throw fail(`tile ${tile} is named twice, the second time in pattern ${index + 1}`);
      picture[frame.names[tile]] = String(index);
    }
    if (list.length > MAX_PATTERN_TILES) {
      throw fail(`pattern ${index + 1} has ${list.length} tiles, and the most is ${MAX_PATTERN_TILES}`);
    }
  });
  const missing = tilesOf(
    [...picture.keys()].filter((cell) => !picture[cell]),
    frame,
  );
  if (missing.length === 1) throw fail(`tile ${missing[0]} is left out`);
  if (missing.length > 1) throw fail(`tiles ${missing.join(', ')} are left out`);
  return partitionFromPicture(frame, picture);
}

/** The partitions that an option names, each once. `auto`, or nothing, means the small one. */
export function toPartitions(input: PartitionInput | undefined, frame: Frame): Partition[] {
  if (Array.isArray(input)) return [fromLists(input, frame)];
  const partitions = String(input ?? 'auto')
    .split('+')
    .map((written) => {
      const text = written.trim();
      const known = namedPartitions(frame).find(({ name }) => text === 'auto' || name === text);
      return known?.partition ?? fromLists(parseLists(text, frame), frame);
    });
  const different = [...new Map(partitions.map((partition) => [partitionKey(partition), partition])).values()];
  if (different.length > MAX_VIEWS) throw badOption(`at most ${MAX_VIEWS} partitions can be joined by +`);
  return different;
}
