/** Where a player is at any moment of the playback. */
import type { Frames, Point } from "../records";

/** The engine's IN_ bits. */
export const BUTTONS = { jump: 2, duck: 4, forward: 8, back: 16, left: 512, right: 1024 };

export interface Pose {
  index: number;
  position: Point;
  /** Degrees, as in the engine: yaw is anticlockwise from +x, and pitch is positive downwards. */
  yaw: number;
  pitch: number;
  /** The way that the route goes here, which is steadier than the view. */
  heading: number;
  width: number;
  height: number;
}

/** The index of the last of these rising values that is no greater than `value`, or else 0. */
export function indexAt(values: number[], value: number): number {
  let [low, high] = [0, values.length - 1];
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if ((values[middle] ?? 0) <= value) low = middle;
    else high = middle - 1;
  }
  return low;
}

/** The shorter turn from one angle to another, in degrees. */
export function turn(from: number, to: number): number {
  return ((((to - from) % 360) + 540) % 360) - 180;
}

export function pointAt(frames: Frames, index: number): Point {
  return [frames.x[index] ?? 0, frames.y[index] ?? 0, frames.z[index] ?? 0];
}

/** The program gives no speed for a step that is a teleport. */
export function isTeleport(frames: Frames, index: number): boolean {
  return frames.speed[index] === null;
}

/** Of the steps within half a second or so. When standing still, the view decides. */
function headingAt(frames: Frames, index: number, yaw: number): number {
  const reach = 40;
  let [x, y] = [20 * Math.cos((yaw * Math.PI) / 180), 20 * Math.sin((yaw * Math.PI) / 180)];
  for (let i = Math.max(index - reach, 1); i < Math.min(index + reach, frames.x.length); i++) {
    if (isTeleport(frames, i)) continue;
    x += (frames.x[i] ?? 0) - (frames.x[i - 1] ?? 0);
    y += (frames.y[i] ?? 0) - (frames.y[i - 1] ?? 0);
  }
  return (Math.atan2(y, x) * 180) / Math.PI;
}

export function poseAt(frames: Frames, time: number): Pose {
  const index = indexAt(frames.time, time);
  const next = isTeleport(frames, index + 1) ? index : Math.min(index + 1, frames.x.length - 1);
  const [from, to] = [frames.time[index] ?? 0, frames.time[next] ?? 0];
  const share = to > from ? Math.max((time - from) / (to - from), 0) : 0;
  const between = (column: number[]): number =>
    (column[index] ?? 0) + share * ((column[next] ?? 0) - (column[index] ?? 0));
  const before = frames.yaw[index] ?? 0;
  const yaw = before + share * turn(before, frames.yaw[next] ?? 0);
  const heading = headingAt(frames, index, yaw);
  return {
    index,
    position: [between(frames.x), between(frames.y), between(frames.z)],
    yaw: frames.yaw.length > 0 ? yaw : heading,
    pitch: turn(0, frames.pitch[index] ?? 0),
    heading,
    width: frames.hull_width,
    height: frames.hull_height[index] ?? 0,
  };
}

export function range(values: number[]): [number, number] {
  let [low, high] = [Infinity, -Infinity];
  for (const value of values) [low, high] = [Math.min(low, value), Math.max(high, value)];
  return [low, high];
}
