// A player for the siege. It knows the way only from the HUD's objective and pointer, sees the enemies who are near
// it and their raised swords a moment late, and acts only through Intents.
import type { ReadonlyVec3 } from "gl-matrix";
import { moveAlong } from "../../src/character/view.ts";
import { bearing, levelDistance } from "../../src/game/quest/geometry.ts";
import { MOVE, TICK_SECONDS } from "../../src/game/siege/soldiers.ts";
import type { Siege } from "../../src/game/siege/state.ts";
import { RADIANS, wrapAngle } from "../../src/math/angles.ts";
import { best } from "../../src/math/expressions.ts";
import { clamp } from "../../src/math/scalars.ts";
import { idleIntent, type IntentSource, STEP_SECONDS } from "../../src/mod.ts";
import { REACTION_SECONDS, Reflexes } from "./reflexes.ts";

const TURN_DEGREES_PER_STEP = 300 * STEP_SECONDS;
/** Metres. */
const FIGHT_WITHIN = 4.5, STRIKE_WITHIN = 2.3;
/** Steps from one press of attack to the next. */
const PRESS_STEPS = 30;

export function siegeBot(siege: Siege): IntentSource {
  const { hero, status, press, captains, battle: { soldiers } } = siege;
  const reflexes = new Reflexes();
  let steps = 0, stuck = 0;
  const metresTo = (point: ReadonlyVec3) => levelDistance(hero.position, point);

  /** A soldier whose raised sword it has had time to see. */
  const hewer = () =>
    press.footmen.find(({ soldier }) => {
      const seconds = (soldiers.now - soldiers.since[soldier]) * TICK_SECONDS;
      return soldiers.moves[soldier] === MOVE.hew && seconds > REACTION_SECONDS && seconds < 0.75;
    });

  return {
    next() {
      const intent = idleIntent();
      if (status.outcome !== "playing") return intent;
      const turnTo = (point: ReadonlyVec3) => {
        const degrees = wrapAngle(hero.view.yaw - bearing(hero.position, point)) / RADIANS;
        intent.look[0] = clamp(degrees, -TURN_DEGREES_PER_STEP, TURN_DEGREES_PER_STEP);
      };
      const goTo = (point: ReadonlyVec3) => {
        const isHeldUp = levelDistance(hero.position, hero.previous.position) < STEP_SECONDS;
        stuck = isHeldUp ? stuck + 1 : Math.max(stuck - 1, 0);
        const yaw = bearing(hero.position, point) + Math.min(stuck / 60, 2);
        moveAlong(intent.move, hero.view, Math.sin(yaw), Math.cos(yaw));
      };

      const strike = (point: ReadonlyVec3, button: "attack" | "heavy") => {
        turnTo(point);
        if (metresTo(point) > STRIKE_WITHIN) goTo(point);
        else intent[button] = steps % PRESS_STEPS < 2;
      };

      steps++;
      const near = captains.filter(({ health, position }) =>
        health > 0 && metresTo(position) < FIGHT_WITHIN + 1
      );
      reflexes.watch(near, siege.hitStop > 0);
      const captain = status.gauge?.label === "Captain" && best(near, ({ position }) => -metresTo(position));
      const footman = best(press.footmen, ({ position }) => -metresTo(position))?.position, danger = hewer();
      if (danger) {
        turnTo(danger.position);
        intent.guard = true;
      } else if (captain) {
        const { blow, seconds, isReeling, isGuarding } = reflexes.of(captain);
        const lands = captain.rules.windUp * (blow === "heavy" ? 1.7 : 1);
        turnTo(captain.position);
        if (blow && seconds < lands + 0.2) {
          const canGuard = blow !== "heavy" && (!hero.blow || hero.secondsToCut < 0);
          intent[canGuard ? "guard" : "dodge"] = seconds > lands - 0.15;
          if (intent.dodge) intent.move[0] = 1;
        } else if (isReeling) strike(captain.position, "attack");
        else if (!hero.blow) strike(captain.position, isGuarding ? "heavy" : "attack");
      } else if (
        footman && metresTo(footman) < (status.objective.startsWith("Fell") ? FIGHT_WITHIN + 1 : 1.7)
      ) {
        strike(footman, "attack");
      } else if (status.target) {
        turnTo(status.target);
        goTo(status.target);
      } else if (status.objective.startsWith("Take")) intent.move[1] = 1;
      return intent;
    },
  };
}
