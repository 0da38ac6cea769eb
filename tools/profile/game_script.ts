// The keep and the siege, played by the bots that the tests win them with.
import type { Session } from "../../src/game/session.ts";
import { SiegeGame } from "../../src/game/siege/siege_game.ts";
import { questBot } from "../../tests/support/quest_bot.ts";
import { siegeBot } from "../../tests/support/siege_bot.ts";
import { FRAME_SECONDS } from "./script.ts";

/** Seconds of play within which the hero must come to blows. */
const PATIENCE = 120;

/** Hands the controls to a bot, and plays until it first swings with an enemy near. */
export async function playIntoFight(
  session: Session,
  play: (seconds: number) => Promise<void>,
): Promise<void> {
  const { game, options: { controls } } = session;
  while (!game.setting.isComplete) await play(0);
  const bot = game instanceof SiegeGame ? siegeBot(game.siege) : questBot(game.quest!);
  controls.next = () => bot.next();
  const isFighting = (): boolean =>
    game.hero.rules.blow !== null && (game instanceof SiegeGame || game.hero.rules.target !== null);
  while (!isFighting()) {
    if (game.clock.time > PATIENCE) throw new Error(`The hero found no fight within ${PATIENCE} s of play`);
    await play(FRAME_SECONDS);
  }
}
