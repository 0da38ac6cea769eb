import { MARKS } from "./script.ts";

/**
 * Gives a function that waits for all that has been drawn. A software renderer that is still at work takes the cores
 * from the next frame and from the worker, as no GPU would. The wait's own tasks are not counted.
 */
export function rendererWaiter(gl: WebGL2RenderingContext): () => Promise<void> {
  const target = gl.createFramebuffer(), color = gl.createRenderbuffer(), pixel = new Uint8Array(4);
  const withTarget = (work: () => void): void => {
    const engines = gl.getParameter(gl.READ_FRAMEBUFFER_BINDING);
    gl.bindFramebuffer(gl.READ_FRAMEBUFFER, target);
    work();
    gl.bindFramebuffer(gl.READ_FRAMEBUFFER, engines);
  };
  withTarget(() => {
    gl.bindRenderbuffer(gl.RENDERBUFFER, color);
    gl.renderbufferStorage(gl.RENDERBUFFER, gl.RGBA8, 1, 1);
    gl.framebufferRenderbuffer(gl.READ_FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.RENDERBUFFER, color);
  });

  return async () => {
    await uncountedTask();
    // Polling a fence would not block, but each poll brings a task of the browser's own, which would be counted.
    withTarget(() => gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel));
    // A reply that came meanwhile is read before the next frame, as it would have been.
    await uncountedTask();
  };
}

async function uncountedTask(): Promise<void> {
  await new Promise((resolve) => setTimeout(resolve));
  performance.mark(MARKS.wait);
}
