/** Filled shapes on a grid of 24. */
const PATHS = {
  shield: "M12 1.5c2.6 1.6 5.6 2.3 9 2.3v7.7c0 5-3.4 8.8-9 11.5-5.6-2.7-9-6.5-9-11.5V3.8c3.4 0 6.4-.7 9-2.3z",
  blade: "M12 4l1.3 1.8V14H16v1.5h-3.2v2.7l.5.9L12 20.3l-1.3-1.2.5-.9v-2.7H8V14h2.7V5.8z",
  flame:
    "M12.5 1c.4 4.2 7 6.8 7 14a7.5 7.5 0 0 1-15 0c0-2.8 1.3-4.8 3-6.4.2 1.6.8 2.6 1.7 3.2C8.8 7.6 9.8 3.6 12.5 1z",
  attack: "M22 2l-1 5L11 16.5l2 2-1.5 1.5-3-3L5 20.5 5 22H2v-3h1.5L7 15.5l-3-3L5.5 11l2 2L17 3z",
  jump: "M12 2l8 8h-5v6H9v-6H4zM6 19h12v3H6z",
  dodge: "M2 4h4.5l7 8-7 8H2l7-8zM11 4h4.5l7 8-7 8H11l7-8z",
  draw: "M10 2h4l-.8 5H18v2.5H6V7h4.8zM9.5 11h5v8L12 23l-2.5-4z",
  guard: "M12 2l8 2.5v7c0 4.4-3 8-8 10.5-5-2.5-8-6.1-8-10.5v-7z",
  heavy:
    "M12 0l2.2 6.7 6.3-3.2-3.2 6.3L24 12l-6.7 2.2 3.2 6.3-6.3-3.2L12 24l-2.2-6.7-6.3 3.2 3.2-6.3L0 12l6.7-2.2-3.2-6.3 6.3 3.2z",
  lock:
    "M12 2a10 10 0 1 0 0 20 10 10 0 0 0 0-20zM12 4.5a7.5 7.5 0 0 1 0 15 7.5 7.5 0 0 1 0-15zM12 8.5a3.5 3.5 0 1 0 0 7 3.5 3.5 0 0 0 0-7z",
  pause: "M6 4h4v16H6zM14 4h4v16h-4z",
  diamond: "M12 1l9 11-9 11-9-11zM12 7.5L8.3 12l3.7 4.5 3.7-4.5z",
  arrow: "M23 12L4 22l5-10L4 2z",
} as const;

export type IconName = keyof typeof PATHS;

const SVG = "http://www.w3.org/2000/svg";

/** The shapes, drawn one over another. Each path has its name as its class. */
export function icon(...names: IconName[]): SVGSVGElement {
  const svg = document.createElementNS(SVG, "svg");
  svg.setAttribute("viewBox", "0 0 24 24");
  svg.setAttribute("aria-hidden", "true");
  for (const name of names) {
    const path = svg.appendChild(document.createElementNS(SVG, "path"));
    path.setAttribute("d", PATHS[name]);
    path.classList.add(name);
  }
  return svg;
}
