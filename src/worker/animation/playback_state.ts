import type { CompiledGraph } from "./compiled_graph.ts";
import type { FadeStack } from "./fade_stack.ts";
import type { Motion } from "./motion.ts";
import type { Stride } from "./stride.ts";

/** What the steps of posing read of a playback. */
export interface PlaybackState {
  readonly graph: CompiledGraph;
  readonly motion: Motion;
  readonly stacks: readonly FadeStack[];
  readonly parameters: readonly number[];
  readonly stride: Stride;
  /** Only an instance with a body needs its footing worked out. */
  readonly body: object | null;
}
