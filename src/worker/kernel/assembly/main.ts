// The pose kernel, in AssemblyScript. `deno task kernel` compiles it into ../binary.ts.
export { addPose, blendPose, copyPose, dropTurns, subtractPose } from "./blend";
export { adjustBody, bodyBytes, climbOf, phaseOfFeet } from "./body/body";
export { turnBoneBy } from "./body/bone";
export { holdChains, showChains, stepChains, trackChains } from "./chains";
export { keepFacing } from "./facing";
export { composeLocals, concatenate, gather, skinRigidly, transformNodes } from "./matrices";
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
