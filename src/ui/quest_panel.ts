// Health, beacons, the objective and the clock.
import type { ReadonlyVec3 } from "gl-matrix";
import { element, visibilityOf, whenChanged } from "./dom.ts";
import type { DuelStatus } from "./duel_panel.ts";
import { icon } from "./icons.ts";
import { crest } from "./notices.ts";
import { formatTime } from "./times.ts";

export interface QuestStatus extends DuelStatus {
  health: number;
  maxHealth: number;
  /** What to do next, in a line. */
  objective: string;
  /** Where to go, in world space. */
  target: ReadonlyVec3 | null;
  /** Metres to the goal, all the way round. */
  distance: number;
  beaconsLit: number;
  beaconCount: number;
  /** Seconds of play. */
  seconds: number;
  outcome: "playing" | "dead" | "won";
  isEasy?: boolean;
}

/** Health is marked off in points up to this many. */
const MAX_NOTCHES = 12;

export function createQuestPanel(parent: HTMLElement): (status: QuestStatus | null) => void {
  const health = element("div", "health", element("div", "lost"), element("div", "fill"));
  health.role = "meter";
  health.ariaLabel = "Health";
  const beacons = element("div", "beacons");
  beacons.role = "img";
  const objective = element("div", "objective");
  objective.role = "status";
  const clock = element("div", "clock");
  const wound = element("div", "wound");
  const vitals = element("div", "vitals", crest(), health, beacons);
  const root = element("div", "quest", wound, vitals, objective, clock);
  root.hidden = true;
  parent.append(root);

  let lastShare = 1;
  const setVisible = visibilityOf(root);
  const setHealth = whenChanged((share: number) => {
    health.style.setProperty("--share", String(share));
    health.ariaValueNow = String(Math.round(share * 100));
    health.classList.toggle("low", share <= 1 / 3);
    if (share < lastShare) wound.animate({ opacity: [1, 0], visibility: ["visible", "visible"] }, 600);
    lastShare = share;
  });
  const setMaxHealth = whenChanged((points: number) =>
    health.style.setProperty("--notches", String(points <= MAX_NOTCHES ? points : 1))
  );
  const setBeacons = whenChanged((tally: string) => {
    const [lit, count] = tally.split(" of ").map(Number);
    beacons.ariaLabel = `${tally} beacons lit`;
    beacons.replaceChildren(
      ...Array.from(
        { length: count },
        (_, index) => element("span", index < lit ? "lit" : "", icon("flame")),
      ),
    );
  });
  // A new element each time, so that its entrance plays again.
  const setObjective = whenChanged((text: string) => objective.replaceChildren(element("p", "", text)));
  const setClock = whenChanged((seconds: number) => clock.textContent = formatTime(seconds));

  return (status) => {
    setVisible(status !== null);
    if (!status) return;
    setHealth(Math.max(0, status.health / status.maxHealth));
    setMaxHealth(status.maxHealth);
    setBeacons(`${status.beaconsLit} of ${status.beaconCount}`);
    setObjective(status.objective);
    setClock(Math.floor(status.seconds));
  };
}
