import { RADIANS } from "../../src/math/angles.ts";
import { ROLES } from "../../src/protocol/hero.ts";
import type { HeroFindings } from "./hero.ts";
import type { PoseSample } from "./poses.ts";
import { point, section } from "./text.ts";

const seconds = (value: number): string => `${value.toFixed(2)} s`;
const metres = (value: number): string => `${value.toFixed(2)} m`;

export function describeHero(findings: HeroFindings & { samples: PoseSample[] }): string[] {
  const { file, counts, height, placement, clips, humanoid, roles, borrowed, sockets, moveset } = findings;
  const turn = Math.round(2 * Math.acos(Math.min(Math.abs(placement.rotation[3]), 1)) / RADIANS);
  const { draw, slashes, dodge, jumpStart, jumpEnd } = moveset;
  return [
    file,
    `  ${
      Object.entries(counts).map(([kind, count]) => `${count} ${count === 1 ? kind.slice(0, -1) : kind}`)
        .join(", ")
    }`,
    `  ${metres(height)} tall, scaled by ${
      Number(placement.scale.toPrecision(4))
    } and turned by ${turn} degrees`,
    ...section("Clips", clips.map(({ index, name, duration }) => [`${index}`, name, seconds(duration)])),
    ...section("Humanoid", humanoid ? Object.entries(humanoid) : [["not found"]]),
    ...section(
      "Roles",
      ROLES.map((
        role,
      ) => [role, roles[role] ?? (borrowed[role] ? "(borrowed from the built-in hero)" : "(none)")]),
    ),
    ...section("Sockets", Object.entries(sockets).map(([name, { bone }]) => [name, bone])),
    ...section("Hidden", findings.hidden.map((name) => [name])),
    ...section("Timing", [
      ["draw", seconds(draw.duration), `takes the hilt at ${seconds(draw.handover)}`],
      ...slashes.map(({ duration, active, distance }, index) => [
        index === 0 ? "slash" : "slash2",
        seconds(duration),
        `cuts from ${active.map(seconds).join(" to ")}, travels ${metres(distance)}`,
      ]),
      ["dodge", seconds(dodge.duration), `travels ${metres(dodge.distance)}`],
      ["jumpStart", seconds(jumpStart.duration), `takes off at ${seconds(jumpStart.takeOff)}`],
      ["jumpEnd", seconds(jumpEnd.duration), `touches down at ${seconds(jumpEnd.touchDown)}`],
    ]),
    ...findings.samples.flatMap(({ clip, time, nodes }) =>
      section(
        `Node positions in ${clips[clip].name} at ${time} s`,
        Object.entries(nodes).map(([node, matrix]) => [node, point(matrix), findings.nodeNames[+node]]),
      )
    ),
    ...section("Warnings", findings.warnings.map((warning) => [warning])),
  ];
}
