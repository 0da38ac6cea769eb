// What keys and actions are called on screen.
import type { Action } from "../input/bindings.ts";

export const ACTION_NAMES: Record<Action, string> = {
  forward: "Forward",
  back: "Backward",
  left: "Left",
  right: "Right",
  walk: "Walk",
  sprint: "Sprint",
  jump: "Jump",
  draw: "Draw",
  attack: "Attack",
  dodge: "Dodge",
  guard: "Guard",
  heavy: "Heavy blow",
  lock: "Lock on",
  freeCamera: "Free camera",
  attachments: "Attachment points",
  profiler: "Profiler",
  viewer: "Viewer",
  mute: "Mute",
};

const KEY_NAMES: Partial<Record<string, string>> = {
  Mouse0: "Click",
  Mouse1: "Middle click",
  Mouse2: "Right click",
  ArrowUp: "↑",
  ArrowDown: "↓",
  ArrowLeft: "←",
  ArrowRight: "→",
  ShiftLeft: "Shift",
  ShiftRight: "Right Shift",
};

type Layout = Pick<ReadonlyMap<string, string>, "get">;

let layout: Layout = new Map();

/** Where the browser tells, keys get the letter that is printed on them: Z for `KeyW` on AZERTY. */
export async function learnKeyboardLayout(): Promise<void> {
  const { keyboard } = navigator as { keyboard?: { getLayoutMap(): Promise<Layout> } };
  layout = await keyboard?.getLayoutMap().catch(() => null) ?? layout;
}

export function keyName(code: string): string {
  return KEY_NAMES[code] ?? layout.get(code)?.toUpperCase() ??
    code.replace(/^(Key|Digit)/, "").replace(/(?<=[a-z])(?=[A-Z\d])/g, " ");
}
