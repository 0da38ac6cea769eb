import type { LoadedHero } from "../mod.ts";
import { fileName } from "./dropped.ts";

/** The model's warnings already hold those of its clips, and those of its sword but for images that fail to decode. */
export function heroWarnings({ model, sword }: LoadedHero): string[] {
  const ofSword = sword?.model.warnings.map((warning) => `${fileName(sword.model.file)}: ${warning}`) ?? [];
  return [...new Set([...model.warnings, ...ofSword])];
}
