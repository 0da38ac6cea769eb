// The Basis Universal transcoder, as three.js ships it. A bundler inlines both of its files into chunks of their own.

export interface Ktx2File {
  isValid(): boolean;
  isHDR(): boolean;
  isUASTC(): boolean;
  getHasAlpha(): boolean;
  getWidth(): number;
  getHeight(): number;
  getLevels(): number;
  startTranscoding(): boolean;
  getImageTranscodedSizeInBytes(level: number, layer: number, face: number, format: number): number;
  transcodeImage(
    out: Uint8Array,
    level: number,
    layer: number,
    face: number,
    format: number,
    flags: number,
    firstChannel: number,
    secondChannel: number,
  ): boolean;
  close(): void;
  delete(): void;
}

export interface Basis {
  initializeBasis(): void;
  KTX2File: new (bytes: Uint8Array) => Ktx2File;
}

/** A new one for each load, so that a damaged file cannot spoil the next one's, and its heap is freed. */
export async function createBasis(): Promise<Basis> {
  const [script, wasm] = await Promise.all([
    import("three/examples/jsm/libs/basis/basis_transcoder.js", { with: { type: "text" } }),
    import("three/examples/jsm/libs/basis/basis_transcoder.wasm", { with: { type: "bytes" } }),
  ]);
  // It is a plain script, with no exports. It makes functions from text itself, so this asks nothing more of a page.
  const create = new Function(`${script.default}\nreturn BASIS;`)();
  const basis: Basis = await create({ wasmBinary: wasm.default, printErr: () => {} });
  basis.initializeBasis();
  return basis;
}
