// Plays one clip, or a mix of two. A crossfade is a layer's weight and not one of the worker's own fades: those
// need its clock to run, and the game that is held behind the viewer shares that clock.
import type { Graph, Instance, Model } from "../../mod.ts";
import { graphOfClips } from "../../runtime/index_graph.ts";
import type { Transport } from "./exhibit.ts";

const graphs = new WeakMap<Model, Graph>();

/** The graph that a `ClipPlayer`'s instance is spawned with. There is one for each model, so it is compiled once. */
export function mixingGraph(model: Model): Graph {
  const [{ states }] = graphOfClips(model).layers;
  const graph = graphs.get(model) ?? {
    parameters: { mix: {} },
    layers: [{ name: "from", states }, { name: "to", states, weight: "mix" }],
  };
  graphs.set(model, graph);
  return graph;
}

export class ClipPlayer implements Transport {
  playing = true;
  speed = 1;
  /** Seconds into `clip`. */
  time = 0;
  /** Of a whole crossfade, in clip seconds. */
  fadeSeconds = 0.5;
  #mix = 0;
  #isFading = false;
  /** How many seconds the other clip is ahead of `time`. */
  #otherAhead = 0;

  /** `other` is the clip to fade to. `null` is the rest pose. */
  constructor(public instance: Instance, public clip: string | null, public other: string | null) {}

  get duration(): number {
    return this.#durationOf(this.clip);
  }

  /** From 0 to 1: how much of `other` shows. Setting it stops a crossfade there. */
  get mix(): number {
    return this.#mix;
  }

  set mix(mix: number) {
    this.#mix = mix;
    this.#isFading = false;
  }

  play(clip: string | null): void {
    this.clip = clip;
    this.time = this.mix = this.#otherAhead = 0;
  }

  /** Fades to `other`, from its start unless it already shows. The two then change places, ready to fade back. */
  crossfade(): void {
    if (this.#mix === 0) this.#otherAhead = -this.time;
    this.playing = this.#isFading = true;
  }

  advance(seconds: number): void {
    if (this.playing) this.#run(seconds * this.speed);
    this.#show(0, this.clip, this.time);
    this.#show(1, this.other, wrap(this.time + this.#otherAhead, this.#durationOf(this.other)));
    this.instance.set("mix", this.#mix);
  }

  #run(seconds: number): void {
    let otherTime = this.time + this.#otherAhead + seconds;
    this.time += seconds;
    if (this.#isFading) this.#mix += seconds / this.fadeSeconds;
    if (this.#isFading && this.#mix >= 1) {
      [this.clip, this.other, this.time, otherTime] = [this.other, this.clip, otherTime, this.time];
      this.mix = 0;
    }
    this.time = wrap(this.time, this.duration);
    this.#otherAhead = otherTime - this.time;
  }

  #show(layer: number, clip: string | null, time: number): void {
    const playhead = this.instance.layers[layer];
    // Without a loop, the scrubber's far end is the last frame and not the first.
    if (playhead.state !== clip) playhead.play(clip, { loop: false });
    playhead.seek(time);
  }

  #durationOf(clip: string | null): number {
    return this.instance.model.clips.find(({ name }) => name === clip)?.duration ?? 0;
  }
}

function wrap(time: number, duration: number): number {
  return duration > 0 ? time - Math.floor(time / duration) * duration : 0;
}
