/** What the page has been given, by kind, and what it cannot use. */
import { button, h } from "./dom";
import { TYPED_OPTIONS, type Entry, type Library } from "./library";
import type { Role } from "./records";
import { counted, forThePage } from "./words";

const MAX_LISTED = 3;

const KINDS: { title: string; roles: Role[]; lack: string | null }[] = [
  { title: "Runs", roles: ["replay", "archive"], lack: "Add a replay, a demo or an archive." },
  { title: "Zones", roles: ["zones"], lack: "Add them to re-time runs." },
  { title: "Map", roles: ["map"], lack: "Add its .bsp." },
  { title: "Records", roles: ["records"], lack: "Add a database." },
  { title: "Styles", roles: ["styles"], lack: null },
  { title: "Profile", roles: ["profile"], lack: null },
];

export function filesPanel(library: Library, changed: () => void): HTMLElement {
  const remover = (entries: Entry[], name: string): HTMLElement => {
    const remove = (): void => {
      const gone = new Set(entries);
      library.entries = library.entries.filter((entry) => !gone.has(entry));
      changed();
    };
    return button("×", remove, { class: "remove", "aria-label": `Remove ${name}` });
  };
  const chip = (name: string, entries: Entry[], isUnused = false): HTMLElement => {
    const text = isUnused ? `${name} (not used)` : name;
    return h("span", { class: "chip" }, h("span", { title: text }, text), remover(entries, name));
  };

  const kinds = KINDS.map(({ title, roles, lack }) => {
    const entries = library.withRole(...roles);
    if (entries.length === 0 && lack === null) return null;
    const isUnused = (entry: Entry): boolean => roles.some((r) => library.isSuperseded(entry, r));
    const chips =
      entries.length > MAX_LISTED
        ? [chip(counted(entries.length, "file"), entries)]
        : entries.map((entry) => chip(entry.path, [entry], isUnused(entry)));
    return h(
      "div",
      { class: "kind", role: "group", "aria-label": title },
      h("h3", {}, title),
      ...chips,
      entries.length === 0 && h("span", { class: "aside" }, lack),
      entries.length > 0 && roles.includes("zones") && ownZonesBox(library, changed),
    );
  });

  const unused = library.entries.filter(({ problem }) => problem !== null);
  const problems = h(
    "details",
    { class: "problems", ...(unused.length <= MAX_LISTED && { open: "" }) },
    h("summary", {}, `${counted(unused.length, "file")} not used`),
    h(
      "ul",
      {},
      ...unused.map((e) => h("li", {}, forThePage(e.problem ?? ""), remover([e], e.path))),
    ),
  );
  return h(
    "section",
    { class: "card files", "aria-label": "Files" },
    ...kinds,
    typedOptions(library, changed),
    unused.length > 0 && problems,
  );
}

function ownZonesBox(library: Library, changed: () => void): HTMLElement {
  const box = h("input", { type: "checkbox", id: "own-zones" });
  box.checked = library.zonesAreOwn;
  box.onchange = () => {
    library.zonesAreOwn = box.checked;
    changed();
  };
  const title = "Otherwise they count as published, and may differ from those that timed the run.";
  return h("label", { class: "aside", title }, box, "These are the server's own");
}

function typedOptions(library: Library, changed: () => void): HTMLElement {
  const fields = TYPED_OPTIONS.map(([option, label, placeholder]) => {
    const field = h("input", { type: "text", id: `option-${option}`, placeholder });
    field.value = library.typed.get(option) ?? "";
    field.onchange = () => {
      library.typed.set(option, field.value.trim());
      changed();
    };
    return h("label", {}, label, field);
  });
  return h(
    "details",
    { class: "typed", ...([...library.typed.values()].some(Boolean) && { open: "" }) },
    h("summary", {}, "Options"),
    h("div", {}, ...fields),
  );
}
