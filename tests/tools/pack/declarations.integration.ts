import { assert, assertEquals, assertMatch, assertThrows } from "@std/assert";
import { relative } from "node:path";
import { declarationFiles } from "../../../tools/pack/declarations.ts";
import { ADAPTERS, ENTRIES } from "../../../tools/pack/library.ts";
import { PROJECT_ROOT } from "../../support/requirements.ts";
import { scratchFolder } from "../../support/scratch_folder.ts";

function typesOf(entries: Record<string, string>): string {
  return new TextDecoder().decode(declarationFiles(entries).get("types.d.ts"));
}

function typesOfSources(sources: Record<string, string>): string {
  using folder = scratchFolder(sources);
  return typesOf({ mod: `${relative(PROJECT_ROOT, folder.path)}/mod.ts` });
}

function namesIn(types: string): string[] {
  return [...types.matchAll(/^(?:export )?(?:declare )?(?:class|const|function|interface|type) (\w+)/gm)]
    .map(([, name]) => name).sort();
}

Deno.test("types hold what the entry reaches, and nothing that is internal or only beside it", () => {
  const types = typesOfSources({
    "mod.ts": 'export type { Shown } from "./parts.ts";',
    "parts.ts": `import type { vec3 } from "gl-matrix";
      export interface Shown extends Base { part: typeof PARTS[number];
        /** @internal */
        secret: Secret }
      interface Base { size: number }
      export const PARTS = ["arm"] as const;
      export interface Secret { at: vec3 }
      export function unused(): void {}`,
  });
  assertEquals(namesIn(types), ["Base", "PARTS", "Shown"]);
  assert(!/secret|gl-matrix/.test(types), types);
});

Deno.test("a public type that users could not check is refused", () => {
  const refuse = (sources: Record<string, string>, cause: string): Error =>
    assertThrows(() => typesOfSources(sources), Error, cause);
  refuse(
    { "mod.ts": 'import type { vec3 } from "gl-matrix"; export type At = vec3;' },
    'vec3 from "gl-matrix"',
  );
  refuse(
    { "mod.ts": 'import { make } from "./a.ts"; export const made = make();' },
    "expected a type on made",
  );
  refuse({
    "mod.ts": 'export type { Other } from "./a.ts"; export type Same = 1;',
    "a.ts": "export type Same = 2; export type Other = Same;",
  }, "two public types are named Same");
});

Deno.test("only an adapter's types may name a peer's, and those stay apart from ours of the same name", () => {
  using folder = scratchFolder({
    "core.ts": "export interface Camera { fov: number }",
    "leak.ts": 'import type { Mesh } from "three"; export type Leak = Mesh;',
    "three/mod.ts": `import type { Camera } from "three"; import type { Camera as Ours } from "../core.ts";
      export type Both = [Camera, Ours];`,
  });
  const root = relative(PROJECT_ROOT, folder.path), adapters = { folder: `${root}/three`, peers: ["three"] };
  const files = declarationFiles({ three: `${root}/three/mod.ts` }, adapters);
  const text = (name: string) => new TextDecoder().decode(files.get(name));
  assertMatch(text("types.mod.d.ts"), /{ Camera } from "three";\n.*{ Camera as Ours } from ".\/types.js"/);
  assert(namesIn(text("types.d.ts")).includes("Camera") && !text("types.d.ts").includes("three"));
  assertThrows(() => declarationFiles({ mod: `${root}/leak.ts` }, adapters), Error, 'Mesh from "three"');
});

Deno.test("the adapters' types can be published", () => {
  const files = declarationFiles(ENTRIES, ADAPTERS);
  assertMatch(new TextDecoder().decode(files.get("three.d.ts")), /^ +Footwork,$/m);
  assertMatch(new TextDecoder().decode(files.get("react.d.ts")), /^ +Character,$/m);
});

Deno.test("the package promises these names and no others", () => {
  const promised =
    `ActionOptions AimedCamera BlendState Blow BlowOptions BlowOutcome Body BodyShape Bvh Camera CameraInput CameraRig Capsule Changes
    Character CharacterEvent CharacterOptions CharacterRules ClipEvent ClipInfo ClipState CollisionWorld
    Composite CompositeInfo CompositeLink CompositePart Crowd DEFAULT_LIBRARY
    Fade FileTable Flight FollowCamera FreeCamera
    Graph GroundPlane GroundQuery HeroInfo HeroPaths HeroSource Hit Humanoid Instance Intent IntentSource Layer Level
    LinkedPart LoadOptions LoadedComposite LoadedHero LoadedLevel LocomotionState Machine Matrix Model
    Motor Moveset Numbers Opponent Painter Pair Parameter Part PartialIntent Placement Platform PlayOptions
    PlayerInput PlayerInputOptions Playhead Progress Prop PropOptions ROLES Role RootMotion Runtime
    RuntimeOptions STEP_SECONDS SlashTiming Socket SpawnOptions SpringArm State StateSettings StepClock
    Sword SwordInfo TUNINGS Transition Transitions Tuning TuningName Vec3 ViewAngles WeaponState buildBvh
    castRay createFreeCamera createHit createMotor createPainter createPlatform createPlayerInput
    createSpringArm createWorld findOverlap idleIntent movePlatform placeMotor probeGround stepMotor
    sweepSphere updateFreeCamera updateSpringArm zoomSpringArm`;
  assertEquals(namesIn(typesOf({ mod: "src/mod.ts", draw: "src/draw.ts" })), promised.split(/\s+/));
});
