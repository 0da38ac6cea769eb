// Finds the character who stands in the middle of a page's canvas, by its pixels.
import type { Page } from "playwright-core";

export interface Sighting {
  /** Of the figure, as fractions of the canvas's height, from its top. */
  top: number;
  bottom: number;
  width: number;
  /** The indices of its pixels. */
  pixels: number[];
  /** The ground in the bottom left corner, as RGBA. */
  corner: number[];
}

/** The figure is every pixel whose colour is unlike any at the sides of its row, below the `sky`. */
function sight(sky: number): Sighting {
  const UNLIKE = 60;
  const source = document.querySelector("canvas")!;
  const height = 120, width = Math.round(height * source.width / source.height);
  const context = new OffscreenCanvas(width, height).getContext("2d")!;
  context.drawImage(source, 0, 0, width, height);
  const { data } = context.getImageData(0, 0, width, height);
  const distance = (a: number, b: number): number =>
    [0, 1, 2].reduce((sum, channel) => sum + Math.abs(data[a * 4 + channel] - data[b * 4 + channel]), 0);

  const pixels: number[] = [];
  const isAtSide = (pixel: number): boolean => Math.abs(pixel % width / width - 0.5) > 0.25;
  for (let y = Math.round(sky * height); y < height; y++) {
    const row = Array.from({ length: width }, (_, x) => y * width + x), sides = row.filter(isAtSide);
    pixels.push(...row.filter((pixel) => sides.every((side) => distance(pixel, side) > UNLIKE)));
  }
  const columns = pixels.map((pixel) => pixel % width);
  return {
    top: Math.floor(pixels[0] / width) / height,
    bottom: Math.ceil(pixels.at(-1)! / width) / height,
    width: (Math.max(...columns) - Math.min(...columns)) / height,
    pixels,
    corner: [...context.getImageData(0, height - 30, 30, 30).data],
  };
}

/**
 * Looks at each frame, just after the page has drawn it, until one is `wanted`. `sky` is the share of the height
 * to leave out, where a cloud could pass for a character.
 */
export async function watchFigure(
  page: Page,
  what: string,
  wanted: (sighting: Sighting) => boolean = () => true,
  { mostFrames = 1000, sky = 0 } = {},
): Promise<Sighting> {
  for (let frame = 0; frame < mostFrames; frame++) {
    const sighting: Sighting = await page.evaluate(
      `new Promise((resolve) => requestAnimationFrame(() => resolve((${sight})(${sky}))))`,
    );
    if (sighting.pixels.length > 50 && wanted(sighting)) return sighting;
  }
  throw new Error(`Expected to see ${what} within ${mostFrames} frames`);
}

/** The share of two figures' pixels that only one of them has. */
export function difference(a: Sighting, b: Sighting): number {
  const [first, second] = [new Set(a.pixels), new Set(b.pixels)];
  return first.symmetricDifference(second).size / first.union(second).size;
}

/** Waits for a pose far from `idle`, and then for one far from that, which no held pose can give. */
export async function watchRun(page: Page, idle: Sighting, sky = 0): Promise<void> {
  const stride = await watchFigure(page, "him start", (seen) => difference(seen, idle) > 0.4, { sky });
  for (let lap = 0, last = stride; lap < 3; lap++) {
    last = await watchFigure(page, "him run", (seen) => difference(seen, last) > 0.3, { sky });
  }
}

/** Several looks in a row must agree, since a change of quality alters the picture too. */
export async function watchGround(page: Page, motion: "stand still" | "go by"): Promise<void> {
  // A light in the hand of one who breathes changes the ground too, but by far less than this in the mean.
  const MOVED = 0.3;
  let last: number[] | null = null, agreeing = 0;
  await watchFigure(page, `the ground ${motion}`, ({ corner }) => {
    const change = corner.reduce((sum, value, at) => sum + Math.abs(value - (last?.[at] ?? value)), 0) /
      corner.length;
    agreeing = last && (change > MOVED) === (motion === "go by") ? agreeing + 1 : 0;
    last = corner;
    return agreeing >= 3;
  });
}
