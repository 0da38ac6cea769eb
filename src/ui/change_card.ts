// The card that says what a drop did, and offers to take it back.
import { summarize, type SummaryLine } from "../game/change_summary.ts";
import type { Change } from "../game/wardrobe.ts";
import { button, type Child, element } from "./dom.ts";

/** Of each list, so that the card keeps clear of the hero. The rest are a click away. */
const SHOWN_LETTERS = 44;
const SECONDS = 20;

/** Takes the place of the last card. It goes by itself, unless it has been pointed at or has the focus. */
export function showChange(change: Change, undo: () => Promise<void>, makeEnemy?: () => Promise<void>): void {
  const { title, lines, unused } = summarize(change);
  const offers = "composite" in change ? [] : [
    ["Undo", undo],
    ["Fight him instead", change.isNewHero ? makeEnemy : undefined],
    ["Add as clips instead", change.useAsClips],
    ["Add the unused clips", change.addUnusedClips],
  ] as const;
  const buttons = offers.flatMap(([label, act]) => {
    const press = (): Promise<void> => {
      card.remove();
      return act!();
    };
    return act ? button("", press, label) : [];
  });
  const close = Object.assign(button("close", () => card.remove(), "×"), { ariaLabel: "Close the report" });
  const card: HTMLElement = element(
    "section",
    "change plate",
    element("header", "", element("h3", "", title), close),
    element(
      "dl",
      "",
      ...lines.map(({ label, items }) => entry(label, ...listOf(items))),
      ...unused.map(({ label, items }) => entry("Not used", ...listOf(items), element("small", "", label))),
    ),
    element("footer", "", ...buttons),
  );
  card.role = "status";

  const timer = setTimeout(() => card.remove(), SECONDS * 1000);
  for (const type of ["pointerdown", "pointermove", "focusin"]) {
    card.addEventListener(type, () => clearTimeout(timer));
  }
  document.querySelector(".change")?.remove();
  document.body.append(card);
}

function entry(label: string, ...content: Child[]): HTMLElement {
  return element("div", "", element("dt", "", label), " ", element("dd", "", ...content));
}

function listOf(items: SummaryLine["items"]): Child[] {
  const count = Math.max(
    1,
    items.findIndex((_, index) => items.slice(0, index + 1).join(", ").length > SHOWN_LETTERS),
  );
  if (items.join(", ").length <= SHOWN_LETTERS || count === items.length) return [items.join(", ")];
  const rest = items.slice(count);
  const more = button("more", () => more.replaceWith(rest.join(", ")), `${rest.length} more`);
  return [`${items.slice(0, count).join(", ")}, `, more];
}
