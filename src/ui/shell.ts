// Everything between the player and the game: devices, settings, the HUD, menus, messages, files and sound.
import type { Command } from "../input/bindings.ts";
import { Devices } from "../input/devices.ts";
import type { GameMode } from "../input/modes.ts";
import { formatReplay, parseReplay, type Replay } from "../input/replay.ts";
import { savedSettings, type Settings } from "../input/settings.ts";
import type { FileTable } from "../protocol/source.ts";
import { download, element } from "./dom.ts";
import {
  createFilePicker,
  findReplay,
  listenForDrops,
  type PickedFiles,
  type PickKind,
} from "./file_drop.ts";
import { createHud, type HudFrame } from "./hud.ts";
import { learnKeyboardLayout } from "./key_names.ts";
import { createMenu } from "./menu.ts";
import { createMenuFlow } from "./menu_flow.ts";
import { createLoading, createToasts, showFatal, type ToastKind } from "./notices.ts";
import { createSound, type Sound } from "./sound.ts";
import { guardSliders, listenForSecondFingers } from "./touch_gestures.ts";

/** What the shell asks of the game. None is called before the first `loaded()`. */
export interface ShellListeners {
  toggle(what: Exclude<Command, "pause" | "mute">): void;
  restart(): void;
  playMode(mode: GameMode): void;
  /** The game so far, to be saved. */
  recording(): Replay;
  /** It may give a promise, whose rejection is shown. */
  playReplay(replay: Replay): unknown;
  /** The player's own files. Progress goes to `loading`; a rejection is shown, and play goes on. */
  loadCharacter(files: FileTable): Promise<void>;
  settingsChanged(settings: Settings): void;
}

export interface Shell {
  readonly devices: Devices<Settings>;
  readonly settings: Settings;
  readonly sound: Sound;
  /** While true, the rules should not step. */
  readonly paused: boolean;
  /** Call it once a frame. */
  show(frame: HudFrame): void;
  loading(fraction: number, label?: string): void;
  loaded(): void;
  toast(message: string, kind?: ToastKind): void;
  /** Shows an error: as `fatal` does during the first load, and as a toast after it. */
  report(error: unknown): void;
  /** Covers the page with a message, for when the game cannot go on. */
  fatal(error: unknown): void;
}

export function createShell(canvas: HTMLCanvasElement, on: ShellListeners): Shell {
  const root = element("div", "shell");
  const saved = savedSettings();
  const settings = saved.current;
  const sound = createSound(settings.muted);
  const hud = createHud(root, () => command("pause"));
  const menu = createMenu(root);
  const loading = createLoading(root);
  const { toast, dismissErrors } = createToasts(root);
  const devices = new Devices(canvas, settings, {
    command,
    navigate: menu.navigate,
    stick: hud.showStick,
    warn: (message) => toast(message, "warning"),
  });
  const flow = createMenuFlow(menu, devices, {
    settings,
    change,
    restart: () => on.restart(),
    playMode: (mode) => on.playMode(mode),
    saveReplay: () => download("footwork-replay.json", formatReplay(on.recording())),
    pickFiles: createFilePicker(root, receive),
    toggleViewer: () => on.toggle("viewer"),
  });

  let received = Promise.resolve();

  function change(edit: (settings: Settings) => void): void {
    saved.change(edit);
    applySettings();
  }

  function applySettings(): void {
    sound.muted = settings.muted;
    hud.refreshHints();
    on.settingsChanged(settings);
  }

  function command(name: Command): void {
    if (loading.first) return;
    if (name === "pause") return flow.pause();
    if (name !== "mute") return on.toggle(name);
    const muted = !settings.muted;
    change((edited) => edited.muted = muted);
    toast(muted ? "Sound off" : "Sound on");
  }

  /** A folder takes a while to read, and must not overtake what is dropped after it. */
  function receive(picked: Promise<PickedFiles>, kind?: PickKind): void {
    if (!loading.first) received = Promise.allSettled([received, picked]).then(() => take(picked, kind));
  }

  async function take(picked: Promise<PickedFiles>, kind?: PickKind): Promise<void> {
    // An error about the last files would read as if it were about these.
    dismissErrors();
    try {
      const files = await picked;
      const replay = await findReplay(files, kind);
      if (replay) await on.playReplay(await parseReplay(replay.bytes, replay.name));
      else await on.loadCharacter(files).finally(loading.hide);
      flow.close();
    } catch (error) {
      toast(messageOf(error), "error");
    }
  }

  function fatal(error: unknown): void {
    devices.enabled = false;
    devices.pointer.release();
    showFatal(root, messageOf(error));
  }

  function show(frame: HudFrame): void {
    const { device, pointer } = devices;
    pointer.lockOnClick = frame.mode !== "viewer";
    if (!pointer.lockOnClick && pointer.locked) pointer.release();
    const { mode, moves } = frame;
    hud.show(frame, { device, mode, moves, bindings: settings.bindings, pointerLocked: pointer.locked });
    flow.follow(frame);
    // A gamepad sends no events, but a press on it may still have earned the right to make sound.
    if (device === "gamepad" && navigator.userActivation?.isActive) sound.wake();
  }

  const report = (error: unknown): void => loading.first ? fatal(error) : toast(messageOf(error), "error");
  addEventListener("error", (event) => report(event.error ?? event.message));
  addEventListener("unhandledrejection", (event) => report(event.reason));
  addEventListener("storage", () => !loading.first && saved.refresh() && applySettings());
  listenForDrops(root, receive);
  listenForSecondFingers();
  guardSliders();
  learnKeyboardLayout().then(hud.refreshHints);
  document.getElementById("boot")?.remove();
  document.body.append(root);

  return {
    devices,
    settings,
    sound,
    get paused(): boolean {
      return flow.paused;
    },
    show,
    loading: loading.show,
    loaded: loading.hide,
    toast,
    report,
    fatal,
  };
}

function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
