// The siege's part of the HUD: both armies' strength, the banners, and a gauge. It is fetched with the siege, and so
// carries its own styles.
import type { SiegeStatus } from "../game/siege/status.ts";
import { element, textOf, visibilityOf, whenChanged } from "./dom.ts";

const OURS = "linear-gradient(#8fd0ff, #2f7fe0 70%)", THEIRS = "linear-gradient(#ff8b84, #c62a30 65%)";

function styled(className: string, style: string, ...children: HTMLElement[]): HTMLElement {
  const made = element("div", className, ...children);
  made.style.cssText = style;
  return made;
}

/** A bar in the style of the hero's health, with words over it. */
function createBar(
  label: string,
  color: string,
): { bar: HTMLElement; show(share: number, text: string): void } {
  const fill = styled("", `background: ${color}`);
  const words = styled("", "scale: 1; padding: 0 5px; font: 700 0.7rem/13px sans-serif; color: #fff");
  const bar = styled("health", "margin: 0; --notches: 1", fill, words);
  bar.role = "meter";
  bar.ariaLabel = label;
  const setText = textOf(words);
  const setShare = whenChanged((share: number) => {
    bar.style.setProperty("--share", String(share));
    bar.ariaValueNow = String(Math.round(100 * share));
  });
  return {
    bar,
    show(share, text): void {
      setShare(share);
      setText(text);
    },
  };
}

export function createSiegePanel(hud: HTMLElement): (status: SiegeStatus | null) => void {
  const armies = [createBar("Your army", OURS), createBar("Their army", THEIRS)];
  const gauge = createBar("Progress", THEIRS), caption = element("div", "");
  const flag = "width: 14px; height: 19px; clip-path: polygon(0 0, 100% 0, 100% 100%, 50% 72%, 0 100%)";
  const flags = styled("banners", "display: flex; gap: 6px");
  flags.role = "img";
  const strength = styled("armies", "display: grid; gap: 5px", ...armies.map(({ bar }) => bar), flags);
  const below = element("div", "champion", caption, gauge.bar);
  const beacons = hud.querySelector(".beacons")!;

  const setShown = whenChanged((isShown: boolean) => {
    if (isShown) beacons.replaceWith(strength);
    else strength.replaceWith(beacons);
    hud.append(below);
  });
  const setGauge = visibilityOf(below), setCaption = textOf(caption);
  const setBanners = whenChanged((held: string) => {
    const taken = [...held].map(Number);
    flags.ariaLabel = `${taken.filter(Boolean).length} of ${taken.length} banners taken`;
    flags.replaceChildren(
      ...taken.map((isOurs) => styled("", `${flag}; background: ${isOurs ? OURS : THEIRS}`)),
    );
  });

  return (status) => {
    setShown(status !== null);
    setGauge(Boolean(status?.gauge));
    if (!status) return;
    status.standing.forEach((count, side) => armies[side].show(count / status.armySize, String(count)));
    setBanners(status.banners.map(Number).join(""));
    setCaption(status.gauge?.label ?? "");
    gauge.show(Math.round(200 * (status.gauge?.share ?? 0)) / 200, "");
  };
}
