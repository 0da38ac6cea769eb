// What all of a graph's instances share. Written by animation/compiled_graph.ts and compiled_layer.ts.
import { Layout } from "../blend";
import { Facing } from "../facing";
import { BlendSpace } from "./blend_space";
import { Gait } from "./gait";
import { Pool } from "./pool";
import { Record } from "./record";

/** One use of a clip in a state. */
@unmanaged
export class Source {
  /** The time of its first key, and from there to its last. */
  start: f64;
  duration: f64;
  /** As `sample` takes them. */
  base: usize;
  bundles: usize;
  bundleCount: i32;
  /** On an additive layer: the pose that it is a change from. */
  firstKey: usize;
  /** `null` for a clip that runs on the state's time and not on the gait phase. */
  gait: Gait | null;
  backwards: u32;
}

@unmanaged
export class State {
  smoothing: f32;
  /** `null` for a single source. */
  space: BlendSpace | null;
  /** The parameters that give a point in the space, or -1. */
  right: i32;
  forward: i32;
  private sources: usize;
  sourceCount: usize;
  hasGait: u32;
  byDistance: u32;
  freeFeet: u32;

  source(index: usize): Source {
    return changetype<Source>(load<usize>(this.sources + 4 * index));
  }
}

@unmanaged
export class Layer {
  weight: f32;
  /** How many of a pose's groups it takes to hold all the rotations that it reads, and all that it leaves as they were. */
  groups: usize;
  sparedGroups: usize;
  /** The parameter that scales `weight`, or -1. */
  weightParameter: i32;
  /** Each is there by the time that a record names it. */
  private states: usize;
  /** The most sources that one of them has. */
  mostSources: usize;
  mask: usize;
  additive: u32;
  /** It is so only in a graph with a body. */
  movesFeet: u32;
  facing: Facing | null;
  /** Bytes from the start of a playback to its stack for this layer, from `layOut`. */
  stackAt: usize;
  /** Scratch: its weight in one evaluation, and the groups that are wanted once it is added. */
  shownWeight: f32;
  wantedGroups: usize;

  state(index: i32): State | null {
    return index < 0 ? null : changetype<State>(load<usize>(this.states + 4 * index));
  }
}

@unmanaged
export class Graph {
  /** Scratch poses, named for what each holds while an instance is evaluated. */
  result: usize;
  layerPose: usize;
  change: usize;
  statePose: usize;
  sourcePose: usize;
  before: usize;
  after: usize;
  /** The skeleton's. */
  rest: usize;
  private layouts: usize;
  private layers: usize;
  layerCount: usize;
  /** Seconds, by parameter. */
  private dampings: usize;
  parameterCount: usize;
  /** Scratch: room for the weights of any state, in whole vectors. */
  weights: usize;
  /** That of the instance that is being posed. */
  record: Record;
  spareEntries: Pool;
  spareOffsets: Pool;
  hasBody: u32;

  layer(index: usize): Layer {
    return changetype<Layer>(load<usize>(this.layers + 4 * index));
  }

  damping(parameter: usize): f32 {
    return load<f32>(this.dampings + 4 * parameter);
  }

  /** For working on the rotations of only the first `groups` groups. */
  layout(groups: usize): Layout {
    return changetype<Layout>(this.layouts + groups * offsetof<Layout>());
  }
}
