import { assert, assertEquals } from "@std/assert";
import { Battle } from "../../../src/game/siege/battle.ts";
import { stepSiege } from "../../../src/game/siege/siege.ts";
import { DUTY, MOVE, PLACE, SOLDIER_RADIUS, ticks } from "../../../src/game/siege/soldiers.ts";
import type { Siege } from "../../../src/game/siege/state.ts";
import { idleIntent, type IntentSource } from "../../../src/mod.ts";
import { siegeBot } from "../../support/siege_bot.ts";
import { loadSiegeScene } from "../../support/siege_scene.ts";

const { start } = await loadSiegeScene();

function play(siege: Siege, player: IntentSource, seconds = 900) {
  while (siege.status.outcome === "playing" && siege.status.seconds < seconds) {
    stepSiege(siege, player.next());
    siege.events.length = 0;
  }
  return siege.status;
}

Deno.test("a bot that follows the HUD wins the siege in five to eight minutes", () => {
  const siege = start(500), { outcome, seconds, banners, standing } = play(siege, siegeBot(siege));
  assertEquals([outcome, banners, standing[1]], ["won", [true, true, true], 0]);
  assert(seconds > 300 && seconds < 480, `${seconds} s`);
});

Deno.test("it wins the smallest siege too", () => {
  const siege = start(100);
  assertEquals(play(siege, siegeBot(siege)).outcome, "won");
});

Deno.test("the army of a hero who stands still is beaten, though nobody has touched him", () => {
  for (const size of [100, 500]) {
    const { outcome, objective, standing: [ours, theirs] } = play(start(size), { next: idleIntent });
    assertEquals([outcome, objective], ["dead", "Your army is broken"]);
    assert(theirs > 3 * ours, `${ours} against ${theirs}`);
  }
});

Deno.test("the same steps fight the same battle, and another seed does not", () => {
  const [first, again, other] = [1, 1, 2].map((seed) => {
    const siege = start(100, seed);
    play(siege, siegeBot(siege), 30);
    return JSON.stringify([...siege.battle.soldiers.places, ...siege.hero.position]);
  });
  assert(first === again && first !== other);
});

Deno.test("through a battle nobody overlaps, and nobody moves but the way that he faces", () => {
  for (const [size, seconds] of [[300, 240], [2500, 20]]) {
    const battle = new Battle(size), { soldiers } = battle, { places, previous, duties, moves } = soldiers;
    const seen = new Set<string>(), near: number[] = [];
    let closest = Infinity, slip = 0;
    for (let tick = 0; tick < ticks(seconds); tick++) {
      battle.tick();
      for (let soldier = 0; soldier < soldiers.count; soldier++) {
        const at = soldier * PLACE.length, x = soldiers.x(soldier), z = soldiers.z(soldier);
        const [dx, dz] = [x - previous[at + PLACE.x], z - previous[at + PLACE.z]];
        const ahead = dx * places[at + PLACE.sine] + dz * places[at + PLACE.cosine];
        slip = Math.max(slip, Math.sqrt(dx * dx + dz * dz) - ahead);
        if (tick % 10 !== 0) continue;
        seen.add(`duty ${duties[soldier]}`).add(`move ${moves[soldier]}`);
        if (duties[soldier] > DUTY.flee) continue;
        assert(soldiers.around(near, x, z, 1).includes(soldier));
        for (const other of near) {
          if (other !== soldier) {
            closest = Math.min(closest, Math.hypot(soldiers.x(other) - x, soldiers.z(other) - z));
          }
        }
      }
    }
    assert(closest > 2 * SOLDIER_RADIUS - 1e-6 && closest < 1, `${closest} m apart`);
    assert(slip < 1e-6, `${slip} m of slip`);
    const duty = [DUTY.rank, DUTY.fight, DUTY.fallen, ...seconds > 60 ? [DUTY.flee, DUTY.gone] : []];
    for (const each of duty) assert(seen.has(`duty ${each}`), `duty ${each}`);
    for (const each of [MOVE.strike, MOVE.guard, MOVE.flinch]) {
      assert(seen.has(`move ${each}`), `move ${each}`);
    }
  }
});
