// The pose kernel, in AssemblyScript. `deno task kernel` compiles it into ../binary.ts.
export { addPose, blendPose, copyPose, subtractPose } from "./blend";
export { holdChains, showChains, stepChains, trackChains } from "./chains";
export { composeLocals, concatenate, gather, transformNodes } from "./matrices";
export { sample } from "./sample";

/** The block is aligned to a vector. */
export function allocate(bytes: usize): usize {
  const block = heap.alloc(bytes);
  memory.fill(block, 0, bytes);
  return block;
}

export function release(block: usize): void {
  heap.free(block);
}
