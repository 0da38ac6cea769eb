// Small helpers over the DOM. Strings only ever become text nodes, so nothing from a file can become markup.

export type Child = Node | string;

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  className: string,
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

export function button(className: string, press: () => void, ...children: Child[]): HTMLButtonElement {
  const made = element("button", className, ...children);
  made.addEventListener("click", press);
  return made;
}

/** Wraps a DOM write so that it can be asked for on every frame and happens only when its value changes. */
export function whenChanged<Value>(write: (value: Value) => void): (value: Value) => void {
  let written: Value | undefined;
  return (value) => {
    if (value !== written) write(written = value);
  };
}

export function textOf(target: HTMLElement): (text: string) => void {
  return whenChanged((text) => target.textContent = text);
}

export function visibilityOf(target: HTMLElement): (visible: boolean) => void {
  return whenChanged((visible) => target.hidden = !visible);
}

/** Offers text to the player as a file to save. */
export function download(name: string, text: string): void {
  const link = element("a", "");
  link.href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
