/** Many runs: a table to sort and filter, under what the program's summary says of them. */
import { batchNotes } from "./batch_notes";
import { actingRow, button, fill, h, numberCell } from "./dom";
import type { Run, Summary } from "./records";
import {
  clock,
  counted,
  courseName,
  forThePage,
  isFlagged,
  playerName,
  runName,
  tone,
} from "./words";

const ROWS_AT_ONCE = 200;
/** The order in which a moderator wants to see them. */
const VERDICTS = ["mismatch", "review", "unreadable", "unverifiable", "consistent"];

function cause(run: Run): string {
  const codes = run.findings.filter(isFlagged).map((f) => f.code);
  if (codes.length > 0) return [...new Set(codes)].join(", ");
  if (run.verdict !== "unreadable") return run.error?.code ?? "";
  return forThePage(run.error?.message.replace(`${run.file}: `, "") ?? "");
}

interface Column {
  title: string;
  key: (run: Run) => string | number;
  cell?: (run: Run) => HTMLElement;
  isNumber?: boolean;
}

function textColumn(title: string, text: (run: Run) => string): Column {
  return { title, key: text, cell: (run) => h("td", {}, text(run)) };
}

function timeColumn(title: string, time: (run: Run) => number | null | undefined): Column {
  const key = (run: Run): number => time(run) ?? Number.MAX_VALUE;
  return { title, key, cell: (run) => numberCell(clock(time(run))), isNumber: true };
}

const VERDICT_COLUMN: Column = {
  title: "Verdict",
  key: (run) => VERDICTS.indexOf(run.verdict),
  cell: (run) => h("td", {}, h("span", { class: `badge ${tone(run.verdict)}` }, run.verdict)),
};
const DATABASE_COLUMN = timeColumn("Database", (run) => run.record?.time);
const COLUMNS: Column[] = [
  { title: "File", key: runName },
  VERDICT_COLUMN,
  textColumn("Map", courseName),
  textColumn("Player", playerName),
  timeColumn("Rebuilt", (run) => run.time),
  timeColumn("Claimed", (run) => run.claimed_time),
  DATABASE_COLUMN,
  textColumn("Why", cause),
];

export class RunTable {
  readonly element: HTMLElement;
  private runs: Run[] = [];
  private order = { column: VERDICT_COLUMN, sign: 1 };
  private verdict: string | null = null;
  private limit = ROWS_AT_ONCE;
  private readonly title = h("h1");
  private readonly verdicts = h("div", { class: "row", role: "group", "aria-label": "Verdicts" });
  private readonly notes = h("ul", { class: "notes" });
  private readonly table = h("table");
  private readonly foot = h("p", { class: "aside" });
  private readonly search = h("input", {
    type: "search",
    placeholder: "Filter by file, map, player or cause",
    "aria-label": "Filter",
  });

  constructor(
    private readonly open: (run: Run) => void,
    actions: HTMLElement[],
  ) {
    this.search.oninput = () => this.draw();
    this.element = h(
      "section",
      { class: "card runs", "aria-label": "Results" },
      h("div", { class: "row spread" }, this.title, h("div", { class: "row" }, ...actions)),
      this.notes,
      h("div", { class: "row spread" }, this.verdicts, this.search),
      h("div", { class: "scrolls" }, this.table),
      this.foot,
    );
  }

  show(runs: Run[], summary: Summary | null): void {
    this.runs = runs;
    if (!runs.some((run) => run.verdict === this.verdict)) this.verdict = null;
    fill(this.notes, ...batchNotes(runs, summary).map((note) => h("li", {}, note)));
    this.draw();
  }

  private wanted(): Run[] {
    const text = this.search.value.trim().toLowerCase();
    const mentions = (run: Run): boolean =>
      text === "" ||
      COLUMNS.some((c) => !c.isNumber && `${c.key(run)}`.toLowerCase().includes(text));
    const { column, sign } = this.order;
    const collator = new Intl.Collator("en", { numeric: true });
    return this.runs
      .filter((run) => (this.verdict ?? run.verdict) === run.verdict && mentions(run))
      .map((run) => ({ run, key: column.key(run) }))
      .sort(
        ({ key: a }, { key: b }) =>
          sign * (typeof a === "number" ? a - Number(b) : collator.compare(a, String(b))),
      )
      .map(({ run }) => run);
  }

  /** A button that changes the table, and has the focus again once that is redrawn. */
  private control(id: string, label: string, change: () => void): HTMLElement {
    const press = (): void => {
      change();
      this.draw();
      document.getElementById(id)?.focus();
    };
    return button(label, press, { id });
  }

  private heading(column: Column): HTMLElement {
    const sign = this.order.column === column ? this.order.sign : 0;
    const sort = (): unknown => (this.order = { column, sign: sign > 0 ? -1 : 1 });
    const attributes = {
      class: column.isNumber ? "number" : "",
      "aria-sort": ["descending", "none", "ascending"][sign + 1] ?? "none",
    };
    return h("th", attributes, this.control(`sort-${column.title}`, column.title, sort));
  }

  private verdictButton(verdict: string): HTMLElement | null {
    const count = this.runs.filter((run) => run.verdict === verdict).length;
    const toggle = (): unknown => (this.verdict = this.verdict === verdict ? null : verdict);
    const element = this.control(`only-${verdict}`, `${count} ${verdict}`, toggle);
    element.className = `badge ${tone(verdict)}`;
    element.setAttribute("aria-pressed", String(this.verdict === verdict));
    return count > 0 ? element : null;
  }

  private draw(): void {
    const hasRecords = this.runs.some((run) => run.record);
    const columns = COLUMNS.filter((column) => column !== DATABASE_COLUMN || hasRecords);
    const wanted = this.wanted();
    const rows = wanted.slice(0, this.limit).map((run) => {
      const cells = columns.flatMap((column) => column.cell?.(run) ?? []);
      return actingRow(runName(run), () => this.open(run), ...cells);
    });
    fill(this.title, counted(this.runs.length, "run"));
    fill(this.verdicts, ...VERDICTS.map((verdict) => this.verdictButton(verdict)));
    fill(
      this.table,
      h("thead", {}, h("tr", {}, ...columns.map((column) => this.heading(column)))),
      h("tbody", {}, ...rows),
    );
    const more = `Show more (${counted(wanted.length - rows.length, "run")} left)`;
    if (wanted.length > rows.length)
      fill(
        this.foot,
        this.control("more", more, () => (this.limit += ROWS_AT_ONCE)),
      );
    else
      fill(
        this.foot,
        rows.length > 0 ? "Choose a run to see why, and to watch it." : "No run fits.",
      );
  }
}
