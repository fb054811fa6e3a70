/** Making elements. A string always becomes text, never markup. */

export type Child = Node | string | null | false | undefined;

export function h<K extends keyof HTMLElementTagNameMap>(
  tag: K,
  attributes: Record<string, string> = {},
  ...children: Child[]
): HTMLElementTagNameMap[K] {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  fill(element, ...children);
  return element;
}

export function fill(element: Element, ...children: Child[]): void {
  element.replaceChildren(...children.filter((child): child is Node | string => Boolean(child)));
}

export function button(
  label: Child,
  action: () => unknown,
  attributes: Record<string, string> = {},
): HTMLButtonElement {
  const element = h("button", { type: "button", ...attributes }, label);
  element.onclick = () => void action();
  return element;
}

export function card(title: string, ...children: Child[]): HTMLElement {
  return h("section", { class: "card", "aria-label": title }, h("h2", {}, title), ...children);
}

/** A menu of values with their labels. */
export function menu(
  label: string,
  options: [value: string, text: string][],
  chosen: string,
  choose: (value: string) => void,
): HTMLSelectElement {
  const element = h("select", { "aria-label": label });
  for (const [value, text] of options)
    element.add(new Option(text, value, false, value === chosen));
  element.onchange = () => choose(element.value);
  return element;
}

/** Buttons of which one is pressed. */
export function switcher<T extends string>(
  label: string,
  options: readonly T[],
  chosen: T,
  choose: (value: T) => void,
): HTMLElement {
  const group = h("div", { class: "switcher", role: "group", "aria-label": label });
  for (const option of options) {
    const press = (): void => {
      for (const other of group.children)
        other.setAttribute("aria-pressed", String(other.textContent === option));
      choose(option);
    };
    group.append(button(option, press, { "aria-pressed": String(option === chosen) }));
  }
  return group;
}

/** A row that acts on a click anywhere. Its first cell is a button, for the keyboard. */
export function actingRow(first: string, action: () => void, ...cells: HTMLElement[]): HTMLElement {
  const opener = h("button", { type: "button", class: "link" }, first);
  const row = h("tr", { class: "acts" }, h("td", {}, opener), ...cells);
  row.onclick = action;
  return row;
}

export function numberCell(text: string): HTMLElement {
  return h("td", { class: "number" }, text);
}

/** A table whose columns are all numbers but the first. */
export function numberTable(headings: string[], rows: HTMLElement[]): HTMLElement {
  const cells = headings.map((text, i) => h("th", i > 0 ? { class: "number" } : {}, text));
  const table = h("table", {}, h("thead", {}, h("tr", {}, ...cells)), h("tbody", {}, ...rows));
  return h("div", { class: "scrolls" }, table);
}

/** A message that shows for a moment, and is read out. */
export function toast(text: string): void {
  document.querySelector(".toast")?.remove();
  const element = h("div", { class: "toast", role: "status" }, text);
  document.body.append(element);
  setTimeout(() => element.remove(), 4000);
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
