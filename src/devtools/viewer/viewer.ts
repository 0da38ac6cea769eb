// The viewer: the hero or a dropped composite in the studio, beside a panel. See docs/viewer.md.
import type { LoadedComposite, LoadedHero } from "../../mod.ts";
import type { AttachmentPoint } from "../../game/attachment_points.ts";
import { CompositeExhibit } from "./composite_exhibit.ts";
import { HeroExhibit } from "./hero_exhibit.ts";
import { loadStudio, type Studio } from "./studio.ts";
import { type PageSize, watchPageSize } from "../../render/canvas_size.ts";
import type { Frame } from "../../render/frame.ts";
import { element } from "../../ui/dom.ts";
import { compositeContent } from "./composite_tabs.ts";
import { listenForGestures } from "./gestures.ts";
import { heroContent } from "./hero_tabs.ts";
import { createPanel } from "./panel.ts";
import { Widgets } from "./widgets.ts";
import type { PageViewer, ViewerOptions } from "../../ui/page_tools.ts";

/** How fast the movement keys and sticks work the camera, a second. */
const TURN_DEGREES = 110, ZOOM_NOTCHES = 7, PAN_HEIGHTS = 0.5;

export async function loadViewer(options: ViewerOptions): Promise<Viewer> {
  const { store, sources } = options.wardrobe.options;
  return new Viewer(options, await loadStudio(store, sources));
}

export class Viewer implements PageViewer {
  readonly #stage = element("div", "stage");
  readonly #root = element("div", "viewer");
  readonly #size: PageSize;
  readonly #state = { tab: "" };
  #widgets = new Widgets();
  #exhibit: HeroExhibit | CompositeExhibit | null = null;

  constructor(readonly options: ViewerOptions, readonly studio: Studio) {
    this.#size = watchPageSize(options.canvas);
    listenForGestures(this.#stage, studio.orbit);
    // This hears the key after an open menu has, and before the devices would pause the game with it.
    document.addEventListener("keydown", (event) => {
      if (event.code !== "Escape" || event.repeat || event.defaultPrevented || !this.isOpen) return;
      event.preventDefault();
      this.close();
    });
  }

  get isOpen(): boolean {
    return this.#exhibit !== null;
  }

  toggle(): void {
    if (this.isOpen) this.close();
    else this.#show(new HeroExhibit(this.studio.store.runtime, this.options.wardrobe.hero));
  }

  /** It frees the composite's models when it has done with them. */
  showComposite(loaded: LoadedComposite): void {
    this.#show(new CompositeExhibit(this.studio.store, loaded));
  }

  /** Call it when the game's hero has changed. A reload keeps the view, the clip and the place in the panel. */
  follow(hero: LoadedHero, isReload: boolean): void {
    if (!this.isOpen) return;
    const before = isReload && this.#exhibit instanceof HeroExhibit ? this.#exhibit : undefined;
    this.#show(new HeroExhibit(this.studio.store.runtime, hero, before), before !== undefined);
  }

  close(): void {
    if (!this.#exhibit) return;
    this.#exhibit.dispose();
    this.#exhibit = null;
    this.#widgets = new Widgets();
    this.#root.replaceChildren();
    this.#root.remove();
    document.body.classList.remove("viewing");
    this.options.wardrobe.settle();
  }

  /** Reads the controls, and sets what the worker is to pose next. */
  advance(seconds: number): void {
    const { devices, paused } = this.options.shell;
    const { orbit } = this.studio;
    const { move, look } = devices.next();
    orbit.turn(look[0] - move[0] * TURN_DEGREES * seconds, look[1]);
    orbit.zoom(devices.takeZoom() - move[1] * ZOOM_NOTCHES * seconds);
    orbit.pan(0, devices.rise * PAN_HEIGHTS * seconds);
    this.studio.advance(this.#exhibit!, paused ? 0 : seconds);
    this.#widgets.refresh();
  }

  describe(): Frame | null {
    return this.studio.describe(this.#exhibit!, this.#size.width / this.#size.height);
  }

  points(): AttachmentPoint[] {
    return this.#exhibit!.points();
  }

  #show(exhibit: HeroExhibit | CompositeExhibit, keepsPlace = false): void {
    const { studio, options: { shell, wardrobe, overlays } } = this;
    this.#exhibit?.dispose();
    this.#exhibit = exhibit;
    const widgets = this.#widgets = new Widgets();
    const panel = createPanel(
      { widgets, studio, exhibit, overlays, state: this.#state, close: () => this.close() },
      exhibit instanceof HeroExhibit
        ? heroContent({ widgets, exhibit, wardrobe, toast: shell.toast })
        : compositeContent(widgets, exhibit),
    );
    widgets.refresh();
    if (keepsPlace) return replaceInPlace(this.#root.querySelector("aside")!, panel);
    studio.orbit.reset();
    this.#root.replaceChildren(this.#stage, panel);
    document.body.append(this.#root);
    document.body.classList.add("viewing");
    panel.querySelector(".option[aria-selected=true]")?.scrollIntoView({ block: "nearest" });
  }
}

/** Carries over the focus, and how far each part has been scrolled. */
function replaceInPlace(old: HTMLElement, panel: HTMLElement): void {
  const scrollersOf = (root: HTMLElement): Element[] => [...root.querySelectorAll(".page, .options")];
  const scrolled = scrollersOf(old).map(({ scrollTop }) => scrollTop);
  const focused = old.querySelector(":focus");
  old.replaceWith(panel);
  scrollersOf(panel).forEach((scroller, index) => scroller.scrollTop = scrolled[index]);
  const nameOf = (control: Element): string | null => control.ariaLabel ?? control.textContent;
  [...panel.querySelectorAll<HTMLElement>("button, input, select")]
    .find((control) => focused && nameOf(control) === nameOf(focused))?.focus({ preventScroll: true });
}
