/** What the page's tests and its benchmark share. $BUILD_DIR holds the page and both programs. */
import { spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { chromium, type Browser, type Page } from "playwright-core";

function required(variable: string, what: string): string {
  const value = process.env[variable];
  if (!value) throw new Error(`set ${variable} to ${what}`);
  return value;
}

export const build = required("BUILD_DIR", "the build folder");
export const builtPage = join(build, "ticktrace.html");

/** A path in the folder that holds corpus/ and cases/. */
export function real(path: string): string {
  return join(required("TICKTRACE_CORPUS", "the folder of real replays and zones"), "..", path);
}

const scratch = mkdtempSync(join(tmpdir(), "ticktrace-"));
process.on("exit", () => rmSync(scratch, { recursive: true }));

export function scratchFolder(): string {
  return mkdtempSync(join(scratch, "job-"));
}

export function native(words: string[], cwd?: string): { status: number | null; stdout: string } {
  // Without an environment, the user's own zones are not found.
  const options = { cwd, encoding: "utf8", maxBuffer: 1 << 30, env: {} } as const;
  return spawnSync(join(build, "ticktrace"), words, options);
}

export function launch(...flags: string[]): Promise<Browser> {
  const candidates = (process.env.PATH ?? "").split(delimiter).map((dir) => join(dir, "chromium"));
  const executablePath = process.env.CHROMIUM ?? candidates.find((path) => existsSync(path));
  if (!executablePath) throw new Error("chromium is not on PATH: set CHROMIUM to the browser");
  return chromium.launch({ executablePath, args: ["--enable-unsafe-swiftshader", ...flags] });
}

/** Gives files to the page through its own button. */
export async function choose(page: Page, ...paths: string[]): Promise<void> {
  const [chooser] = await Promise.all([
    page.waitForEvent("filechooser"),
    page.getByRole("button", { name: /^(Choose|Add) files$/ }).click(),
  ]);
  await chooser.setFiles(paths);
}
