// Runs in the browser: a painter draws two crowds that run alike, one at reduced rates and one at the full rate.
import { createPainter } from "../../src/draw.ts";
import { Crowd, Runtime } from "../../src/mod.ts";
import { TurningView } from "../support/turning_view.ts";

const SIZE = 16, FRAME = 1 / 60;

const canvas = document.body.appendChild(document.createElement("canvas"));
canvas.style.cssText = "width: 160px; height: 90px";
const runtime = new Runtime(), painter = createPainter(canvas, runtime), view = new TurningView();

async function start() {
  const hero = await runtime.loadHero({ paths: ["assets/hero.glb"], sword: "assets/sword.glb" }, {
    simplify: true,
  });
  const crowds = [false, true].map((fullRate) => Object.assign(new Crowd(runtime, hero, SIZE), { fullRate }));
  for (const crowd of crowds) {
    for (let member = 0; member < SIZE; member++) {
      crowd.follow(member, [2 * (member % 8) - 7, -6, member < 8 ? 16 : -16], 0);
      crowd.play(member, "role:run", { loop: true, fade: 0 });
    }
  }
  const gl = canvas.getContext("webgl2")!, context = gl.getExtension("WEBGL_lose_context")!;

  /** The lower half, which has no clouds. */
  function picture(crowd?: Crowd): Uint8Array {
    if (crowd) painter.add(crowd);
    painter.draw(view);
    const pixels = new Uint8Array(4 * canvas.width * (canvas.height >> 1));
    gl.readPixels(0, 0, canvas.width, canvas.height >> 1, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
    return pixels;
  }

  const after = (type: string): Promise<void> =>
    new Promise((resolve) => canvas.addEventListener(type, () => setTimeout(resolve), { once: true }));

  return {
    runtime,
    view,
    /** Gives how much of the reduced crowd's picture is unlike the other's, as a share of what that one covers. */
    async frame(): Promise<number> {
      for (const crowd of crowds) crowd.update(FRAME);
      runtime.update(FRAME);
      const [ours, theirs, none] = [...crowds, undefined].map(picture);
      await runtime.settled();
      const unlike = (other: Uint8Array): number =>
        theirs.filter((level, at) => Math.abs(level - other[at]) > 24).length;
      return unlike(ours) / unlike(none);
    },
    async resetGpu(): Promise<void> {
      context.loseContext();
      await after("webglcontextlost");
      context.restoreContext();
      await after("webglcontextrestored");
    },
  };
}

export type Kit = Awaited<ReturnType<typeof start>>;
void start().then((kit) => Object.assign(globalThis, { kit }));
