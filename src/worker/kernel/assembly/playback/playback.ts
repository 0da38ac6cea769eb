import { VECTOR } from "../lanes";
import { bytesOf, endOf } from "../parts";
import { Spring, valueOf } from "../spring";
import { Graph, Layer } from "./graph";
import { Offset } from "./offset";
import { entryBytes, Stack } from "./stack";
import { Stride } from "./stride";

/**
 * What one instance is playing. Its stride follows it, then its parameters, then a stack for each layer.
 * All of it is for show: a new one picks up from any record.
 */
@unmanaged
export class Playback {
  graph: Graph;
  offset: Offset | null;
  isStarted: bool;

  get stride(): Stride {
    return changetype<Stride>(endOf(this));
  }

  parameter(index: usize): Spring {
    return v128.load(endOf(this.stride) + index * VECTOR);
  }

  setParameter(index: usize, spring: Spring): void {
    v128.store(endOf(this.stride) + index * VECTOR, spring);
  }

  /** A parameter's value, or `otherwise` for -1. */
  valueOr(index: i32, otherwise: f32): f32 {
    return index < 0 ? otherwise : valueOf(this.parameter(index));
  }

  stackOf(layer: Layer): Stack {
    return changetype<Stack>(changetype<usize>(this) + layer.stackAt);
  }

  endTransition(): void {
    if (this.offset) this.graph.spareOffsets.give(changetype<usize>(this.offset));
    this.offset = null;
  }
}

/** Places each layer's stack in the graph's playbacks, and returns the bytes in one. */
export function layOut(graph: Graph): usize {
  let bytes = bytesOf<Playback>() + bytesOf<Stride>() + graph.parameterCount * VECTOR;
  for (let index: usize = 0; index < graph.layerCount; index++) {
    graph.layer(index).stackAt = bytes;
    bytes += bytesOf<Stack>() + entryBytes(graph.layer(index).mostSources);
  }
  return bytes;
}

/** Returns whatever it has taken from its graph's pools. */
export function forget(playback: Playback): void {
  const graph = playback.graph;
  playback.endTransition();
  for (let index: usize = 0; index < graph.layerCount; index++) {
    playback.stackOf(graph.layer(index)).top.dropUnder(graph.spareEntries);
  }
}
