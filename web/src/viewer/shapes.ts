/** The three.js objects that a run is drawn with. As in the engine, z is up. */
import * as THREE from "three";
import { LineMaterial } from "three/addons/lines/LineMaterial.js";
import { LineSegments2 } from "three/addons/lines/LineSegments2.js";
import { LineSegmentsGeometry } from "three/addons/lines/LineSegmentsGeometry.js";
import type { Face, Frames, Point, Rays } from "../records";
import { colour, type Paint } from "./colours";
import { isTeleport, pointAt } from "./track";

function geometryOf(positions: number[]): THREE.BufferGeometry {
  const attribute = new THREE.Float32BufferAttribute(positions, 3);
  return new THREE.BufferGeometry().setAttribute("position", attribute);
}

function triangles(faces: Face[]): number[] {
  const positions: number[] = [];
  for (const face of faces)
    for (let i = 3; i + 3 < face.length; i += 3)
      positions.push(...face.slice(0, 3), ...face.slice(i, i + 6));
  return positions;
}

function edges(faces: Face[]): number[] {
  const positions: number[] = [];
  for (const face of faces)
    for (let i = 0; i < face.length; i += 3) {
      const next = (i + 3) % face.length;
      positions.push(...face.slice(i, i + 3), ...face.slice(next, next + 3));
    }
  return positions;
}

function thinLines(
  positions: number[],
  material: THREE.LineBasicMaterialParameters,
): THREE.LineSegments {
  return new THREE.LineSegments(geometryOf(positions), new THREE.LineBasicMaterial(material));
}

/** `width` is in pixels. WebGL's own lines are always one wide. */
function wideLines(positions: number[], width: number, stroke: string | number[]): LineSegments2 {
  const geometry = new LineSegmentsGeometry().setPositions(positions);
  const isPlain = typeof stroke === "string";
  if (!isPlain) geometry.setColors(stroke);
  const look = isPlain ? { color: stroke } : { vertexColors: true };
  return new LineSegments2(geometry, new LineMaterial({ linewidth: width, ...look }));
}

function glass(geometry: THREE.BufferGeometry, color: string, opacity: number): THREE.Mesh {
  const look = { color, opacity, transparent: true, depthWrite: false };
  return new THREE.Mesh(geometry, new THREE.MeshBasicMaterial(look));
}

/** Dots of a fixed size on the screen, which show through walls. */
export function dots(points: Point[], size: number, color: string): THREE.Points {
  const canvas = document.createElement("canvas");
  canvas.width = canvas.height = 64;
  const pen = canvas.getContext("2d");
  if (pen) {
    pen.strokeStyle = "#fff";
    pen.lineWidth = 12;
    pen.arc(32, 32, 24, 0, 2 * Math.PI);
    pen.stroke();
  }
  const map = new THREE.CanvasTexture(canvas);
  const look = {
    color,
    size,
    map,
    sizeAttenuation: false,
    transparent: true,
    depthTest: false,
    fog: false,
  };
  return new THREE.Points(geometryOf(points.flat()), new THREE.PointsMaterial(look));
}

/** A map's faces, shaded by the way that they face, and cut off at `ceiling`. */
export function solidShapes(faces: Face[], ceiling: THREE.Plane): [THREE.Mesh, THREE.Object3D] {
  const geometry = geometryOf(triangles(faces));
  geometry.computeVertexNormals();
  const normals = geometry.getAttribute("normal");
  const [dark, light] = [new THREE.Color(colour("shade")), new THREE.Color(colour("solid"))];
  const colours = new Float32Array(3 * normals.count);
  const mixed = new THREE.Color();
  for (let i = 0; i < normals.count; i++) {
    const lit = 0.45 + 0.26 * normals.getX(i) + 0.13 * normals.getY(i) + 0.5 * normals.getZ(i);
    mixed.lerpColors(dark, light, THREE.MathUtils.clamp(lit, 0, 1)).toArray(colours, 3 * i);
  }
  geometry.setAttribute("color", new THREE.BufferAttribute(colours, 3));
  const clippingPlanes = [ceiling];
  // The offset keeps the lines that lie on a face in front of it.
  const offset = { polygonOffset: true, polygonOffsetFactor: 2, polygonOffsetUnits: 2 };
  const material = new THREE.MeshBasicMaterial({ vertexColors: true, clippingPlanes, ...offset });
  return [
    new THREE.Mesh(geometry, material),
    thinLines(edges(faces), { color: colour("edge"), clippingPlanes }),
  ];
}

export function zoneShapes(type: string, faces: Face[]): THREE.Object3D[] {
  if (faces.length === 0) return [];
  return [
    glass(geometryOf(triangles(faces)), colour(type), 0.13),
    wideLines(edges(faces), 2, colour(type)),
  ];
}

export function rayShapes({ corners, step, shortest, hit }: Rays): THREE.Object3D[] {
  const rays = corners.flatMap(([x, y, z]) => [x, y, z, x + step[0], y + step[1], z + step[2]]);
  return [
    wideLines(rays, 3, colour("a")),
    wideLines([...shortest, ...hit], 7, colour("a")),
    dots([hit], 12, colour("a")),
  ];
}

/** A box of side 1 that stands on the origin. */
export function hullShape(name: string): THREE.Group {
  const box = new THREE.BoxGeometry().translate(0, 0, 0.5);
  const outline = [...new THREE.EdgesGeometry(box).getAttribute("position").array];
  return new THREE.Group().add(
    glass(box, colour(name), 0.1),
    wideLines(outline, 1.5, colour(name)),
  );
}

/** A line from the origin along x, to show where the player looks. */
export function gazeShape(): THREE.Object3D {
  return wideLines([0, 0, 0, 48, 0, 0], 2, colour("ink"));
}

/** The route from one frame up to another, as a wide line and as a thin one. */
export function routeShapes(
  frames: Frames,
  paint: Paint,
  first: number,
  end: number,
): [THREE.Object3D, THREE.Object3D] {
  const palette = paint.palette.map((text) => new THREE.Color(text).toArray());
  const positions: number[] = [];
  const colours: number[] = [];
  for (let i = Math.max(first, 1); i < end; i++) {
    if (isTeleport(frames, i)) continue;
    const rgb = palette[paint.of(i)] ?? [0, 0, 0];
    positions.push(...pointAt(frames, i - 1), ...pointAt(frames, i));
    colours.push(...rgb, ...rgb);
  }
  const thin = thinLines(positions, { vertexColors: true });
  thin.geometry.setAttribute("color", new THREE.Float32BufferAttribute(colours, 3));
  return [positions.length > 0 ? wideLines(positions, 3.5, colours) : new THREE.Group(), thin];
}

/** A thin line through those steps that are teleports, or through those that are not. */
export function stepLines(frames: Frames, wantsTeleports: boolean, name: string): THREE.Object3D {
  const positions: number[] = [];
  for (let i = 1; i < frames.x.length; i++)
    if (isTeleport(frames, i) === wantsTeleports)
      positions.push(...pointAt(frames, i - 1), ...pointAt(frames, i));
  return thinLines(positions, { color: colour(name), transparent: true, opacity: 0.6 });
}

export const GRID_STEP = 128;

/** A floor to judge speed by, where no map was given. */
export function gridShape(): THREE.Object3D {
  const reach = 32 * GRID_STEP;
  const positions: number[] = [];
  // Cell by cell, because some renderers drop a long line that passes behind the camera.
  for (let x = -reach; x < reach; x += GRID_STEP)
    for (let y = -reach; y < reach; y += GRID_STEP)
      positions.push(x, y, 0, x + GRID_STEP, y, 0, x, y, 0, x, y + GRID_STEP, 0);
  return thinLines(positions, { color: colour("edge"), transparent: true, opacity: 0.45 });
}

export function disposeShapes(root: THREE.Object3D): void {
  root.traverse((object) => {
    const { geometry, material } = object as Partial<
      THREE.Mesh<THREE.BufferGeometry, THREE.MeshBasicMaterial>
    >;
    geometry?.dispose();
    material?.map?.dispose();
    material?.dispose();
  });
  root.clear();
}
