/** The run in 3D. */
import * as THREE from "three";
import type { Frames, Showing } from "../records";
import { colour, type Paint } from "./colours";
import * as shapes from "./shapes";
import { flaggedPlaces, HEADROOM, planner, type Sight, type Stage } from "./stage";
import { range, type Pose } from "./track";

/** Wide lines are costly, so a long route has them only in the parts around the player. */
const PART_FRAMES = 1500;
const CHASE_DISTANCE = 330;
/** Near enough for any of the games: the eyes are a little below the top of the hull. */
const EYE_SHARE = 0.89;
/** Beyond the far side of any map. */
const FAR = 65536;

const radians = THREE.MathUtils.degToRad;

function direction(yaw: number, pitch: number): THREE.Vector3 {
  const [flat, angle] = [Math.cos(radians(pitch)), radians(yaw)];
  return new THREE.Vector3(
    flat * Math.cos(angle),
    flat * Math.sin(angle),
    -Math.sin(radians(pitch)),
  );
}

interface Actor {
  hull: THREE.Object3D;
  /** From above, the hull may be smaller than a pixel. */
  dot: THREE.Object3D;
}

export class WebglStage implements Stage {
  readonly canvas: HTMLCanvasElement;
  private readonly renderer: THREE.WebGLRenderer;
  private readonly scene = new THREE.Scene();
  private readonly eye = new THREE.PerspectiveCamera(70, 1, 4, FAR);
  private readonly above = new THREE.OrthographicCamera();
  private readonly ceiling = new THREE.Plane(new THREE.Vector3(0, 0, -1));
  private readonly fog = new THREE.Fog(0);
  private readonly plan;
  private parts: [wide: THREE.Object3D, thin: THREE.Object3D][] = [];
  private actors: Actor[] = [];
  private gaze = new THREE.Object3D();
  private grid: THREE.Object3D | null = null;
  private walls: THREE.Mesh | null = null;

  /** Throws if the browser has no WebGL. */
  constructor(
    private readonly showing: Showing,
    private readonly frames: Frames,
  ) {
    this.renderer = new THREE.WebGLRenderer({ antialias: true });
    this.renderer.localClippingEnabled = true;
    this.renderer.setPixelRatio(Math.min(devicePixelRatio, 2));
    this.canvas = this.renderer.domElement;
    this.eye.up.set(0, 0, 1);
    this.scene.fog = this.fog;
    this.plan = planner(frames);
  }

  paint(paint: Paint): void {
    const { scene, frames, showing } = this;
    shapes.disposeShapes(scene);
    scene.background = this.fog.color.set(colour("sky"));
    if (showing.solids.length > 0) {
      const solids = shapes.solidShapes(showing.solids, this.ceiling);
      this.walls = solids[0];
      scene.add(...solids);
    } else {
      scene.add((this.grid = shapes.gridShape()));
    }
    this.parts = [];
    for (let first = 0; first < frames.x.length; first += PART_FRAMES)
      this.parts.push(
        shapes.routeShapes(frames, paint, first, Math.min(first + PART_FRAMES, frames.x.length)),
      );
    this.actors = ["ink", "ghost"].map((name) => ({
      hull: shapes.hullShape(name),
      dot: shapes.dots([[0, 0, 0]], 14, colour(name)),
    }));
    scene.add(
      ...this.parts.flat(),
      ...this.actors.flatMap(({ hull, dot }) => [hull, dot]),
      ...showing.scene.zones.flatMap(({ type, faces }) => shapes.zoneShapes(type, faces)),
      ...showing.scene.rays.flatMap(shapes.rayShapes),
      (this.gaze = shapes.gazeShape()),
      shapes.stepLines(frames, true, "step-teleport"),
      shapes.dots(flaggedPlaces(showing), 24, colour("bad")),
    );
    if (showing.ghost) scene.add(shapes.stepLines(showing.ghost.frames, false, "ghost"));
  }

  private aimFromAbove(sight: Sight, player: Pose): THREE.Camera {
    const { x, y, pixelsPerUnit } = this.plan(sight, player);
    const [right, top] = [sight.width / pixelsPerUnit / 2, sight.height / pixelsPerUnit / 2];
    Object.assign(this.above, { left: -right, right, top, bottom: -top, near: 0, far: FAR });
    this.above.position.set(x, y, FAR / 2);
    this.above.updateProjectionMatrix();
    return this.above;
  }

  private aimFromNear(sight: Sight, player: Pose, eyes: THREE.Vector3): THREE.Camera {
    const { eye } = this;
    if (sight.camera === "First person") {
      eye.position.copy(eyes);
      eye.lookAt(direction(player.yaw, THREE.MathUtils.clamp(player.pitch, -89, 89)).add(eyes));
    } else {
      const middle = new THREE.Vector3(...player.position).setZ(
        player.position[2] + 0.6 * player.height,
      );
      const back = direction(player.heading + sight.swing, sight.tilt).negate();
      // The camera stays on the player's side of any wall.
      const wanted = CHASE_DISTANCE / sight.zoom;
      const wall =
        this.walls && new THREE.Raycaster(middle, back, 0, wanted).intersectObject(this.walls)[0];
      eye.position.copy(middle).addScaledVector(back, Math.max((wall?.distance ?? wanted) - 8, 12));
      eye.lookAt(middle);
    }
    eye.fov = sight.camera === "First person" ? 74 : 55; // 74 is the games' own, from top to bottom
    eye.aspect = sight.width / sight.height;
    eye.updateProjectionMatrix();
    return eye;
  }

  private placeActors(sight: Sight, poses: (Pose | null)[]): void {
    this.actors.forEach(({ hull, dot }, i) => {
      const pose = poses[i];
      hull.visible = Boolean(pose) && (i > 0 || sight.camera !== "First person");
      dot.visible = Boolean(pose) && sight.camera === "Overhead";
      if (!pose) return;
      hull.position.set(...pose.position);
      hull.scale.set(pose.width, pose.width, pose.height);
      dot.position.set(...pose.position);
    });
  }

  draw(sight: Sight, player: Pose, ghost: Pose | null): void {
    const [x, y, z] = player.position;
    const isAbove = sight.camera === "Overhead";
    const eyes = new THREE.Vector3(x, y, z + EYE_SHARE * player.height);
    this.placeActors(sight, [player, ghost]);
    this.gaze.visible = sight.camera !== "First person" && this.frames.yaw.length > 0;
    this.gaze.position.copy(eyes);
    this.gaze.rotation.set(0, radians(player.pitch), radians(player.yaw), "ZYX");
    this.parts.forEach(([wide, thin], i) => {
      wide.visible = Math.abs(i + 0.5 - player.index / PART_FRAMES) < 1.5 || this.parts.length <= 4;
      thin.visible = !wide.visible;
    });
    if (this.grid) {
      const snap = (value: number): number =>
        Math.round(value / shapes.GRID_STEP) * shapes.GRID_STEP;
      const [floor] = range(
        this.frames.z.slice(Math.max(player.index - 100, 0), player.index + 100),
      );
      this.grid.position.set(snap(x), snap(y), floor - 1);
      this.grid.visible = !isAbove;
    }
    this.ceiling.constant = isAbove ? z + HEADROOM : FAR;
    const sightLength = isAbove
      ? 100 * FAR
      : (this.grid ? 4500 : 12000) + CHASE_DISTANCE / sight.zoom;
    [this.fog.near, this.fog.far] = [sightLength / 4, sightLength];

    const size = this.renderer.getSize(new THREE.Vector2());
    if (size.x !== sight.width || size.y !== sight.height)
      this.renderer.setSize(sight.width, sight.height, false);
    this.renderer.render(
      this.scene,
      isAbove ? this.aimFromAbove(sight, player) : this.aimFromNear(sight, player, eyes),
    );
  }

  dispose(): void {
    shapes.disposeShapes(this.scene);
    this.renderer.dispose();
    this.renderer.forceContextLoss();
  }
}
