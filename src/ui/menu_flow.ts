// When the menu is open, and what that means for the game and the devices.
import type { Devices } from "../input/devices.ts";
import type { HudFrame } from "./hud.ts";
import type { Menu } from "./menu.ts";
import { endingScreen, type MenuActions, pauseScreen } from "./screens.ts";
import { bestTime } from "./times.ts";

export interface MenuFlow {
  /** True under the pause menu. Behind a victory or a defeat the world goes on. */
  readonly paused: boolean;
  pause(): void;
  /** Closes the menu and leaves the pointer free. */
  close(): void;
  /** Opens the ending's screen when the quest has one. */
  follow(frame: HudFrame): void;
}

/** Time to see the hero fall, and to stop pressing buttons, before the screen that they would dismiss. */
const ENDING_DELAY_MILLISECONDS = 1400;

export function createMenuFlow(
  menu: Menu,
  devices: Devices,
  given: Omit<MenuActions, "show" | "resume" | "dismiss" | "mode">,
): MenuFlow {
  const bests = { keep: bestTime(), siege: bestTime(undefined, "siege") };
  let state: "playing" | "paused" | "ending" = "playing";
  let outcome = "playing";
  let endingTimer: ReturnType<typeof setTimeout> | undefined;

  function enter(next: typeof state): void {
    state = next;
    devices.enabled = state === "playing";
    if (devices.enabled) menu.show(null);
    else devices.pointer.release();
  }

  function resume(): void {
    enter("playing");
    if (devices.device === "keyboard") devices.pointer.lock();
  }

  const actions: MenuActions = {
    ...given,
    mode: "keep",
    show: menu.show,
    resume,
    dismiss: () => enter("playing"),
    restart(): void {
      clearTimeout(endingTimer);
      resume();
      given.restart();
    },
    playMode(mode): void {
      clearTimeout(endingTimer);
      resume();
      given.playMode(mode);
    },
    toggleViewer(): void {
      enter("playing");
      given.toggleViewer();
    },
  };

  return {
    get paused(): boolean {
      return state === "paused";
    },
    pause(): void {
      if (state !== "playing") return;
      enter("paused");
      menu.show(pauseScreen(actions));
    },
    close(): void {
      if (state === "paused") enter("playing");
    },
    follow({ quest, isReplayed }: HudFrame): void {
      actions.mode = quest && "standing" in quest ? "siege" : "keep";
      if ((quest?.outcome ?? "playing") === outcome) return;
      outcome = quest?.outcome ?? "playing";
      clearTimeout(endingTimer);
      if (!quest || outcome === "playing") return state === "ending" ? enter("playing") : undefined;

      const won = outcome === "won", best = bests[actions.mode];
      const isNewBest = won && !isReplayed && !quest.isEasy && best.submit(quest.seconds);
      const screen = endingScreen(actions, {
        won,
        seconds: quest.seconds,
        best: best.read(),
        earlierBest: best.readEarlier(),
        isNewBest,
      });
      endingTimer = setTimeout(() => {
        enter("ending");
        menu.show(screen);
      }, ENDING_DELAY_MILLISECONDS);
    },
  };
}
