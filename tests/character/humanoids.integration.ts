// The bounds on feet and pops, for every humanoid. Each is loaded once.
import { assertLess } from "@std/assert";
import { roleClipName, ROLES } from "../../src/protocol/hero.ts";
import type { ReplayStep } from "../../src/input/replay.ts";
import { HUMANOIDS } from "../support/humanoids.ts";
import { testWith } from "../support/requirements.ts";
import { floor, placed, ramp, stairs } from "../support/scenes.ts";
import { randomSteps, skim, slide, stepsPerMinute, worstDrift, worstPop } from "../support/trace_measures.ts";
import { loadPlayer, type Player } from "../support/traces.ts";

const FPS = 240;
const GROUNDS = { flat: [], stairs: stairs(0.18, 0.28, 80), slope: ramp(30, 30) };
/** Metres, unless the hero's own clips have more. */
const POP = 0.06;

const atAWalk = (steps: ReplayStep[]) =>
  steps.map(({ move = [0, 0], ...step }): ReplayStep => ({
    ...step,
    move: [move[0] / 3, move[1] / 3],
    sprint: false,
  }));

/** The worst pop in a hero's own clips. A jolt that falls between two frames is shared by them, so each is played twice. */
async function ownPop({ hero, playClip }: Player): Promise<number> {
  const own = ROLES.filter((role) => hero.model.hero.roles[role]?.borrowed === false);
  let worst = 0;
  for (const role of own) {
    for (const time of [0, 0.5 / FPS]) {
      worst = Math.max(worst, worstPop(await playClip(roleClipName(role), FPS, time)).metres);
    }
  }
  return worst;
}

for (const [name, paths] of Object.entries(HUMANOIDS)) {
  testWith(["corpus", "wild"], `${name} lifts its feet, keeps them planted, and does not pop`, async () => {
    const player = await loadPlayer(paths), { play } = player;
    const steady = async (step: Partial<ReplayStep>) => (await play([{ seconds: 3.5, ...step }])).slice(60);
    const walk = await steady({ move: [0, 1 / 3] }), sprint = await steady({ move: [0, 1], sprint: true });
    assertLess(skim(walk), 0.15, "skim at a walk");
    assertLess(stepsPerMinute(sprint), 260, "steps a minute");
    assertLess(Math.max(slide(walk), slide(sprint)), 0.03, "slide");

    for (const steps of [randomSteps(1, 10, false), atAWalk(randomSteps(2, 10, false))]) {
      const frames = await play(steps);
      assertLess(skim(frames), 0.3, "skim under random starts and turns");
      assertLess(worstDrift(frames).metres, 0.02, "drift");
    }

    for (const [seed, [ground, shape]] of Object.entries(GROUNDS).entries()) {
      const triangles = [...floor(), ...placed(shape, [0, 0, 1])];
      const pop = worstPop(
        await play([{ seconds: 1.2, move: [0, 1] }, ...randomSteps(seed + 2, 6)], { fps: FPS, triangles }),
      );
      if (pop.metres >= POP) {
        assertLess(pop.metres, Math.max(await ownPop(player), POP), `${ground}: ${pop.bone} at ${pop.t}`);
      }
    }
  });
}
