import { assert, assertGreater, assertLess } from "@std/assert";
import { vec3 } from "gl-matrix";
import { RADIANS } from "../../src/math/angles.ts";
import { FollowCamera } from "../../src/mod.ts";
import { loadStage } from "./support.ts";

const { spawn } = await loadStage();

Deno.test("locked on, the camera keeps both in view as he circles, and passes smoothly over a third", async () => {
  const { character, play } = spawn({ armed: true }), camera = new FollowCamera(character);
  const upright = Object.assign(new FollowCamera(character), { aspect: 0.46 });
  const target = { position: [0, 0, 2.5] };
  // A ring of others, on the camera's own path.
  const others = [1, 2, 3].map((angle) => ({
    position: [6.3 * Math.sin(angle), 0, 2.5 + 6.3 * Math.cos(angle)],
    height: 2.4,
  }));
  character.rules.opponents = [target, ...others];
  let nearest = Infinity, lastHeight = NaN;
  await play(9, (seconds, time) => {
    const distance = vec3.distance(character.position, target.position);
    character.update(seconds, { lock: true, move: [-0.5, distance - 2.5] });
    camera.update();
    upright.update();
    const [x, y, z] = camera.position;
    for (const { position, height } of others) {
      const apart = Math.hypot(x - position[0], z - position[2]);
      nearest = Math.min(nearest, apart);
      assert(apart > 0.6 || y > height + 0.2, `in an opponent at ${time} s`);
    }
    if (time > 0.1) assertLess(Math.abs(y - lastHeight), 0.15);
    lastHeight = y;
    for (const lens of [camera, upright]) {
      for (const feet of [character.position, target.position]) {
        const [right, up, behind] = vec3.transformMat4([], [feet[0], 1.2, feet[2]], lens.view);
        const edge = -behind * Math.tan(lens.fieldOfView * RADIANS / 2);
        assertGreater(
          edge,
          Math.max(Math.abs(up), Math.abs(right) / lens.aspect),
          `out of view at ${time} s`,
        );
      }
    }
  });
  assertLess(nearest, 0.35);
});
