// Imported only for a file that needs it, so that a bundler gives the decoder a chunk of its own.
import createModule from "draco3dgltf/draco_decoder_gltf_nodejs.js";

/** A new decoder for each load, so that a damaged file cannot spoil the next one's, and its heap is freed. */
export async function createDracoDecoder(): Promise<unknown> {
  // A bundler inlines these bytes. Deno does not import them by default, and there the decoder reads its own file.
  const wasm = await import("draco3dgltf/draco_decoder_gltf.wasm", { with: { type: "bytes" } }).catch(() =>
    null
  );
  return await createModule({ wasmBinary: wasm?.default, printErr: () => {} });
}
