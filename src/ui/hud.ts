// Everything that lies over the game while it is played.
import type { SiegeStatus } from "../game/siege/status.ts";
import type { Device } from "../input/controls.ts";
import type { StickView } from "../input/touch.ts";
import { button, element, textOf, whenChanged } from "./dom.ts";
import { createDuelPanel } from "./duel_panel.ts";
import { hintElements, type HintState, type Mode } from "./hints.ts";
import { icon } from "./icons.ts";
import { createMarker, type MarkerCamera } from "./marker.ts";
import type { Moves } from "./moves.ts";
import { createQuestPanel, type QuestStatus } from "./quest_panel.ts";
import { createTouchControls } from "./touch_controls.ts";

export interface HudFrame {
  mode: Mode;
  camera: MarkerCamera;
  moves: Moves;
  /** Whether the game began as a replay, whoever has it now. */
  isReplayed: boolean;
  /** Null where the level has no goal. */
  quest: QuestStatus | null;
}

export interface Hud {
  /** Call it once a frame: it counts them. */
  show(frame: HudFrame, hints: HintState): void;
  showStick(view: StickView | null): void;
  /** Redraws the hints at the next frame, after the keys or their names have changed. */
  refreshHints(): void;
}

const FPS_WINDOW_MILLISECONDS = 500;

export function createHud(parent: HTMLElement, pause: () => void): Hud {
  const root = parent.appendChild(element("div", "hud"));
  const showMarker = createMarker(root);
  const showQuest = createQuestPanel(root);
  const showDuel = createDuelPanel(root);
  const { showStick, showMoves } = createTouchControls(root);
  const countFrame = createFpsCounter(root);
  const hints = root.appendChild(element("div", "hints"));
  const menuButton = root.appendChild(button("menu-button", pause, icon("pause")));
  menuButton.ariaLabel = "Menu";
  menuButton.tabIndex = -1;

  let siegePanel: Promise<unknown> | undefined, showSiege: ((status: SiegeStatus | null) => void) | undefined;
  let hintsStale = true;
  const refreshHints = (): void => void (hintsStale = true);
  const setLocked = whenChanged<boolean>(refreshHints);
  const setMoves = whenChanged<string>(refreshHints);
  const setDevice = whenChanged((device: Device) => {
    root.dataset.device = device;
    refreshHints();
  });
  const setMode = whenChanged((mode: Mode) => {
    root.dataset.mode = mode;
    refreshHints();
  });

  function show({ mode, camera, moves, quest }: HudFrame, hintState: HintState): void {
    countFrame();
    showQuest(quest);
    const siege = quest && "standing" in quest ? quest as SiegeStatus : null;
    if (siege) {
      siegePanel ??= import("./siege_panel.ts").then((panel) => showSiege = panel.createSiegePanel(root));
    }
    showSiege?.(siege);
    showDuel(quest, camera, hintState);
    showMarker(quest?.outcome === "playing" ? quest.target : null, camera, quest?.distance ?? 0);
    setDevice(hintState.device);
    setLocked(hintState.pointerLocked);
    setMode(mode);
    setMoves(Object.values(moves).join());
    if (!hintsStale) return;
    hints.replaceChildren(...hintElements(hintState));
    showMoves(moves);
    hintsStale = false;
  }

  return { show, showStick, refreshHints };
}

/** It keeps its own clock, because the game's elapsed time is clamped and would flatter a slow machine. */
function createFpsCounter(parent: HTMLElement): () => void {
  const setText = textOf(parent.appendChild(element("div", "fps")));
  let since: number | undefined;
  let frames = 0;
  document.addEventListener("visibilitychange", () => since = undefined);

  return () => {
    const now = performance.now();
    frames++;
    if (since !== undefined) {
      if (now - since < FPS_WINDOW_MILLISECONDS) return;
      setText(`${Math.round(frames * 1000 / (now - since))} fps`);
    }
    since = now;
    frames = 0;
  };
}
