import { assert, assertGreater } from "@std/assert";
import * as fc from "fast-check";
import { FileError } from "../../../../src/protocol/file_error.ts";
import { ROLES } from "../../../../src/protocol/hero.ts";
import { about, LEFT } from "../../../../src/math/expressions.ts";
import { gripOf } from "../../../../src/worker/import/hero/sword/socket.ts";
import type { Model } from "../../../../src/worker/model/model.ts";
import { dummy, staticModel } from "./dummy.ts";
import { clipOf, heroOf, watch } from "./support.ts";

const DUMMY = dummy();
const RUNS = 40;
const NAMES = ["Idle", "Run", "Jump", "Slash", "Dodge", "Draw", "mixamo.com"];

/** Values that the glTF reader lets through, since each is finite. */
const wild = fc.constantFrom(0, -1, 1e-30, 1e-7, 3, 1e7, 3e38);
const joint = fc.nat(DUMMY.nodes.length - 1);

type Damage = (model: Model) => Model;

const damage: fc.Arbitrary<Damage> = fc.oneof(
  fc.tuple(joint, fc.constantFrom("translation", "scale"), fc.tuple(wild, wild, wild)).map(
    ([at, field, value]): Damage => (model) => (
      { ...model, nodes: model.nodes.map((node, index) => index === at ? { ...node, [field]: value } : node) }
    ),
  ),
  fc.tuple(joint, wild).map(([at, value]): Damage => (model) => {
    const inverseBinds = model.palette.inverseBinds.slice().fill(value, at * 16, at * 16 + 15);
    return { ...model, palette: { ...model.palette, inverseBinds } };
  }),
  fc.tuple(fc.constantFrom(...NAMES), fc.nat(20), wild, wild).map(
    ([name, frames, speed, stretch]): Damage => (model) => {
      const clip = clipOf(DUMMY, name, [0, frames], (seconds) => ({
        turns: { leftUpperLeg: about(LEFT, Math.sin(9 * seconds)) },
        moves: { hips: [0, speed * seconds / 2, speed * seconds] },
      }));
      const factor = Math.abs(stretch);
      const channels = clip.channels.map((channel) => ({
        ...channel,
        times: channel.times.map((time) => time * factor),
      }));
      return { ...model, clips: [...model.clips, { ...clip, end: channels[0].times.at(-1)!, channels }] };
    },
  ),
);

Deno.test("a damaged character gives a hero with finite poses and clocks, or a clear error", async () => {
  const sword = staticModel([[[0, 0.5, 0], [0.02, 0.5, 0.01]]]);
  const counts = { heroes: 0, poses: 0 };
  await fc.assert(
    fc.asyncProperty(fc.array(damage, { minLength: 1, maxLength: 3 }), fc.nat(3), async (damages, use) => {
      const model = damages.reduce((model: Model, damage) => damage(model), DUMMY);
      const options = { sword, borrow: use === 0, clipFiles: use === 1 ? [model] : [] };
      const hero = await heroOf(use === 1 ? DUMMY : model, options).catch((error) => {
        if (!(error instanceof FileError)) throw error;
      });
      if (!hero) return;
      counts.heroes++;
      assert(
        !JSON.stringify(hero.info.moveset).includes("null"),
        "the moveset has a number that is not finite",
      );
      for (const role of ROLES.filter((role) => hero.info.roles[role])) {
        const grips = watch(hero, role, 3, (_, global) => [...gripOf(hero.info.sockets!.hand, global)]);
        assert(grips.flat().every(Number.isFinite), role);
        counts.poses += grips.length;
      }
    }),
    { seed: 5, numRuns: RUNS },
  );
  // Refusing every character, or giving them no clips, would pass all of the above.
  assertGreater(counts.heroes, RUNS / 2);
  assertGreater(counts.poses, RUNS * ROLES.length / 2);
});
