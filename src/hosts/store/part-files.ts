import { isDeepStrictEqual } from 'node:util';
import type { Made, Receiver } from '../../engine/platform.js';
import { cohortIndex, factorial } from '../../tables/cohorts.js';
import { bytesOf, describePart, MAX_AUTOMATON_BYTES, type Part, partOfKey, tableFor } from '../../tables/part.js';
import { automatonOf, partitionOfKey, tablesOf } from '../../tables/partition.js';
import { Damage, encodeFile, type FileReader, type Header } from './envelope.js';

/* A LevelDB or an export is a run of files: a manifest, and then a file for each part that it names. */

export interface Manifest {
  readonly version: number;
  /** Of a bundle, or in a LevelDB of format 2, of its one part. */
  readonly key: string;
  readonly parts: readonly Part[];
}

function headerOf(part: Part): Header {
  const { kind, width, height } = part;
  if (part.kind === 'automaton')
    return { kind, width, height, depth: part.depth, ...(part.metric && { metric: part.metric }) };
  if (part.kind === 'colouring')
    return { kind, width, height, line: part.goalLine, colours: part.colours, ranks: part.ranks };
  if (part.kind === 'sketch')
    return { kind, width, height, picture: part.picture, ...(part.metric && { metric: part.metric }) };
  const { blankHome, cells } = part;
  return {
    kind,
    width,
    height,
    blankHome,
    cells,
    cohorts: cohortIndex(part, cells.length).count,
    ranks: factorial(cells.length),
  };
}

export function encodeManifest(key: string, parts: readonly Part[]): Iterable<Uint8Array> {
  return encodeFile({ kind: 'manifest', key, parts: parts.map((part) => part.key) }, new Uint8Array(0));
}

export function encodePart({ part, bytes }: Made): Iterable<Uint8Array> {
  return encodeFile(headerOf(part), bytes);
}

/** In format 1 a partition's key implies its files: the automaton, and a table for each pattern, as it stands. */
export function partsInFormat1(key: string): Part[] | undefined {
  const partition = partitionOfKey(key);
  return partition && [automatonOf(partition), ...tablesOf(partition)];
}

export async function readManifest(reader: FileReader): Promise<Manifest> {
  let fields: Header = {};
  const version = await reader.readFile('the manifest', (header) => {
    fields = header;
    return undefined;
  });
  const { kind, key, parts: keys } = fields;
  if (kind !== 'manifest' || typeof key !== 'string') throw new Damage('the manifest names no valid partition');
  const parts =
    version === 1 ? partsInFormat1(key) : Array.isArray(keys) ? keys.map((each) => partOfKey(String(each))) : undefined;
  if (!parts?.every((part) => part !== undefined)) throw new Damage('the manifest names no valid partition');
  return { version, key, parts };
}

/** A table may be stored turned any way; its header says how. */
function partIn(header: Header, expected: Part): Part | undefined {
  if (expected.kind !== 'table') return expected;
  const { cells, blankHome } = header;
  const isCell = (cell: unknown): cell is number => Number.isInteger(cell) && (cell as number) in [...expected.picture];
  if (!Array.isArray(cells) || !cells.every((cell, index) => isCell(cell) && !(cell <= cells[index - 1])))
    return undefined;
  const table = isCell(blankHome) && tableFor(expected, cells, blankHome);
  return table && table.key === expected.key ? table : undefined;
}

/** Reads the next file, and checks its header, size and checksum. The bytes are empty unless `receive` takes them. */
export async function readPart(reader: FileReader, expected: Part, receive: Receiver): Promise<Made> {
  const name = describePart(expected);
  let made: Made = { part: expected, bytes: new Uint8Array(0) };
  await reader.readFile(name, (header, length) => {
    const part = partIn(header, expected);
    if (!part || !isDeepStrictEqual(header, headerOf(part))) throw new Damage(`${name} has a wrong header`);
    const size = part.kind === 'automaton' ? length - (length % 4) : bytesOf([part]);
    if (length !== size) throw new Damage(`${name} claims ${length} bytes, and should have ${size}`);
    if (part.kind === 'automaton' && length > MAX_AUTOMATON_BYTES) throw new Damage(`${name} claims ${length} bytes`);
    const bytes = receive(part, length);
    made = { part, bytes: bytes ?? made.bytes };
    return bytes;
  });
  return made;
}

export async function checkEnd(reader: FileReader): Promise<void> {
  if (!(await reader.atEnd())) throw new Damage('there is more after the last table');
}

/** All that follows a manifest. */
export async function* readParts(reader: FileReader, { parts }: Manifest, receive: Receiver): AsyncGenerator<Made> {
  for (const part of parts) yield await readPart(reader, part, receive);
  await checkEnd(reader);
}

export const DISCARD: Receiver = () => undefined;
export const KEEP: Receiver = (_, bytes) => new Uint8Array(bytes);
