/** The run from above, on a plain canvas, for a browser without WebGL. */
import { h } from "../dom";
import type { Face, Frames, Showing } from "../records";
import { colour, type Paint } from "./colours";
import { flaggedPlaces, HEADROOM, planner, type Sight, type Stage } from "./stage";
import { isTeleport, type Pose } from "./track";

function outline(faces: Face[]): Path2D {
  const path = new Path2D();
  for (const face of faces) {
    path.moveTo(face[0] ?? 0, face[1] ?? 0);
    for (let i = 3; i < face.length; i += 3) path.lineTo(face[i] ?? 0, face[i + 1] ?? 0);
    path.lineTo(face[0] ?? 0, face[1] ?? 0);
  }
  return path;
}

/** Whether it runs anticlockwise from above, and so can be stood on or slid along. */
function facesUp(face: Face): boolean {
  let area = 0;
  for (let i = 0; i < face.length; i += 3) {
    const next = (i + 3) % face.length;
    area += (face[i] ?? 0) * (face[next + 1] ?? 0) - (face[next] ?? 0) * (face[i + 1] ?? 0);
  }
  return area > 1;
}

export class FlatStage implements Stage {
  readonly canvas = h("canvas");
  private route: { stroke: string; path: Path2D }[] = [];
  private floors: { level: number; path: Path2D } | null = null;
  /** The map, the zones and the route, which are drawn again only when the view moves. */
  private readonly backdrop = h("canvas");
  private backdropKey = "";
  private readonly plan;

  constructor(
    private readonly showing: Showing,
    private readonly frames: Frames,
  ) {
    this.plan = planner(frames);
  }

  paint({ palette, of }: Paint): void {
    const { x, y } = this.frames;
    this.route = palette.map((stroke) => ({ stroke, path: new Path2D() }));
    for (let i = 1; i < x.length; i++) {
      const path = isTeleport(this.frames, i) ? null : this.route[of(i)]?.path;
      if (of(i) !== of(i - 1) || isTeleport(this.frames, i - 1))
        path?.moveTo(x[i - 1] ?? 0, y[i - 1] ?? 0);
      path?.lineTo(x[i] ?? 0, y[i] ?? 0);
    }
    this.backdropKey = "";
  }

  private drawBackdrop(pen: CanvasRenderingContext2D, level: number, pixel: number): void {
    const { solids, scene } = this.showing;
    const isFloor = (face: Face): boolean => (face[2] ?? 0) < level + HEADROOM && facesUp(face);
    if (this.floors?.level !== level)
      this.floors = { level, path: outline(solids.filter(isFloor)) };
    const stroke = (path: Path2D, style: string, width: number): void => {
      pen.strokeStyle = style;
      pen.lineWidth = width * pixel;
      pen.stroke(path);
    };
    pen.lineCap = pen.lineJoin = "round";
    stroke(this.floors.path, colour("edge"), 1);
    for (const zone of scene.zones)
      stroke(outline(zone.faces.filter(facesUp)), colour(zone.type), 2);
    for (const part of this.route) stroke(part.path, part.stroke, 3);
    for (const { corners, step, shortest, hit } of scene.rays) {
      const rays = corners.map(([x, y]) => [x, y, 0, x + step[0], y + step[1], 0]);
      stroke(outline(rays), colour("a"), 1.5);
      stroke(outline([[...shortest, ...hit]]), colour("a"), 4);
    }
    for (const [x, y] of flaggedPlaces(this.showing)) {
      const ring = new Path2D();
      ring.arc(x, y, 9 * pixel, 0, 2 * Math.PI);
      stroke(ring, colour("bad"), 2.5);
    }
  }

  draw(sight: Sight, player: Pose, ghost: Pose | null): void {
    const plan = this.plan(sight, player);
    const [width, height] = [sight.width * devicePixelRatio, sight.height * devicePixelRatio];
    const scale = plan.pixelsPerUnit * devicePixelRatio;
    const pixel = 1 / plan.pixelsPerUnit;
    const view = new DOMMatrix([
      scale,
      0,
      0,
      -scale,
      width / 2 - plan.x * scale,
      height / 2 + plan.y * scale,
    ]);
    const penOf = (canvas: HTMLCanvasElement): CanvasRenderingContext2D | null => {
      [canvas.width, canvas.height] = [width, height];
      return canvas.getContext("2d");
    };
    const level = this.showing.solids.length > 0 ? Math.round(player.position[2] / 128) * 128 : 0;
    const key = [width, height, scale, Math.round(view.e), Math.round(view.f), level].join();
    const backdropPen = key === this.backdropKey ? null : penOf(this.backdrop);
    backdropPen?.setTransform(view);
    if (backdropPen) this.drawBackdrop(backdropPen, level, pixel);
    this.backdropKey = key;

    const pen = penOf(this.canvas);
    if (!pen) return;
    pen.drawImage(this.backdrop, 0, 0);
    pen.setTransform(view);
    pen.lineWidth = 2 * pixel;
    for (const [pose, name] of [
      [ghost, "ghost"],
      [player, "ink"],
    ] as const) {
      if (!pose) continue;
      const [x, y] = pose.position;
      const side = Math.max(pose.width, 10 * pixel);
      const angle = (pose.yaw * Math.PI) / 180;
      pen.strokeStyle = colour(name);
      pen.strokeRect(x - side / 2, y - side / 2, side, side);
      pen.stroke(
        outline([[x, y, 0, x + 1.5 * side * Math.cos(angle), y + 1.5 * side * Math.sin(angle), 0]]),
      );
    }
  }

  dispose(): void {
    this.route = [];
  }
}
