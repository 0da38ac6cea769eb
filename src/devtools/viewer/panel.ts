// The viewer's panel: a title, tabs, and the transport. What is in the tabs depends on the exhibit.
import type { Exhibit } from "./exhibit.ts";
import type { Studio } from "./studio.ts";
import { button, type Child, element, textOf } from "../../ui/dom.ts";
import { field, formatDegrees, formatSeconds, heading, note, type Widgets } from "./widgets.ts";

export interface PanelContent {
  title: string;
  summary: string;
  tabs: Record<string, Child[]>;
  warnings: readonly string[];
  /** Under the transport. */
  action?: HTMLElement;
}

export interface PanelContext {
  widgets: Widgets;
  studio: Studio;
  exhibit: Exhibit;
  overlays: { points: boolean };
  /** The open tab, which outlives the panel. */
  state: { tab: string };
  close(): void;
}

/** Positions of the scrubber, from a clip's start to its end. */
const SCRUB_STEPS = 200;

export function createPanel(context: PanelContext, content: PanelContent): HTMLElement {
  const { widgets, state } = context;
  const { warnings } = content;
  const list = element("ul", "warnings", ...warnings.map((warning) => element("li", "", warning)));
  const tabs = {
    ...content.tabs,
    Scene: sceneTab(context),
    Warnings: [warnings.length ? list : note("None.")],
  };
  if (!Object.hasOwn(tabs, state.tab)) [state.tab] = Object.keys(tabs);

  const pages = Object.entries(tabs).map(([name, children]) => {
    const page = Object.assign(element("div", "page", ...children), { role: "tabpanel", ariaLabel: name });
    widgets.watch(() => state.tab === name, (isOpen) => page.hidden = !isOpen);
    return page;
  });
  const badgeOf = (name: string): Child =>
    name === "Warnings" && warnings.length > 0 ? element("b", "", String(warnings.length)) : "";
  const names = Object.keys(tabs).map((name): [string, ...Child[]] => [name, name, badgeOf(name)]);
  const close = Object.assign(button("close", context.close, "×"), { ariaLabel: "Close the viewer" });

  const panel = element(
    "aside",
    "",
    element("header", "", element("h2", "", content.title), note(content.summary), close),
    widgets.choices("tab", names, field(state, "tab")),
    ...pages,
    element("footer", "", ...transportRows(context), content.action ?? ""),
  );
  panel.ariaLabel = "Model viewer";
  return panel;
}

function transportRows({ widgets, exhibit }: PanelContext): HTMLElement[] {
  const { transport } = exhibit;
  const play = button("play", () => transport.playing = !transport.playing);
  widgets.watch(() => transport.playing ? "Pause" : "Play", textOf(play));

  const format = (step: number): string => formatSeconds(exhibit.duration * step / SCRUB_STEPS);
  const scrubber = widgets.slider("Time", { min: 0, max: SCRUB_STEPS, step: 1, format }, {
    get(): number {
      const laps = exhibit.duration > 0 ? transport.time / exhibit.duration : 0;
      return Math.round((laps > 1 ? laps % 1 : laps) * SCRUB_STEPS);
    },
    set(step): void {
      transport.playing = false;
      transport.time = exhibit.duration * (step / SCRUB_STEPS);
    },
  });
  const speeds = { min: 0.05, max: 2, step: 0.05, format: (speed: number) => `${speed.toFixed(2)}×` };
  return [play, scrubber, widgets.slider("Speed", speeds, field(transport, "speed"))];
}

function sceneTab({ widgets, studio, overlays }: PanelContext): Child[] {
  const degrees = { step: 5, format: formatDegrees };
  return [
    heading("Overlays"),
    widgets.toggle("Skeleton", field(studio, "showsSkeleton")),
    widgets.toggle("Chains and colliders", field(studio, "showsChains")),
    widgets.toggle("Attachment points", field(overlays, "points")),
    heading("Light"),
    widgets.slider(
      "Around",
      { ...degrees, min: -180, max: 180 },
      field(studio.light, "around"),
      "Light around",
    ),
    widgets.slider("Height", { ...degrees, min: 5, max: 90 }, field(studio.light, "height"), "Light height"),
    heading("Camera"),
    note("Drag to turn, and scroll or pinch to zoom. Slide the view with Shift or two fingers."),
    button("action", () => studio.orbit.reset(), "Reset the view"),
  ];
}
