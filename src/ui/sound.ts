// Sound, synthesised as it is needed.
import { RECIPES, type SoundName, type Voice } from "./sound_recipes.ts";

export interface Sound {
  muted: boolean;
  /** `volume` is from 0 to 1. Silent until the player's first key, click or touch, as browsers require. */
  play(name: SoundName, volume?: number): void;
  /** Starts the audio device. Keys, clicks and touches do this by themselves. */
  wake(): void;
}

/** A gain that cannot be heard. Exponential ramps cannot reach zero. */
const SILENT = 1e-3;
/** Repeats of a short sound differ in pitch by up to this share, so that they do not drone. */
const PITCH_SPREAD = 0.16;
const TUNED: SoundName[] = ["beacon", "victory"];

export function createSound(muted: boolean): Sound {
  let output: GainNode | undefined;
  let context: AudioContext | undefined;

  function wake(): void {
    if (!context && !muted && "AudioContext" in globalThis) {
      context = new AudioContext();
      output = new GainNode(context);
      output.connect(new DynamicsCompressorNode(context)).connect(context.destination);
    }
    // After a call or a locked screen, iOS leaves it "interrupted" and not "suspended".
    if (context && context.state !== "running") context.resume().catch(() => {});
  }
  for (const gesture of ["keydown", "pointerup"]) addEventListener(gesture, wake);
  document.addEventListener("visibilitychange", () => context && !document.hidden && wake());

  return {
    wake,
    get muted(): boolean {
      return muted;
    },
    set muted(value: boolean) {
      muted = value;
      if (output) output.gain.value = muted ? 0 : 1;
    },
    play(name: SoundName, volume = 1): void {
      if (muted || !output || context?.state !== "running" || !(volume > 0)) return;
      synthesise(output, name, volume, TUNED.includes(name) ? 1 : 1 + (Math.random() - 0.5) * PITCH_SPREAD);
    },
  };
}

/** Plays a sound into `output`, starting now. */
export function synthesise(output: AudioNode, name: SoundName, volume = 1, pitch = 1): void {
  const { context } = output;
  for (const voice of RECIPES[name] as Voice[]) {
    const start = context.currentTime + (voice.delay ?? 0);
    const end = start + voice.seconds;
    const { source, node } = createVoice(context, voice.shape);
    node.frequency.setValueAtTime(voice.hertz[0] * pitch, start)
      .exponentialRampToValueAtTime(voice.hertz[1] * pitch, end);
    const envelope = new GainNode(context, { gain: 0 });
    envelope.gain.setValueAtTime(0, start)
      .linearRampToValueAtTime(voice.gain * volume, start + (voice.swell ?? 0.003))
      .exponentialRampToValueAtTime(SILENT * volume, end);
    node.connect(envelope).connect(output);
    source.start(start);
    source.stop(end);
  }
}

function createVoice(
  context: BaseAudioContext,
  shape: Voice["shape"],
): { source: AudioScheduledSourceNode; node: OscillatorNode | BiquadFilterNode } {
  if (shape !== "lowpass" && shape !== "bandpass" && shape !== "highpass") {
    const oscillator = new OscillatorNode(context, { type: shape });
    return { source: oscillator, node: oscillator };
  }
  const source = new AudioBufferSourceNode(context, { buffer: whiteNoise(), loop: true });
  const filter = new BiquadFilterNode(context, { type: shape });
  source.connect(filter);
  return { source, node: filter };
}

let noise: AudioBuffer | undefined;

function whiteNoise(): AudioBuffer {
  if (!noise) {
    noise = new AudioBuffer({ length: 48_000, sampleRate: 48_000 });
    noise.copyToChannel(Float32Array.from({ length: noise.length }, () => Math.random() * 2 - 1), 0);
  }
  return noise;
}
