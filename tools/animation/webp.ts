// Joins still WebP pictures into an animated one, which only takes a new container round the same data.
import { Buffer } from "node:buffer";

const ANIMATED = 0b10, NO_BLENDING = 0b10;

function littleEndian(bytes: number, ...values: number[]): Buffer {
  const out = Buffer.alloc(bytes * values.length);
  values.forEach((value, index) => out.writeUIntLE(value, index * bytes, bytes));
  return out;
}

function chunk(name: string, ...parts: Buffer[]): Buffer {
  const body = Buffer.concat(parts);
  return Buffer.concat([
    Buffer.from(name),
    littleEndian(4, body.length),
    body,
    Buffer.alloc(body.length % 2),
  ]);
}

function imageOf(still: Buffer): Buffer {
  for (let at = 12; at < still.length; at += 8 + 2 * Math.ceil(still.readUInt32LE(at + 4) / 2)) {
    const end = at + 8 + still.readUInt32LE(at + 4);
    if (still.toString("latin1", at, at + 4) === "VP8 ") return chunk("VP8 ", still.subarray(at + 8, end));
  }
  throw new Error("Expected a lossy WebP picture");
}

/** It loops without end. */
export function animatedWebp(stills: Buffer[], width: number, height: number, frameSeconds: number): Buffer {
  const header = littleEndian(3, 0, 0, width - 1, height - 1, Math.round(1000 * frameSeconds));
  return chunk(
    "RIFF",
    Buffer.from("WEBP"),
    chunk("VP8X", littleEndian(4, ANIMATED), littleEndian(3, width - 1, height - 1)),
    chunk("ANIM", Buffer.alloc(6)),
    ...stills.map((still) => chunk("ANMF", header, Buffer.of(NO_BLENDING), imageOf(still))),
  );
}
