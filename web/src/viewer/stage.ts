/** What the two ways to draw a run have in common: in 3D, and flat where there is no WebGL. */
import type { Frames, Point, Showing } from "../records";
import { isFlagged } from "../words";
import type { Paint } from "./colours";
import { range, type Pose } from "./track";

export const CAMERAS = ["Chase", "First person", "Overhead"] as const;
export type Camera = (typeof CAMERAS)[number];

export interface Sight {
  camera: Camera;
  /** 1 is the camera's usual distance; more is nearer. */
  zoom: number;
  /** Degrees by which the user has swung the chase camera round, and raised it. */
  swing: number;
  tilt: number;
  width: number;
  height: number;
}

export interface Stage {
  readonly canvas: HTMLCanvasElement;
  /** Call before the first drawing, and again when the colours change. */
  paint(paint: Paint): void;
  draw(sight: Sight, player: Pose, ghost: Pose | null): void;
  dispose(): void;
}

/** Seen from above, a map is cut off this far over the player's feet, to take away its roofs. */
export const HEADROOM = 96;

export interface Plan {
  x: number;
  y: number;
  pixelsPerUnit: number;
}

/** The view from above: the whole route, and as the user zooms in, the player's surroundings. */
export function planner(frames: Frames): (sight: Sight, player: Pose) => Plan {
  const [[left, right], [bottom, top]] = [range(frames.x), range(frames.y)];
  return ({ zoom, width, height }, { position: [x, y] }) => {
    const margin = 500;
    const fit = 0.85 * Math.min(width / (right - left + margin), height / (top - bottom + margin));
    const whole = Math.min(1 / zoom ** 2, 1);
    return {
      x: x + whole * ((left + right) / 2 - x),
      y: y + whole * ((bottom + top) / 2 - y),
      pixelsPerUnit: fit * zoom,
    };
  };
}

/** The places of the findings that need a look. */
export function flaggedPlaces({ run }: Showing): Point[] {
  return run.findings.filter(isFlagged).flatMap(({ position }) => (position ? [position] : []));
}
