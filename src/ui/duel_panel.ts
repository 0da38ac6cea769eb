// What the HUD shows of a fight: the lock's mark, the champion's health, and the move that is being taught.
import type { ReadonlyVec3 } from "gl-matrix";
import type { Lesson } from "../game/quest/lessons.ts";
import { element, visibilityOf, whenChanged } from "./dom.ts";
import { type HintState, PAD_BUTTONS } from "./hints.ts";
import { icon } from "./icons.ts";
import { keyName } from "./key_names.ts";
import { type MarkerCamera, placeMarker } from "./marker.ts";

/** Health is the share that is left. */
export interface DuelStatus {
  lesson?: Lesson | null;
  lock?: { position: ReadonlyVec3; health: number | null } | null;
  champion?: number | null;
}

function createBar(label: string): { bar: HTMLElement; setShare(share: number | null): void } {
  const bar = element("div", "health foe", element("div", "lost"), element("div", "fill"));
  Object.assign(bar, { role: "meter", ariaLabel: label });
  const setShare = whenChanged((share: number | null) => {
    bar.hidden = share === null;
    bar.style.setProperty("--share", String(share ?? 1));
    bar.ariaValueNow = String(Math.round((share ?? 1) * 100));
  });
  return { bar, setShare };
}

export function createDuelPanel(
  parent: HTMLElement,
): (status: DuelStatus | null, camera: MarkerCamera, hints: HintState) => void {
  const [locked, champion] = [createBar("Enemy's health"), createBar("Champion's health")];
  const mark = element("div", "lock-mark", icon("lock"), locked.bar);
  const banner = element("div", "champion", "The Champion", champion.bar);
  const teaching = element("div", "lesson");
  teaching.role = "status";
  mark.hidden = banner.hidden = true;
  parent.append(mark, banner, teaching);

  // Reading the window's size can force a layout, so it is not read in a frame.
  let size = [innerWidth, innerHeight];
  addEventListener("resize", () => size = [innerWidth, innerHeight]);
  const [showMark, showBanner] = [visibilityOf(mark), visibilityOf(banner)];
  const setPlace = whenChanged((place: string) => mark.style.translate = place);
  let taught = "";

  function teach(lesson: Lesson | null, { device, bindings, moves, mode }: HintState): void {
    const { button = null, text = "" } = mode === "hero" && lesson || {};
    const key = button &&
      { keyboard: keyName(bindings[button][0]), gamepad: PAD_BUTTONS[button], touch: moves[button] }[device];
    if (taught === key + text) return;
    taught = key + text;
    teaching.replaceChildren(
      ...text ? [element("p", "", ...key ? [element("kbd", "", key)] : [], text)] : [],
    );
  }

  return (status, camera, hints) => {
    const { lesson = null, lock = null, champion: health = null } = status ?? {};
    teach(lesson, hints);
    showBanner(health !== null);
    champion.setShare(health);
    const place = lock && placeMarker(lock.position, camera, size[0], size[1]);
    showMark(place?.pointing === null);
    if (!lock || !place) return;
    setPlace(`${Math.round(place.x)}px ${Math.round(place.y)}px`);
    locked.setShare(lock.health);
  };
}
