import { assert, assertAlmostEquals, assertEquals, assertGreater, assertLess } from "@std/assert";
import { CharacterRules, type PartialIntent, STEP_SECONDS, TUNINGS } from "../../../src/mod.ts";
import { changes, MOVESET } from "../../support/driver.ts";
import { box, floor, wall, worldOf } from "../../support/scenes.ts";

function hold(rules: CharacterRules, seconds: number, intent: PartialIntent = {}, after = () => {}) {
  for (let step = 0; step < Math.round(seconds / STEP_SECONDS); step++) {
    rules.step(intent);
    after();
  }
}

const post = (x: number, z: number) => ({ position: [x, 0, z] });

function armed(opponents: ReturnType<typeof post>[] = [], options = {}) {
  return Object.assign(new CharacterRules(MOVESET, { armed: true, ...options }), { opponents });
}

/** One blow at a defender whose guard button is down whenever `guards` says, by the seconds since the blow began. */
function exchange(blow: PartialIntent, guards: (seconds: number) => boolean, yaw = Math.PI) {
  const defender = armed([], { position: [0, 0, 1.5], yaw }), attacker = armed([defender]);
  attacker.windUp = 0.6;
  for (let seconds = -1; seconds < 2; seconds += STEP_SECONDS) {
    attacker.step(seconds >= 0 ? blow : {});
    defender.step({ guard: guards(seconds) });
    if (attacker.cuts(defender)) {
      return [defender.receive(attacker), attacker.locomotion.state, defender.locomotion.state];
    }
  }
}

Deno.test("a guard stops a slash from in front, parries if it is just raised, and breaks under a heavy blow", () => {
  const slash = { attack: true };
  assertEquals(exchange(slash, () => false), ["hit", "idle", "hit"]);
  assertEquals(exchange(slash, () => true), ["guarded", "idle", "idle"]);
  assertEquals(exchange(slash, () => true, 0), ["hit", "idle", "hit"]);
  assertEquals(exchange(slash, (at) => at > 0.5 && at < 0.52), ["parried", "hit", "idle"]);
  assertEquals(exchange({ heavy: true }, () => true), ["broken", "idle", "hit"]);
});

Deno.test("drumming on the guard does not parry", () => {
  for (let phase = 0; phase < 0.3; phase += 0.05) {
    assert(exchange({ attack: true }, (at) => (at + 1 + phase) % 0.15 < 0.07)![0] !== "parried");
  }
});

Deno.test("three presses at an opponent chain into the finisher, and at empty air the slashes only alternate", () => {
  const blows = (rules: CharacterRules) => {
    const seen: string[] = [];
    const note = () => void seen.push(`${rules.blow} ${rules.record.weapon.slash}`);
    for (const seconds of [0.2, 0.4, 1.6]) {
      hold(rules, 0.05, { attack: true }, note);
      hold(rules, seconds, {}, note);
    }
    return changes(seen);
  };
  assertEquals(blows(armed([post(0, 1.5)])), ["slash 0", "slash 1", "finisher 0", "null 0"]);
  assertEquals(blows(armed()), ["slash 0", "slash 1", "slash 0", "null 0"]);
});

Deno.test("a guard or a dodge cuts a recovery short, and a guard does not cut a wind-up", () => {
  const rules = armed();
  hold(rules, 0.05, { attack: true });
  hold(rules, 0.3, { guard: true });
  assertEquals([rules.blow, rules.isGuarding], ["slash", false]);
  hold(rules, 0.12, { guard: true });
  assertEquals([rules.blow, rules.isGuarding], [null, true]);
  hold(rules, 0.8, { heavy: true });
  assertEquals(rules.blow, "heavy");
  hold(rules, 0.02, { dodge: true });
  assertEquals([rules.blow, rules.locomotion.state], [null, "dodge"]);
});

Deno.test("a lunge turns and closes to an opponent out of reach, but not over an edge", () => {
  const lands = (opponent: ReturnType<typeof post>, options = {}) => {
    const rules = armed([opponent], options);
    let cuts = 0;
    hold(rules, 1, { attack: true }, () => void (cuts += Number(!!rules.cuts(opponent))));
    return [cuts, rules.motor.grounded];
  };
  assertEquals([lands(post(0, 3.2)), lands(post(2, 2)), lands(post(0, 5))], [[1, true], [1, true], [
    0,
    true,
  ]]);
  assertEquals(lands(post(0, 3.2), { world: worldOf(box([-2, -5, -2], [2, 0, 0.6])) }), [0, true]);
});

Deno.test("the lock keeps the view on its target, a flick switches it, and it passes on from the fallen", () => {
  const [ahead, right, hidden] = [post(0, 5), post(-4, 4), post(0, -2)];
  const opponents = [hidden, right, ahead];
  const rules = armed(opponents, { world: worldOf(floor(), wall([-9, -1], [9, -1])) });
  hold(rules, 0.5, { lock: true });
  assert(rules.target === ahead);
  hold(rules, 0.5, { move: [-1, 0], look: [0.1, 0] });
  hold(rules, 1);
  assertGreater(rules.position[0], 1.5);
  assertAlmostEquals(rules.yaw, Math.atan2(-rules.position[0], 5 - rules.position[2]), 0.01);
  hold(rules, 0.1, { look: [3, 0] });
  assert(rules.target === right);
  opponents.splice(1, 1);
  hold(rules, 0.1);
  assert(rules.target === ahead);
  hold(rules, 0.1, { lock: true });
  assertEquals(rules.target, null);
});

Deno.test("a guard slows him, and the classic tuning has none of these moves", () => {
  const [rules, classic] = [armed(), armed([post(0, 3)], { tuning: TUNINGS.classic })];
  for (const each of [rules, classic]) hold(each, 1, { guard: true, move: [1, 0] });
  assertLess(-rules.position[0], 2);
  hold(classic, 0.1, { guard: true, heavy: true, lock: true });
  assertAlmostEquals(classic.position[0], -6, 0.01);
  assertEquals([classic.isGuarding, classic.blow, classic.target], [false, null, null]);
});
