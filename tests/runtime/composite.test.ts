import { assertEquals, assertLess, assertThrows } from "@std/assert";
import { mat4, quat } from "gl-matrix";
import { Composite } from "../../src/runtime/composite.ts";
import { memoryFiles } from "../../src/worker/import/files.ts";
import { advance, localRuntime } from "../support/local_worker.ts";
import { matrixError } from "../support/reference_evaluator.ts";
import { rigFile, slide, type Track } from "../support/rigs.ts";

const quarterTurn = (axis: number[], seconds: number): Track => ({
  node: 0,
  path: "rotation",
  times: [0, seconds],
  values: [0, 0, 0, 1, ...quat.setAxisAngle([], axis, Math.PI / 2)],
});

// Children come first, and the hull is drawn at twice its size, which what hangs on it must not inherit.
const FILES = {
  "tank.cvo": new TextEncoder().encode(`
    Gun {\n Model=gun\n Link=Turret,muzzle\n Clip=Recoil\n }
    Turret {\n Id=7\n Model=turret\n Link=Hull,1\n }
    Hull {\n Model=hull\n }`),
  "hull.glb": rigFile([{ scale: [2, 2, 2], children: [1] }, { translation: [1, 0, 0] }], {
    Spin: [quarterTurn([0, 1, 0], 1)],
  }),
  "turret.glb": rigFile([{ children: [1] }, { name: "muzzle", translation: [0, 3, 0] }], {
    Tilt: [quarterTurn([0, 0, 1], 2)],
  }),
  "gun.glb": rigFile([{}], { Rest: [slide(0, 1, 0, 0)], Recoil: [slide(0, 4, 0, -4)] }),
};

async function spawn() {
  const runtime = localRuntime(memoryFiles(FILES));
  return { runtime, tank: new Composite(runtime, await runtime.loadComposite("tank.cvo")) };
}

Deno.test("a chain of three animated parts is where its links put it, with no frame of lag", async () => {
  const { runtime, tank } = await spawn();
  for (let frame = 1; frame <= 4; frame++) {
    await advance(runtime, 0.2);
    tank.place(mat4.fromTranslation([], [10, 0, 0]));
    const time = 0.2 * frame, spin = time * Math.PI / 2, tilt = time * Math.PI / 4;
    const [c, s, C, S] = [Math.cos(spin), Math.sin(spin), Math.cos(tilt), Math.sin(tilt)];
    const turret = [c, 0, -s, 0, 0, 1, 0, 0, s, 0, c, 0, 10 + 2 * c, 0, -2 * s, 1];
    const out = 2 - 3 * S;
    const gun = [c * C, S, -s * C, 0, -c * S, C, s * S, 0, s, 0, c, 0, 10 + out * c, 3 * C, -out * s, 1];
    assertLess(matrixError(tank.part(7).world, turret), 1e-5);
    assertLess(matrixError(tank.part("Gun").world, gun), 1e-5);
    assertLess(Math.abs(tank.part("Gun").instance.boneMatrix(mat4.create(), 0)![12] + time), 1e-5);
  }
});

Deno.test("moving a part carries what hangs on it", async () => {
  const { runtime, tank } = await spawn();
  await advance(runtime, 0);
  tank.part("Turret").shift.position[1] = 5;
  tank.place(mat4.create());
  assertEquals([...mat4.getTranslation([], tank.part("Gun").world)], [2, 8, 0]);
});

Deno.test("an unknown part is refused, with the parts that there are", async () => {
  const { tank } = await spawn();
  assertThrows(() => tank.part("Radar"), Error, 'tank.cvo: there is no part "Radar". The parts are: "Gun"');
});
