// What the player's hands are doing, gathered from every device into one Intent. No DOM.
import { idleIntent, type Intent, type IntentSource } from "../character/intent.ts";
import { TUNINGS } from "../character/tuning.ts";
import { type Bindings, type Command, HELD_ACTIONS, type HeldAction } from "./bindings.ts";
import { BUTTONS, createLatches, type Latch } from "./buttons.ts";

export type Device = "keyboard" | "gamepad" | "touch";

const WALK_FRACTION = 1 / 3;
/** Intents are given in thousandths, so that a recording is short and still exact. */
const PRECISION = 1000;

/** What the devices read of a player's settings. */
export interface ControlSettings {
  bindings: Bindings;
  /** Scales looking on every device. */
  sensitivity: number;
  invertY: boolean;
}

export class Controls<Chosen extends ControlSettings = ControlSettings> implements IntentSource {
  /** The device that was last used. */
  device: Device = "keyboard";
  /** Degrees, right and up, that no step has taken yet. Add them to the drawn camera. */
  readonly pendingLook: [number, number] = [0, 0];
  /** For the mouse, at sensitivity 1. */
  degreesPerPixel: number = TUNINGS.default.mouseDegreesPerPixel;
  /** Right and forward on each analogue stick. */
  readonly sticks = { gamepad: [0, 0], touch: [0, 0] };

  #enabled = true;
  #zoom = 0;
  /** Which key, button or finger holds which action. */
  readonly #holders = new Map<string, HeldAction>();
  readonly #latches = createLatches(HELD_ACTIONS);
  readonly #intent = idleIntent();

  constructor(readonly settings: Chosen, readonly command: (command: Command) => void) {}

  /** False while a menu has the devices. */
  get enabled(): boolean {
    return this.#enabled;
  }

  set enabled(enabled: boolean) {
    this.#enabled = enabled;
    this.clear();
  }

  /** For the free camera: 1 to rise, on the jump button, and -1 to sink, on the dodge button. */
  get rise(): number {
    return Number(this.#latches.jump.held) - Number(this.#latches.dodge.held);
  }

  press(holder: string, action: HeldAction): void {
    if (!this.#enabled) return;
    this.#holders.set(holder, action);
    this.#latches[action].set(true);
  }

  release(holder: string): void {
    const action = this.#holders.get(holder);
    this.#holders.delete(holder);
    if (action) this.#latches[action].set([...this.#holders.values()].includes(action));
  }

  /** Turns the view by degrees at sensitivity 1. */
  turn(right: number, up: number): void {
    if (!this.#enabled) return;
    const { sensitivity, invertY } = this.settings;
    this.pendingLook[0] += right * sensitivity;
    this.pendingLook[1] += up * (invertY ? -sensitivity : sensitivity);
  }

  zoom(notches: number): void {
    if (this.#enabled) this.#zoom += notches;
  }

  /** Wheel notches since the last call; positive is away from the hero. */
  takeZoom(): number {
    const notches = this.#zoom;
    this.#zoom = 0;
    return notches;
  }

  /** Takes the pending look, for a camera that turns outside the rules. */
  takeLook(out: [number, number]): void {
    for (let axis = 0; axis < 2; axis++) {
      out[axis] = Math.round(this.pendingLook[axis] * PRECISION) / PRECISION || 0;
      this.pendingLook[axis] -= out[axis];
    }
  }

  /** Lets go of everything, for when releases can no longer be heard. */
  clear(): void {
    this.#holders.clear();
    for (const action of HELD_ACTIONS) this.#latches[action].clear();
    this.sticks.gamepad.fill(0);
    this.sticks.touch.fill(0);
  }

  /** Forgets each button that acts on its press, for when it was pressed to mean something else. He still runs. */
  dropPresses(): void {
    for (const button of BUTTONS) {
      if (button === "sprint") continue;
      for (const [holder, action] of this.#holders) if (action === button) this.#holders.delete(holder);
      this.#latches[button].clear();
    }
  }

  next(): Intent {
    const intent = this.#intent, latches = this.#latches;
    const { gamepad, touch } = this.sticks;
    const right = nextAxis(latches.right, latches.left) + gamepad[0] + touch[0];
    const forward = nextAxis(latches.forward, latches.back) + gamepad[1] + touch[1];
    const length = Math.sqrt(right * right + forward * forward);
    const scale = (latches.walk.next() ? WALK_FRACTION : 1) / Math.max(1, length);
    // Toward zero, so that the length never passes 1.
    intent.move[0] = Math.trunc(right * scale * PRECISION) / PRECISION || 0;
    intent.move[1] = Math.trunc(forward * scale * PRECISION) / PRECISION || 0;
    this.takeLook(intent.look);
    intent.sprint = latches.sprint.next();
    intent.jump = latches.jump.next();
    intent.draw = latches.draw.next();
    intent.attack = latches.attack.next();
    intent.dodge = latches.dodge.next();
    intent.guard = latches.guard.next();
    intent.heavy = latches.heavy.next();
    intent.lock = latches.lock.next();
    return intent;
  }
}

function nextAxis(positive: Latch, negative: Latch): number {
  return (positive.next() ? 1 : 0) - (negative.next() ? 1 : 0);
}
