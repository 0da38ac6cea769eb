// The `inspect` command: what a model or a composite holds, and how we would use it.
import { join } from "node:path";
import { loadComposite } from "../../src/worker/import/composite/load_composite.ts";
import { loadHero } from "../../src/worker/import/hero/load_hero.ts";
import { type Arguments, ASSETS, print, runCommand, userPath } from "../cli.ts";
import { diskFiles } from "../disk_files.ts";
import { compositeFindings, describeComposite } from "./composite.ts";
import { describeHero } from "./describe_hero.ts";
import { heroFindings } from "./hero.ts";
import { samplePoses } from "./poses.ts";

const helpFor = (name: string): string => `
Usage: ${name} FILE... [--json] [--pose CLIP@SECONDS]...

Prints what a model holds and how it would play as a hero, or the tree of parts in a composite.

  FILE                  A model (glTF, VRM, FBX, BVH or a ZIP), a hero file or a .cvo. Further files add their clips
  --json                Prints the findings as JSON
  --pose CLIP@SECONDS   Adds every node's matrix at that time. CLIP is an index or a name. A glTF keeps its own
                        units and axes; FBX and BVH are in metres, with +Y up
`;

const OPTIONS = { json: { type: "boolean" }, pose: { type: "string", multiple: true } } as const;

/** The user types it as `name`. */
export function runInspectCommand(name: string): Promise<void> {
  return runCommand({ help: helpFor(name), options: OPTIONS, positionals: true }, inspect);
}

async function inspect({ values, positionals }: Arguments<typeof OPTIONS>): Promise<void> {
  const { json, pose = [] } = values;
  const paths = positionals.map(userPath);
  if (paths.length === 0) throw new Error("expected a file to inspect (see --help)");
  const show = <Findings>(findings: Findings, describe: (findings: Findings) => string[]): void =>
    // A name from a file must not be able to steer the terminal.
    print(
      json
        ? JSON.stringify(findings)
        : describe(findings).map((line) => line.replace(/\p{Cc}/gu, " ")).join("\n"),
    );

  const composite = paths.find((path) => /\.cvo$/i.test(path));
  if (composite) {
    if (paths.length > 1) throw new Error(`${composite}: a composite is inspected on its own`);
    if (pose.length > 0) throw new Error(`${composite}: --pose needs a model, and this is a composite`);
    return show(compositeFindings(await loadComposite(diskFiles, composite)), describeComposite);
  }
  const hero = await loadHero(diskFiles, { paths, library: join(ASSETS, "hero.glb") });
  show({ ...heroFindings(hero), samples: samplePoses(hero, pose) }, describeHero);
}
