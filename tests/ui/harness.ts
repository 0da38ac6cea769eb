// A page with the real shell and no game behind it. Tests step it, and read what the game would have been told.
import { mat4 } from "gl-matrix";
import type { Intent } from "../../src/character/intent.ts";
import { record } from "../../src/input/recorder.ts";
import type { HudFrame } from "../../src/ui/hud.ts";
import { createShell, type Shell } from "../../src/ui/shell.ts";
import { synthesise } from "../../src/ui/sound.ts";

export interface Harness {
  shell: Shell;
  /** Each call that the shell made to the game. */
  calls: string[];
  /** What `step` shows. */
  frame: HudFrame;
  /** One frame of `seconds`, with one fixed step in it. */
  step(seconds?: number): Intent;
  synthesise: typeof synthesise;
}

const calls: string[] = [];
const shell: Shell = createShell(document.querySelector("canvas")!, {
  toggle: (what) => calls.push(what),
  playMode: () => {},
  restart: () => calls.push("restart"),
  recording: () => recorder.replay(),
  playReplay: ({ steps }) => calls.push(`replay of ${steps.length}`),
  async loadCharacter(files): Promise<void> {
    for (const [path, file] of Object.entries(files).sort()) {
      const text = await (file as Blob).text();
      if (!text) throw new Error(`${path}: the file is empty`);
      calls.push(`${path}: ${text}`);
    }
  },
  settingsChanged: () => {},
});
const recorder = record(shell.devices, "default");
const frame: HudFrame = {
  mode: "hero",
  camera: { view: mat4.create(), fieldOfView: 60 },
  moves: {
    sprint: "Sprint",
    jump: "Jump",
    draw: "Draw",
    attack: "Attack",
    dodge: "Dodge",
    guard: "Guard",
    heavy: "Heavy",
    lock: "Lock on",
  },
  isReplayed: false,
  quest: null,
};

function step(seconds = 0): Intent {
  shell.devices.poll(seconds);
  shell.show(frame);
  return structuredClone(recorder.next());
}

if (location.search !== "?loading") shell.loaded();
Object.assign(globalThis, { harness: { shell, calls, frame, step, synthesise } satisfies Harness });
