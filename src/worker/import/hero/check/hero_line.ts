import type { HeroOverrides } from "../../../../protocol/hero_file.ts";

/** The end of a warning, with a line that can be pasted into a hero file. */
export function heroLine(overrides: HeroOverrides): string {
  const line = JSON.stringify(overrides, null, 1).slice(1, -1).replace(/\n\s*/g, " ").trim();
  return `put ${line} in a hero file`;
}
