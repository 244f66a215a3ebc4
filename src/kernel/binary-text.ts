/*
 * The compiled kernels travel as ASCII text inside the bundles. A byte's low six bits are one character, from `0` on,
 * and its high bits, if it has any, a character before that. Unlike base64, this writes the same bytes as the same text
 * wherever they stand, so gzip makes it 40% smaller.
 */

const LOW = 48;
const HIGH = 39;

export function textOf(binary: Uint8Array): string {
  return Array.from(binary, (byte) =>
    String.fromCharCode(...(byte < 64 ? [] : [HIGH + (byte >> 6)]), LOW + (byte & 63)),
  ).join('');
}

export function binaryOf(text: string): Uint8Array<ArrayBuffer> {
  const bytes = new Uint8Array(text.length);
  let length = 0;
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    bytes[length++] = code < LOW ? ((code - HIGH) << 6) + text.charCodeAt(++at) - LOW : code - LOW;
  }
  return bytes.subarray(0, length);
}
