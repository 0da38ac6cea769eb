// What the page says outside play: loading, passing messages, and the error that stops everything.
import { button, element, textOf, whenChanged } from "./dom.ts";
import { icon } from "./icons.ts";

export interface Loading {
  /** True until the first load is done. That one covers the page; later ones are a small bar over the game. */
  readonly first: boolean;
  show(fraction: number, label?: string): void;
  hide(): void;
}

export function createLoading(parent: HTMLElement): Loading {
  const fill = element("div", "fill");
  const bar = element("div", "bar", fill);
  bar.role = "progressbar";
  bar.ariaLabel = "Loading";
  const caption = element("p", "", "Loading");
  const root = element("div", "loading cover", crest(), element("h1", "", "Footwork"), bar, caption);
  parent.append(root);

  const setCaption = textOf(caption);
  const setPercent = whenChanged((percent: number) => {
    fill.style.scale = `${percent / 100} 1`;
    bar.ariaValueNow = String(percent);
  });
  return {
    get first(): boolean {
      return root.classList.contains("cover");
    },
    show(fraction: number, label = "Loading"): void {
      root.hidden = false;
      setPercent(Math.round(Math.min(1, fraction || 0) * 100));
      setCaption(label);
    },
    hide(): void {
      root.hidden = true;
      root.className = "loading plate";
    },
  };
}

export function crest(): HTMLElement {
  return element("div", "crest", icon("shield", "blade"));
}

/** Only the first is shown, since later errors are mostly its consequences. */
export function showFatal(parent: HTMLElement, message: string): void {
  if (parent.querySelector(".fatal")) return;
  const reload = button("item", () => location.reload(), "Reload");
  const title = element("h2", "", "Footwork cannot run");
  const panel = element("div", "fatal cover", crest(), title, element("p", "", message), reload);
  panel.role = "alert";
  parent.append(panel);
}

export type ToastKind = "info" | "warning" | "error";

const TOAST_SECONDS: Record<ToastKind, number> = { info: 3, warning: 8, error: 20 };
const MAX_TOASTS = 4;

export interface Toasts {
  /** Shows a message for a while, or until it is clicked. */
  toast(message: string, kind?: ToastKind): void;
  dismissErrors(): void;
}

export function createToasts(parent: HTMLElement): Toasts {
  const list = element("div", "toasts");
  list.ariaLive = "polite";
  parent.append(list);

  function show(message: string, kind: ToastKind = "info"): void {
    [...list.children].find((shown) => shown.textContent === message)?.remove();
    const toast = element("p", `toast plate ${kind}`, message);
    if (kind === "error") toast.role = "alert";
    toast.addEventListener("click", () => toast.remove());
    setTimeout(() => toast.remove(), TOAST_SECONDS[kind] * 1000);
    list.append(toast);
    // A run of warnings must not push an error out.
    if (list.children.length > MAX_TOASTS) (list.querySelector(":not(.error)") ?? list.children[0]).remove();
  }

  return {
    toast: show,
    dismissErrors: () => list.querySelectorAll(".error").forEach((toast) => toast.remove()),
  };
}
