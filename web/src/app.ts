/** The page's screens, and what leads from one to the next. */
import { button, fill, h, menu, messageOf, type Child } from "./dom";
import { bytesOfBase64, embeddedText } from "./embedded";
import { filesPanel } from "./files_panel";
import { Library } from "./library";
import { acceptDrops, pickButton } from "./picking";
import type { NamedFile } from "./program/messages";
import { Program } from "./program/program";
import { parseLines, showingOf, type Run, type Summary } from "./records";
import { earlyRunPage, runPage, type RunPage } from "./run_page";
import { RunTable } from "./run_table";
import { savingButtons, type Format } from "./saving";
import { clock, counted, forThePage, runName } from "./words";

const MAX_GHOSTS = 200;
const REDRAW_MILLISECONDS = 300;

export class App {
  readonly tools = h("div", { class: "row" });
  readonly element: HTMLElement;
  private readonly program = new Program();
  private library = new Library(this.program);
  private runs: Run[] = [];
  private page: RunPage | null = null;
  private shown: Run | null = null;
  /** Each is aborted by whatever supersedes it. */
  private checking = new AbortController();
  private opening = new AbortController();
  /** Drops are taken in turn, so that a quick second one loses nothing of the first. */
  private adding = Promise.resolve();

  private readonly files = h("div");
  private readonly status = h("div", { class: "status", role: "status" });
  private readonly screen = h("div");
  private readonly table = new RunTable(
    (run) => void this.open(run, null, true),
    savingButtons("ticktrace", (format) => this.write(format)),
  );

  constructor() {
    this.element = h("main", {}, this.files, this.status, this.screen);
    acceptDrops(this.take);
    this.clear();
  }

  private readonly take = (given: NamedFile[]): void => {
    this.adding = this.adding.then(() => this.add(given));
  };

  private async add(given: NamedFile[]): Promise<void> {
    const signal = this.begin(`Looking at ${counted(given.length, "file")}…`);
    const inputs = this.library.inputs().length;
    try {
      await this.library.add(given, signal);
      // New runs are wanted in the table; anything else adds to the run that is open.
      void this.check(this.library.inputs().length === inputs ? this.shown : null);
    } catch (error) {
      if (!signal.aborted) this.complain(messageOf(error));
    }
  }

  private async tryExample(): Promise<void> {
    const files = JSON.parse(await embeddedText("example")) as Record<string, string>;
    this.library.zonesAreOwn = true;
    this.take(
      Object.entries(files).map(([path, text]) => ({
        path,
        file: new File([bytesOfBase64(text)], path),
      })),
    );
  }

  private show(page: RunPage | null, ...content: Child[]): void {
    this.page?.dispose();
    this.page = page;
    fill(this.screen, ...content, page?.element);
  }

  private leaveRun(...content: Child[]): void {
    this.opening.abort();
    this.shown = null;
    this.show(null, ...content);
  }

  private clear(): void {
    this.checking.abort();
    this.library = new Library(this.program);
    for (const part of [this.tools, this.files, this.status]) fill(part);
    const point = (title: string, text: string): HTMLElement =>
      h("div", {}, h("h2", {}, title), h("p", { class: "aside" }, text));
    this.leaveRun(
      h(
        "section",
        { class: "welcome" },
        h("h1", {}, "Drop a replay here"),
        h("p", {}, "ticktrace re-times the run, checks every step of it, and lets you watch."),
        h(
          "div",
          { class: "row" },
          pickButton("Choose files", "files", this.take, { class: "primary" }),
          pickButton("Choose a folder", "folder", this.take),
          button("Try an example", () => this.tryExample()),
        ),
      ),
      h(
        "div",
        { class: "points" },
        point(
          "Runs",
          "Replays of bhoptimer, SurfTimer, Influx, GOKZ and Momentum Mod, and demos: one file, a folder or an archive.",
        ),
        point(
          "With whatever you have",
          "Zones to re-time by, the map's .bsp, the server's styles, its database of records. The page works out which is which.",
        ),
        point(
          "Nothing is uploaded",
          "The files are read here, in your browser. This page makes no request, and works offline.",
        ),
      ),
    );
  }

  private complain(message: string): void {
    fill(this.status, h("p", { class: "card complaint bad", role: "alert" }, forThePage(message)));
  }

  /** Stops what was running, and shows progress with a way to cancel. */
  private begin(text: string, cancelled: () => void = () => fill(this.status)): AbortSignal {
    this.checking.abort();
    const checking = (this.checking = new AbortController());
    const cancel = (): void => {
      checking.abort();
      cancelled();
    };
    const bar = h("progress", { "aria-label": "Progress" });
    fill(
      this.status,
      h("div", { class: "card row busy" }, h("span", {}, text), bar, button("Cancel", cancel)),
    );
    return checking.signal;
  }

  private showFiles(): void {
    const focused = document.activeElement?.id ?? "";
    // The field that made the change is replaced, which must wait until it has lost the focus.
    const changed = (): unknown => setTimeout(() => void this.check(this.shown));
    fill(this.files, filesPanel(this.library, changed));
    if (focused) document.getElementById(focused)?.focus();
    fill(
      this.tools,
      pickButton("Add files", "files", this.take),
      pickButton("Add a folder", "folder", this.take),
      button("Start again", () => this.clear()),
    );
  }

  private verifyWords(...options: string[]): string[] {
    return ["verify", ...options, ...this.library.options(), "--", ...this.library.inputs()];
  }

  private write(format: Format): Promise<string> {
    const words = this.verifyWords(`--format=${format}`);
    return this.program.run({ words, files: this.library.entries });
  }

  /** Verifies all that the library holds. If `reopened` is still among the runs, it is shown. */
  private async check(reopened: Run | null): Promise<void> {
    if (this.library.entries.length === 0) {
      this.clear();
      return;
    }
    const runs: Run[] = (this.runs = []);
    let summary: Summary | null = null;
    const showTable = (): void => {
      this.table.show(runs, summary);
      if (!this.shown && runs.length > 0 && !this.table.element.isConnected)
        this.show(null, this.table.element);
    };
    const signal = this.begin("Checking…", () => {
      this.complain(`Cancelled after ${counted(runs.length, "run")}. The rest were not checked.`);
      showTable();
    });
    this.showFiles();
    this.leaveRun();
    const inputs = this.library.inputs();
    if (inputs.length === 0) {
      this.show(null, h("p", { class: "card waiting aside" }, "Add a replay to check."));
      fill(this.status);
      return;
    }
    let drawn = performance.now();
    try {
      await this.program.run({
        words: this.verifyWords("--format=jsonl", "--summary=-"),
        files: this.library.entries,
        measured: inputs,
        signal,
        onProgress: (share) =>
          this.status.querySelector("progress")?.setAttribute("value", `${share}`),
        onLines: (text) => {
          for (const record of parseLines(text))
            if (record.kind === "run") runs.push(record);
            else if (record.kind === "summary") summary = record;
          if (runs.length < 2 || performance.now() - drawn < REDRAW_MILLISECONDS) return;
          showTable();
          drawn = performance.now();
        },
      });
      if (runs.length > 0) fill(this.status);
      else this.complain("No replay was found in these files.");
    } catch (error) {
      if (signal.aborted) return;
      this.complain(messageOf(error));
    }
    showTable();
    const isReopened = (run: Run): boolean =>
      run.file === reopened?.file && run.run === reopened.run && run.entity === reopened.entity;
    const only = runs.length === 1 ? runs[0] : runs.find(isReopened);
    if (only) await this.open(only, null, false);
  }

  private placeInFile(run: Run): number {
    return this.runs.filter(({ file }) => file === run.file).indexOf(run) + 1;
  }

  private ghostMenu(run: Run, ghost: Run | null): Child {
    const others = this.runs
      .filter((other) => other !== run && other.verdict !== "unreadable")
      .filter((other) => other.map === run.map && other.track === run.track)
      .sort((a, b) => (a.time ?? a.claimed_time ?? 1e9) - (b.time ?? b.claimed_time ?? 1e9))
      .slice(0, MAX_GHOSTS);
    if (others.length === 0)
      return h("span", { class: "aside" }, "Add another run of this map for a ghost.");
    const options = others.map((other, i): [string, string] => [
      `${i}`,
      `Ghost: ${clock(other.time ?? other.claimed_time)}, ${runName(other)}`,
    ]);
    const chosen = `${ghost ? others.indexOf(ghost) : -1}`;
    const choose = (value: string): void =>
      void this.open(run, others[Number(value)] ?? null, false);
    return menu("Ghost", [["-1", "No ghost"], ...options], chosen, choose);
  }

  private async open(run: Run, ghost: Run | null, takesFocus: boolean): Promise<void> {
    this.opening.abort();
    const { signal } = (this.opening = new AbortController());
    const toTable = (): void => {
      this.leaveRun(this.table.element);
      this.table.element.querySelector("input")?.focus({ preventScroll: true });
    };
    const present = (page: RunPage): void => {
      const hadMenu = document.activeElement?.ariaLabel === "Ghost";
      this.show(
        page,
        this.runs.length > 1 &&
          button(`← All ${counted(this.runs.length, "run")}`, toTable, { class: "link to-table" }),
      );
      if (hadMenu)
        page.element
          .querySelector<HTMLElement>("[aria-label=Ghost]")
          ?.focus({ preventScroll: true });
      else if (takesFocus) page.element.querySelector("h1")?.focus({ preventScroll: true });
    };
    if (this.shown !== run) {
      this.shown = run;
      present(earlyRunPage(run));
      if (takesFocus) scrollTo(0, 0);
    }
    const words = [
      "scene",
      ...this.library.options(),
      `--file=${run.file}`,
      `--run=${this.placeInFile(run)}`,
    ];
    if (ghost) words.push(`--ghost-file=${ghost.file}`, `--ghost-run=${this.placeInFile(ghost)}`);
    words.push("--", ...(ghost ? [run, ghost] : [run]).map((each) => this.library.inputOf(each)));
    try {
      const output = await this.program.run({ words, files: this.library.entries, signal });
      present(runPage(showingOf(parseLines(output)), this.ghostMenu(run, ghost)));
    } catch (error) {
      if (signal.aborted) return;
      this.complain(messageOf(error));
      this.screen.querySelector(".waiting")?.remove();
      if (ghost) await this.open(run, null, false);
    }
  }
}
