// Where a mode is chosen: what it loads, and which game is played there.
import type { GameMode } from "../input/modes.ts";
import type { Runtime, TuningName } from "../mod.ts";
import { type Loading, loadSetting, type Setting, type Sources } from "./content.ts";
import { Game, type GameOptions } from "./game.ts";

export interface Stage extends Setting {
  readonly mode: GameMode;
  createGame(options: GameOptions): Game;
}

export async function loadStage(
  runtime: Runtime,
  sources: Sources,
  tuning: TuningName,
  loading: Loading,
  mode: GameMode = "keep",
): Promise<Stage> {
  if (mode === "keep") {
    return {
      ...await loadSetting(runtime, sources, tuning, loading),
      mode,
      createGame: (options) => new Game(options),
    };
  }
  const { loadField, SiegeGame } = await import("./siege/siege_game.ts").catch((error) => {
    throw new Error(`The siege could not be loaded: ${error.message}`);
  });
  return {
    ...await loadField(runtime, sources, loading),
    mode,
    createGame: (options) => new SiegeGame(options),
  };
}
