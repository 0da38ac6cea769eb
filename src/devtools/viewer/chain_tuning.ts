// Changing a loaded hero's chains at once, to just what loading him with that override would give.
import type { LoadedHero, Model, Runtime } from "../../mod.ts";
import { applyOverride, type Chain, chainName } from "../../protocol/chains.ts";
import type { ChainOverride, HeroFile } from "../../protocol/hero_file.ts";

/** Each chain, by what a hero file calls it. */
export function namedChains({ rigging, nodeNames }: Model): [name: string, chain: Chain][] {
  return rigging?.chains.map((chain) => [chainName(chain, nodeNames[chain.joints[0].node]), chain]) ?? [];
}

/** Changes the chains of these names, in the worker and in the hero's file. */
export function tuneChains(
  runtime: Runtime,
  { model, heroFile }: LoadedHero,
  changes: Record<string, ChainOverride>,
): void {
  for (const [name, chain] of namedChains(model)) {
    if (!Object.hasOwn(changes, name)) continue;
    applyOverride(chain, changes[name]);
    heroFile.chains = { ...heroFile.chains, [name]: { ...heroFile.chains?.[name], ...changes[name] } };
  }
  runtime.tuneChains(model);
}

/** The chains of these names keep their entries, which may be all that declares them, and their colliders. */
export function withoutTuning({ chains = {} }: HeroFile, names: string[]): HeroFile["chains"] {
  return Object.fromEntries(
    Object.entries(chains).map(([name, override]) => {
      const { colliders } = override;
      return [name, names.includes(name) ? { ...colliders && { colliders } } : override];
    }),
  );
}
