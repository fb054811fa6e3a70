/** One run: the answer, in the order of the program's text, beside the viewer. */
import { actingRow, button, card, h, numberCell, numberTable, type Child } from "./dom";
import type { Finding, Histogram, Line, Run, Scene, Showing } from "./records";
import { savePage, savingButtons } from "./saving";
import { Viewer } from "./viewer/viewer";
import * as words from "./words";

/** `isClose` brings the camera near enough to see the corner rays. */
type GoTo = (frame: number, isClose?: boolean) => void;

export interface RunPage {
  element: HTMLElement;
  dispose(): void;
}

function timeFigure(label: string, seconds: number | null | undefined, aside?: Child): Child {
  if (seconds == null) return null;
  const note = aside && h("span", { class: "aside" }, aside);
  return h("div", {}, h("dt", {}, label), h("dd", {}, words.clock(seconds, 6), note));
}

function answer(run: Run, scene: Scene | null, actions: HTMLElement[]): HTMLElement {
  const player = words.playerName(run);
  const course = scene?.words.course ?? words.courseName(run);
  const reason = scene && words.forThePage(scene.words.reason);
  const doubt = run.uncertainty ? `± ${run.uncertainty.toFixed(6)} s` : null;
  return h(
    "section",
    { class: `card answer ${words.tone(run.verdict)}`, "aria-label": "Verdict" },
    h(
      "div",
      {},
      h("h1", { tabindex: "-1" }, words.capitalised(run.verdict)),
      h("p", { class: "reason" }, reason ? `${words.capitalised(reason)}.` : "\u00a0"),
      ["mismatch", "review"].includes(run.verdict) &&
        run.error &&
        h("p", {}, words.forThePage(run.error.message)),
      h("p", {}, h("strong", {}, course), course && player && ", by ", h("bdi", {}, player)),
      h(
        "p",
        { class: "aside" },
        h("bdi", {}, words.runName(run)),
        scene?.words.recording && ` · ${scene.words.recording}`,
      ),
    ),
    h(
      "div",
      { class: "figures" },
      h(
        "dl",
        {},
        timeFigure("Rebuilt", run.time, doubt),
        timeFigure("Claimed", run.claimed_time),
        timeFigure("Database", run.record?.time),
      ),
      h("div", { class: "row" }, ...actions),
    ),
  );
}

function checks(run: Run): Child {
  const marks: Record<string, string> = { passed: "✓", flagged: "!" };
  const items = (run.checks ?? []).map(({ name, outcome, detail }) =>
    h(
      "li",
      { class: words.tone(outcome) },
      h("span", { class: "mark", role: "img", "aria-label": outcome }, marks[outcome] ?? "–"),
      h(
        "div",
        {},
        h("strong", {}, words.capitalised(name)),
        outcome === "not-checked" && h("span", { class: "aside" }, " not checked"),
        h("p", {}, detail && words.forThePage(detail)),
      ),
    ),
  );
  return (
    items.length > 0 &&
    run.verdict !== "unreadable" &&
    card("Checks", h("ul", { class: "checks" }, ...items))
  );
}

function findingItem(finding: Finding, goTo: GoTo | null): HTMLElement {
  const { frame } = finding;
  const time = finding.time === null ? "" : `, ${words.clock(finding.time)}`;
  const content = [
    h("span", { class: `badge ${words.tone(finding.severity)}` }, finding.severity),
    h("strong", {}, finding.code),
    finding.accepted && h("span", { class: "aside" }, "accepted"),
    frame !== null && h("span", { class: "place" }, `frame ${frame}${time}`),
    h("span", { class: "message" }, words.forThePage(finding.message)),
  ];
  if (frame === null || !goTo) return h("li", {}, h("div", { class: "finding" }, ...content));
  const opener = h("button", { type: "button", class: "finding" }, ...content);
  opener.onclick = () => goTo(frame);
  return h("li", {}, opener);
}

function findings(run: Run, goTo: GoTo | null): Child {
  const items = run.findings.map((finding) => findingItem(finding, goTo));
  return items.length > 0 && card("Findings", h("ul", { class: "findings scrolls" }, ...items));
}

/** What needs a look comes first. */
function checksAndFindings(run: Run, goTo: GoTo | null): Child[] {
  const cards = [checks(run), findings(run, goTo)];
  return run.findings.some(words.isFlagged) ? cards.reverse() : cards;
}

function splits({ run, scene, ghost }: Showing, goTo: GoTo): Child {
  if (!run.start || !run.end) return null;
  const row = (
    type: string,
    number: number | null,
    name: string,
    frame: number,
    time: number | null,
  ): HTMLElement => {
    const rays = scene.rays.find(({ crossing }) => crossing === type);
    const gap = ghost?.comparison.splits.find(
      (s) => s.type === type && (type === "end" || s.number === number),
    )?.gap;
    const cells = [numberCell(words.clock(time))];
    if (ghost) cells.push(numberCell(words.signed(gap, 3)));
    return actingRow(name, () => goTo(rays?.frame ?? frame, rays !== undefined), ...cells);
  };
  const rows = [
    row("start", null, "Start", run.start.frame, 0),
    ...(run.splits ?? []).map((s) => row(s.type, s.number, words.splitName(s), s.frame, s.time)),
    row("end", null, "Finish", run.end.frame, run.time),
  ];
  return card("Splits", numberTable(["Place", "Time", ...(ghost ? ["Gap"] : [])], rows));
}

function jumps(showing: Showing, goTo: GoTo): Child {
  const rows = showing.jumps.map((jump) => {
    const cells = [
      words.clock(jump.time, 2),
      words.figure(jump.speed),
      words.signed(jump.speed_gained),
      words.signed(jump.height_gained),
      words.figure(jump.strafes),
      words.percent(jump.sync),
      words.percent(jump.gain),
    ];
    return actingRow(`Jump ${jump.jump}`, () => goTo(jump.frame), ...cells.map(numberCell));
  });
  const headings = ["Jump", "Time", "Speed", "Gained", "Height", "Strafes", "Sync", "Gain"];
  return rows.length > 0 && card("Jumps", numberTable(headings, rows));
}

function histogram({ name, first, counts }: Histogram): HTMLElement {
  const highest = Math.max(...counts, 1);
  const total = counts.reduce((sum, count) => sum + count, 0);
  const readings = counts.map((count, i) => `${count} at ${words.signed(first + i)}`);
  const bars = counts.map((count, i) => {
    const bar = h("i", { title: readings[i] ?? "", class: first + i === 0 ? "zero" : "" });
    bar.style.setProperty("--share", `${(100 * count) / highest}%`);
    return bar;
  });
  const label = readings.filter((_, i) => counts[i]).join(", ");
  const ticks = [first, 0, first + counts.length - 1].map((tick) =>
    h("span", {}, words.signed(tick)),
  );
  const title = words.capitalised(name.replace("_", " "));
  return h(
    "figure",
    { class: "histogram" },
    h("figcaption", {}, h("strong", {}, title), h("span", { class: "aside" }, ` ${total} in all`)),
    h("div", { class: "bars", role: "img", "aria-label": label }, ...bars),
    h("div", { class: "ticks aside" }, ...ticks),
  );
}

function histograms({ histograms: all }: Scene): Child {
  const note =
    "By how many frames each key press or release trails the turn of the view, or the other " +
    "key's release. It is negative if the key comes first. A person's strafes spread over several bars.";
  return (
    all.length > 0 && card("Strafe timing", h("p", { class: "aside" }, note), ...all.map(histogram))
  );
}

function lines(title: string, all: Line[]): Child {
  const rows = all.map(({ name, amount, text }) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, name),
      amount !== null && numberCell(amount),
      h("td", {}, words.forThePage(text)),
    ),
  );
  return rows.length > 0 && card(title, h("table", { class: "lines" }, ...rows));
}

function actionsFor(showing: Showing): HTMLElement[] {
  const { run, scene } = showing;
  const stem = (run.file.split("/").at(-1) ?? "run").replace(/\.\w+$/, "");
  const texts = {
    json: `${JSON.stringify([run])}\n`,
    csv: scene.words.csv,
    markdown: scene.words.markdown,
  };
  return [
    ...savingButtons(stem, (format) => Promise.resolve(texts[format])),
    button("Save as a page", () => savePage(stem, showing)),
  ];
}

/** The answer alone, while the rest is being worked out. */
export function earlyRunPage(run: Run): RunPage {
  const waiting = h("div", { class: "card waiting aside" }, "Loading the run…");
  const side = h("div", { class: "side" }, ...checksAndFindings(run, null));
  const element = h("div", { class: "run" }, answer(run, null, []), side, waiting);
  return { element, dispose: () => undefined };
}

export function runPage(showing: Showing, ghostMenu: Child): RunPage {
  const { run, scene } = showing;
  const viewer = scene.frames && new Viewer(showing, scene.frames, ghostMenu);
  const goTo: GoTo = (frame, isClose) => viewer?.goTo(frame, isClose ?? false);
  const element = h(
    "div",
    { class: viewer ? "run" : "run unseen" },
    answer(run, scene, actionsFor(showing)),
    h("div", { class: "side" }, ...checksAndFindings(run, viewer && goTo), splits(showing, goTo)),
    viewer?.element,
    h(
      "div",
      { class: "below" },
      jumps(showing, goTo),
      histograms(scene),
      lines("How the time adds up", scene.words.working),
      lines("What it rests on", scene.words.basis),
    ),
  );
  return { element, dispose: () => viewer?.dispose() };
}
