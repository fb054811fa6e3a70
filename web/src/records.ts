/** The program's JSON, as far as the page reads it. ticktrace-results(5) and ticktrace-scene(1)
 * describe every field. */

export type Point = [number, number, number];

export interface Remark {
  code: string;
  message: string;
}

export interface Player {
  name: string | null;
  steam_id: string | null;
}

export interface Finding {
  code: string;
  severity: string;
  frame: number | null;
  time: number | null;
  position: Point | null;
  message: string;
  accepted: boolean;
}

export interface Split {
  type: string;
  number: number | null;
  name: string | null;
}

export interface Run {
  kind: "run";
  file: string;
  run: number | null;
  entity: number | null;
  map: string | null;
  track: number | null;
  stage: number | null;
  style: number | null;
  style_name: string | null;
  player: Player | null;
  verdict: string;
  time: number | null;
  uncertainty: number | null;
  claimed_time: number | null;
  record: { time: number; player: string | null } | null;
  start: { frame: number } | null;
  end: { frame: number } | null;
  splits: (Split & { frame: number; time: number })[] | null;
  checks: { name: string; outcome: string; detail: string | null }[] | null;
  findings: Finding[];
  error: Remark | null;
}

export interface Summary {
  kind: "summary";
  shared_causes: { message: string }[];
  minority_settings: {
    file: string;
    setting: string;
    value: string;
    usual_value: string;
    usual_runs: number;
  }[];
  unusual_timing: {
    file: string;
    run: number | null;
    count: number;
    figure: string;
    value: number;
    usual_value: number;
    other_runs: number;
  }[];
  duplicates: { several_players: boolean; runs: { file: string }[] }[];
  records: {
    rows: number;
    matched: number;
    first_places_without_replay: unknown[];
    replays_without_record: string[];
  } | null;
}

export type Role =
  "replay" | "archive" | "zones" | "map" | "records" | "styles" | "profile" | "journal";

export interface Identity {
  kind: "file";
  file: string;
  roles: Role[];
  error: Remark | null;
}

export interface Line {
  name: string;
  amount: string | null;
  text: string;
}

/** The x, y and z of each corner of a convex face, anticlockwise from outside. */
export type Face = number[];

/** Columns, of which one that was not recorded is empty. */
export interface Frames {
  first: number;
  run_first: number | null;
  run_last: number | null;
  hull_width: number;
  classes: string[];
  time: number[];
  x: number[];
  y: number[];
  z: number[];
  pitch: number[];
  yaw: number[];
  buttons: number[];
  hull_height: number[];
  speed: (number | null)[];
  step_class: (number | null)[];
  step_residual: (number | null)[];
}

export interface Rays {
  crossing: "start" | "end";
  frame: number;
  step: Point;
  corners: Point[];
  shortest: Point;
  hit: Point;
}

export interface Histogram {
  name: string;
  first: number;
  counts: number[];
}

export interface Scene {
  kind: "scene";
  words: {
    reason: string;
    course: string | null;
    recording: string | null;
    working: Line[];
    basis: Line[];
    markdown: string;
    csv: string;
  };
  zones: { type: string; number: number; faces: Face[] }[];
  rays: Rays[];
  histograms: Histogram[];
  frames: Frames | null;
}

export interface Jump {
  kind: "jump";
  jump: number;
  frame: number;
  time: number | null;
  speed: number | null;
  speed_gained: number | null;
  height_gained: number | null;
  strafes: number | null;
  sync: number | null;
  gain: number | null;
}

export interface Solids {
  kind: "solids";
  faces: Face[];
}

export interface Comparison {
  kind: "comparison";
  gap: number;
  splits: (Split & { gap: number })[];
  route: { frame: number; gap: number }[];
  assumptions: Remark[];
}

export type Output = Run | Summary | Identity | Scene | Jump | Solids | Comparison;

export function parseLines(text: string): Output[] {
  return text
    .split("\n")
    .filter((line) => line !== "")
    .map((line) => JSON.parse(line) as Output);
}

export function ofKind<K extends Output["kind"]>(
  records: Output[],
  kind: K,
): Extract<Output, { kind: K }>[] {
  return records.filter((record): record is Extract<Output, { kind: K }> => record.kind === kind);
}

/** All that `ticktrace scene` says of one run. A saved page holds the same. */
export interface Showing {
  run: Run;
  scene: Scene;
  jumps: Jump[];
  solids: Face[];
  ghost: { run: Run; frames: Frames; comparison: Comparison } | null;
}

export function showingOf(records: Output[]): Showing {
  const [run, ghost] = ofKind(records, "run");
  const [scene, ghostScene] = ofKind(records, "scene");
  const [comparison] = ofKind(records, "comparison");
  if (!run || !scene) throw new Error("The program described no run.");
  return {
    run,
    scene,
    jumps: ofKind(records, "jump"),
    solids: ofKind(records, "solids")[0]?.faces ?? [],
    ghost:
      ghost && ghostScene?.frames && comparison
        ? { run: ghost, frames: ghostScene.frames, comparison }
        : null,
  };
}
