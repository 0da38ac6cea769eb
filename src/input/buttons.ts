// Turns presses and releases, whenever they happen, into one held state for each fixed step.

/** The fields of an Intent that are held or not. */
export const BUTTONS = ["sprint", "jump", "draw", "attack", "dodge", "guard", "heavy", "lock"] as const;

export type Button = typeof BUTTONS[number];

/** Remembers presses until a step has seen them, so that no tap is lost and two taps stay two. */
export class Latch {
  #held = false;
  #unseenPresses = 0;
  #lastSeen = false;

  get held(): boolean {
    return this.#held;
  }

  get hasUnseenPress(): boolean {
    return this.#unseenPresses > 0;
  }

  set(held: boolean): void {
    if (held && !this.#held) this.#unseenPresses++;
    this.#held = held;
  }

  /** The state for the next step. A new press waits for one step that shows the release before it. */
  next(): boolean {
    if (this.#unseenPresses === 0) return this.#lastSeen = this.#held;
    this.#lastSeen = !this.#lastSeen;
    if (this.#lastSeen) this.#unseenPresses--;
    return this.#lastSeen;
  }

  clear(): void {
    this.#held = false;
    this.#unseenPresses = 0;
  }
}

export function createLatches<Name extends string>(names: readonly Name[]): Record<Name, Latch> {
  return Object.fromEntries(names.map((name) => [name, new Latch()])) as Record<Name, Latch>;
}
