// The sheet itself: a heading, and labelled panels in rows.

/** Pixels. */
export const VIEW = { width: 164, height: 240 };
const LINE = 17;
const GAP = 4;
const LABEL = 22;

export class Board {
  readonly #context: CanvasRenderingContext2D;
  readonly #top: number;

  /** Each of the `panels` holds `views` pictures side by side. */
  constructor(heading: readonly string[], panels: number, readonly columns: number, readonly views: number) {
    const canvas = document.createElement("canvas");
    this.#top = heading.length * LINE + 2 * GAP;
    canvas.width = columns * (views * VIEW.width + GAP) + GAP;
    canvas.height = this.#top + Math.ceil(panels / columns) * (VIEW.height + LABEL);
    this.#context = canvas.getContext("2d", { willReadFrequently: true })!;
    this.#context.fillStyle = "#1b1e24";
    this.#context.fillRect(0, 0, canvas.width, canvas.height);
    heading.forEach((line, index) => this.#write(line, GAP, (index + 1) * LINE, canvas.width, index === 0));
  }

  label(panel: number, title: string, caption: string): void {
    const [x, y] = this.#corner(panel);
    const room = this.views * VIEW.width;
    const used = this.#write(title, x, y + LINE, room * 0.7, true) + 2 * GAP;
    this.#write(caption, x + used, y + LINE, room - used, false);
  }

  paste(panel: number, view: number, picture: CanvasImageSource): void {
    const [x, y] = this.#corner(panel);
    this.#context.drawImage(picture, x + view * VIEW.width, y + LABEL, VIEW.width, VIEW.height);
  }

  toDataUrl(): string {
    return this.#context.canvas.toDataURL("image/png");
  }

  #corner(panel: number): [number, number] {
    return [
      GAP + panel % this.columns * (this.views * VIEW.width + GAP),
      this.#top + Math.floor(panel / this.columns) * (VIEW.height + LABEL),
    ];
  }

  /** Squeezes the text into `room` if it must, and returns the width that it took. */
  #write(text: string, x: number, y: number, room: number, bold: boolean): number {
    this.#context.font = `${bold ? "bold " : ""}13px sans-serif`;
    this.#context.fillStyle = bold ? "#fff" : "#c4cad4";
    this.#context.fillText(text, x, y, room);
    return Math.min(this.#context.measureText(text).width, room);
  }
}
