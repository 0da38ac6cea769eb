// Weight channels name what they key, so a clip can be cut, retargeted or lent with no care for whose face it has.
import type { Weight } from "./face.ts";
import type { Clip, Model, WeightChannel } from "./model.ts";

/** The indices in `weights` that a channel keys, if its own weight is not among them. */
function namesakes(weights: readonly Weight[], { name, node, nodeName }: Weight): number[] {
  const named = [...weights.keys()].filter((index) => weights[index].name === name);
  const isExpression = (index: number): boolean => weights[index].node < 0;
  const twins = named.filter((index) =>
    node < 0 ? isExpression(index) : !isExpression(index) && weights[index].nodeName === nodeName
  );
  // A number is no name, and says nothing about another mesh's target.
  return twins.length > 0 || /^\d+$/.test(name) ? twins : named.filter((index) => !isExpression(index));
}

/**
 * A clip's channels by the index of the weight that each keys. A channel from another file goes to the target of the
 * same name on the node of the same name, or else to every target of that name.
 */
export function bindWeights(weights: readonly Weight[], clip: Clip): Map<number, WeightChannel> {
  const bound = new Map<number, WeightChannel>();
  if (!clip.weights?.length) return bound;
  const indices = new Map(weights.map((weight, index) => [weight, index]));
  for (const channel of clip.weights) {
    const own = indices.get(channel.weight);
    for (const index of own === undefined ? namesakes(weights, channel.weight) : [own]) {
      if (!bound.has(index) || weights[index].nodeName === channel.weight.nodeName) bound.set(index, channel);
    }
  }
  return bound;
}

export function keysFaceOf({ face }: Model, clip: Clip): boolean {
  return bindWeights(face?.weights ?? [], clip).size > 0;
}

export function isFaceOnly({ channels, weights }: Clip): boolean {
  return channels.length === 0 && weights !== undefined;
}

/** The names that `clips` key and `weights` lack. */
export function strayWeights(weights: readonly Weight[], clips: readonly Clip[]): string[] {
  const moving = clips.flatMap((clip) => clip.weights ?? []).filter(({ values }) => values.some(Boolean));
  const keyed = new Set(moving.map(({ weight }) => weight));
  const strays = [...keyed].filter((weight) => namesakes(weights, weight).length === 0);
  return [...new Set(strays.map(({ name }) => name))];
}

/** `made` with the weight channels of the clip that it was made from, whose time `from` is its own 0. */
export function withWeightsOf(made: Clip, { weights }: Clip, from: number): Clip {
  if (!weights) return made;
  const shifted = new Map<Float32Array, Float32Array>();
  for (const { times } of weights) {
    if (!shifted.has(times)) {
      shifted.set(
        times,
        times.map((time) => time - from),
      );
    }
  }
  return { ...made, weights: weights.map((channel) => ({ ...channel, times: shifted.get(channel.times)! })) };
}
