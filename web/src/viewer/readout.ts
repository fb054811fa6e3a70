/** The figures that lie over the stage: the clock, the speed, the keys and the frame. */
import { h } from "../dom";
import type { Frames, Showing } from "../records";
import { clock, figure, forThePage, signed } from "../words";
import { BUTTONS, indexAt } from "./track";

const KEYS = [
  ["forward", "W"],
  ["left", "A"],
  ["back", "S"],
  ["right", "D"],
  ["duck", "Duck"],
  ["jump", "Jump"],
] as const;

export class Readout {
  readonly element: HTMLElement;
  private readonly clock = h("span", { class: "clock" });
  private readonly speed = h("span", { class: "speed" });
  private readonly frame = h("span", { class: "frame" });
  private readonly step = h("span", { class: "step" });
  private readonly gap = h("span", { class: "gap" });
  private readonly note = h("p", { class: "note" });
  private readonly keys = KEYS.map(([name, label]) => ({
    bit: BUTTONS[name],
    element: h("kbd", { class: name }, label),
  }));
  private readonly gapFrames: number[];

  constructor(
    private readonly showing: Showing,
    private readonly frames: Frames,
  ) {
    this.gapFrames = showing.ghost?.comparison.route.map(({ frame }) => frame) ?? [];
    this.element = h(
      "div",
      { class: "readout" },
      h(
        "div",
        { class: "panel" },
        this.clock,
        this.speed,
        showing.ghost && this.gap,
        this.frame,
        this.step,
      ),
      frames.buttons.length > 0 &&
        h("div", { class: "keys" }, ...this.keys.map(({ element }) => element)),
      this.note,
    );
  }

  private noteAt(frame: number): string {
    const finding = this.showing.run.findings.find((f) => f.frame === frame);
    const rays = this.showing.scene.rays.find((r) => r.frame === frame);
    if (finding) return `${finding.code}: ${forThePage(finding.message)}`;
    const place = rays?.crossing === "start" ? "The start" : "The finish";
    return rays
      ? `${place}: a ray runs from each corner of the box, and the ring marks the first to meet the zone.`
      : "";
  }

  show(index: number): void {
    const { frames } = this;
    const frame = frames.first + index;
    // As on the timer, the clock stands still before the start, and shows the time at the finish.
    const hasFinished = frames.run_last !== null && frame >= frames.run_last;
    const finish = this.showing.run.time ?? this.showing.run.claimed_time;
    this.clock.textContent = clock(
      (hasFinished ? finish : null) ?? Math.max(frames.time[index] ?? 0, 0),
    );
    this.speed.textContent = `${figure(frames.speed[index])} u/s`;
    this.frame.textContent = `frame ${frame}`;
    const residual = frames.step_residual[index] ?? 0;
    const stepClass = frames.classes[frames.step_class[index] ?? -1] ?? "";
    this.step.textContent =
      residual >= 0.005 ? `${stepClass}, off by ${figure(residual, 2)}` : stepClass;
    const gap = this.showing.ghost?.comparison.route[indexAt(this.gapFrames, frame)]?.gap;
    this.gap.textContent = `gap ${signed(gap, 3)} s`;
    this.note.textContent = this.noteAt(frame);
    for (const { bit, element } of this.keys)
      element.classList.toggle("held", ((frames.buttons[index] ?? 0) & bit) !== 0);
  }
}
