// A PNG writer whose bytes depend on no compressor: the pixels are stored, and left to the server's gzip.
import { Buffer } from "node:buffer";
import { crc32 } from "node:zlib";

/** Red, green and blue, each a whole number from 0 to 255. */
export type Pixel = readonly [number, number, number];

const SIGNATURE = [137, 80, 78, 71, 13, 10, 26, 10];
const INDEXED_8_BIT = [8, 3, 0, 0, 0];
const MOST_COLORS = 256;
const MOST_BLOCK_BYTES = 0xffff;
const ADLER_MODULUS = 65521;

function bigEndian(value: number): number[] {
  return [value >>> 24, value >>> 16 & 255, value >>> 8 & 255, value & 255];
}

function chunk(type: string, data: number[]): number[] {
  const body = [...Buffer.from(type), ...data];
  return [...bigEndian(data.length), ...body, ...bigEndian(crc32(Buffer.from(body)))];
}

function storedZlib(bytes: number[]): number[] {
  const blocks: number[][] = [];
  for (let at = 0; at < bytes.length; at += MOST_BLOCK_BYTES) {
    const block = bytes.slice(at, at + MOST_BLOCK_BYTES);
    const [low, high] = [block.length & 255, block.length >> 8];
    blocks.push([Number(at + block.length === bytes.length), low, high, 255 - low, 255 - high], block);
  }
  let [sum, sumOfSums] = [1, 0];
  for (const byte of bytes) {
    sum = (sum + byte) % ADLER_MODULUS;
    sumOfSums = (sumOfSums + sum) % ADLER_MODULUS;
  }
  return [0x78, 0x01, ...blocks.flat(), ...bigEndian(sumOfSums << 16 | sum)];
}

/** A square image of at most 256 colours. `x` runs right and `y` down. */
export function encodePng(size: number, pixelAt: (x: number, y: number) => Pixel): Uint8Array {
  const palette = new Map<number, number>();
  const rows: number[] = [];
  for (let y = 0; y < size; y++) {
    rows.push(0);
    for (let x = 0; x < size; x++) {
      const [red, green, blue] = pixelAt(x, y);
      const color = red << 16 | green << 8 | blue;
      if (!palette.has(color)) palette.set(color, palette.size);
      rows.push(palette.get(color)!);
    }
  }
  if (palette.size > MOST_COLORS) {
    throw new Error(`Expected at most ${MOST_COLORS} colours, found ${palette.size}`);
  }
  return new Uint8Array([
    ...SIGNATURE,
    ...chunk("IHDR", [...bigEndian(size), ...bigEndian(size), ...INDEXED_8_BIT]),
    ...chunk("PLTE", [...palette.keys()].flatMap((color) => bigEndian(color).slice(1))),
    ...chunk("IDAT", storedZlib(rows)),
    ...chunk("IEND", []),
  ]);
}
