import { assert, assertAlmostEquals, assertEquals, assertGreater, assertLess } from "@std/assert";
import { ROBOT_CLIPS, ROBOT_WALK_SPEED } from "../../../src/game/quest/fixtures.ts";
import { levelDistance } from "../../../src/game/quest/geometry.ts";
import { isSwinging } from "../../../src/game/quest/enemy.ts";
import { raiseAlarm } from "../../../src/game/quest/hunting.ts";
import { countOf, playFor, questOn, type Spot } from "../../support/quest_scene.ts";
import { box, floor, wall } from "../../support/scenes.ts";

Deno.test("A robot patrols to the end of its beat and back", () => {
  const quest = questOn({ "robot.yard.1": [0, 0, 20], "patrol.yard.1": [0, 0, 25] });
  const path: number[] = [];
  playFor(quest, 11, () => void path.push(quest.robots[0].position[2]));
  const farthest = path.indexOf(Math.max(...path));
  assertAlmostEquals(path[farthest], 25, 0.5);
  assertAlmostEquals(Math.min(...path.slice(farthest)), 20, 0.5);
});

Deno.test("A robot's walk keeps pace with its travel, and its feet land by turns", () => {
  const quest = questOn({ "robot.yard.1": [0, 0, 20], "patrol.yard.1": [0, 0, 28] });
  const [{ position, actor: { parts: [chassis] } }] = quest.robots;
  playFor(quest, 1);
  const [start, clipStart] = [position[2], chassis.seconds];
  const events = playFor(quest, 2 * ROBOT_CLIPS.walk);
  assertAlmostEquals((chassis.seconds - clipStart) * ROBOT_WALK_SPEED, position[2] - start, 0.01);
  assertEquals(events.map(({ source }) => source?.point), ["rightFoot", "leftFoot", "rightFoot", "leftFoot"]);
});

Deno.test("A robot notices a hero in front or very near, but not behind it or through a wall", () => {
  const notices = (post: Spot, ...shapes: number[][]): number =>
    countOf(playFor(questOn({ "robot.yard.1": post }, [floor(), ...shapes]), 1), "notice");
  assertEquals(notices([0, 0, 7, 180]), 1);
  assertEquals(notices([0, 0, 3]), 1);
  assertEquals(notices([0, 0, 7]), 0);
  assertEquals(notices([0, 0, 12, 180]), 0);
  assertEquals(notices([0, 0, 4, 180], wall([-9, 2], [9, 2])), 0);
});

Deno.test("A robot chases the hero, draws his gaze, and goes home when he has gone", () => {
  const quest = questOn({ "robot.yard.1": [0, 0, 7, 180] });
  const [robot] = quest.robots;
  playFor(quest, 2.8);
  assertLess(robot.position[2], 2.2);
  assertEquals(quest.gaze?.[2], robot.position[2]);
  quest.hero.teleport([0, 0, -20], 0);
  playFor(quest, 12);
  assertAlmostEquals(robot.position[2], 7, 0.5);
  assertEquals(quest.gaze, null);
});

Deno.test("A robot finds its way round a pillar, a wall and a corner to strike the hero", () => {
  const obstacles = [
    [box([-0.4, 0, 0.5], [0.4, 3, 1.2])],
    [box([-2.5, 0, 2], [2.5, 3, 2.6])],
    [box([-1.5, 0, 2], [9, 3, 2.6]), box([1.5, 0, 2], [2, 3, 4])],
  ];
  for (const [index, shapes] of obstacles.entries()) {
    const quest = questOn({ "robot.yard.1": [0, 0, 5, 180] }, [floor(), ...shapes]);
    raiseAlarm(quest, "yard");
    assertGreater(countOf(playFor(quest, 9), "hurt"), 0, `obstacle ${index}`);
  }
});

Deno.test("The pointer is put away while a robot is upon the hero", () => {
  const quest = questOn({ "robot.yard.1": [0, 0, 7, 180] });
  playFor(quest, 0.2);
  assert(quest.status.target);
  playFor(quest, 2.6);
  assertEquals(quest.status.target, null);
});

Deno.test("A robot stops at an edge, from whichever side it comes", () => {
  for (const x of [-4, 0, 3]) {
    const quest = questOn({ "robot.yard.1": [x, 0, 7, 180] }, [
      box([-9, -4, -2], [9, 0, 1]),
      box([-9, -4, 3], [9, 0, 9]),
    ]);
    const [{ position }] = quest.robots;
    playFor(quest, 6);
    assertAlmostEquals(position[1], 0, 0.01);
    assert(position[2] > 3.3 && position[2] < 4.2, `it stopped at ${position}`);
  }
});

Deno.test("Robots take turns to swing, and nobody overlaps, even in a corner", () => {
  const quest = questOn(
    { "robot.yard.1": [1, 0, 5, 180], "robot.yard.2": [2.5, 0, 5, 180], "robot.yard.3": [2, 0, 6.5, 180] },
    [floor(), wall([-1, -1], [9, -1]), wall([-1, -1], [-1, 9])],
  );
  quest.status.health = Infinity;
  const bodies = [quest.heroPost, ...quest.robots];
  const swung = new Set<unknown>();
  playFor(quest, 20, () => {
    const swinging = quest.robots.filter(isSwinging);
    assertLess(swinging.length, 2);
    swinging.forEach((robot) => swung.add(robot));
    bodies.forEach((a, index) =>
      bodies.slice(0, index).forEach((b) =>
        assertGreater(levelDistance(a.position, b.position), a.radius + b.radius - 0.05)
      )
    );
  });
  assertGreater(swung.size, 1);
});

Deno.test("The hero cannot sprint through a robot or the dummy, or shove a robot along", () => {
  for (const name of ["robot.base.1", "dummy"]) {
    const quest = questOn({ [name]: [0, 0, 3] });
    const target = quest.robots[0] ?? quest.dummy;
    playFor(quest, 2, { move: [0, 1], sprint: true });
    assertAlmostEquals(target.position[2], 3, 0.01);
    assertAlmostEquals(quest.hero.position[2], 3 - target.radius - quest.heroPost.radius, 0.01);
  }
});
