import { assert, assertEquals } from "@std/assert";
import { Battle } from "../../../src/game/siege/battle.ts";
import { rout } from "../../../src/game/siege/companies.ts";
import { FIELD } from "../../../src/game/siege/field.ts";
import { DUTY, OURS, SOLDIER_RADIUS, Soldiers, THEIRS } from "../../../src/game/siege/soldiers.ts";
import { parseReplay } from "../../../src/input/replay.ts";
import { readSettings } from "../../../src/input/settings.ts";
import { bestTime } from "../../../src/ui/times.ts";

Deno.test("two soldiers who meet head on pass each other without touching", () => {
  const soldiers = new Soldiers(1);
  soldiers.put(0, 0, -3, 1);
  soldiers.put(1, 0, 3, -1);
  let least = Infinity;
  for (let tick = 0; tick < 80; tick++) {
    soldiers.walk(0, 0, 1, 4);
    soldiers.walk(1, 0, -1, 4);
    least = Math.min(least, Math.hypot(soldiers.x(0) - soldiers.x(1), soldiers.z(0) - soldiers.z(1)));
  }
  assert(least > 2 * SOLDIER_RADIUS - 1e-9 && least < 1.2, `${least} m`);
  assert(soldiers.z(0) > 3 && soldiers.z(1) < -3);
});

Deno.test("armies of any size form up whole, on the field", () => {
  for (const size of [100, 101, 777, 2500]) {
    const battle = new Battle(size), { soldiers } = battle;
    assertEquals([battle.standing(OURS), battle.standing(THEIRS)], [size, size]);
    assertEquals(soldiers.around([], 0, 0, 200).length, 2 * size);
    for (let soldier = 0; soldier < soldiers.count; soldier++) {
      const z = soldiers.z(soldier);
      assert(Math.abs(soldiers.x(soldier)) < FIELD.halfWidth && z > FIELD.south && z < FIELD.wall);
    }
  }
});

Deno.test("the hero turns his own men who flee past him, and no others", () => {
  const battle = new Battle(100),
    { companies, soldiers } = battle,
    [near, far] = [companies[0], companies[6]];
  for (const company of [near, far]) rout(company, soldiers);
  Object.assign(battle.hero, { x: near.x, z: near.z + 3 });
  battle.tick();
  assertEquals([near.standing, far.standing], [near.end - near.first, 0]);
  assertEquals([soldiers.duties[near.first], soldiers.duties[far.first]], [DUTY.fight, DUTY.flee]);
});

Deno.test("a replay keeps the armies' size, and refuses one that cannot be played", async () => {
  const read = (fields: object) =>
    parseReplay(JSON.stringify({ ...fields, steps: [] }), "a.json").catch((error) => error.message);
  assertEquals(await read({ mode: "siege", armySize: 2500 }), {
    version: 2,
    tuning: "default",
    mode: "siege",
    armySize: 2500,
    steps: [],
  });
  for (const armySize of [99, 2501, 100.5, "500", null]) {
    assert(/a\.json.*armySize.*from 100 to 2500/.test(await read({ mode: "siege", armySize })));
  }
  assert((await read({ armySize: 500 })).includes('"armySize" needs "mode": "siege"'));
  assert((await read({ version: 1, mode: "siege" })).includes('needs "version": 2'));
});

Deno.test("settings without an army's size, or with a bad one, leave it to the device", () => {
  assertEquals([undefined, 7, "many", 1000].map((armySize) => readSettings({ armySize }).armySize), [
    null,
    null,
    null,
    1000,
  ]);
});

Deno.test("the siege's best time is its own", () => {
  const items = new Map([["footwork.best", '{"version":1,"seconds":141}']]);
  const open = () => ({ getItem: (key: string) => items.get(key) ?? null, setItem: items.set.bind(items) });
  bestTime(open).submit(200);
  assert(bestTime(open, "siege").submit(400));
  const siege = bestTime(open, "siege");
  assertEquals([bestTime(open).read(), siege.read(), siege.readEarlier()], [200, 400, null]);
});
