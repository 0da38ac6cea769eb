// Keyboard, mouse, gamepad and touch as one source of intents.
import type { Command } from "./bindings.ts";
import { Controls, type ControlSettings } from "./controls.ts";
import { gamepadReader, type Navigation, unmappedPadWarner } from "./gamepad.ts";
import { listenToKeyboard } from "./keyboard.ts";
import { listenToMouse, type Pointer } from "./mouse.ts";
import { listenToTouch, type StickView } from "./touch.ts";

export interface DeviceListeners {
  command(command: Command): void;
  /** A gamepad's use of a menu, while the devices are not `enabled`. */
  navigate(navigation: Navigation): void;
  stick(view: StickView | null): void;
  /** Told of a device that cannot be used. The console is, by default. */
  warn?(message: string): void;
}

/** Between frames a connected pad is read this often, so that a slow frame cannot swallow a tap. */
const PAD_MILLISECONDS = 12;

export class Devices<Chosen extends ControlSettings = ControlSettings> extends Controls<Chosen> {
  readonly pointer: Pointer;
  readonly #readPads: ReturnType<typeof gamepadReader>;
  readonly #warnOfPads: ReturnType<typeof unmappedPadWarner>;
  readonly #listening = new AbortController();
  #padTimer: ReturnType<typeof setInterval> | undefined;

  /** `settings` is read on every event, so changes to it apply at once. */
  constructor(surface: HTMLElement, settings: Chosen, on: DeviceListeners) {
    super(settings, on.command);
    if (matchMedia("(pointer: coarse)").matches) this.device = "touch";
    const { signal } = this.#listening;
    listenToKeyboard(this, signal);
    listenToTouch(this, surface, on.stick, signal);
    this.pointer = listenToMouse(this, surface, signal);
    this.#readPads = gamepadReader(this, on.navigate);
    this.#warnOfPads = unmappedPadWarner(on.warn ?? console.warn);

    addEventListener("blur", () => this.clear(), { signal });
    document.addEventListener("visibilitychange", () => this.clear(), { signal });
  }

  /** Reads the gamepads. Call it at the start of each frame, with the time since the last. */
  poll(seconds: number): void {
    if (this.#listening.signal.aborted) return;
    const pads = connectedPads();
    this.#warnOfPads(pads);
    if (this.#readPads(pads, seconds)) {
      this.#padTimer ??= setInterval(() => this.poll(0), PAD_MILLISECONDS);
    } else if (this.#padTimer !== undefined) {
      clearInterval(this.#padTimer);
      this.#padTimer = undefined;
    }
  }

  /** Stops listening, and gives the mouse back. */
  dispose(): void {
    this.enabled = false;
    this.pointer.release();
    this.#listening.abort();
    clearInterval(this.#padTimer);
  }
}

function connectedPads(): (Gamepad | null)[] {
  try {
    // In the background a pad's last state may freeze, stick pushed and all.
    return document.hasFocus() ? navigator.getGamepads() : [];
  } catch {
    // Insecure pages lack the function, and an embedding page may forbid it.
    return [];
  }
}
