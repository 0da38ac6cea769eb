// A character's animation, declared as data. See docs/animation.md.

export interface Graph {
  /** The numbers that blend spaces and layer weights read, set with `Instance.set`. */
  parameters?: Record<string, Parameter>;
  /** Each is laid over those before it. */
  layers: Layer[];
}

export interface Parameter {
  /** 0 by default. */
  initial?: number;
  /** About how many seconds the worker takes to follow a change. By default it follows at once. */
  damping?: number;
}

export interface Layer {
  name: string;
  states: Record<string, State>;
  /** Adds a state with these settings for each of the model's clips, by the clip's name. One in `states` wins. */
  everyClip?: StateSettings;
  /** The state that it starts in. By default it plays nothing, and what is below it shows. */
  start?: string;
  /** The first that fits a change of state times it. With none, the change is a cut. */
  transitions?: Transition[];
  /** A bone and all below it, or with `invert` all the others. A node's name or a humanoid's VRM name. */
  mask?: { bone: string; invert?: boolean };
  /** Turns the masked bone to face as it does in this layer's clip, however the layers below turn the hips. */
  keepFacing?: boolean;
  /** From 0 to 1, or the name of a parameter. 1 by default. */
  weight?: number | string;
  /** Adds how far each clip is from its own first frame, and replaces nothing. */
  additive?: boolean;
}

export type State = (ClipState | BlendState) & StateSettings;

export interface StateSettings {
  /** True by default. A clip that does not loop holds its last frame. */
  loop?: boolean;
  /** 1 by default. A negative speed plays backwards. */
  speed?: number;
  /** `distance` picks the frame from how far the instance has moved, and needs a humanoid. */
  motion?: "time" | "distance";
  /** Takes a hero's steady travel out of the clips. Distance matching always does. */
  inPlace?: boolean;
  /** Lets go of planted feet, as in a roll or a fall. */
  freeFeet?: boolean;
}

export interface ClipState {
  clip: string;
  /** Each fires once whenever the state's time passes it. */
  events?: ClipEvent[];
}

export interface ClipEvent {
  name: string;
  /** Seconds into the clip. */
  time: number;
}

export interface BlendState {
  /** One parameter, or two: right and forward. */
  blend: string | [string, string];
  /** About how many seconds the clips' weights take to follow the parameters. By default they follow at once. */
  smoothing?: number;
  /** A clip at zero runs on its own time. The others share one gait phase. */
  clips: { clip: string; at: number | [number, number]; backwards?: boolean }[];
}

export interface Transition extends Fade {
  /** Any state by default. */
  from?: string;
  to?: string;
}

export interface Fade {
  seconds: number;
  /** `inertial` starts from the pose and velocity on screen and samples only the new state. */
  kind?: "crossfade" | "inertial";
  /** Carries the old state's time into the new one. */
  keepTime?: boolean;
}
