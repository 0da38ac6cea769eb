// The pause menu, and the two ways in which a game ends.
import type { GameMode } from "../input/modes.ts";
import { element } from "./dom.ts";
import type { PickKind } from "./file_drop.ts";
import { backItem, confirmScreen, item, type Screen } from "./menu.ts";
import { siegeScreen } from "./mode_screen.ts";
import { keysScreen, type SettingsContext, settingsScreen } from "./settings_screens.ts";
import { formatTime } from "./times.ts";

export interface MenuActions extends Pick<SettingsContext, "settings" | "change" | "show"> {
  /** Goes back to play and takes the mouse. */
  resume(): void;
  /** Leaves the mouse free, since the Escape that asks for this would also release it. */
  dismiss(): void;
  restart(): void;
  /** The one that is being played. */
  mode: GameMode;
  playMode(mode: GameMode): void;
  saveReplay(): void;
  pickFiles(kind: PickKind): void;
  toggleViewer(): void;
}

const RESTART = { title: "Restart?", loss: "This game and its replay will be lost.", answer: "Restart" };
const LEAVE = { ...RESTART, title: "Leave the siege?", answer: "Go to the keep" };
/** By mode: what is said of a defeat, and of a victory. */
const ENDINGS = {
  keep: ["The enemy still holds the keep.", "The keep is yours again."],
  siege: ["Their banners still fly.", "The field is yours."],
};

export function pauseScreen(actions: MenuActions, focused?: string): Screen {
  const { resume, show } = actions;
  const submenu = (label: string, screen: (context: SettingsContext) => Screen): HTMLElement =>
    item(
      label,
      () => show(screen({ ...actions, close: resume, back: () => show(pauseScreen(actions, label)) })),
    );

  const content = [
    item("Resume", resume),
    submenu("Restart", (context) => confirmScreen(RESTART, actions.restart, context)),
    submenu("Settings", settingsScreen),
    submenu("Keys", keysScreen),
    submenu("The siege", (context) => siegeScreen(actions.playMode, context)),
    ...actions.mode === "keep"
      ? []
      : [submenu("The keep", (context) => confirmScreen(LEAVE, () => actions.playMode("keep"), context))],
    submenu("Your character", (context) => characterScreen(actions, context)),
    item("Open replay…", () => actions.pickFiles("replay")),
    item("Save replay", actions.saveReplay),
  ];
  const focus = content.find((row) => row.textContent === focused);
  return { style: "sheet", title: "Paused", content, focus, back: actions.dismiss, close: resume };
}

function characterScreen({ pickFiles, toggleViewer }: MenuActions, { back, close }: SettingsContext): Screen {
  const content = [
    element("p", "", "Play as any glTF character. You can also drop its files or its folder on the game."),
    item("Load files…", () => pickFiles("files")),
    item("Load a folder…", () => pickFiles("folder")),
    item("Model viewer", toggleViewer),
    backItem(back),
  ];
  return { style: "sheet", title: "Your character", content, back, close };
}

export interface Ending {
  won: boolean;
  seconds: number;
  best: number | null;
  earlierBest: number | null;
  isNewBest: boolean;
}

export function endingScreen(
  actions: MenuActions,
  { won, seconds, best, earlierBest, isNewBest }: Ending,
): Screen {
  const figure = (label: string, time: number): HTMLElement =>
    element("div", "figure", element("span", "", label), element("strong", "", formatTime(time, true)));
  const figures = element("div", "figures", figure("Time", seconds));
  if (isNewBest) figures.append(element("div", "record", "New best"));
  else if (best !== null) figures.append(figure("Best", best));
  if (earlierBest !== null) figures.append(figure("Earlier quest", earlierBest));

  const content = [
    element("p", "", ENDINGS[actions.mode][Number(won)]),
    figures,
    item(won ? "Play again" : "Try again", actions.restart),
    item("Save replay", actions.saveReplay),
  ];
  return { style: won ? "victory" : "defeat", title: won ? "Victory" : "Fallen", content };
}
