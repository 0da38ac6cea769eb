// What every project runs. Each part needs a script of the worker's that those before it did not.
import { Character, DEFAULT_LIBRARY, Runtime } from "footwork";

/** `folder` comes before each file's name. Each part resolves to plain data. */
export function startProbe(folder, knight, options) {
  const runtime = new Runtime(options);

  async function run(source) {
    const player = new Character(runtime, await runtime.loadHero({ ...source, library: DEFAULT_LIBRARY }));
    for (let frame = 0; frame < 30; frame++) {
      player.update(1 / 60, { move: [0, 1] });
      runtime.update(1 / 60);
      if (!options?.sameThread) await runtime.settled();
    }
    const pose = ["head", "leftFoot", "rightHand"].flatMap((bone) => player.bonePosition([], bone));
    return { borrowed: !!player.hero.model.hero.roles.run.borrowed, pose: pose.map((at) => at.toFixed(4)) };
  }

  const withoutFolder = ({ message }) => message.slice(message.lastIndexOf("/") + 1);
  const read = (name, options) =>
    runtime.load(folder + name, options).then(
      ({ nodeNames, clips, warnings }) => ({ nodes: nodeNames.length, clips: clips.length, warnings }),
      withoutFolder,
    );

  return {
    knight: () => run({ paths: [knight] }),
    borrower: () => run({ paths: [`${folder}draco.glb`] }),
    formats: async () => ({
      meshopt: await read("meshopt.glb"),
      fbx: await read("yeti.fbx"),
      bvh: await read("run.bvh"),
      ktx2: await read("ktx2.glb"),
      vrm: await read("face.vrm"),
      zip: await read("sword.zip", { simplify: true }),
      json: await runtime.loadHero({ paths: [`${folder}broken.json`] }).catch(withoutFolder),
      missing: await read("missing.glb"),
    }),
    dispose: () => runtime.dispose(),
  };
}
