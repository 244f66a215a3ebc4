import { crc32 } from 'node:zlib';
import type { Arena, Placed } from '../../tables/arena.js';
import type { LoadedSet } from '../../tables/kind.js';

/** Tells whether two machines have the same table. A table that is turned otherwise has other bytes, and as many ones. */
export interface Fingerprint {
  readonly picture: string;
  readonly checksum: number;
  readonly ones: number;
}

const known = new WeakMap<Placed, Fingerprint>();

function countOnes(bytes: Uint8Array): number {
  const pairs = new Uint16Array(bytes.buffer, bytes.byteOffset, bytes.length / 2);
  const inPair = new Uint8Array(65536);
  for (let pair = 1; pair < inPair.length; pair++) inPair[pair] = inPair[pair >> 1] + (pair & 1);
  let ones = 0;
  for (let index = 0; index < pairs.length; index++) ones += inPair[pairs[index]];
  return ones;
}

function fingerprintOf(arena: Arena, key: string): Fingerprint {
  const placed = arena.find(key) as Placed;
  let fingerprint = known.get(placed);
  if (!fingerprint) {
    const bytes = arena.bytesAt(placed);
    fingerprint = { picture: placed.table.picture, checksum: crc32(bytes), ones: countOnes(bytes) };
    known.set(placed, fingerprint);
  }
  return fingerprint;
}

/** By the key of each table. */
export function fingerprintsOf({ arena, set }: LoadedSet): Record<string, Fingerprint> {
  return Object.fromEntries(set.tables.map(({ key }) => [key, fingerprintOf(arena, key)]));
}

export function hasSameTables(
  tables: LoadedSet,
  others: Readonly<Record<string, Fingerprint | undefined>> | undefined,
): boolean {
  return Object.entries(fingerprintsOf(tables)).every(([key, own]) => {
    const other = others?.[key];
    return other?.ones === own.ones && (other.picture !== own.picture || other.checksum === own.checksum);
  });
}
