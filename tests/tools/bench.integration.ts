import { assertGreater, assertLess, assertThrows } from "@std/assert";
import { join } from "node:path";
import { timedRuntime } from "../../bench/handler_runtime.ts";
import { type RivalCrowd, rivalCrowds } from "../../bench/rival_crowds.ts";
import { createWorkload } from "../../bench/workload.ts";
import { loadHero } from "../../src/worker/import/hero/load_hero.ts";
import { ASSETS } from "../../tools/cli.ts";
import { diskFiles } from "../../tools/disk_files.ts";
import { Mix, USE } from "../../tools/profile/three_mix.ts";
import { copyModel, toThreeModel } from "../../tools/profile/three_model.ts";
import { createRepertoire, Puppet } from "../../tools/profile/three_puppet.ts";

const HERO = join(ASSETS, "hero.glb");

Deno.test("workload W gives three.js's matrices, and its check notices when it does not", async () => {
  const timed = timedRuntime();
  const model = await timed.runtime.load(HERO);
  const clips = ["Idle", "Run"].map((name) => model.clips.findIndex((clip) => clip.name === name));
  const workload = createWorkload(timed, model, clips, 100);
  await workload.three(false);
  await workload.three(true);
  workload.footwork();
  assertLess(workload.verify(), 2e-3);
  timed.runtime.shown.poses[15] += 0.01;
  assertThrows(workload.verify, Error, "expected the same matrices as three.js");
});

Deno.test("three.js and InstancedMesh2 give the crowd the same matrices, which move", async () => {
  const hero = await loadHero(diskFiles, { paths: [HERO] }), count = 30;
  const { three, instancedMesh2 } = await rivalCrowds(hero, count);
  const all = ({ matrix }: RivalCrowd): number[] =>
    Array.from(
      { length: count * hero.model.skins[0].count },
      (_, at) => Array.from(matrix(at % count, Math.floor(at / count))),
    ).flat();
  const apart = (a: number[], b: number[]): number =>
    a.reduce((most, value, at) => Math.max(most, Math.abs(value - b[at])), 0);
  await three.frame();
  const first = all(three);
  await instancedMesh2.frame();
  for (let frame = 0; frame < 70; frame++) await Promise.all([three.frame(), instancedMesh2.frame()]);
  assertLess(apart(all(three), all(instancedMesh2)), 1e-4);
  assertGreater(apart(all(three), first), 0.5);
});

Deno.test("three.js's upper-body slash moves the arm, and leaves the legs to the gait", async () => {
  const hero = await loadHero(diskFiles, { paths: [HERO] }),
    { rightUpperArm, leftUpperLeg } = hero.info.humanoid!;
  const model = await toThreeModel(hero.model), repertoire = createRepertoire(hero, { upperBody: true });
  const [running, slashing] = [null, USE.slash].map((slash) => {
    const { root, nodes } = copyModel(model), mix = new Mix(repertoire.durations);
    mix.advance(0.3, 3.5, slash);
    new Puppet(root, repertoire).pose(mix);
    return nodes;
  });
  const angle = (node: number): number => running[node].quaternion.angleTo(slashing[node].quaternion);
  assertGreater(angle(rightUpperArm!), 0.2);
  assertLess(angle(leftUpperLeg!), 1e-3);
});
