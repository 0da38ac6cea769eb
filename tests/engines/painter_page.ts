// The keep, drawn as a user of the library would draw it.
import { mat4 } from "gl-matrix";
import { createPainter } from "../../src/draw.ts";
import { type Camera, Runtime } from "../../src/mod.ts";

const context = WebGL2RenderingContext.prototype;
const { getParameter, texSubImage2D } = context;
// WebKit calls any renderer "Apple GPU", so by itself it would start at another quality.
context.getParameter = function (name): unknown {
  return name === this.RENDERER ? "software" : getParameter.call(this, name);
};
// What it looks like when images never arrive, and nothing says so.
if (location.search === "?blackKeep") {
  context.texSubImage2D = function (...args: unknown[]): void {
    if (!(args.at(-1) instanceof ImageBitmap)) Reflect.apply(texSubImage2D, this, args);
  };
}

const runtime = new Runtime();
const painter = createPainter(document.querySelector("canvas")!, runtime);
const { model, level } = await runtime.loadLevel("assets/keep.glb");
const keep = runtime.spawn(model);
const [x, y, z] = level.spawn.position;
const position = [x, y + 6, z - 6] as const;
const camera = { position, view: mat4.lookAt(mat4.create(), position, [x, y, z + 1], [0, 1, 0]) };

requestAnimationFrame(function frame(): void {
  runtime.update(0);
  if (keep.slot >= 0) {
    painter.addScenery(keep);
    painter.draw(camera as Camera);
  }
  requestAnimationFrame(frame);
});
