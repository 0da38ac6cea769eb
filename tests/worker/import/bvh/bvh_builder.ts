// A small walking humanoid, as BVH.

const leg = (side: string, x: number) =>
  `JOINT ${side}UpLeg { OFFSET ${x} -5 0 # JOINT ${side}Leg { OFFSET 0 -42 0 # JOINT ${side}Foot { OFFSET 0 -42 0 #
  End Site { OFFSET 0 -7 14 } } } }`;
const arm = (side: string, x: number) =>
  `JOINT ${side}Arm { OFFSET ${18 * x} 35 0 # JOINT ${side}ForeArm { OFFSET ${28 * x} 0 0 #
  JOINT ${side}Hand { OFFSET ${26 * x} 0 0 # End Site { OFFSET ${17 * x} 0 0 } } } }`;

/** Its joints are in a T-pose at zero. `unit` is in centimetres. In frame 1 its hips have gone 50 cm along +Z. */
export function walkerBvh({ unit = 1, order = "ZXY", hips = [0, 0, 0] } = {}): string {
  const turns = [...order].map((axis) => `${axis}rotation`).join(" ");
  const hierarchy = `HIERARCHY
ROOT Hips { OFFSET 0 0 0 CHANNELS 6 Xposition Yposition Zposition ${turns}
${leg("Left", 9)} ${leg("Right", -9)}
JOINT Spine { OFFSET 0 12 0 # ${arm("Left", 1)} ${arm("Right", -1)}
JOINT Head { OFFSET 0 45 0 # End Site { OFFSET 0 20 0 } } } }`
    .replaceAll("#", `CHANNELS 3 ${turns}`)
    .replace(/(?<=OFFSET)( \S+){3}/g, (offset) => offset.replace(/\S+/g, (value) => `${+value / unit}`))
    .replace(/ (?=[{}]|JOINT|CHANNELS|OFFSET|End)/g, "\n");
  const frames = [0, 50].map((z) => [0, 96 / unit, z / unit, ...hips, ...Array(14 * 3).fill(0)].join(" "));
  return `${hierarchy}\nMOTION\nFrames: 2\nFrame Time: 0.5\n${frames.join("\n")}\n`;
}
