/** Playing a run back: the stage, the controls and the charts, all on one clock. */
import { button, fill, h, menu, switcher, type Child } from "../dom";
import type { Frames, Showing } from "../records";
import { clock, forThePage, isFlagged, runName, signed } from "../words";
import { Charts } from "./charts";
import { COLOURINGS, paintOf, type Colouring } from "./colours";
import { FlatStage } from "./flat_stage";
import { Readout } from "./readout";
import { CAMERAS, type Camera, type Sight, type Stage } from "./stage";
import { indexAt, poseAt } from "./track";
import { WebglStage } from "./webgl_stage";

const RATES = [0.1, 0.25, 0.5, 1, 2, 4, 8];
const USUAL_SIGHT = { zoom: 1, swing: 0, tilt: 18 };
const CLOSE_SIGHT = { zoom: 2.2, swing: 65, tilt: 18 };
const ZOOM_STEP = 1.4;
const HELP =
  "Space plays. ← and → step a tick, or with Shift a second. C changes the camera, + and − zoom, " +
  "and [ and ] change the speed. Click a chart to go there, drag across it to zoom in, and " +
  "double-click to zoom out.";

function clamp(value: number, low: number, high: number): number {
  return Math.min(Math.max(value, low), high);
}

function stageFor(showing: Showing, frames: Frames): Stage {
  try {
    return new WebglStage(showing, frames);
  } catch {
    return new FlatStage(showing, frames);
  }
}

function ghostLine({ ghost }: Showing): Child {
  if (!ghost) return null;
  const notes = ghost.comparison.assumptions.map(({ message }) => ` ${forThePage(message)}.`);
  if (notes.length > 0) notes.unshift(" A is this run, and B the ghost.");
  return h(
    "p",
    { class: "ghost-line legend" },
    h("i", { class: "ghost" }),
    h(
      "span",
      {},
      h("strong", {}, `${signed(ghost.comparison.gap, 3)} s`),
      " against ",
      h("bdi", {}, runName(ghost.run)),
      ".",
      h("span", { class: "aside" }, ...notes),
    ),
  );
}

export class Viewer {
  readonly element: HTMLElement;
  private time: number;
  private rate = 1;
  /** When the playback was last advanced, or null while it is paused. */
  private playedAt: number | null = null;
  private colouring: Colouring = "Speed";
  private request = 0;
  private readonly sight: Sight = { camera: "Chase", ...USUAL_SIGHT, width: 0, height: 0 };

  private readonly stage: Stage;
  private readonly readout: Readout;
  private readonly charts: Charts;
  private readonly screen: HTMLElement;
  private readonly cameras: HTMLElement;
  private readonly legend = h("div", { class: "legend panel" });
  private readonly playButton = button("Play", () => this.play(this.playedAt === null), {
    class: "primary play",
  });
  private readonly scrubber = h("input", { type: "range", min: "0", "aria-label": "Position" });
  private readonly rates = menu(
    "Playback speed",
    RATES.map((rate) => [`${rate}`, `${rate}×`]),
    "1",
    (rate) => (this.rate = Number(rate)),
  );
  private readonly resizing = new ResizeObserver(() => this.resize());
  private readonly listening = new AbortController();

  constructor(
    private readonly showing: Showing,
    private readonly frames: Frames,
    ghostMenu: Child,
  ) {
    this.time = frames.time[(frames.run_first ?? frames.first) - frames.first] ?? 0;
    this.stage = stageFor(showing, frames);
    this.readout = new Readout(showing, frames);
    this.charts = new Charts(showing, frames, (time) => this.stopAt(indexAt(frames.time, time)));
    const isFlat = this.stage instanceof FlatStage;
    if (isFlat) this.sight.camera = "Overhead";
    this.cameras = isFlat
      ? h("span", { class: "aside" }, "Seen from above: this browser has no WebGL.")
      : switcher<Camera>("Camera", CAMERAS, "Chase", (camera) =>
          this.look({ camera, ...USUAL_SIGHT }),
        );
    const zooming = h(
      "div",
      { class: "zooming" },
      button("+", () => this.zoom(ZOOM_STEP), { "aria-label": "Zoom in" }),
      button("−", () => this.zoom(1 / ZOOM_STEP), { "aria-label": "Zoom out" }),
    );
    this.screen = h(
      "div",
      { class: "screen", tabindex: "0", role: "group", "aria-label": "The run" },
      this.stage.canvas,
      this.readout.element,
      this.legend,
      zooming,
    );
    const colourings = switcher<Colouring>("Colour by", COLOURINGS, "Speed", (colouring) => {
      this.colouring = colouring;
      this.paint();
    });
    this.element = h(
      "section",
      { class: "card viewer", "aria-label": "Viewer" },
      h("div", { class: "row spread" }, this.cameras, colourings, ghostMenu),
      this.screen,
      this.transport(),
      ghostLine(showing),
      this.charts.element,
      h("p", { class: "aside help" }, HELP),
    );
    this.listen();
    this.paint();
  }

  private transport(): HTMLElement {
    const { frames, scrubber } = this;
    scrubber.max = `${frames.time.length - 1}`;
    scrubber.oninput = () => this.stopAt(scrubber.valueAsNumber);
    const marks = this.showing.run.findings.filter(isFlagged).flatMap(({ frame }) => {
      if (frame === null) return [];
      const mark = h("i");
      mark.style.left = `${clamp((100 * (frame - frames.first)) / frames.time.length, 0, 100)}%`;
      return [mark];
    });
    return h(
      "div",
      { class: "row transport" },
      this.playButton,
      button("‹", () => this.step(-1), { "aria-label": "Previous tick", title: "Previous tick" }),
      button("›", () => this.step(1), { "aria-label": "Next tick", title: "Next tick" }),
      h("div", { class: "scrubber" }, h("div", { class: "marks" }, ...marks), scrubber),
      this.rates,
    );
  }

  private listen(): void {
    const { signal } = this.listening;
    const { canvas } = this.stage;
    this.resizing.observe(this.screen);
    addEventListener("keydown", (event) => this.press(event), { signal });
    const retheme = (): void => {
      this.paint();
      this.charts.build();
    };
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", retheme, { signal });
    canvas.onpointerdown = (event) => canvas.setPointerCapture(event.pointerId);
    canvas.onpointermove = ({ pointerId, movementX, movementY }) => {
      const { swing, tilt } = this.sight;
      if (canvas.hasPointerCapture(pointerId))
        this.look({ swing: swing - movementX / 3, tilt: clamp(tilt + movementY / 3, -60, 88) });
    };
    // Until the stage has been clicked, the wheel scrolls the page.
    canvas.onwheel = (event) => {
      if (document.activeElement !== this.screen) return;
      event.preventDefault();
      this.zoom(ZOOM_STEP ** (-Math.sign(event.deltaY) / 2));
    };
  }

  private press(event: KeyboardEvent): void {
    const target = event.target as Element;
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (target.matches("input:not([type=range]), select")) return;
    if (event.key === " " && target.matches("button, summary")) return;
    const move = (sign: number) => (): void =>
      event.shiftKey
        ? this.stopAt(indexAt(this.frames.time, this.time + sign + 1e-6))
        : this.step(sign);
    const actions: Record<string, () => void> = {
      " ": () => this.play(this.playedAt === null),
      ArrowLeft: move(-1),
      ArrowRight: move(1),
      "+": () => this.zoom(ZOOM_STEP),
      "=": () => this.zoom(ZOOM_STEP),
      "-": () => this.zoom(1 / ZOOM_STEP),
      "[": () => this.changeRate(-1),
      "]": () => this.changeRate(1),
      c: () => this.chooseCamera((CAMERAS.indexOf(this.sight.camera) + 1) % CAMERAS.length),
    };
    const action = actions[event.key === "C" ? "c" : event.key];
    if (action) event.preventDefault();
    action?.();
  }

  private chooseCamera(index: number): void {
    this.cameras.querySelectorAll("button")[index]?.click();
  }

  private changeRate(by: number): void {
    this.rates.selectedIndex = clamp(this.rates.selectedIndex + by, 0, RATES.length - 1);
    this.rate = Number(this.rates.value);
  }

  private zoom(factor: number): void {
    const [least, most] = this.sight.camera === "Overhead" ? [0.5, 400] : [0.05, 6];
    this.look({ zoom: clamp(this.sight.zoom * factor, least, most) });
  }

  private look(change: Partial<Sight>): void {
    Object.assign(this.sight, change);
    this.redraw();
  }

  private resize(): void {
    const { clientWidth: width, clientHeight: height } = this.screen;
    if (width !== this.sight.width) requestAnimationFrame(() => this.charts.build());
    this.look({ width, height });
  }

  private paint(): void {
    const paint = paintOf(this.frames, this.colouring);
    this.stage.paint(paint);
    fill(this.legend, ...paint.legend);
    this.redraw();
  }

  private play(isPlaying: boolean): void {
    const { time } = this.frames;
    if (isPlaying && this.time >= (time.at(-1) ?? 0)) this.time = time[0] ?? 0;
    if (!isPlaying) this.time = time[indexAt(time, this.time)] ?? 0;
    this.playedAt = isPlaying ? performance.now() : null;
    this.playButton.textContent = isPlaying ? "Pause" : "Play";
    this.redraw();
  }

  private stopAt(index: number): void {
    const { time } = this.frames;
    this.time = time[clamp(index, 0, time.length - 1)] ?? 0;
    this.play(false);
  }

  private step(by: number): void {
    this.stopAt(indexAt(this.frames.time, this.time) + by);
  }

  /** `isClose` brings the camera near enough to see the corner rays. */
  goTo(frame: number, isClose: boolean): void {
    if (isClose) this.chooseCamera(CAMERAS.indexOf("Chase"));
    if (this.sight.camera === "Chase") this.look(isClose ? CLOSE_SIGHT : USUAL_SIGHT);
    this.stopAt(frame - this.frames.first);
    this.screen.scrollIntoView({ block: "nearest" });
    this.screen.focus({ preventScroll: true });
  }

  /** However many things change, the screen is drawn once for each of its own frames. */
  private redraw(): void {
    this.request ||= requestAnimationFrame(() => {
      this.request = 0;
      this.advance();
      this.draw();
    });
  }

  private advance(): void {
    if (this.playedAt === null) return;
    const now = performance.now();
    this.time += ((now - this.playedAt) / 1000) * this.rate;
    this.playedAt = now;
    if (this.time >= (this.frames.time.at(-1) ?? 0)) this.play(false);
    else this.redraw();
  }

  private draw(): void {
    const player = poseAt(this.frames, this.time);
    const { ghost } = this.showing;
    if (this.sight.width > 0)
      this.stage.draw(this.sight, player, ghost && poseAt(ghost.frames, this.time));
    this.readout.show(player.index);
    this.charts.follow(this.time);
    this.scrubber.valueAsNumber = player.index;
    this.scrubber.ariaValueText = `${clock(this.time)}, frame ${this.frames.first + player.index}`;
  }

  dispose(): void {
    cancelAnimationFrame(this.request);
    this.listening.abort();
    this.resizing.disconnect();
    this.charts.dispose();
    this.stage.dispose();
  }
}
