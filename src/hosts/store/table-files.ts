import { isDeepStrictEqual } from 'node:util';
import type { Destination } from '../../tables/loader.js';
import type { Header, Table, TableBytes } from '../../tables/table.js';
import { tableOfKey } from '../../variants/index.js';
import { Damage, encodeFile, type FileReader } from './envelope.js';
import { tablesInFormat1 } from './format-1.js';

/* A LevelDB or an export is a run of files: a manifest, and then a file for each table that it names. */

/** No automaton is larger. */
const MAX_AUTOMATON_BYTES = 2 ** 24;

interface Manifest {
  readonly version: number;
  /** Of a set, or in a LevelDB of format 2, of its one table. */
  readonly key: string;
  readonly tables: readonly Table[];
}

export function encodeManifest(key: string, tables: readonly Table[]): Iterable<Uint8Array> {
  return encodeFile({ kind: 'manifest', key, parts: tables.map((table) => table.key) }, new Uint8Array(0));
}

export function encodeTable({ table, bytes }: TableBytes): Iterable<Uint8Array> {
  return encodeFile(table.header, bytes);
}

export async function readManifest(reader: FileReader): Promise<Manifest> {
  let fields: Header = {};
  const version = await reader.readFile('the manifest', (header) => {
    fields = header;
    return undefined;
  });
  const { kind, key, parts: keys } = fields;
  if (kind !== 'manifest' || typeof key !== 'string') throw new Damage('the manifest names no valid partition');
  const listed = Array.isArray(keys) ? keys.map((each) => tableOfKey(String(each))) : undefined;
  const tables = version === 1 ? tablesInFormat1(key) : listed;
  if (!tables?.every((table) => table !== undefined)) throw new Damage('the manifest names no valid partition');
  return { version, key, tables };
}

/** Reads the next file, and checks its header, size and checksum. The bytes are empty unless `receive` takes them. */
async function readTable(reader: FileReader, expected: Table, receive: Destination): Promise<TableBytes> {
  const name = expected.description;
  let made: TableBytes = { table: expected, bytes: new Uint8Array(0) };
  await reader.readFile(name, (header, length) => {
    const table = expected.storedAs ? expected.storedAs(header) : expected;
    if (!table || !isDeepStrictEqual(header, table.header)) throw new Damage(`${name} has a wrong header`);
    const size = table.compute ? length - (length % 4) : table.bytes;
    if (length !== size) throw new Damage(`${name} claims ${length} bytes, and should have ${size}`);
    if (table.compute && length > MAX_AUTOMATON_BYTES) throw new Damage(`${name} claims ${length} bytes`);
    const bytes = receive(table, length);
    made = { table, bytes: bytes ?? made.bytes };
    return bytes;
  });
  return made;
}

/** All that follows a manifest, which must be these tables. */
export async function* readTables(
  reader: FileReader,
  tables: readonly Table[],
  receive: Destination,
): AsyncGenerator<TableBytes> {
  for (const table of tables) yield await readTable(reader, table, receive);
  if (!reader.isAtEnd) throw new Damage('there is more after the last table');
}

export const DISCARD: Destination = () => undefined;
export const KEEP: Destination = (_, bytes) => new Uint8Array(bytes);
