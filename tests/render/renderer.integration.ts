import { assert, assertEquals, assertGreater, assertLess, assertStringIncludes } from "@std/assert";
import { pixelTests } from "./in_browser.ts";
import type { Rgb } from "./stage.ts";

pixelTests(["browser"], "The renderer looks after its canvas and its GL objects", {
  "Without WebGL2 it throws a plain message": async (inPage) => {
    const message = await inPage((kit) => {
      const canvas = document.createElement("canvas");
      // A canvas gives only one kind of context.
      canvas.getContext("2d");
      try {
        return String(kit.createRenderer(canvas));
      } catch (error) {
        return (error as Error).message;
      }
    });
    assertStringIncludes(message, "needs WebGL2");
  },

  "A frame makes the same GL calls for 1,000 instances as for 10, and asks GL nothing": async (inPage) => {
    const [few, many, again] = await inPage((kit) => {
      const { gl, renderer } = kit.openStage();
      const appearance = kit.model();
      const calls: string[] = [];
      kit.watchCalls(gl, (name) => calls.push(name));
      const crowd = (length: number) =>
        kit.frameOf([{
          appearance,
          placements: Array.from({ length }, () => ({ scale: [0.01, 0.01, 1] as Rgb })),
        }]);
      const last = crowd(1000);
      return [crowd(1000), crowd(10), last, last].map((frame) => {
        renderer.upload(frame);
        renderer.draw(frame);
        return calls.splice(0);
      }).slice(1);
    });
    assertEquals(many, few);
    assertEquals(many.filter((name) => /^(get|read|finish|tex|drawElements)/.test(name)), [
      "texSubImage2D",
      "drawElementsInstanced",
      "drawElementsInstanced",
    ]);
    assert(!again.includes("texSubImage2D"));
  },

  "A blended crowd takes no more calls for being larger": async (inPage) => {
    const [few, many] = await inPage((kit) => {
      const { renderer } = kit.openStage();
      const appearance = kit.model({ alphaMode: "BLEND" });
      return [20, 1000].map((length) => {
        const placements = Array.from({ length }, () => ({ scale: [0.01, 0.01, 1] as Rgb }));
        renderer.draw(kit.frameOf([{ appearance, placements }]));
        return renderer.stats().drawCalls;
      });
    });
    assertEquals([few, many], [3, 3]);
  },

  "A texture or a mesh that the GPU refuses is reported, and the texture is left out": async (inPage) => {
    const { warnings, differences } = await inPage(async (kit) => {
      const warnings: string[] = [];
      const { gl, renderer, shoot } = kit.openStage({ onWarning: (message) => warnings.push(message) });
      const plain = shoot(kit.frameOf([{ appearance: kit.model() }]));
      const upload = gl.texSubImage2D.bind(gl) as (...args: unknown[]) => void;
      // A negative level gives the error that WebKit has for a worker's bitmap.
      Reflect.set(
        gl,
        "texSubImage2D",
        (...args: unknown[]) => upload(...args[8] instanceof ImageBitmap ? args.with(1, -1) : args),
      );
      const differences = [];
      for (const isPrepared of [true, false]) {
        const images = [await kit.image([[[255, 0, 0]]])];
        const appearance = kit.model({ textures: { baseColor: kit.textureUse(0) } }, { images });
        if (isPrepared) await renderer.prepare(appearance);
        differences.push(shoot(kit.frameOf([{ appearance }])).difference(plain));
      }
      // With no room made for them, the vertices overflow their buffer.
      Reflect.set(gl, "bufferData", () => {});
      await renderer.prepare(kit.model());
      return { warnings, differences };
    });
    const refusal = 'The GPU refused the texture "image.png": WebGL error 0x501';
    assertEquals(warnings.slice(0, 2), [refusal, refusal]);
    assertStringIncludes(warnings[2], "The GPU refused a model's meshes");
    assertEquals(differences, [0, 0]);
  },

  "Fifty models, prepared, drawn and released, leave no GL objects, and nor does the renderer": async (
    inPage,
  ) => {
    const { alive, reported, peak, afterDispose } = await inPage(async (kit) => {
      const { gl, renderer, shoot } = kit.openStage({ sky: true });
      const objects = new Set<unknown>();
      kit.watchCalls(gl, (name, [first], result) => {
        if (name.startsWith("create")) objects.add(result);
        if (name.startsWith("delete")) objects.delete(first);
      });
      const alive: number[] = [];
      let peak = 0;
      for (let i = 0; i <= 50; i++) {
        const images = [await kit.image([[[i, 0, 0]]])];
        const appearance = kit.model({
          textures: { baseColor: kit.textureUse(0), normal: kit.textureUse(0) },
        }, { images });
        const prepared = renderer.prepare(appearance);
        // Some are drawn before they are ready, and some are released before they are.
        if (i % 3 === 0) await prepared;
        if (i % 3 !== 2) shoot(kit.frameOf([{ appearance, scenery: true }]));
        peak = Math.max(peak, objects.size);
        renderer.release(appearance);
        await prepared;
        alive.push(objects.size);
      }
      const reported = Object.values(renderer.stats().objects).reduce((sum, count) => sum + count);
      renderer.dispose();
      return { alive, reported, peak, afterDispose: objects.size };
    });
    assertEquals(new Set(alive), new Set([reported]));
    assertGreater(peak, reported);
    assertEquals(afterDispose, 0);
  },

  "A large model is prepared a slice at a time between frames, and then needs no more work": async (
    inPage,
  ) => {
    const result = await inPage(async (kit) => {
      const { gl, renderer, shoot } = kit.openStage();
      const appearance = kit.model({}, { geometry: kit.square({}, 200) });
      const other = kit.frameOf([{ appearance: kit.model({ unlit: true }) }]);
      const bytesByTask = [0];
      const calls: string[] = [];
      kit.watchCalls(gl, (name, [, , data]) => {
        calls.push(name);
        if (name === "bufferSubData" && data instanceof Uint8Array) {
          bytesByTask[bytesByTask.length - 1] += data.length;
        }
      });
      const between = setInterval(() => {
        renderer.draw(other);
        bytesByTask.push(0);
      });
      await renderer.prepare(appearance);
      clearInterval(between);
      calls.length = 0;
      const frame = kit.frameOf([{ appearance }]);
      const difference = shoot(frame).difference(kit.openStage().shoot(frame));
      return { bytesByTask, difference, lateWork: calls.filter((name) => /^(create|link)/.test(name)) };
    });
    assertGreater(result.bytesByTask.filter((bytes) => bytes > 0).length, 3);
    assertLess(Math.max(...result.bytesByTask), 1 << 20);
    assertEquals(result.lateWork, []);
    assertEquals(result.difference, 0);
  },

  "Without parallel compiling, frames are held back until a new shader can be asked about": async (
    inPage,
  ) => {
    const { before, after } = await inPage(async (kit) => {
      const { gl, renderer } = kit.openStage();
      const getExtension = gl.getExtension.bind(gl);
      Reflect.set(
        gl,
        "getExtension",
        (name: string) => name.includes("parallel") ? null : getExtension(name),
      );
      const frame = kit.frameOf([{ appearance: kit.model() }]);
      renderer.draw(frame);
      const calls: string[] = [];
      kit.watchCalls(gl, (name) => calls.push(name));
      const preparing = renderer.prepare(kit.model({ unlit: true }));
      renderer.draw(frame);
      await preparing;
      renderer.draw(frame);
      const asked = calls.indexOf("getProgramParameter");
      return { before: calls.slice(0, asked), after: calls.slice(asked) };
    });
    assertEquals(before.findLast((name) => !/isContextLost|deleteSync/.test(name)), "getSyncParameter");
    assertEquals([before, after].map((calls) => calls.includes("drawElementsInstanced")), [false, true]);
  },

  "Preparing asks for errors only once the GPU has caught up, and holds frames back only if it is behind":
    async (
      inPage,
    ) => {
      const { asked, skipped } = await inPage(async (kit) => {
        const { gl, renderer } = kit.openStage();
        const textured = async () =>
          kit.model({ textures: { baseColor: kit.textureUse(0) } }, {
            images: [await kit.image([[[255, 0, 0]]])],
          });
        const frame = kit.frameOf([{ appearance: await textured() }]), appearance = await textured();
        renderer.draw(frame);
        const calls: string[] = [], skipped: boolean[] = [];
        let isBehind = true, now = 0;
        Reflect.set(gl, "getSyncParameter", () => isBehind ? gl.UNSIGNALED : gl.SIGNALED);
        kit.watchCalls(gl, (name) => calls.push(name));
        performance.now = () => now;
        const preparing = renderer.prepare(appearance);
        for (now of [0, 100]) {
          for (let task = 0; task < 5; task++) await new Promise((resolve) => setTimeout(resolve));
          const from = calls.length;
          renderer.draw(frame);
          skipped.push(!calls.includes("drawElementsInstanced", from));
        }
        const asked = [calls.includes("getError")];
        isBehind = false;
        await preparing;
        Reflect.deleteProperty(performance, "now");
        return { asked: [...asked, calls.includes("getError")], skipped };
      });
      assertEquals({ asked, skipped }, { asked: [false, true], skipped: [false, true] });
    },

  "A model that is given new materials is drawn with its old ones while they are prepared": async (
    inPage,
  ) => {
    const { during, after } = await inPage(async (kit) => {
      const { renderer, shoot } = kit.openStage(), appearance = kit.model({ unlit: true });
      const before = shoot(kit.frameOf([{ appearance }]));
      // A new model in the frame keeps it from being skipped.
      const frame = kit.frameOf([{ appearance }, {
        appearance: kit.model(),
        placements: [{ at: [0, 0, 99] }],
      }]);
      appearance.materials = appearance.materials.map((material) => ({ ...material, unlit: false }));
      const preparing = renderer.prepare(appearance);
      const during = shoot(frame).difference(before);
      await preparing;
      return { during, after: shoot(frame).difference(before) };
    });
    assertEquals(during, 0);
    assertGreater(after, 0);
  },

  "When auto steps down, the canvas is resized only once the queued frames are done": async (inPage) => {
    const calls = await inPage(async (kit) => {
      const { canvas, gl, renderer } = kit.openStage({ quality: "auto", skipsFrames: true });
      canvas.style.cssText = "width: 800px; height: 450px";
      const frame = kit.frameOf([{ appearance: kit.model() }]), calls: string[] = [];
      const slowFrame = async (): Promise<void> => {
        await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve, 110)));
        renderer.draw(frame);
      };
      await slowFrame();
      const { width } = canvas;
      kit.watchCalls(gl, (name, _, result) => {
        if (canvas.width !== width) return;
        if (name === "drawElementsInstanced") calls.push("drawn");
        if (name === "getSyncParameter" && result === gl.SIGNALED) calls.push("done");
      });
      while (canvas.width === width) await slowFrame();
      return calls;
    });
    assertEquals([calls[0], calls.at(-1)], ["drawn", "done"]);
  },

  "Unless it may skip frames, every one is drawn as auto steps down": async (inPage) => {
    const undrawn = await inPage(async (kit) => {
      const { canvas, gl, renderer } = kit.openStage({ quality: "auto" });
      canvas.style.cssText = "width: 800px; height: 450px";
      const frame = kit.frameOf([{ appearance: kit.model() }]);
      renderer.draw(frame);
      Reflect.set(gl, "getSyncParameter", () => gl.UNSIGNALED);
      let draws = 0, undrawn = 0;
      kit.watchCalls(gl, (name) => draws += name === "drawElementsInstanced" ? 1 : 0);
      for (const { width } = canvas; canvas.width === width && undrawn === 0; draws = 0) {
        await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve, 110)));
        renderer.draw(frame);
        if (draws === 0) undrawn++;
      }
      return undrawn;
    });
    assertEquals(undrawn, 0);
  },

  "A lost context draws nothing, quietly, and the same picture once it is restored": async (inPage) => {
    const result = await inPage(async (kit) => {
      const { canvas, gl, renderer, shoot } = kit.openStage({ sky: true });
      const images = [await kit.image([[[255, 0, 0], [0, 255, 0]]])];
      const appearance = kit.model({ textures: { baseColor: kit.textureUse(0) } }, { images });
      const effects = kit.createEffects();
      kit.addSprite(effects, { position: [0, 1, 0], radius: 0.5, color: [0, 0, 1], opacity: 1 });
      const frame = kit.frameOf([{ appearance, scenery: true }, {
        appearance,
        placements: [{ at: [1, 1, 3] }],
      }], { effects });
      const before = shoot(frame);
      const { objects } = renderer.stats();
      const event = (name: string) =>
        new Promise((resolve) => canvas.addEventListener(name, () => setTimeout(resolve)));
      const loser = gl.getExtension("WEBGL_lose_context")!;

      const interrupted = kit.model({ unlit: true });
      const preparing = renderer.prepare(interrupted);
      loser.loseContext();
      renderer.draw(frame);
      await Promise.all([event("webglcontextlost"), preparing, renderer.prepare(appearance)]);
      renderer.draw(frame);
      renderer.release(interrupted);
      const whileLost = renderer.stats();
      loser.restoreContext();
      await event("webglcontextrestored");
      return {
        whileLost,
        difference: shoot(frame).difference(before),
        objects: [objects, renderer.stats().objects],
      };
    });
    assertEquals([result.whileLost.contextLost, result.whileLost.drawCalls], [true, 0]);
    assertEquals(result.difference, 0);
    assertEquals(result.objects[1], result.objects[0]);
  },

  "The canvas follows its size on the page, the screen's density and the quality": async (inPage) => {
    const { sizes, startsAt, unstyled } = await inPage(async (kit) => {
      const { canvas, renderer } = kit.openStage({ quality: "auto" });
      const startsAt = renderer.stats().tier;
      const settle = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
      const sizeAt = async (css: string, density: number): Promise<number[]> => {
        canvas.style.cssText = css;
        Object.defineProperty(globalThis, "devicePixelRatio", { value: density, configurable: true });
        await settle();
        renderer.draw(kit.frameOf([]));
        return [canvas.width, canvas.height];
      };
      const large = "width: 1024px; height: 576px";
      renderer.setQuality("low");
      const sizes = [
        await sizeAt("width: 200px; height: 100px", 2),
        await sizeAt("display: none", 2),
        await sizeAt(large, 2),
      ];
      renderer.setQuality("medium");
      sizes.push(await sizeAt(large, 1.25));
      const unstyled = [await sizeAt("", 0.5), await sizeAt(canvas.style.cssText, 0.5)];
      await sizeAt(large, 1);
      return { sizes, startsAt, unstyled };
    });
    assertEquals(startsAt, "low");
    assertEquals(sizes, [[400, 200], [400, 200], [1024, 576], [1280, 720]]);
    assertEquals(unstyled[1], unstyled[0]);
  },
});
