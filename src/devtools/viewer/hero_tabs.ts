// What the panel holds for a hero: his clips, the roles that they fill, and his sockets.
import { roleLabel } from "../../game/change_summary.ts";
import { BUILT_IN_MODEL } from "../../protocol/hero_file.ts";
import { filesTab } from "./files_tab.ts";
import { shortNames } from "./short_names.ts";
import { fileName, pathsOf } from "../../game/dropped.ts";
import { type SocketName, SOCKETS } from "../../game/socket_nudge.ts";
import { chainsTab } from "./chains_tab.ts";
import { faceTab } from "./face_tab.ts";
import type { HeroExhibit } from "./hero_exhibit.ts";
import type { Wardrobe } from "../../game/wardrobe.ts";
import { heroWarnings } from "../../game/warnings.ts";
import { roleClipName, ROLES } from "../../protocol/hero.ts";
import { button, type Child, download, element } from "../../ui/dom.ts";
import type { PanelContent } from "./panel.ts";
import { field, formatDegrees, formatSeconds, heading, note, type Option, type Widgets } from "./widgets.ts";

interface HeroContext {
  widgets: Widgets;
  exhibit: HeroExhibit;
  wardrobe: Wardrobe;
  toast(message: string): void;
}

/** A clip's name, `null` for the built-in hero's, or `undefined` for the best that is found. */
type Casting = string | null | undefined;

const ROLE_OF_CLIP = new Map(ROLES.map((role) => [roleClipName(role), role]));

/** The letters of a clip's name that fit in the narrowest panel: in the list, in a menu, and after "Auto". */
const ROOM = { list: 24, menu: 15, auto: 10 };

const NUDGES = [
  {
    key: "position",
    verb: "Move",
    range: {
      min: -0.5,
      max: 0.5,
      step: 0.005,
      format: (metres: number) => `${(metres * 100).toFixed(1)} cm`,
    },
  },
  { key: "rotation", verb: "Turn", range: { min: -180, max: 180, step: 1, format: formatDegrees } },
] as const;

export function heroContent(context: HeroContext): PanelContent {
  const { hero } = context.exhibit;
  const { file, joints, hero: { humanoid, height } } = hero.model;
  const chains = chainsTab(context.widgets, context.exhibit, context.wardrobe);
  const kind = humanoid ? "Humanoid" : "Not a humanoid";
  return {
    title: fileName(file),
    summary: `${kind} · ${height.toFixed(2)} m · ${new Set(joints).size} joints`,
    tabs: {
      Clips: clipsTab(context),
      Roles: rolesTab(context),
      Sockets: socketsTab(context),
      ...faceTab(context.widgets, context.exhibit.rigs()[0].instance),
      ...chains && { Chains: chains },
      Files: filesTab(context.widgets, context.wardrobe, hero.heroFile),
    },
    warnings: heroWarnings(hero),
    action: button("action primary", () => save(context), "Save hero file"),
  };
}

function save({ wardrobe: { heroFile }, toast }: HeroContext): void {
  const name = `${fileName(heroFile.model).replace(/\.[^.]*$/, "")}.hero.json`;
  download(name, `${JSON.stringify(heroFile, null, 2)}\n`);
  const needed = pathsOf(heroFile).filter((path) => path !== BUILT_IN_MODEL);
  toast(
    needed.length > 0 ? `Keep ${name} with ${needed.join(", ")}` : `Drop ${name} here to get this hero back`,
  );
}

function clipsTab({ widgets, exhibit: { hero: { model }, transport: player } }: HeroContext): Child[] {
  const names = model.clips.map(({ name }) => name);
  const [inList, inMenu] = [ROOM.list, ROOM.menu].map((room) => shortNames(names, room));
  const labelOf = (clip: string, short: Map<string, string>): string => {
    const role = ROLE_OF_CLIP.get(clip);
    return role ? `${roleLabel(role)} (role)` : short.get(clip)!;
  };
  const items = model.clips.map(({ name, duration }): [string | null, ...Child[]] => {
    const role = ROLE_OF_CLIP.get(name);
    const detail = role && model.hero.roles[role]?.borrowed ? "borrowed · " : "";
    const label = Object.assign(element("span", "", labelOf(name, inList)), { title: role ? "" : name });
    return [name, label, element("small", "", detail + formatSeconds(duration))];
  });
  const clips = widgets.choices("option", [...items, [null, element("span", "", "Rest pose")]], {
    get: () => player.clip,
    set: (clip) => player.play(clip),
  });
  clips.ariaLabel = "Clips";

  const others = model.clips.map(({ name }): Option<string | null> => [name, labelOf(name, inMenu)]);
  const percent = (mix: number): string => `${Math.round(mix * 100)}%`;
  const fade = element(
    "div",
    "fade",
    widgets.menu("Fade to", others, field(player, "other")),
    widgets.slider(
      "Over",
      { min: 0.05, max: 2, step: 0.05, format: formatSeconds },
      field(player, "fadeSeconds"),
    ),
    widgets.slider("Mix", { min: 0, max: 1, step: 0.01, format: percent }, field(player, "mix")),
    button("action", () => player.crossfade(), "Crossfade"),
  );
  return [clips, fade];
}

function rolesTab(
  { widgets, exhibit: { hero: { model, heroFile }, transport }, wardrobe }: HeroContext,
): Child[] {
  const { roles, humanoid } = model.hero;
  const own = model.clips.filter(({ name }) => !ROLE_OF_CLIP.has(name));
  const [inMenu, afterAuto] = [ROOM.menu, ROOM.auto].map((room) =>
    shortNames(own.map(({ name }) => name), room)
  );
  const menus = ROLES.map((role) => {
    const named = heroFile.roles?.[role];
    const source = roles[role];
    const found = !source ? "none" : source.borrowed ? "built-in" : afterAuto.get(source.clip) ?? source.clip;
    const options: Option<Casting>[] = [
      [undefined, named === undefined ? `Auto: ${found}` : "Auto"],
      [null, humanoid ? "Built-in" : "None"],
      ...own.map(({ name }): Option<Casting> => [name, inMenu.get(name)!]),
    ];
    // A hero file may spell a clip's name more loosely than the menu does.
    const loaded: Casting = named ? roles[role]?.clip : named;
    return widgets.menu(roleLabel(role), options, {
      get: () => role in wardrobe.pendingRoles ? wardrobe.pendingRoles[role] : loaded,
      async set(clip): Promise<void> {
        await wardrobe.cast(role, clip);
        if (wardrobe.hero.model.hero.roles[role]) transport.play(roleClipName(role));
      },
    });
  });
  return [note("The clip that the game plays for each job."), ...menus];
}

function socketsTab(context: HeroContext): Child[] {
  const places: Option<SocketName | null>[] = [
    [null, "As the clip has it"],
    ["back", "On the back"],
    ["hand", "In the hand"],
  ];
  return [
    context.widgets.menu("Sword", places, field(context.exhibit, "swordAt")),
    note("X runs along the crossguard, and Y along the blade."),
    ...SOCKETS.flatMap((socket) => socketRows(context, socket)),
  ];
}

function socketRows({ widgets, exhibit, wardrobe }: HeroContext, socket: SocketName): Child[] {
  const title = socket === "back" ? "Back" : "Hand";
  const sliders = NUDGES.flatMap(({ key, verb, range }) =>
    [..."XYZ"].map((letter, axis) =>
      widgets.slider(`${verb} ${letter}`, range, {
        get: () => exhibit.hero.heroFile.sockets?.[socket]?.[key]?.[axis] ?? 0,
        set(value): void {
          const nudge = exhibit.hero.heroFile.sockets?.[socket];
          wardrobe.nudge(socket, { ...nudge, [key]: (nudge?.[key] ?? [0, 0, 0]).with(axis, value) });
          exhibit.swordAt = socket;
        },
      }, `${title}: ${verb.toLowerCase()} ${letter}`)
    )
  );
  const reset = button("action", () => wardrobe.nudge(socket, {}), `Reset the ${socket} socket`);
  return [heading(title), ...sliders, reset];
}
