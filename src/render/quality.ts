// The levels of quality that a player or the governor chooses among.

export type Tier = "low" | "medium" | "high";
export type Quality = "auto" | Tier;

export interface Settings {
  readonly tier: Tier;
  /** The canvas is drawn with at most this many pixels, and stretched. */
  readonly maxPixels: number;
  /** Samples a pixel; 0 turns anti-aliasing off. */
  readonly samples: number;
  /** Soft shadows, smooth texture filtering, and light for each pixel of matte surfaces too. */
  readonly rich: boolean;
  /** Texels across the shadow map of moving things; 0 turns all shadows off. */
  readonly shadowSize: number;
  /** Metres from the middle of that map to its edge. */
  readonly shadowReach: number;
  /** Texels across the shadow map of scenery. */
  readonly sceneryShadowSize: number;
  /** How many pixels a simplified mesh may be off by. */
  readonly detailTolerance: number;
  /** Metres beyond which things of about a character's size are left out. */
  readonly smallThingRange: number;
  readonly maxLights: number;
}

/** The most lights that any tier draws. */
export const MAX_LIGHTS = 8;

export const TIERS: Readonly<Record<Tier, Settings>> = {
  low: {
    tier: "low",
    maxPixels: 1024 * 576,
    samples: 0,
    rich: false,
    shadowSize: 1024,
    shadowReach: 12,
    sceneryShadowSize: 2048,
    detailTolerance: 2,
    smallThingRange: Infinity,
    maxLights: 3,
  },
  medium: {
    tier: "medium",
    maxPixels: 1920 * 1080,
    samples: 4,
    rich: true,
    shadowSize: 1024,
    shadowReach: 14,
    sceneryShadowSize: 2048,
    detailTolerance: 1.5,
    smallThingRange: Infinity,
    maxLights: 4,
  },
  high: {
    tier: "high",
    maxPixels: 3840 * 2160,
    samples: 4,
    rich: true,
    shadowSize: 2048,
    shadowReach: 22,
    sceneryShadowSize: 4096,
    detailTolerance: 1,
    smallThingRange: Infinity,
    maxLights: MAX_LIGHTS,
  },
};

/** With so few pixels, a smaller shadow map is not missed, and nor is a far robot. */
const THRIFTY: Settings = { ...TIERS.low, shadowSize: 512, shadowReach: 8, smallThingRange: 36 };

/** The governor's steps, cheapest first. */
export const LADDER: readonly Settings[] = [
  { ...THRIFTY, maxPixels: 416 * 234 },
  { ...THRIFTY, maxPixels: 512 * 288 },
  { ...THRIFTY, maxPixels: 640 * 360 },
  { ...TIERS.low, maxPixels: 832 * 468 },
  TIERS.low,
  { ...TIERS.low, maxPixels: 1280 * 720 },
  { ...TIERS.medium, maxPixels: 1536 * 864 },
  TIERS.medium,
  { ...TIERS.high, maxPixels: 2560 * 1440 },
  TIERS.high,
];

/** Where the governor starts and what it aims for: 60 frames a second on a GPU, and 20 to 40 in software. */
export const PACING = {
  hardware: { firstStep: 8, slowMs: 21, fastMs: 17.5, sharesProcessor: false },
  software: { firstStep: 2, slowMs: 52, fastMs: 25, sharesProcessor: true },
} as const;

export function isSoftware(rendererName: string): boolean {
  return /swiftshader|llvmpipe|softpipe|software|basic render/i.test(rendererName);
}
