import {
  brotliCompressSync,
  brotliDecompressSync,
  constants,
  deflateRawSync,
  inflateRawSync,
} from "node:zlib";

/** The first byte of what is packed names its method. */
const [DEFLATE, BROTLI] = [1, 2];

/** Below this, deflate packs within 3% of brotli in under half the time. */
const BROTLI_FROM_BYTES = 10_000;
/** Higher levels cost several times the time for a few per cent of disk. */
const BROTLI_LEVEL = 4;

export function pack(content: Uint8Array | string): Uint8Array {
  const isSmall = content.length < BROTLI_FROM_BYTES;
  const body = isSmall
    ? deflateRawSync(content)
    : brotliCompressSync(content, {
        params: {
          [constants.BROTLI_PARAM_QUALITY]: BROTLI_LEVEL,
          [constants.BROTLI_PARAM_SIZE_HINT]: content.length,
        },
      });
  return Buffer.concat([Uint8Array.of(isSmall ? DEFLATE : BROTLI), body]);
}

export function unpack(packed: Uint8Array): Buffer {
  const body = packed.subarray(1);
  return packed[0] === DEFLATE ? inflateRawSync(body) : brotliDecompressSync(body);
}
