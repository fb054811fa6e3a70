/** The style sheet's colours, for what is drawn on a canvas, and the colouring of the route. */
import { h } from "../dom";
import type { Frames } from "../records";

export const COLOURINGS = ["Speed", "Step class"] as const;
export type Colouring = (typeof COLOURINGS)[number];

const SPEED_STEPS = 7;

export function colour(name: string): string {
  const style = getComputedStyle(document.documentElement);
  return style.getPropertyValue(`--${name}`).trim() || style.getPropertyValue("--faint").trim();
}

/** Each step has one of a few colours. */
export interface Paint {
  palette: string[];
  /** The index into the palette of the step that ends on a frame. */
  of: (index: number) => number;
  legend: HTMLElement[];
}

function swatch(fill: string): HTMLElement {
  const element = h("i");
  element.style.background = fill;
  return element;
}

function speedPaint(frames: Frames): Paint {
  // The fastest few are left out of the scale, or one spike would flatten it.
  const sorted = Float32Array.from(frames.speed, (speed) => speed ?? 0).sort();
  const top = Math.ceil(((sorted[Math.floor(sorted.length * 0.99)] ?? 0) + 1) / 100) * 100;
  const palette = Array.from({ length: SPEED_STEPS }, (_, i) => colour(`s${i}`));
  const ramp = swatch(`linear-gradient(90deg, ${palette.join()})`);
  ramp.className = "ramp";
  return {
    palette,
    of: (i) => Math.min(Math.floor(((frames.speed[i] ?? 0) / top) * SPEED_STEPS), SPEED_STEPS - 1),
    legend: [h("span", {}, "0", ramp, `${top} u/s`)],
  };
}

function classPaint(frames: Frames): Paint {
  const palette = frames.classes.map((name) => colour(`step-${name}`));
  const present = new Set(frames.step_class);
  const keys = frames.classes.map((name, i) => h("span", {}, swatch(palette[i] ?? ""), name));
  return {
    palette,
    of: (i) => frames.step_class[i] ?? 0,
    legend: keys.filter((_, i) => present.has(i)),
  };
}

export function paintOf(frames: Frames, colouring: Colouring): Paint {
  return colouring === "Speed" ? speedPaint(frames) : classPaint(frames);
}
