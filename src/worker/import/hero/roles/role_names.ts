// What a clip's name says of its job.
import type { DuelRole, Role, TransitionRole } from "../../../../protocol/hero.ts";
import { withoutNamespace, words } from "../names.ts";

/** The words that artists use for each idea. Any other word is a small mark against a clip. */
const VOCABULARY = {
  idle: /^(idle|idling|breath(e|ing)|wait(ing)?|stance)$/,
  stand: /^stand(ing)?$/,
  walk: /^walk(ing|s)?$/,
  run: /^(run(ning|s)?|jog(ging)?)$/,
  sprint: /^(sprint(ing)?|fast)$/,
  forward: /^(forwards?|fwd|front)$/,
  back: /^(back(wards?|pedal)?|bwd|bkwd)$/,
  left: /^(left|l|lt)$/,
  right: /^(right|r|rt)$/,
  strafe: /^(straf(e|ing)|side(step|ways)?)$/,
  jump: /^(jump(ing)?|leap|hop)$/,
  start: /^(start|begin|anticipation|takeoff|launch|enter|intro|windup|prep(are)?)$/,
  up: /^up(wards?)?$/,
  end: /^(end|stop|exit|outro|rec(over|overy)?|return)$/,
  down: /^down(wards?)?$/,
  land: /^land(ing)?$/,
  fall: /^(fall(ing)?|air(borne)?|midair)$/,
  loop: /^(loop(ing)?|cycle)$/,
  draw: /^(draw(ing)?|unsheathe?|equip|withdraw(ing)?)$/,
  sword: /^(\w*sword|katana|blade|sabre|saber|melee|weapon|armed)$/,
  slash: /^(slash(ing)?|slice|swing|chop|cut)$/,
  attack: /^(attack(ing)?|strike|combo)$/,
  dodge: /^(dodge|dodging|roll(ing)?|dash|evade)$/,
  hit: /^(hit|hurt|damaged?|impact|react(ion)?|flinch)$/,
  death: /^(death|die|dying|dead)$/,

  /** A change from one thing to another. */
  to: /^(to|into)$/,
  filler:
    /^(great|long|one|two|hand(ed)?|h|rm|root|motion|in|place|inplace|anim(ation)?|action|armature|normal|default|standard|base|and|with|diagonal|horizontal|receive|recieve|get|take|[a-z]|\d+)$/,
  /** The hands are full of something else, or the body is doing something else. */
  other:
    /^(\w*bow|rifle|pistol|gun|torch|spell\w*|magic|ranged|aim\w*|shoot\w*|reload|holding|carry\w*|dual\w*|block\w*|punch\w*|kick\w*|crouch\w*|crawl\w*|sneak\w*|prone|sit\w*|lie|lying|sleep\w*|kneel\w*|swim\w*|climb\w*|hang\w*|fly\w*|driv\w*|push\w*|pull\w*|danc\w*|talk\w*|injured|wounded|drunk|zombie|stairs?|wall|turn\w*|spin\w*|stab|t?pose|additive)$/,
};

type Idea = keyof typeof VOCABULARY;

/** A name fits a role if it has all the ideas of one phrase. Earlier phrases are better. */
const PHRASES: Record<Exclude<Role, "slash2" | DuelRole | TransitionRole>, string[]> = {
  idle: ["idle", "idle stand", "stand"],
  walk: ["walk"],
  run: ["run", "sprint", "run sprint"],
  sprint: ["sprint", "run sprint"],
  walkBack: ["walk back", "run back", "strafe back"],
  strafeLeft: ["walk strafe left", "walk left", "strafe left", "run strafe left", "run left"],
  strafeRight: ["walk strafe right", "walk right", "strafe right", "run strafe right", "run right"],
  jumpStart: ["jump start", "jump up", "jump start fall", "jump", "jump fall"],
  fall: ["fall", "fall idle", "jump loop", "jump idle", "jump fall"],
  jumpEnd: ["land", "jump land", "fall land", "jump end", "jump down", "jump"],
  draw: ["draw sword", "draw"],
  swordIdle: ["sword idle", "sword idle right", "sword stand"],
  swordRun: ["sword run", "sword run right"],
  slash: ["sword slash", "sword slash attack", "slash", "slash attack", "sword attack", "attack"],
  dodge: ["dodge"],
  hit: ["hit"],
  death: ["death", "death back", "death fall"],
};

/** Ideas that any clip may mention. */
const HARMLESS: Idea[] = ["filler", "loop", "forward", "stand"];
/** Ideas that only say how a role is done. */
const MANNERS: Partial<Record<Role, Idea[]>> = {
  slash: ["left", "right", "up", "down", "back", "sprint"],
  hit: ["left", "right", "back", "sword"],
  death: ["left", "right", "sword"],
  dodge: ["sword", "to", "run", "sprint"],
  jumpEnd: ["to"],
};

const LATER_PHRASE = 0.04;
const UNKNOWN_WORD = 0.06;
const CONFLICT = 0.55;
/** A pack of sword clips has no others, and its run is better than a stranger's. */
const ARMED = 0.2;

function ideasOf(name: string): (Idea | undefined)[] {
  const ideas = Object.keys(VOCABULARY) as Idea[];
  const ideaOf = (word: string): Idea | undefined => ideas.find((idea) => VOCABULARY[idea].test(word));
  // Names in one case hide their words, as in "jumpstart" and "WALKBACK".
  const split = (word: string): (Idea | undefined)[] => {
    for (let at = 3; at <= word.length - 3 && at < 12; at++) {
      const pair = [ideaOf(word.slice(0, at)), ideaOf(word.slice(at))];
      if (pair.every(Boolean)) return pair;
    }
    return [undefined];
  };
  return words(withoutNamespace(name)).flatMap((word) => ideaOf(word) ?? split(word));
}

/** How well a name suits a role: 1 at best, under 0.5 for a poor fit, and 0 for none. */
export function nameFit(name: string): (role: keyof typeof PHRASES) => number {
  const ideas = ideasOf(name);
  const unknown = Math.min(ideas.filter((idea) => !idea).length, 4);
  return (role) =>
    Math.max(...PHRASES[role].map((phrase, rank) => {
      const needed = phrase.split(" ") as Idea[];
      if (!needed.every((idea) => ideas.includes(idea))) return 0;
      const allowed = [...needed, ...HARMLESS, ...MANNERS[role] ?? []];
      const others = ideas.filter((idea) => idea && !allowed.includes(idea));
      const against = others.filter((idea) => idea !== "sword").length * CONFLICT +
        (others.includes("sword") ? ARMED : 0);
      return Math.max(1 - rank * LATER_PHRASE - unknown * UNKNOWN_WORD - against, 0.01);
    }));
}

/** Whether a name has none of our words, so that only the clip's motion can tell. */
export function saysNothing(name: string): boolean {
  return ideasOf(name).every((idea) => !idea || idea === "filler" || idea === "loop");
}

const GENERIC_NAME =
  /^(mixamo com|(unreal )?take|anim(ation)?|clip|(armature )?action|(base )?layer|scene|default|motion|untitled|)( ?\d+)*$/;

/** Whether a name is an exporter's default, which gives way to the file's name. */
export function isGeneric(name: string): boolean {
  return name.split("|").every((part, index, parts) =>
    (index === 0 && parts.length > 1) || GENERIC_NAME.test(words(part).join(" ")) || /^armature/i.test(part)
  );
}
