import type { CharacterEvent } from "../events.ts";
import type { Action, CharacterRecord } from "./record.ts";
import { isBladeActive, isSwordInHand } from "./weapon.ts";

/** Makes events of what changes in a character from one step to the next. */
export class Watcher {
  #serial: number;
  #grounded: boolean;
  #fallSpeed = 0;
  #teleports: number;
  #isArmed: boolean;
  #isCutting = false;
  #action: Action | null;

  constructor(readonly character: CharacterRecord, readonly emit: (event: CharacterEvent) => void) {
    this.#serial = character.locomotion.serial;
    this.#grounded = character.motor.grounded;
    this.#teleports = character.teleports;
    this.#isArmed = isSwordInHand(character);
    this.#action = character.action;
  }

  /** Call it after each step, and after an action is started or stopped. */
  look(): void {
    const { character, emit } = this;
    const { locomotion: { state, serial }, motor: { grounded }, action, teleports } = character;
    const isArmed = isSwordInHand(character), isCutting = isBladeActive(character);
    if (this.#action && action !== this.#action) emit({ type: "actionEnd", clip: this.#action.clip.name });
    if (serial !== this.#serial && (state === "jump" || state === "dodge")) emit({ type: state });
    if (grounded && !this.#grounded && teleports === this.#teleports) {
      emit({ type: "land", speed: this.#fallSpeed });
    }
    if (isArmed !== this.#isArmed) emit({ type: isArmed ? "draw" : "sheathe" });
    if (isCutting !== this.#isCutting) emit({ type: isCutting ? "bladeStart" : "bladeEnd" });
    this.#serial = serial;
    this.#grounded = grounded;
    this.#fallSpeed = Math.max(-character.velocity[1], 0);
    this.#teleports = teleports;
    this.#isArmed = isArmed;
    this.#isCutting = isCutting;
    this.#action = action;
  }
}
