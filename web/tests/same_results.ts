/** The WASI build, run as the page runs it, gives the native program's bytes on the real files. */
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { runProgram, type Source } from "../src/program/run";
import { build, native, real, scratchFolder } from "./support";

const program = new WebAssembly.Module(readFileSync(join(build, "wasi/ticktrace.wasm")));

function sourcesIn(folder: string): Source[] {
  return readdirSync(folder, { recursive: true, encoding: "utf8" }).flatMap((path) => {
    const facts = statSync(join(folder, path));
    let bytes: Buffer | undefined;
    const read = (offset: number, size: number): Uint8Array =>
      (bytes ??= readFileSync(join(folder, path))).subarray(offset, offset + size);
    return facts.isFile() ? [{ path, size: facts.size, modified: facts.mtimeMs, read }] : [];
  });
}

async function expectSame(folder: string, line: string, paths: string[] = []): Promise<void> {
  const words = [...line.split(" "), "--format=jsonl", ...paths];
  let output = "";
  const status = await runProgram(program, words, sourcesIn(folder), {
    output: (text) => (output += text),
    errors: () => undefined,
  });
  const expected = native(words, folder);
  assert.notEqual(expected.stdout, "", `${line} gives nothing to compare`);
  const lines = output.split("\n");
  expected.stdout.split("\n").forEach((text, i) => assert.equal(lines[i], text));
  assert.equal(output.length, expected.stdout.length);
  assert.equal(status, expected.status);
}

const BFUR = "corpus/replays/bhoptimer/bhop_bfur.replay";
for (const line of [
  "verify -z corpus/zones --evidence --summary - corpus/replays corpus/demos",
  "verify -z corpus/zones --maps cases/real/maps --maps corpus/maps corpus/replays cases/real cases/forged",
  "verify -z cases/timers/zones cases/timers",
  "verify --published-zones corpus/foreign-zones corpus/replays",
  "info corpus/replays corpus/demos",
  "jumps -z corpus/zones corpus/replays",
  "zones list corpus/foreign-zones/bhoptimer-mapzones.sql corpus/maps/triggertests.bsp",
  `export --steps ${BFUR}`,
  `scene -z corpus/zones --maps cases/real/maps ${BFUR} corpus/replays/bhoptimer/bhop_bfur-66tick.replay`,
])
  void test(`WASI: ${line}`, () => expectSame(real("."), line));

void test("WASI: every kind of archive, and names that are not ASCII", async () => {
  const folder = scratchFolder();
  cpSync(real(BFUR), join(folder, "бег 走.replay"));
  cpSync(real("cases/inputs/inbox/tampered.7z"), join(folder, "runs.7z"));
  execFileSync("zip", ["-q", "runs.zip", "бег 走.replay"], { cwd: folder });
  for (const extension of ["gz", "bz2", "xz", "zst"])
    execFileSync("tar", ["caf", `runs.tar.${extension}`, "бег 走.replay"], { cwd: folder });
  writeFileSync(
    join(folder, "zones.yaml"),
    `\ufeff${readFileSync(real("corpus/zones/bhop_bfur.yaml"), "utf8")}`,
    "utf16le",
  );
  await expectSame(
    folder,
    "verify -z zones.yaml",
    readdirSync(folder).filter((name) => name !== "zones.yaml"),
  );
});

void test("WASI: databases with a log, with its index too, and with a journal", async () => {
  const folder = scratchFolder();
  for (const name of ["wal", "journal"])
    cpSync(real(`cases/inputs/${name}`), join(folder, name), { recursive: true });
  cpSync(join(folder, "wal"), join(folder, "live"), { recursive: true });
  writeFileSync(join(folder, "live/shavit.sq3-shm"), new Uint8Array(32768));
  for (const name of ["wal", "live"]) await expectSame(folder, `zones list ${name}/shavit.sq3`);
  await expectSame(folder, "identify wal/shavit.sq3 journal/shavit.sq3");
});
