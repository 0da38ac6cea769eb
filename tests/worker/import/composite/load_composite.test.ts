import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import { findPart } from "../../../../src/protocol/composite.ts";
import { type Composite, loadComposite } from "../../../../src/worker/import/composite/load_composite.ts";
import { memoryFiles } from "../../../../src/worker/import/files.ts";
import { MEBIBYTE } from "../../../../src/worker/import/limits.ts";
import {
  assertClose,
  assertRefused,
  GltfBuilder,
  pngHeader,
  triangleFile,
  utf8,
} from "../gltf/gltf_builder.ts";

const SAMPLE = `{
  Model=parts/radar
  Texture=корпус
  Link=Корпус,mast
}
Корпус { // the hull
  Id=1
  Model=hull.glb?lod=2
  TextureMask=hull_mask
  TextureBack=energy.dds
  TextureBackScroll=0,0.00006
  Clip=Open
}
Gun {
  Model=hull.vo
  Link=1,2
}
`;

function partFiles(): Record<string, Uint8Array> {
  const hull = new GltfBuilder();
  const material = hull.add("materials", { pbrMetallicRoughness: { baseColorFactor: [1, 0, 0, 0.5] } });
  hull.meshNode({ TEXCOORD_0: hull.accessor("VEC2", [0, 0, 1, 0, 0, 1]) }, { material }, { name: "body" });
  for (const name of ["mast", "mount"]) hull.add("nodes", { name });
  for (const name of ["Idle", "Open"]) hull.clip(name, { node: 1, path: "translation" }, [0], [0, 1, 0]);
  const radar = new GltfBuilder();
  radar.texturedNode("own.png", { extensions: { KHR_texture_transform: { scale: [4, 4] } } });
  return {
    "base/hull.glb": hull.glb(),
    "base/parts/radar.gltf": radar.gltf("radar.bin"),
    "base/parts/radar.bin": radar.binary,
    "base/parts/own.png": pngHeader(),
    "base/корпус.png": pngHeader(),
    "base/hull_mask.PNG": pngHeader(),
    "base/energy.webp": pngHeader(),
  };
}

function load(cvo: string | Uint8Array, others: Record<string, Uint8Array> = {}): Promise<Composite> {
  const bytes = typeof cvo === "string" ? utf8(cvo) : cvo;
  return loadComposite(memoryFiles({ "base/a.cvo": bytes, ...partFiles(), ...others }), "base/a.cvo");
}

/** The name of the image in each role of a part's first material. */
function texturesOf({ info, models }: Composite, part: number): Record<string, string> {
  const { materials, images } = models[info.parts[part].model].appearance;
  return Object.fromEntries(
    Object.entries(materials[0].textures).map(([role, use]) => [role, images[use.image].name]),
  );
}

Deno.test("each part has its model, its clip and its link, to a parent that may come later", async () => {
  const { info } = await load(SAMPLE);
  assertEquals(info, {
    file: "base/a.cvo",
    parts: [
      {
        name: "",
        id: null,
        modelName: "parts/radar.gltf",
        model: 0,
        clip: null,
        link: { parent: 1, node: 1 },
      },
      { name: "Корпус", id: 1, modelName: "hull.glb", model: 1, clip: "Open", link: null },
      { name: "Gun", id: null, modelName: "hull.glb", model: 2, clip: "Idle", link: { parent: 1, node: 2 } },
    ],
    parentsFirst: [1, 0, 2],
    warnings: [],
  });
  assertEquals([findPart(info.parts, "Gun"), findPart(info.parts, 1), findPart(info.parts, 0)], [2, 1, -1]);
});

Deno.test("texture keys change a part's materials, and no other part's", async () => {
  const composite = await load(SAMPLE);
  assertEquals([0, 1, 2].map((part) => texturesOf(composite, part)), [
    { baseColor: "корпус.png" },
    { mask: "hull_mask.png", back: "energy.webp" },
    {},
  ]);
  const [radar, hull, gun] = composite.models.map((model) => model.appearance);
  assertClose([...hull.materials[0].backScroll, ...gun.materials[0].backScroll], [0, 0.06, 0, 0]);
  assertEquals([radar.images.length, radar.materials[0].textures.baseColor!.transform[0]], [1, 4]);
});

Deno.test("Texture replaces the base colour; without it a part keeps its own, or takes its model's namesake", async () => {
  const namesakes = { "base/hull.jpg": pngHeader(), "base/parts/radar.png": pngHeader() };
  const composite = await load(
    "{Model=hull\nTexture=energy\nTextureGloss=hull_mask}{Model=parts/radar}{Model=hull}",
    namesakes,
  );
  assertEquals([0, 1, 2].map((part) => texturesOf(composite, part)), [
    { baseColor: "energy.webp", gloss: "hull_mask.png" },
    { baseColor: "own.png" },
    { baseColor: "hull.jpg" },
  ]);
  assertEquals(composite.models[0].appearance.materials[0].baseColor, [1, 1, 1, 0.5]);
});

Deno.test("parts with the same model and textures share a model, and others still share its clips", async () => {
  const { info, models } = await load(
    "{Model=hull}{Model=./hull.glb\nClip=1}{Model=hull\nTexture=energy}{Model=hull.vo\nTexture=energy.webp}",
  );
  assertEquals(info.parts.map((part) => part.model), [0, 0, 1, 1]);
  assert(
    models[0].clips === models[1].clips &&
      models[0].appearance.geometries === models[1].appearance.geometries,
  );
});

Deno.test("a file gives the same result however it was saved", async () => {
  const codes = (text: string): number[] => Array.from(text, (letter) => letter.charCodeAt(0));
  const savings = [
    SAMPLE.replaceAll("\n", "\r\n"),
    SAMPLE.replaceAll("  ", "\t").replace(/[=,]/g, " $& "),
    SAMPLE.replace(/^ +\w+=/gm, (key) => key.toUpperCase()),
    SAMPLE.replaceAll(" {", "\n{"),
    SAMPLE.replace("parts/", "parts\\"),
    SAMPLE.replace("Clip=Open", 'Clip="open"').replace("Корпус,mast", "КОРПУС,Mast").replace(
      "0.00006",
      "6E-5",
    ),
    `\ufeff${SAMPLE}`,
    new Uint8Array(Uint16Array.from(codes(`\ufeff${SAMPLE}`)).buffer),
    // Windows-1251 has the Cyrillic alphabet in order, from 0xc0.
    Uint8Array.from(codes(SAMPLE), (code) => code < 0x80 ? code : code - 0x410 + 0xc0),
  ];
  const expected = await load(SAMPLE);
  for (const saved of savings) assertEquals(await load(saved), expected);
});

Deno.test("what can be done without is a warning at its line", async () => {
  const composite = await load(
    "Version=2\n{\nModel=hull\nColour=red\nTextureBack=energy\nTexture=nothing\nExtra {}\n}",
  );
  assertEquals(texturesOf(composite, 0), {});
  const expected = [
    'line 1: the key "Version"',
    'line 4: the key "Colour" is unknown',
    "line 7: a block inside",
    'line 6: the texture "nothing" is missing',
    "line 5: TextureBack is ignored without a mask",
  ];
  assertEquals(composite.info.warnings.length, expected.length);
  expected.forEach((start, index) => assertStringIncludes(composite.info.warnings[index], start));
});

Deno.test("a fault gets the file, the line and the cause", async () => {
  const faults = [
    ["// nothing", "line 1: there are no parts"],
    ["A {\nId=1.5\nModel=hull}", 'line 2: expected an integer for Id, found "1.5"'],
    ["A {Model=hull\nTextureBackScroll=0,0,00006}", "line 2: expected two numbers"],
    ["A {Model=hull\nTextureBackScroll=0,1e40}", "line 2: expected two numbers"],
    ["A {Model=hull\nTextureBackScroll=0,}", "line 2: expected two numbers"],
    ["{Id=1\nModel=hull}\n{Id=01\nModel=hull}", "line 3: Id 1 is repeated: it is first given at line 1"],
    ["\nA {Id=1}", 'line 2: the part "A" has no Model'],
    ["A {\nModel=turret}", 'line 2: the model "turret" is missing: expected "turret.glb" or "turret.gltf"'],
    ["A {\nModel=old.vo}", 'line 2: there is only "old.vo", and .vo files are not read'],
    ["A {\nModel=old}", 'line 2: there is only "old.vo"'],
    ["A {\nModel=broken}", "line 2: broken.glb: truncated"],
    ["A {Model=hull\nLink=A}", "line 2: expected Parent,Point"],
    ["A {Id=7\nModel=hull}\nB {Model=hull\nLink=C,mast}", 'line 4: unknown parent "C"', '"A" (Id 7), "B"'],
    [
      "A {Model=hull}\nA {Model=hull}\n{Model=hull\nLink=A,mast}",
      'line 4: the parts at lines 1, 2 are all named "A"',
    ],
    [
      "A {Model=hull}\nB {Model=hull\nLink=A,3}",
      'line 3: unknown point "3"',
      '0 "body", 1 "mast", 2 "mount"',
    ],
    ["A {Model=hull\nClip=Shut}", 'line 2: unknown clip "Shut"', '0 "Idle", 1 "Open"'],
    ["A {Model=hull\nLink=A,0}", "line 2: the links form a cycle"],
    [
      "C {Model=hull\nLink=A,0}\nA {Model=hull\nLink=B,0}\nB {Model=hull\nLink=A,0}",
      "line 4: the links form a cycle",
      ': "A", "B", "A"',
    ],
  ];
  const others = { "base/old.vo": utf8("vo"), "base/broken.glb": triangleFile().glb().subarray(0, 40) };
  for (const [cvo, ...phrases] of faults) await assertRefused(load(cvo, others), "base/a.cvo", ...phrases);
});

Deno.test("a chain of 1,000 parts loads, and the limits on parts and bytes are exact", async () => {
  const chain = (length: number): string =>
    Array.from(
      { length },
      (_, id) => `{Id=${id}\nModel=hull\n${id + 1 < length ? `Link=${id + 1},mast` : ""}}\n`,
    ).join("");
  const { info, models } = await load(chain(1000).padEnd(MEBIBYTE));
  assertEquals([info.parentsFirst, models.length], [[...Array(1000).keys()].reverse(), 1]);
  await assertRefused(load(chain(1001)), "base/a.cvo", "line 3001", "1,000");
  await assertRefused(load(chain(1).padEnd(MEBIBYTE + 1)), "base/a.cvo", "1 MiB");
});

Deno.test("a composite's parts share the limit on decoded memory", async () => {
  const half = new GltfBuilder();
  half.texturedNode("half.png");
  const others = {
    "base/a.glb": half.glb(),
    "base/b.glb": half.glb(),
    "base/half.png": pngHeader(12_000, 12_000),
  };
  assertEquals((await load("{Model=a}{Model=a}", others)).models.length, 1);
  await assertRefused(load("{Model=a}{Model=b}", others), "base/a.cvo", "1 GiB");
});
