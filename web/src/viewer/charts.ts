/** Charts over the run's clock, each with a cursor that follows the playback. */
import uPlot from "uplot";
import { h } from "../dom";
import type { Frames, Showing } from "../records";
import { clock, isFlagged } from "../words";
import { colour } from "./colours";
import { BUTTONS, indexAt, turn } from "./track";

const HEIGHT = 112;
/** Single strafes can be told apart only over a few seconds, so the yaw's chart scrolls. */
const YAW_SECONDS = 4;

interface Chart {
  title: string;
  aside: (string | HTMLElement)[];
  data: [number[], (number | null)[]];
  stroke: string;
  scrolls?: boolean;
  /** Draws under the line. */
  backdrop?: (plot: uPlot) => void;
}

/** Without the jumps from 180 to -180 degrees. */
function unwound(yaw: number[]): number[] {
  let total = yaw[0] ?? 0;
  return yaw.map((angle, i) => (total += turn(yaw[i - 1] ?? angle, angle)));
}

function band(plot: uPlot, from: number, to: number, least: number): void {
  const { left, top, width, height } = plot.bbox;
  const start = Math.max(plot.valToPos(from, "x", true), left);
  const end = Math.min(plot.valToPos(to, "x", true), left + width);
  if (end >= start) plot.ctx.fillRect(start - least / 2, top, end - start + least, height);
}

function keyBands(frames: Frames): (plot: uPlot) => void {
  const keys = [
    [BUTTONS.left, `${colour("b")}40`],
    [BUTTONS.right, `${colour("a")}40`],
  ] as const;
  return (plot) => {
    const { time, buttons } = frames;
    const [first, last] = [
      indexAt(time, plot.scales.x?.min ?? 0),
      indexAt(time, plot.scales.x?.max ?? 0),
    ];
    for (const [bit, fill] of keys) {
      plot.ctx.fillStyle = fill;
      for (let i = first; i <= last; i++) {
        const pressed = i;
        while (i <= last && (buttons[i] ?? 0) & bit) i++;
        if (i > pressed) band(plot, time[pressed] ?? 0, time[i] ?? time[last] ?? 0, 0);
      }
    }
  };
}

function chartsOf({ run, ghost }: Showing, frames: Frames): Chart[] {
  const { time } = frames;
  const timeOf = (frame: number): number => time[frame - frames.first] ?? NaN;
  const flagged = run.findings.flatMap((f) =>
    isFlagged(f) && f.frame !== null ? [timeOf(f.frame)] : [],
  );
  const backdrop = (plot: uPlot): void => {
    plot.ctx.fillStyle = `${colour("bad")}55`;
    for (const at of flagged) band(plot, at, at, 5 * devicePixelRatio);
  };
  const charts: Chart[] = [
    {
      title: "Speed",
      aside: ["units per second"],
      data: [time, frames.speed],
      stroke: "b",
      backdrop,
    },
    { title: "Height", aside: ["units"], data: [time, frames.z], stroke: "stage", backdrop },
  ];
  if (frames.yaw.length > 0) {
    const keys = [h("i", { class: "left" }), "left key", h("i", { class: "right" }), "right key"];
    charts.push({
      title: "Yaw",
      aside: ["degrees, rising to the left", ...(frames.buttons.length > 0 ? keys : [])],
      data: [time, unwound(frames.yaw)],
      stroke: "ink",
      scrolls: true,
      backdrop: keyBands(frames),
    });
  }
  if (ghost) {
    const { route } = ghost.comparison;
    charts.unshift({
      title: "Gap",
      aside: ["seconds behind the ghost, at the same place"],
      data: [route.map(({ frame }) => timeOf(frame)), route.map(({ gap }) => gap)],
      stroke: "ghost",
    });
  }
  return charts;
}

export class Charts {
  readonly element = h("div", { class: "charts" });
  private plots: { plot: uPlot; cursor: HTMLElement; scrolls: boolean }[] = [];
  private time = 0;

  constructor(
    private readonly showing: Showing,
    private readonly frames: Frames,
    private readonly seek: (time: number) => void,
  ) {}

  /** Makes the charts, or makes them again in other colours or at another width. */
  build(): void {
    this.dispose();
    const width = this.element.clientWidth;
    this.element.replaceChildren(
      ...chartsOf(this.showing, this.frames).map((c) => this.figure(c, width)),
    );
    this.zoom(null);
  }

  /** Shows that stretch of time on every chart that does not scroll; with null, all of it. */
  private zoom(stretch: { min: number; max: number } | null): void {
    const whole = { min: this.frames.time[0] ?? 0, max: this.frames.time.at(-1) ?? 0 };
    for (const { plot, scrolls } of this.plots) if (!scrolls) plot.setScale("x", stretch ?? whole);
    this.follow(this.time);
  }

  private figure(chart: Chart, width: number): HTMLElement {
    const axis = {
      stroke: colour("faint"),
      font: "11px system-ui, sans-serif",
      ticks: { show: false },
      grid: { stroke: colour("grid"), width: 1 },
    };
    const labels = (
      _: uPlot,
      ticks: number[],
      _axis: number,
      _space: number,
      step: number,
    ): string[] => ticks.map((tick) => clock(tick, step >= 1 ? 0 : 2));
    const cursor = h("div", { class: "playhead" });
    const scrolls = chart.scrolls ?? false;
    let wasDragged = false;
    const select = (plot: uPlot): void => {
      const { left, width: length } = plot.select;
      wasDragged = length > 0;
      if (wasDragged)
        this.zoom({ min: plot.posToVal(left, "x"), max: plot.posToVal(left + length, "x") });
      plot.setSelect({ left: 0, top: 0, width: 0, height: 0 }, false);
    };
    const figure = h(
      "figure",
      { "aria-label": chart.title },
      h(
        "figcaption",
        {},
        h("strong", {}, chart.title),
        h("span", { class: "aside legend" }, ...chart.aside),
      ),
    );
    const options: uPlot.Options = {
      width,
      height: HEIGHT,
      padding: [6, 14, 0, 0],
      legend: { show: false },
      cursor: {
        y: false,
        points: { show: false },
        drag: { x: !scrolls, setScale: false, dist: 6, click: () => undefined },
        bind: { dblclick: () => () => (this.zoom(null), null) },
      },
      scales: { x: { time: false } },
      axes: [
        { ...axis, size: 24, space: 70, values: labels },
        { ...axis, size: 52, space: 22 },
      ],
      series: [{}, { stroke: colour(chart.stroke), width: 1.5, points: { show: false } }],
      hooks: {
        drawAxes: [chart.backdrop],
        setSelect: [select],
        draw: [(plot) => this.place(plot, cursor)],
      },
    };
    if (!chart.backdrop) delete options.hooks?.drawAxes;
    const plot = new uPlot(options, chart.data, figure);
    plot.over.append(cursor);
    plot.over.onpointerdown = () => (wasDragged = false);
    plot.over.onclick = (event) => {
      if (!wasDragged)
        this.seek(plot.posToVal(event.clientX - plot.over.getBoundingClientRect().left, "x"));
    };
    this.plots.push({ plot, cursor, scrolls });
    return figure;
  }

  private place(plot: uPlot, cursor: HTMLElement): void {
    const { min = 0, max = 0 } = plot.scales.x ?? {};
    cursor.hidden = this.time < min || this.time > max;
    cursor.style.transform = `translateX(${plot.valToPos(this.time, "x")}px)`;
  }

  follow(time: number): void {
    this.time = time;
    for (const { plot, cursor, scrolls } of this.plots)
      if (scrolls) plot.setScale("x", { min: time - YAW_SECONDS / 2, max: time + YAW_SECONDS / 2 });
      else this.place(plot, cursor);
  }

  dispose(): void {
    for (const { plot } of this.plots) plot.destroy();
    this.plots = [];
  }
}
