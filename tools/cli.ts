// What every command shares. Node APIs only, since the packaged server runs on Node 20 as well as Deno.
import { join, resolve, sep } from "node:path";
import process from "node:process";
import { fileURLToPath } from "node:url";
import { parseArgs, type ParseArgsOptionsConfig } from "node:util";

/** The folder of the built-in models. */
export const ASSETS = fileURLToPath(new URL("../assets", import.meta.url));

export interface Command<Options extends ParseArgsOptionsConfig> {
  /** What `--help` prints. */
  help: string;
  options: Options;
  /** Whether arguments that are not options, such as file names, are allowed. */
  positionals?: boolean;
}

export type Arguments<Options extends ParseArgsOptionsConfig> = ReturnType<
  typeof parseArgs<{ options: Options; allowPositionals: true }>
>;

/** Parses the command line and runs `main`. Any error ends the process with one line and exit code 1. */
export async function runCommand<const Options extends ParseArgsOptionsConfig>(
  command: Command<Options>,
  main: (parsed: Arguments<Options>) => void | Promise<void>,
): Promise<void> {
  process.stdout.on("error", fail);
  try {
    const args = process.argv.slice(2);
    if (args.includes("--help") || args.includes("-h")) return print(command.help.trim());
    await main(parseCommandLine(command, args));
  } catch (error) {
    fail(error);
  }
}

function parseCommandLine<Options extends ParseArgsOptionsConfig>(
  { options, positionals = false }: Command<Options>,
  args: string[],
): Arguments<Options> {
  // A lenient pass first, because the strict parser's own messages run to several lines.
  for (const token of parseArgs({ args, options, strict: false, tokens: true }).tokens) {
    if (token.kind === "positional" && !positionals) {
      throw new Error(`${token.value}: unexpected argument (see --help)`);
    }
    if (token.kind !== "option") continue;
    if (!Object.hasOwn(options, token.name)) throw new Error(`${token.rawName}: unknown option (see --help)`);
    if (options[token.name].type !== "string") continue;
    if (!token.value || (!token.inlineValue && token.value.startsWith("--"))) {
      throw new Error(`${token.rawName}: expected a value (see --help)`);
    }
    if (!token.inlineValue && token.value.startsWith("-")) {
      throw new Error(
        `${token.rawName}: expected a value that does not begin with "-", found "${token.value}"`,
      );
    }
  }
  return parseArgs({ args, options, allowPositionals: true });
}

function fail(error: unknown): never {
  // The reader of a pipe, such as `head`, has all that it wanted.
  if (error instanceof Error && "code" in error && error.code === "EPIPE") process.exit(0);
  const message = error instanceof Error ? error.message : String(error);
  console.error(message.trim().replace(/\s*[\r\n]\s*/g, " "));
  process.exit(1);
}

/** Writes a line to standard output. */
export function print(line: string): void {
  process.stdout.write(`${line}\n`);
}

/** Makes a path absolute from the folder in which the user typed the command; tasks run in the project's. */
export function userPath(path: string): string {
  // The importer finds sidecars by `/`, which Windows accepts too.
  return resolve(process.env.INIT_CWD ?? process.cwd(), path).replaceAll(sep, "/");
}

/** Reads a numeric option, which must be whole unless `fractional`. */
export function numberOption(
  name: string,
  text: string,
  { min, max, fractional = false }: { min: number; max: number; fractional?: boolean },
): number {
  const value = (fractional ? /^(\d+\.?\d*|\.\d+)$/ : /^\d+$/).test(text) ? Number(text) : NaN;
  if (value >= min && value <= max) return value;
  const kind = fractional ? "a number" : "a whole number";
  throw new Error(`--${name}: expected ${kind} from ${min} to ${max}, found "${text}"`);
}

export const HERO_OPTIONS = { hero: { type: "string", multiple: true }, sword: { type: "string" } } as const;
export const HERO_HELP =
  `  --hero FILE    A model (glTF, VRM, FBX or a ZIP) or a hero file. Repeat it to add clips, from BVH and VRMA too
  --sword FILE   A model for the sword`;

export const LEVEL_OPTIONS = { level: { type: "string" } } as const;
export const LEVEL_HELP =
  `  --level FILE   A static model as scenery and collision, or "flat" for a plain 200 m ground`;

export const ENEMY_OPTIONS = { enemy: { type: "string" } } as const;
export const ENEMY_HELP = "  --enemy FILE   A model or a hero file for the keep's swordsmen";

/** The models that a command line names, as absolute paths. Empty or null means the built-in one. */
export interface ModelPaths {
  hero: string[];
  sword: string | null;
  level: string | null;
  enemy?: string;
}

export function modelPaths(
  values: { hero?: string[]; sword?: string; level?: string; enemy?: string },
): ModelPaths {
  const { hero = [], sword, level, enemy } = values;
  return {
    hero: hero.map(userPath),
    sword: sword ? userPath(sword) : null,
    level: level === "flat" ? userPath(join(ASSETS, "flat.glb")) : level ? userPath(level) : null,
    ...enemy && { enemy: userPath(enemy) },
  };
}
