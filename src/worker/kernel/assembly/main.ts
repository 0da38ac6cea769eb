// The pose kernel, in AssemblyScript. `deno task kernel` compiles it into ../binary.ts.
export { adjustBody } from "./body/adjust";
export { bodyBytes } from "./body/body";
export { turnBoneBy } from "./body/bone";
export { holdChains, showChains, stepChains, trackChains } from "./chains";
export { composeLocals, concatenate, gather, skinRigidly, transformNodes } from "./matrices";
export { advance } from "./playback/advance";
export { forget, layOut } from "./playback/playback";
export { giveToPool } from "./playback/pool";
export { entryBytes } from "./playback/stack";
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
