// The same clip, at the same moment, posed by the worker and by AnimationMixer.
import { assertGreater, assertLess } from "@std/assert";
import { testWith } from "../support/requirements.ts";
import type { Kit } from "./stage.ts";
import { openStage } from "./support.ts";

interface Trial {
  url: string;
  clip: string;
  /** Whether Footwork is given GLTFLoader's result in place of the URL. */
  borrowed?: boolean;
}

/** For each way of drawing him, the share of his pixels, and of his shadow's, that are unlike the mixer's. */
async function compare({ Stage, THREE, loadGltf, unlike }: Kit, { url, clip, borrowed }: Trial) {
  // A character is drawn one step of his rules behind.
  const FRAMES = 15, BEHIND = 1 / 120;
  using stage = new Stage();
  const { footwork } = stage, model = await footwork.load(borrowed ? await loadGltf(url) : url);
  const character = footwork.character(model), crowd = footwork.crowd(model, 1);
  const moved = borrowed ? footwork.character(model, { moveBones: true }) : null;
  crowd.detailTolerance = 0;
  for (const each of [character, moved]) each?.play(clip, { fade: 0, rootMotion: false, loop: true });
  crowd.member(0).play(clip, { fade: 0, loop: true, time: -BEHIND });
  await stage.play(FRAMES + 1);

  const gltf = await loadGltf(url), mixer = new THREE.AnimationMixer(gltf.scene);
  gltf.scene.traverse((each) =>
    Object.assign(each, { castShadow: true, receiveShadow: true, frustumCulled: false })
  );
  const { tracks } = mixer.clipAction(THREE.AnimationClip.findByName(gltf.animations, clip)!).play()
    .getClip();
  const time = tracks[0].times[0] + FRAMES / 60 - BEHIND;
  const nodes = await gltf.parser.getDependencies("node");
  for (const node of model.hero.model.hero.hidden) nodes[node].visible = false;
  // A hero is stood on the origin, at human size, by one node above the file's.
  character.character.instance.boneMatrix(
    gltf.scene.matrix.elements,
    model.hero.model.nodeParents.indexOf(-1),
  );
  gltf.scene.matrixAutoUpdate = false;
  // Footwork takes a clip's travel out, and the mixer leaves it in.
  const { rootMotion } = model.hero.model.clips.find(({ name }) => name === clip)!;
  const [x, z] = rootMotion?.samples.slice(-3) ?? [0, 0],
    share = (FRAMES / 60 - BEHIND) / (rootMotion?.duration ?? 1);
  gltf.scene.matrix.premultiply(new THREE.Matrix4().makeTranslation(-x * share, 0, -z * share));

  const views = { body: [[0, 1, 4.5], [0, 1, 0]], shadow: [[1.9, 3.6, -0.9], [1.2, 0, -0.9]] };
  const shares: Record<string, number> = {};
  for (const [view, [from, at]] of Object.entries(views)) {
    stage.look(from, at);
    const empty = stage.picture();
    mixer.setTime(time + 0.1);
    const later = stage.pictureWith(gltf.scene);
    mixer.setTime(time);
    const wanted = stage.pictureWith(gltf.scene), size = unlike(wanted, empty);
    shares[`later ${view}`] = unlike(wanted, later) / size;
    for (const [name, object] of Object.entries({ character, crowd, moved })) {
      if (object) shares[`${name} ${view}`] = unlike(wanted, stage.pictureWith(object)) / size;
    }
  }
  return shares;
}

const TRIALS: Trial[] = [
  { url: "models/kaykit-knight/Knight.glb", clip: "Running_A" },
  { url: "models/mixamo-hero/mixamo.gltf", clip: "Run", borrowed: true },
];

testWith(
  ["browser", "corpus"],
  "characters, crowds and their shadows are as AnimationMixer poses them",
  async () => {
    await using stage = await openStage();
    for (const trial of TRIALS) {
      for (const [what, share] of Object.entries(await stage.run(compare, trial))) {
        // The mixer's own pose a tenth of a second later shows that a wrong one would be seen.
        if (what.startsWith("later")) assertGreater(share, 0.1, `${trial.url}: ${what}`);
        else assertLess(share, 0.01, `${trial.url}: ${what}`);
      }
    }
  },
);
