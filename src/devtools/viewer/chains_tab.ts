// Tunes and stops a hero's chains, one at a time or all together.
import type { Wardrobe } from "../../game/wardrobe.ts";
import type { ChainOverride, ChainSettings } from "../../protocol/hero_file.ts";
import { button, type Child } from "../../ui/dom.ts";
import { namedChains, tuneChains, withoutTuning } from "./chain_tuning.ts";
import type { HeroExhibit } from "./hero_exhibit.ts";
import { field, note, type Option, type Range, type Widgets } from "./widgets.ts";

const plain = (value: number): string => value.toFixed(2);

const SLIDERS: [key: keyof ChainSettings, label: string, range: Range][] = [
  ["stiffness", "Stiffness", { min: 0, max: 8, step: 0.02, format: plain }],
  ["drag", "Drag", { min: 0, max: 1, step: 0.01, format: plain }],
  ["gravity", "Gravity", { min: 0, max: 2, step: 0.01, format: plain }],
  ["radius", "Radius", {
    min: 0,
    max: 0.2,
    step: 0.005,
    format: (metres) => `${(metres * 100).toFixed(1)} cm`,
  }],
];

const TRAVEL: Range = { min: 0, max: 8, step: 0.1, format: (speed) => `${speed.toFixed(1)} m/s` };

/** `null` for a hero who has no chains. */
export function chainsTab(widgets: Widgets, exhibit: HeroExhibit, wardrobe: Wardrobe): Child[] | null {
  const all = namedChains(exhibit.hero.model);
  if (all.length === 0) return null;
  const names = [...new Set(all.map(([name]) => name))];
  if (!names.includes(exhibit.chain!)) exhibit.chain = null;
  const chosen = (): typeof all => all.filter(([name]) => name === (exhibit.chain ?? name));
  const tune = (change: ChainOverride): void =>
    tuneChains(exhibit.runtime, exhibit.hero, Object.fromEntries(chosen().map(([name]) => [name, change])));

  const options: Option<string | null>[] = [
    [null, "All chains"],
    ...names.map((name): Option<string> => [name, name]),
  ];
  return [
    widgets.menu("Chain", options, field(exhibit, "chain")),
    widgets.toggle("Swings", {
      get: () => chosen().some(([, { swings }]) => swings),
      set: (swings) => tune({ swings }),
    }),
    ...SLIDERS.map(([key, label, range]) =>
      widgets.slider(label, range, {
        get: () => chosen()[0][1].joints[0][key],
        set: (value) => tune({ [key]: value }),
      })
    ),
    button(
      "action",
      () => wardrobe.rechain(withoutTuning(exhibit.hero.heroFile, chosen().map(([name]) => name))),
      "Reset these settings",
    ),
    note("He plays on the spot here. Travel shows how they trail when he moves ahead."),
    widgets.slider("Travel", TRAVEL, field(exhibit, "travel")),
  ];
}
