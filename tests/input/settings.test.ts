import { assert, assertEquals } from "@std/assert";
import * as fc from "fast-check";
import { actionOf, ACTIONS, defaultBindings, readBindings, rebind } from "../../src/input/bindings.ts";
import { readSettings, savedSettings, settingsRecord } from "../../src/input/settings.ts";
import type { Store } from "../../src/input/storage.ts";
import { bindAndDescribe } from "../../src/ui/settings_screens.ts";
import { bestTime, formatTime } from "../../src/ui/times.ts";

/** Storage with one slot, whatever the key. */
function storeHolding(text: string | null): () => Store {
  return () => ({ getItem: () => text, setItem: (_key, value) => text = value });
}

function blocked(): Store {
  throw new DOMException("Access is denied", "SecurityError");
}

const DEFAULTS = readSettings({});

Deno.test("settings come back as they were saved", () => {
  const open = storeHolding(null);
  const settings = {
    ...readSettings({}),
    sensitivity: 2.5,
    invertY: true,
    muted: true,
    quality: "low" as const,
  };
  rebind(settings.bindings, "jump", "KeyJ");
  settingsRecord(open).write(settings);
  assertEquals(readSettings(settingsRecord(open).read()), settings);
});

Deno.test("corrupt storage gives the defaults, and can be saved over", () => {
  for (const text of ["{", "null", "7", '"text"', "[1]", '{"sensitivity":2}', '{"version":1,"bindings":7}']) {
    const record = settingsRecord(storeHolding(text));
    assertEquals(readSettings(record.read()), DEFAULTS, text);
    record.write({ invertY: true });
    assertEquals(readSettings(record.read()).invertY, true, text);
  }
});

Deno.test("one bad field does not cost the others", () => {
  const stored = { sensitivity: 1e9, quality: "ultra", invertY: true, freeMoveSpeed: "3" };
  assertEquals(readSettings(stored), { ...DEFAULTS, invertY: true });
});

Deno.test("blocked storage gives the defaults, and a best time that lasts until the page closes", () => {
  settingsRecord(blocked).write(DEFAULTS);
  assertEquals(readSettings(settingsRecord(blocked).read()), DEFAULTS);
  const best = bestTime(blocked);
  assertEquals([best.read(), best.submit(90), best.submit(95), best.read()], [null, true, false, 90]);
});

Deno.test("what a newer version saved is neither read nor overwritten", () => {
  const text = '{"version":2,"sensitivity":3,"seconds":1}';
  const open = storeHolding(text);
  assertEquals(readSettings(settingsRecord(open).read()), DEFAULTS);
  settingsRecord(open).write(DEFAULTS);
  assert(bestTime(open).submit(60));
  assertEquals(open().getItem(""), text);
});

Deno.test("only a faster time replaces the best", () => {
  const open = storeHolding(null);
  for (const seconds of [200, 180, 190]) bestTime(open).submit(seconds);
  assertEquals(bestTime(open).read(), 180);
});

Deno.test("times read as minutes and seconds", () => {
  assertEquals([formatTime(0), formatTime(59.99, true), formatTime(187.45, true)], [
    "0:00",
    "0:59.9",
    "3:07.4",
  ]);
});

Deno.test("binding a key that is in use swaps the two", () => {
  const bindings = defaultBindings();
  rebind(bindings, "jump", "KeyQ");
  assertEquals([bindings.jump, bindings.dodge], [["KeyQ"], ["Space"]]);
});

Deno.test("after any rebinding every action has a key and no key has two jobs", async () => {
  const codes = fc.constantFrom("KeyJ", "Mouse2", ...Object.values(defaultBindings()).flat());
  const staysWhole = fc.property(fc.array(fc.tuple(fc.constantFrom(...ACTIONS), codes)), (changes) => {
    const bindings = defaultBindings();
    for (const [action, code] of changes) {
      rebind(bindings, action, code);
      assertEquals([actionOf(bindings, code), bindings[action][0]], [action, code]);
    }
    assertEquals(readBindings(bindings), bindings);
  });
  await fc.assert(staysWhole, { seed: 3, numRuns: 300 });
});

Deno.test("a tab's change undoes nothing that another has saved", () => {
  const open = storeHolding(null);
  const [first, second] = [savedSettings(open), savedSettings(open)];
  first.change(({ bindings }) => rebind(bindings, "jump", "KeyJ"));
  first.change((settings) => settings.sensitivity = 2);
  second.change((settings) => settings.muted = true);
  first.change(({ bindings }) => rebind(bindings, "draw", "KeyK"));
  second.change(({ bindings }) => rebind(bindings, "dodge", "KeyL"));

  const bindings = { ...defaultBindings(), jump: ["KeyJ"], draw: ["KeyK"], dodge: ["KeyL"] };
  const expected = { ...DEFAULTS, bindings, sensitivity: 2, muted: true };
  assertEquals(savedSettings(open).current, expected);
  assertEquals([first.refresh(), first.current, first.refresh()], [true, expected, false]);
});

Deno.test("changes add up where storage is blocked, full or newer", () => {
  const full = (): Store => ({ getItem: () => '{"version":1,"invertY":false}', setItem: blocked });
  for (const open of [blocked, full, storeHolding('{"version":2}')]) {
    const saved = savedSettings(open);
    saved.change((settings) => settings.invertY = true);
    saved.change((settings) => settings.muted = true);
    assertEquals(saved.current, { ...DEFAULTS, invertY: true, muted: true });
  }
});

Deno.test("a tab's best time does not replace another's that is faster", () => {
  const open = storeHolding(null);
  const [first, second] = [bestTime(open), bestTime(open)];
  assertEquals([first.submit(200), second.submit(100), first.submit(150)], [true, true, false]);
  assertEquals(first.read(), 100);
});

Deno.test("an action that the stored keys lack gets its default, or a spare key if that is taken", () => {
  const { dodge, ...older } = { ...defaultBindings(), jump: ["KeyJ"] };
  assertEquals(readBindings(older), { ...older, dodge });

  const taken = { ...older, jump: dodge };
  const { dodge: [spare], ...kept } = readBindings(taken);
  assertEquals(kept, taken);
  assertEquals(actionOf(defaultBindings(), spare), undefined);
});

Deno.test("one bad stored key does not cost the others", () => {
  const stored = { ...defaultBindings(), jump: ["KeyJ", "Escape"], draw: 7, mute: ["KeyJ"], fly: ["KeyO"] };
  assertEquals(readBindings(stored), { ...defaultBindings(), jump: ["KeyJ"] });
});

Deno.test("whichever actions are missing, the rest keep their keys and no key has two jobs", async () => {
  const codes = fc.constantFrom("KeyE", "KeyX", ...Object.values(defaultBindings()).flat());
  const changes = fc.array(fc.tuple(fc.constantFrom(...ACTIONS), codes), { minLength: 6 });
  const isKept = fc.property(changes, fc.subarray([...ACTIONS]), (changes, kept) => {
    const bindings = defaultBindings();
    for (const [action, code] of changes) rebind(bindings, action, code);
    const read = readBindings(Object.fromEntries(kept.map((action) => [action, bindings[action]])));
    for (const action of kept) assertEquals(read[action], bindings[action]);
    for (const action of ACTIONS) assertEquals(actionOf(read, read[action][0]), action);
  });
  await fc.assert(isKept, { seed: 3, numRuns: 100 });
});

Deno.test("a rebinding says what it has done to another action", () => {
  const bindings = defaultBindings();
  assertEquals(bindAndDescribe(bindings, "jump", "Mouse0"), "Attack had Click, and now has Space.");
  assertEquals(bindAndDescribe(bindings, "draw", "ArrowUp"), "Forward had ↑, and keeps W.");
  assertEquals(bindAndDescribe(bindings, "back", "ArrowDown"), "");
  assertEquals(bindAndDescribe(bindings, "dodge", "KeyJ"), "");
});

Deno.test("a best time from the earlier quest is kept apart, and is never overwritten", () => {
  const old = '{"version":1,"seconds":141}', held = new Map([["footwork.best", old]]);
  const best = bestTime(() => ({
    getItem: (key) => held.get(key) ?? null,
    setItem: (key, text) => void held.set(key, text),
  }));
  assertEquals([best.read(), best.submit(300), best.read(), best.readEarlier()], [null, true, 300, 141]);
  assertEquals(held.get("footwork.best"), old);
});

Deno.test("keys saved before the duel's moves keep their jobs, and those moves get free keys", () => {
  const { guard: _guard, heavy: _heavy, lock: _lock, ...earlier } = defaultBindings();
  const saved = { ...earlier, dodge: ["Mouse2"], draw: ["KeyE"] };
  const { guard, heavy, lock, ...kept } = readSettings({ bindings: saved }).bindings;
  assertEquals(kept, saved);
  assertEquals([guard, heavy, lock], [["KeyG"], ["KeyX"], ["KeyT", "Mouse1"]]);
});
