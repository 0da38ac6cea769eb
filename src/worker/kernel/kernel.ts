// The thread's one instance of the WebAssembly kernel. Its functions are described in assembly/.
import { KERNEL_BASE64 } from "./binary.ts";

/** A byte offset in the kernel's memory. */
export type Address = number;

interface Kernel {
  memory: WebAssembly.Memory;
  allocate(bytes: number): Address;
  release(block: Address): void;
  sample(pose: Address, base: Address, layout: Address, bundles: Address, count: number, time: number): void;
  composeLocals(out: Address, pose: Address, groupCount: number): void;
  concatenate(block: Address, steps: Address, count: number): void;
  skinRigidly(block: Address, steps: Address, count: number): void;
  transformNodes(globals: Address, nodes: Address, count: number, transform: Address): void;
  gather(out: Address, globals: Address, nodes: Address, count: number): void;
  turnBoneBy(bone: Address, x: number, y: number, z: number, w: number): void;
  bodyBytes(): number;
  adjustBody(block: Address, body: Address, plan: Address, playback: Address, record: Address): void;
  layOut(graph: Address): number;
  entryBytes(mostSources: number): number;
  giveToPool(pool: Address, block: Address): void;
  advance(playback: Address, groups: number, wantedGroups: number): void;
  forget(playback: Address): void;
  trackChains(plan: Address, memories: Address): number;
  holdChains(plan: Address, memories: Address, atRest: boolean): void;
  stepChains(plan: Address, memories: Address, share: number): void;
  showChains(plan: Address, memories: Address, portion: number): void;
}

const binary = Uint8Array.from(atob(KERNEL_BASE64), (character) => character.charCodeAt(0));

const { exports } = new WebAssembly.Instance(new WebAssembly.Module(binary));

// V8 keeps `exports` as a dictionary. From a plain object, a call can be inlined.
export const kernel = Object.freeze({ ...exports }) as unknown as Kernel;
