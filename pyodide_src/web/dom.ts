type Child = Node | string | null | undefined | false;

/** Makes an element. String children become text, never markup. */
export function h<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Record<string, string | number | boolean | null | undefined> = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value === true) element.setAttribute(name, "");
    else if (value !== false && value != null) element.setAttribute(name, String(value));
  }
  element.append(...children.filter((child): child is Node | string => Boolean(child)));
  return element;
}

export function button(name: string, onClick: () => void, className = ""): HTMLButtonElement {
  const element = h("button", { type: "button", class: `live-button ${className}`.trim() }, name);
  element.addEventListener("click", () => {
    if (element.getAttribute("aria-disabled") !== "true") onClick();
  });
  return element;
}

/** Turns a `button` on or off. Unlike `disabled`, this leaves it the keyboard's focus. */
export function enable(element: HTMLButtonElement, on: boolean): void {
  element.setAttribute("aria-disabled", String(!on));
}

export function select(label: string, options: [value: string | number, text: string][]) {
  const items = options.map(([value, text]) => h("option", { value }, text));
  return h("select", { "aria-label": label }, ...items);
}

export function download(name: string, content: Blob): void {
  const href = URL.createObjectURL(content);
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
