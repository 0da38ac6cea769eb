// A hero's chains: his file's, at his size; those that his hero file declares; and those that are plain to see.
import { turned } from "../../../math/expressions.ts";

import { applyOverride, type Chain, chainName } from "../../../protocol/chains.ts";
import { FileError } from "../../../protocol/file_error.ts";
import type { ChainOverride } from "../../../protocol/hero_file.ts";
import { quote } from "../../../protocol/quote.ts";
import type { Clip, Model, ModelNode } from "../../model/model.ts";
import { nodesNamed, type Overrides } from "../hero/overrides.ts";
import type { Rig } from "../hero/rig/rig.ts";
import { Warnings } from "../warnings.ts";
import { fitColliders, placeCollider } from "./body_colliders.ts";
import { findChains, jointsFrom } from "./find_chains.ts";
import { RestingBody } from "./resting_body.ts";
import { fault, RiggingReader } from "./rigging_reader.ts";

/** `model` is the rig's, finished. `root` places it, and `clips` are those of its own files. */
export function withHeroChains(
  model: Model,
  rig: Rig,
  root: ModelNode,
  clips: readonly Clip[],
  overrides: Overrides,
): Model {
  const warnings = new Warnings(), reader = new RiggingReader(model.nodes, warnings);
  const { chains = [], colliders = [], constraints = [] } = model.rigging ?? {};
  for (const chain of chains) reader.addChain(placed(chain, root));
  reader.colliders.push(...colliders.map((each) => ({ ...each, radius: each.radius * root.scale[0] })));

  const body = new RestingBody(rig, reader.rest);
  const named = (name: string, field: string): number[] => {
    try {
      return nodesNamed(model, name, overrides, field);
    } catch (error) {
      if (error instanceof FileError) fault(error.reason.replace(`"${field}": `, ""));
      throw error;
    }
  };
  const declared = Object.entries(overrides.chains ?? {}).map(([name, override]) => ({
    name: `the chain ${quote(name)}`,
    override,
    chains: reader.guard(`the chain ${quote(name)}`, () => {
      const own = reader.chains.filter((chain) =>
        chainName(chain, model.nodes[chain.joints[0].node].name) === name
      );
      return own.length > 0
        ? own
        : body.drawn(named(name, "chains")).map((node) => chainAt(node, body, reader));
    }) ?? [],
  }));
  // Whoever gave a file chains has chosen what swings.
  if (chains.length === 0) {
    for (const node of findChains(body, clips, (node) => reader.swings(node))) {
      reader.guard(`the chain at ${reader.describe(node)}`, () => chainAt(node, body, reader));
    }
  }
  fitColliders(reader.chains.slice(chains.length), reader.colliders, body);

  const collidersOf = (name: string, { colliders }: ChainOverride): number[] | undefined =>
    colliders?.flatMap((collider, index) =>
      reader.guard(`collider ${index} of ${name}`, () => {
        const [node] = body.drawn(named(collider.bone, "bone"));
        return reader.colliders.push(placeCollider(collider, node, body)) - 1;
      }) ?? []
    );
  for (const { name, override, chains } of declared) {
    const colliders = collidersOf(name, override);
    for (const chain of chains) {
      applyOverride(chain, override);
      chain.colliders = colliders ?? chain.colliders;
    }
  }
  const rigging = { chains: reader.chains, colliders: reader.colliders, constraints };
  return {
    ...model,
    rigging: rigging.chains.length + constraints.length > 0 ? rigging : undefined,
    warnings: [...model.warnings, ...warnings.list()],
  };
}

/** A model that is made larger swings just as it did. */
function placed(chain: Chain, { rotation, scale: [size] }: ModelNode): Chain {
  const joints = chain.joints.map((joint) => ({
    ...joint,
    stiffness: joint.stiffness * size,
    gravity: joint.gravity * size,
    radius: joint.radius * size,
    down: turned(joint.down, rotation),
  }));
  return { ...chain, joints };
}

/** The chain that starts at a node, which is made if there is none. */
function chainAt(node: number, body: RestingBody, reader: RiggingReader): Chain {
  const known = reader.chains.find(({ joints }) => joints[0].node === node);
  if (known) return known;
  if (body.carriesBones(node)) fault("the body's own bones hang from it");
  const joints = jointsFrom(node, body).filter((joint) => joint.node === node || !reader.swings(joint.node));
  return reader.addChain({ joints, colliders: [], center: -1 });
}
