// Plays the generated hero from its bytes, as a game would, so that the tests see what rounding has done.
import { type Animation, Logger, type Node, WebIO } from "@gltf-transform/core";
import { knightAssets } from "../../../../tools/assets/knight/mod.ts";
import type { Transform } from "../../../../tools/assets/knight/skeleton.ts";
import {
  after,
  NO_TURN,
  ORIGIN,
  plus,
  type Quat,
  turned,
  type Vec3,
} from "../../../../src/math/expressions.ts";

export interface Played {
  name: string;
  /** Seconds between keys. */
  step: number;
  /** For each key, every node below the root by name, in the root's space. */
  frames: Record<string, Transform>[];
  /** For each key, how far forward the root is. */
  travel: number[];
}

export const FILES = await knightAssets();
// It would warn that it does not know his chains.
export const HERO =
  (await new WebIO().setLogger(new Logger(Logger.Verbosity.ERROR)).readBinary(FILES["hero.glb"])).getRoot();
export const SWORD = (await new WebIO().readBinary(FILES["sword.glb"])).getRoot();

function play(animation: Animation): Played {
  const root = HERO.listSkins()[0].getSkeleton()!;
  const keyOf = (node: Node, path: string, key: number): number[] | undefined =>
    animation.listChannels().find((channel) =>
      channel.getTargetNode() === node && channel.getTargetPath() === path
    )
      ?.getSampler()?.getOutput()?.getElement(key, []);
  const posed = (node: Node, parent: Transform, key: number): [string, Transform][] => {
    const [x, y, z] = keyOf(node, "translation", key) ?? node.getTranslation();
    const stored = keyOf(node, "rotation", key) ?? node.getRotation();
    const rotation = stored.map((value) => value / Math.hypot(...stored)) as unknown as Quat;
    const own = {
      position: plus(parent.position, turned([x, y, z] satisfies Vec3, parent.rotation)),
      rotation: after(parent.rotation, rotation),
    };
    return [[node.getName(), own], ...node.listChildren().flatMap((child) => posed(child, own, key))];
  };
  const seconds = [...animation.listSamplers()[0].getInput()!.getArray()!];
  return {
    name: animation.getName(),
    step: seconds[1],
    frames: seconds.map((_, key) =>
      Object.fromEntries(posed(root.listChildren()[0], { position: ORIGIN, rotation: NO_TURN }, key))
    ),
    travel: seconds.map((_, key) => keyOf(root, "translation", key)?.[2] ?? 0),
  };
}

export const CLIPS: Record<string, Played> = Object.fromEntries(
  HERO.listAnimations().map((animation) => [animation.getName(), play(animation)]),
);
