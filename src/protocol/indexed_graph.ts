// A graph as it crosses to the worker: for one model, and with every name made an index.

export interface IndexedGraph {
  model: number;
  /** Seconds, by parameter. */
  dampings: number[];
  layers: IndexedLayer[];
  /** The nodes whose globals follow the palette in an instance's block. */
  bones: number[];
  slotCount: number;
  /** The model's morph targets and expressions. */
  weightCount: number;
  /** Whether feet are planted, and the body leans, looks and reaches. */
  procedural: boolean;
  /** Whether chains swing. It is false for a model that has none. */
  chains: boolean;
}

export interface IndexedLayer {
  states: IndexedState[];
  mask: { node: number; invert: boolean } | null;
  keepFacing: boolean;
  additive: boolean;
  weight: number;
  /** The parameter that scales `weight`, or -1. */
  weightParameter: number;
}

export interface IndexedState {
  /** None for a single clip. */
  parameters: number[];
  /** `at` is right and forward. A one-dimensional space lies along forward. */
  clips: { clip: number; at: [number, number]; backwards: boolean }[];
  smoothing: number;
  byDistance: boolean;
  inPlace: boolean;
  freeFeet: boolean;
}
