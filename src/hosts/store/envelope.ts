import { crc32 } from 'node:zlib';
import { pack } from 'msgpackr/pack';
import { unpack } from 'msgpackr/unpack';
import type { Header } from '../../tables/table.js';

/*
 * The envelope of every stored file, in this and every later format version. Numbers are little-endian.
 *
 *   | "TILEPATH" | version u32 | header length u32 | payload length u64 | header | payload | CRC-32 of all before |
 */

export const FORMAT_VERSION = 2;
const MAGIC = Buffer.from('TILEPATH');
export const CHUNK_BYTES = 2 ** 20;
const PREFIX_BYTES = 24;
const MAX_HEADER_BYTES = 2 ** 16;

/** What is wrong with the bytes. Whoever knows where they came from turns it into a message. */
export class Damage extends Error {}

export class NewerFormat extends Error {
  constructor(readonly version: number) {
    super(`format version ${version}, and this tilepath reads only up to version ${FORMAT_VERSION}`);
  }
}

/** A file, in pieces of at most CHUNK_BYTES. */
export function* encodeFile(header: Header, payload: Uint8Array): Generator<Uint8Array> {
  const packed = pack(header);
  const head = Buffer.concat([MAGIC, Buffer.alloc(PREFIX_BYTES - MAGIC.length), packed]);
  head.writeUInt32LE(FORMAT_VERSION, 8);
  head.writeUInt32LE(packed.length, 12);
  head.writeBigUInt64LE(BigInt(payload.length), 16);
  let checksum = crc32(head);
  yield head;
  for (let at = 0; at < payload.length; at += CHUNK_BYTES) {
    const chunk = payload.subarray(at, at + CHUNK_BYTES);
    checksum = crc32(chunk, checksum);
    yield chunk;
  }
  const tail = Buffer.alloc(4);
  tail.writeUInt32LE(checksum);
  yield tail;
}

/** Reads files, one after another, from chunks of any size. No length that it reads decides a large allocation. */
export class FileReader {
  private rest: Uint8Array = new Uint8Array(0);
  private checksum = 0;

  constructor(private readonly chunks: AsyncIterator<Uint8Array>) {}

  async atEnd(): Promise<boolean> {
    while (this.rest.length === 0) {
      const { done, value } = await this.chunks.next();
      if (done) return true;
      this.rest = value;
    }
    return false;
  }

  private async read(name: string, length: number, target?: Uint8Array): Promise<void> {
    for (let done = 0; done < length; ) {
      if (await this.atEnd()) throw new Damage(`${name} is cut short`);
      const piece = this.rest.subarray(0, length - done);
      this.rest = this.rest.subarray(piece.length);
      this.checksum = crc32(piece, this.checksum);
      target?.set(piece, done);
      done += piece.length;
    }
  }

  private async readBytes(name: string, length: number): Promise<Buffer> {
    const bytes = Buffer.alloc(length);
    await this.read(name, length, bytes);
    return bytes;
  }

  /**
   * Reads one file and verifies its checksum. `accept` sees the header and the payload's length first. It throws
   * Damage, or returns where the payload should go, if anywhere. The result is the file's format version.
   */
  async readFile(name: string, accept: (header: Header, length: number) => Uint8Array | undefined): Promise<number> {
    this.checksum = 0;
    const prefix = await this.readBytes(name, PREFIX_BYTES);
    if (!prefix.subarray(0, MAGIC.length).equals(MAGIC))
      throw new Damage(`${name} does not start as a tilepath file does`);
    const version = prefix.readUInt32LE(8);
    const headerLength = prefix.readUInt32LE(12);
    const length = Number(prefix.readBigUInt64LE(16));
    if (headerLength > MAX_HEADER_BYTES) throw new Damage(`${name} has a header of ${headerLength} bytes`);
    const header = await this.readBytes(name, headerLength);
    const known = version >= 1 && version <= FORMAT_VERSION;
    await this.read(name, length, known ? accept(decodeHeader(name, header), length) : undefined);

    // The checksum covers the version, so a flipped bit there is not taken for a later release's work.
    const computed = this.checksum;
    if ((await this.readBytes(name, 4)).readUInt32LE() !== computed) {
      throw new Damage(
        `${name} has a wrong checksum${version > FORMAT_VERSION ? `, and claims the newer format version ${version}` : ''}`,
      );
    }
    if (version > FORMAT_VERSION) throw new NewerFormat(version);
    if (!known) throw new Damage(`${name} has format version ${version}, which never existed`);
    return version;
  }
}

function decodeHeader(name: string, bytes: Buffer): Header {
  try {
    const header: unknown = unpack(bytes);
    if (typeof header === 'object' && header !== null) return header as Header;
  } catch {
    // Reported below, like any other bytes that are no map.
  }
  throw new Damage(`${name} has an unreadable header`);
}
