import { isDeepStrictEqual } from 'node:util';
import { cohortIndex, factorial, tableBytes } from '../tables/cohorts.js';
import { type Partition, partitionKey, partitionOfKey } from '../tables/partition.js';
import { automatonView, MAX_AUTOMATON_BYTES, type TableSet, tableView } from '../tables/table-set.js';
import { Damage, encodeFile, FileReader, type Header } from './table-file.js';

/* A partition's tables are a run of files: a manifest, the pruning automaton, and a table for each pattern. */

const MAX_AUTOMATON_DEPTH = 14;

function manifestHeader(partition: Partition): Header {
  return { kind: 'manifest', key: partitionKey(partition) };
}

function automatonHeader({ width, height }: Partition, depth: number): Header {
  return { kind: 'automaton', width, height, depth };
}

function tableHeader(partition: Partition, index: number): Header {
  const { width, height, blankHome } = partition;
  const cells = partition.patterns[index];
  const cohorts = cohortIndex(partition, cells.length).count;
  return { kind: 'table', width, height, blankHome, cells, cohorts, ranks: factorial(cells.length) };
}

/** Each file, in pieces. */
export function encodeSet(set: TableSet): Iterable<Uint8Array>[] {
  const { partition } = set;
  return [
    encodeFile(manifestHeader(partition), new Uint8Array(0)),
    encodeFile(automatonHeader(partition, set.automaton.depth), automatonView(set)),
    ...partition.patterns.map((_, index) => encodeFile(tableHeader(partition, index), tableView(set, index))),
  ];
}

export async function readManifest(reader: FileReader): Promise<Partition> {
  let key: unknown;
  await reader.readFile('the manifest', (header) => {
    key = header.kind === 'manifest' && header.key;
    return undefined;
  });
  const partition = typeof key === 'string' && partitionOfKey(key);
  if (!partition) throw new Damage('the manifest names no valid partition');
  return partition;
}

/**
 * Reads all of a partition's files and checks their headers, sizes and checksums. It fills `set` if there is one, and
 * allocates nothing for the payloads otherwise.
 */
export async function readSet(
  chunks: AsyncIterator<Uint8Array>,
  expected?: Partition,
  set?: TableSet,
): Promise<Partition> {
  const reader = new FileReader(chunks);
  const partition = await readManifest(reader);
  if (expected && partitionKey(expected) !== partitionKey(partition))
    throw new Damage('the manifest names another partition');

  await reader.readFile('the pruning automaton', (header, bytes) => {
    const depth = Number(header.depth);
    const sound = Number.isInteger(depth) && depth >= 2 && depth <= MAX_AUTOMATON_DEPTH;
    if (
      !sound ||
      !isDeepStrictEqual(header, automatonHeader(partition, depth)) ||
      bytes % 4 ||
      bytes > MAX_AUTOMATON_BYTES
    ) {
      throw new Damage('the pruning automaton has a wrong header');
    }
    if (!set) return undefined;
    set.automaton = { depth, bytes };
    return automatonView(set);
  });

  for (const [index, pattern] of partition.patterns.entries()) {
    const name = `table ${index + 1}`;
    await reader.readFile(name, (header, bytes) => {
      if (!isDeepStrictEqual(header, tableHeader(partition, index))) throw new Damage(`${name} has a wrong header`);
      const size = tableBytes(partition, pattern.length);
      if (bytes !== size) throw new Damage(`${name} claims ${bytes} bytes, and should have ${size}`);
      return set && tableView(set, index);
    });
  }
  if (!(await reader.atEnd())) throw new Damage('there is more after the last table');
  return partition;
}
