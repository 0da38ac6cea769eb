// The panel's sliders for a model's expressions and morph targets.
import type { Instance } from "../../mod.ts";
import { button, type Child } from "../../ui/dom.ts";
import { heading, note, type Widgets } from "./widgets.ts";

const RANGE = { min: 0, max: 1, step: 0.01, format: (weight: number) => weight.toFixed(2) };

/** A tab named "Face", or none for a model that has nothing to slide. */
export function faceTab(widgets: Widgets, instance: Instance): Record<string, Child[]> {
  const { expressions, morphTargets } = instance.model;
  if (expressions.length + morphTargets.length === 0) return {};
  const kinds = [
    {
      title: "Expressions",
      names: expressions,
      read: instance.expressionWeight,
      hold: instance.setExpression,
    },
    { title: "Morph targets", names: morphTargets, read: instance.morphWeight, hold: instance.setMorph },
  ].filter(({ names }) => names.length > 0).map((kind) => ({ ...kind, held: new Map<string, number>() }));

  const rows = kinds.flatMap(({ title, names, read, hold, held }) => [
    heading(title),
    ...names.map((name) =>
      widgets.slider(name, RANGE, {
        // One that is held stays where it was put, even while another overrides it.
        get: () => held.get(name) ?? read.call(instance, name) ?? 0,
        set(weight): void {
          held.set(name, weight);
          hold.call(instance, name, weight);
        },
      }, `${title}: ${name}`)
    ),
  ]);
  const letGo = button("action", () => {
    for (const { hold, held } of kinds) {
      for (const name of held.keys()) hold.call(instance, name, null);
      held.clear();
    }
  }, "Let go of all");
  return { Face: [note("A slider follows the clip until you move it."), letGo, ...rows] };
}
