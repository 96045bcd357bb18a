// Finding and making elements. Children are nodes or strings and never markup, so whatever comes
// from a user's file stays text.

/** The element of page.html with this id. */
export function find<T extends Element>(id: string, type: new () => T): T {
  const found = document.getElementById(id);
  if (!(found instanceof type)) {
    throw new Error(`The page has no ${type.name} named ${id}.`);
  }
  return found;
}

export function make<K extends keyof HTMLElementTagNameMap>(
  tag: K,
  properties: Partial<HTMLElementTagNameMap[K]> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[K] {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

export function onClick(id: string, act: () => void): HTMLButtonElement {
  const button = find(id, HTMLButtonElement);
  button.addEventListener("click", act);
  return button;
}

/** Leaves the element alone if it has this text already, since most callers run in each frame. */
export function setText(element: Element, text: string): void {
  if (element.textContent !== text) {
    element.textContent = text;
  }
}

export function octal(value: number, digits: number): string {
  return value.toString(8).padStart(digits, "0");
}
