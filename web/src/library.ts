/** The files that the user has given, and the command line that they amount to. */
import type { NamedFile } from "./program/messages";
import type { Program } from "./program/program";
import { ofKind, parseLines, type Role, type Run } from "./records";

export interface Entry extends NamedFile {
  roles: Role[];
  /** The program's reason, if it has no use for the file. */
  problem: string | null;
}

/** The options that the user may type in, with their labels and an example of each. */
export const TYPED_OPTIONS = [
  ["claim", "Claimed time", "1:49.87"],
  ["map", "Map", "bhop_example"],
  ["tickrate", "Tick rate", "100"],
  ["player", "Player in a demo", "name or Steam ID"],
] as const;

/** Of these roles the program takes one file, so the latest is used. */
const SINGLE_OPTIONS = { records: "records", styles: "styles", profile: "config" } as const;

export class Library {
  entries: Entry[] = [];
  zonesAreOwn = false;
  readonly typed = new Map<string, string>();

  constructor(private readonly program: Program) {}

  /** Files whose names are taken go into a folder of their own, together with all that came with
   * them, since a database finds its journal by name. */
  async add(given: NamedFile[], signal: AbortSignal): Promise<void> {
    const known = new Map(this.entries.map(({ path, file }) => [path, file]));
    const fresh = given.filter(({ path, file }) => {
      const old = known.get(path);
      return old?.size !== file.size || old.lastModified !== file.lastModified;
    });
    if (fresh.length === 0) return;
    let folder = "";
    for (
      let n = 2;
      fresh.some(({ path }) => known.has(folder + path) || folder + path === "-");
      n++
    )
      folder = `added (${n})/`;
    const files = fresh
      .map(({ path, file }) => ({ path: folder + path, file }))
      .sort((a, b) => (a.path < b.path ? -1 : 1));
    const words = ["identify", "--format=jsonl", "--", ...files.map(({ path }) => path)];
    const found = ofKind(parseLines(await this.program.run({ words, files, signal })), "file");
    const added = files.map((file, i) => ({
      ...file,
      roles: found[i]?.roles ?? [],
      problem: found[i]?.error?.message ?? null,
    }));
    this.entries = this.entries.concat(added);
  }

  withRole(...roles: Role[]): Entry[] {
    return this.entries.filter((entry) => roles.some((role) => entry.roles.includes(role)));
  }

  isSuperseded(entry: Entry, role: Role): boolean {
    return role in SINGLE_OPTIONS && this.withRole(role).at(-1) !== entry;
  }

  /** The paths that hold runs. */
  inputs(): string[] {
    return this.withRole("replay", "archive").map(({ path }) => path);
  }

  /** The input that a run came from: its file, or the archive around that. */
  inputOf(run: Run): string {
    const holds = (path: string): boolean => run.file === path || run.file.startsWith(`${path}/`);
    return this.inputs().find(holds) ?? run.file;
  }

  /** The first zones to hold a map win, so the latest come first, and a map's own come last. */
  options(): string[] {
    const zones = this.withRole("zones").reverse();
    zones.sort((a, b) => Number(a.roles.includes("map")) - Number(b.roles.includes("map")));
    const words = zones.map(({ path }) => `--${this.zonesAreOwn ? "" : "published-"}zones=${path}`);
    for (const { path } of this.withRole("map").reverse()) words.push(`--maps=${path}`);
    for (const [role, option] of Object.entries(SINGLE_OPTIONS)) {
      const latest = this.withRole(role as Role).at(-1);
      if (latest) words.push(`--${option}=${latest.path}`);
    }
    for (const [option, value] of this.typed) if (value) words.push(`--${option}=${value}`);
    return words;
  }
}
