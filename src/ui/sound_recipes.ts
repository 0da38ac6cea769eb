// Each sound is a few voices: a tone, or filtered noise, whose pitch slides while it swells and dies away.

export interface Voice {
  /** An oscillator's shape, or the filter that noise goes through. */
  shape: "sine" | "triangle" | "sawtooth" | "square" | "lowpass" | "bandpass" | "highpass";
  /** At the start and at the end. */
  hertz: [number, number];
  gain: number;
  seconds: number;
  /** Seconds to full loudness. Without it the voice is struck. */
  swell?: number;
  delay?: number;
}

/** Struck metal rings at partials that are not multiples of each other. */
function metal(hertz: number, gain: number, seconds: number, delay = 0): Voice[] {
  return [1, 2.76, 5.4].map((ratio, index) => ({
    shape: "sine",
    hertz: [hertz * ratio, hertz * ratio],
    gain: gain / (index + 1) ** 1.5,
    seconds: seconds / (index + 1),
    delay,
  }));
}

/** A horn's note, in semitones above middle C. */
function horn(semitones: number, delay: number, seconds: number): Voice[] {
  const hertz = 261.63 * 2 ** (semitones / 12);
  return [
    { shape: "triangle", hertz: [hertz, hertz], gain: 0.16, seconds, swell: 0.03, delay },
    { shape: "sawtooth", hertz: [hertz * 1.004, hertz], gain: 0.03, seconds, swell: 0.05, delay },
  ];
}

export const RECIPES = {
  step: [
    { shape: "lowpass", hertz: [900, 250], gain: 0.35, seconds: 0.09 },
    { shape: "sine", hertz: [110, 55], gain: 0.12, seconds: 0.08 },
    { shape: "bandpass", hertz: [5200, 4200], gain: 0.04, seconds: 0.07, delay: 0.025 },
  ],
  land: [
    { shape: "lowpass", hertz: [700, 120], gain: 0.6, seconds: 0.22 },
    { shape: "sine", hertz: [95, 38], gain: 0.35, seconds: 0.2 },
    { shape: "bandpass", hertz: [4600, 3400], gain: 0.1, seconds: 0.16, delay: 0.03 },
  ],
  swing: [{ shape: "bandpass", hertz: [450, 2400], gain: 0.55, seconds: 0.3, swell: 0.11 }],
  draw: [
    { shape: "bandpass", hertz: [2600, 7500], gain: 0.2, seconds: 0.32, swell: 0.18 },
    ...metal(1900, 0.06, 0.7, 0.18),
  ],
  hit: [
    { shape: "highpass", hertz: [2500, 1200], gain: 0.25, seconds: 0.07 },
    { shape: "sine", hertz: [170, 55], gain: 0.35, seconds: 0.16 },
    ...metal(540, 0.17, 0.45),
  ],
  clash: [{ shape: "highpass", hertz: [4200, 2600], gain: 0.22, seconds: 0.05 }, ...metal(980, 0.16, 0.3)],
  parry: [
    { shape: "highpass", hertz: [5200, 3000], gain: 0.28, seconds: 0.06 },
    ...metal(1480, 0.2, 1.1),
    ...metal(2220, 0.1, 0.9, 0.03),
  ],
  hurt: [
    { shape: "lowpass", hertz: [1400, 150], gain: 0.6, seconds: 0.28 },
    { shape: "triangle", hertz: [190, 60], gain: 0.4, seconds: 0.35 },
    ...metal(260, 0.1, 0.25),
  ],
  roar: [
    { shape: "bandpass", hertz: [380, 520], gain: 0.22, seconds: 3, swell: 0.6 },
    { shape: "lowpass", hertz: [160, 110], gain: 0.4, seconds: 3, swell: 0.6 },
  ],
  windUp: [
    { shape: "sawtooth", hertz: [110, 520], gain: 0.07, seconds: 0.65, swell: 0.5 },
    { shape: "square", hertz: [165, 790], gain: 0.03, seconds: 0.65, swell: 0.5 },
  ],
  beacon: [
    { shape: "lowpass", hertz: [200, 1800], gain: 0.5, seconds: 1.1, swell: 0.25 },
    ...[392, 523.25, 783.99].flatMap((hertz, index) => metal(hertz, 0.16, 2.2, 0.15 + index * 0.16)),
  ],
  victory: [
    ...[-5, 0, 4].flatMap((note, index) => horn(note, index * 0.17, 0.4)),
    ...horn(7, 0.51, 0.7),
    ...horn(4, 0.9, 0.35),
    ...[0, 7, 12].flatMap((note) => horn(note, 1.08, 2.6)),
  ],
} satisfies Record<string, Voice[]>;

export type SoundName = keyof typeof RECIPES;
