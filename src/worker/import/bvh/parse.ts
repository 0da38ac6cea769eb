// A BVH file's joints and its table of motion. An error names the line.
import type { Report } from "../gltf/report.ts";
import { checkNodeCount } from "../limits.ts";
import { quote } from "../../../protocol/quote.ts";

const CHANNEL = /^([xyz])(position|rotation|scale)$/i;
const NUMBER = /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i;
/** Seconds: 10,000 frames a second, and one a minute. */
const FRAME_TIMES = [1e-4, 60];

export interface BvhChannel {
  kind: "position" | "rotation" | "scale";
  axis: number;
  /** Its place in a frame. */
  column: number;
}

export interface BvhJoint {
  name: string;
  /** An earlier joint, or -1. */
  parent: number;
  offset: number[];
  channels: BvhChannel[];
}

export interface Bvh {
  joints: BvhJoint[];
  /** Seconds. */
  frameTime: number;
  /** One number for each channel: degrees, or a length in the file's unit. */
  frames: Float32Array[];
}

/** The words of a text, which know their lines. */
class Words {
  readonly #pattern = /[{}]|:|[^\s{}:]+/g;
  #match: RegExpExecArray | null = null;
  #end = 0;

  constructor(private readonly text: string, private readonly report: Report) {}

  /** `undefined` at the end of the file. */
  next(): string | undefined {
    this.#pattern.lastIndex = this.#end;
    this.#match = this.#pattern.exec(this.text);
    this.#end = this.#match ? this.#pattern.lastIndex : this.text.length;
    return this.#match?.[0];
  }

  /** Up to a brace or the end of the line, since a name may have spaces and colons. */
  name(): string {
    const pattern = /[^\r\n{]*/y;
    pattern.lastIndex = this.#end;
    const [name] = pattern.exec(this.text)!;
    this.#end += name.length;
    return name.trim();
  }

  /** Whether only blanks come before the next line. */
  endsLine(): boolean {
    const pattern = /[^\S\r\n]*([\r\n]|$)/y;
    pattern.lastIndex = this.#end;
    return pattern.test(this.text);
  }

  expect(...wanted: string[]): void {
    for (const word of wanted) {
      if (this.next()?.toUpperCase() !== word.toUpperCase()) this.refuse(quote(word));
    }
  }

  number(what: string): number {
    return this.asNumber(this.next(), what);
  }

  /** Programs in many countries write a decimal comma. With spaces between numbers, it can be nothing else. */
  asNumber(word: string | undefined, what: string): number {
    const plain = word?.replace(",", ".") ?? "";
    return NUMBER.test(plain) && Number.isFinite(Math.fround(+plain)) ? +plain : this.refuse(what);
  }

  refuse(expected: string, found = quote(this.#match?.[0])): never {
    if (!this.#match) this.report.refuse(`truncated: expected ${expected}, found the end of the file`);
    const line = this.text.slice(0, this.#match.index).split(/\r\n?|\n/).length;
    this.report.refuse(`line ${line}: expected ${expected}, found ${found}`);
  }
}

export function parseBvh(text: string, report: Report): Bvh {
  // Comments, and the end-of-file mark of DOS, are blanked so that lines keep their numbers.
  const words = new Words(text.replace(/^[ \t]*(#|\/\/).*|\cZ\s*$/gm, ""), report);
  words.expect("HIERARCHY");
  const joints = parseJoints(words, report);
  words.expect("Frames", ":");
  const declared = words.number("the number of frames");
  words.expect("Frame", "Time", ":");
  const frameTime = words.number("the seconds in a frame");
  if (frameTime < FRAME_TIMES[0] || frameTime > FRAME_TIMES[1]) {
    words.refuse(`a frame time from ${FRAME_TIMES.join(" to ")} seconds`);
  }
  const frames = parseFrames(
    words,
    joints.reduce((count, { channels }) => count + channels.length, 0),
    report,
  );
  if (frames.length === 0) report.refuse("it has a skeleton and no frames of motion");
  if (frames.length !== declared) {
    report.warn(`it says that it has ${declared} frames, and has ${frames.length}, which are played`);
  }
  return { joints, frameTime, frames };
}

/** Reads up to and including MOTION. It does not recurse, as a chain may be 20,000 joints long. */
function parseJoints(words: Words, report: Report): BvhJoint[] {
  const joints: BvhJoint[] = [];
  let open = -1;
  let columns = 0;
  for (;;) {
    const word = words.next()?.toUpperCase();
    if (open < 0 ? word === "ROOT" : word === "JOINT" || word === "END") {
      const name = words.name();
      words.expect("{");
      checkNodeCount(report.file, joints.length + 1);
      open = joints.push({
        name: word === "END" ? "End Site" : name,
        parent: open,
        offset: [0, 0, 0],
        channels: [],
      }) - 1;
    } else if (open < 0) {
      if (word === "MOTION" && joints.length > 0) return joints;
      words.refuse(joints.length > 0 ? "ROOT or MOTION" : "ROOT");
    } else if (word === "OFFSET") {
      joints[open].offset = [0, 1, 2].map(() => words.number("three numbers after OFFSET"));
    } else if (word === "CHANNELS") {
      for (let left = words.number("the number of channels"); left > 0; left--) {
        const [, axis, kind] = CHANNEL.exec(words.next() ?? "") ??
          words.refuse("a channel, such as Xrotation");
        joints[open].channels.push({
          kind: kind.toLowerCase() as BvhChannel["kind"],
          axis: "xyz".indexOf(axis.toLowerCase()),
          column: columns++,
        });
      }
    } else if (word === "}") open = joints[open].parent;
    else words.refuse("OFFSET, CHANNELS, JOINT, End Site or }");
  }
}

/** What a typed array takes, beyond its numbers. */
const BYTES_PER_FRAME = 128;

function parseFrames(words: Words, columns: number, report: Report): Float32Array[] {
  if (columns === 0) report.refuse("its joints have no channels");
  const frames: Float32Array[] = [];
  for (let first = words.next(); first !== undefined; first = words.next()) {
    report.reserve(columns * Float32Array.BYTES_PER_ELEMENT + BYTES_PER_FRAME);
    const frame = new Float32Array(columns);
    const expected = `${columns} numbers in frame ${frames.length + 1}`;
    for (let column = 0; column < columns; column++) {
      frame[column] = words.asNumber(column === 0 ? first : words.next(), expected);
    }
    // A frame may be wrapped over several lines, but one that ends within a line has lost or gained a number.
    if (!words.endsLine()) words.refuse(`${expected} and then the end of a line`, "more");
    frames.push(frame);
  }
  return frames;
}
