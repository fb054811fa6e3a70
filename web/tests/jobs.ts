/** A moderator's jobs, done on real files in Chromium, with the page opened from file://. */
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, linkSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import type { Browser, Locator, Page } from "playwright-core";
import type { Comparison, Run } from "../src/records";
import { signed } from "../src/words";
import { builtPage, choose, launch, native, real, scratchFolder } from "./support";

const BFUR = real("corpus/replays/bhoptimer/bhop_bfur.replay");
const BFUR_66 = real("corpus/replays/bhoptimer/bhop_bfur-66tick.replay");
const BFUR_ZONES = real("corpus/zones/bhop_bfur.yaml");
const BFUR_MAP = real("cases/real/maps/bhop_bfur.bsp");

const usualBrowser = launch();
after(async () => (await usualBrowser).close());

/** Every job also shows that the page asks for nothing but itself, and meets no error. */
async function visit(
  path: string,
  work: (page: Page) => Promise<void>,
  width = 1280,
  browser?: Browser,
): Promise<void> {
  const context = await (browser ?? (await usualBrowser)).newContext({
    viewport: { width, height: 800 },
    permissions: ["clipboard-read", "clipboard-write"],
  });
  const url = pathToFileURL(path).href;
  const faults: string[] = [];
  context.on("request", (request) => {
    if (request.url() !== url && !request.url().startsWith("blob:")) faults.push(request.url());
  });
  const page = await context.newPage();
  page.setDefaultTimeout(60_000);
  page.on("pageerror", (error) => faults.push(error.message));
  // A request that the page's policy refused shows only here.
  page.on("console", (message) => {
    if (message.type() === "error" && !(browser && message.text().includes("WebGL")))
      faults.push(message.text());
  });
  try {
    await page.goto(url);
    await work(page);
    assert.deepEqual(faults, []);
  } finally {
    await context.close();
  }
}

function job(name: string, work: (page: Page) => Promise<void>, width?: number): void {
  void test(name, () => visit(builtPage, work, width));
}

const region = (page: Page, name: string): Locator =>
  page.getByRole("region", { name, exact: true });
const press = (page: Page, name: string | RegExp): Promise<void> =>
  page.getByRole("button", { name, exact: true }).first().click();
const sees = (place: Page | Locator, text: string | RegExp): Promise<void> =>
  place.getByText(text).first().waitFor();
const atFrame = (page: Page, frame: number): Promise<void> =>
  sees(page.locator(".readout"), new RegExp(`^frame ${frame}$`));
const filesListed = (page: Page): Promise<string[]> =>
  region(page, "Results").locator("tbody td:first-child").allTextContents();

async function saved(page: Page, label: string): Promise<string> {
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, label)]);
  const path = join(scratchFolder(), download.suggestedFilename());
  await download.saveAs(path);
  return path;
}

function nativeRecord(...words: string[]): unknown {
  return (JSON.parse(native([...words, "--format=json"]).stdout) as unknown[])[0];
}

/** What the canvas shows, without the figures that lie over it. */
async function picture(page: Page): Promise<string> {
  const style = ".screen > :not(canvas) { display: none !important }";
  return (await page.locator(".screen canvas").screenshot({ style })).toString("base64");
}

job("check one record, and watch it", async (page) => {
  await choose(page, BFUR, BFUR_ZONES);
  await sees(region(page, "Verdict"), "Consistent");
  await sees(region(page, "Verdict"), "0:09.829256");
  await atFrame(page, 151);
  const expected = nativeRecord("verify", "--published-zones", BFUR_ZONES, BFUR) as Run;
  assert.equal(await region(page, "Checks").locator("li").count(), expected.checks?.length);

  const pictures = [await picture(page)];
  await choose(page, BFUR_MAP);
  await sees(page.getByRole("group", { name: "Map" }), "bhop_bfur.bsp");
  await atFrame(page, 151);
  pictures.push(await picture(page));
  for (const view of ["First person", "Overhead", "Step class"]) {
    await press(page, view);
    pictures.push(await picture(page));
  }
  assert.equal(new Set(pictures).size, pictures.length);

  await press(page, "Finish");
  await atFrame(page, 1132);
  await page.keyboard.press("ArrowRight");
  await sees(page.locator(".clock"), "0:09.829");
  await page.keyboard.press("Shift+ArrowLeft");
  await atFrame(page, 1033);
  await page.keyboard.press("Space");
  await sees(page.locator(".clock"), "0:09.829");

  await press(page, "Copy as Markdown");
  await sees(page, "Copied as Markdown.");
  assert.match(await page.evaluate(() => navigator.clipboard.readText()), /9\.829256/);
  const [record] = JSON.parse(readFileSync(await saved(page, "Save JSON"), "utf8")) as Run[];
  assert.equal(record?.time, 9.829256);
});

job("zones are published ones until they are said to be the server's own", async (page) => {
  const moved = join(scratchFolder(), "bhop_bfur.yaml");
  const everyNumber = /(?<=\[)-?[\d.]+/g;
  writeFileSync(
    moved,
    readFileSync(BFUR_ZONES, "utf8").replace(everyNumber, (x) => `${Number(x) + 40}`),
  );
  await choose(page, BFUR, moved);
  await sees(region(page, "Verdict"), "Unverifiable");
  await page.getByLabel("These are the server's own").check();
  await sees(region(page, "Verdict"), "Mismatch");
});

job("check a zip against a database", async (page) => {
  const folder = scratchFolder();
  const replays = ["bfur", "ambience", "overline"].map((map) =>
    real(`corpus/replays/bhoptimer/bhop_${map}.replay`),
  );
  execFileSync("zip", ["-qj", "runs.zip", ...replays], { cwd: folder });
  const account = (path: string): bigint =>
    BigInt((nativeRecord("info", path) as Run).player?.steam_id ?? 0) & 0xffffffffn;
  const sql = `CREATE TABLE playertimes (id, auth, map, time, style, track, date);
    INSERT INTO playertimes VALUES (1, ${account(BFUR)}, 'bhop_bfur', 9.829256, 0, 0, 0),
      (2, ${account(replays[1] ?? "")}, 'bhop_ambience', 17.5, 0, 0, 0);`;
  execFileSync("sqlite3", ["shavit.sq3", sql], { cwd: folder });
  const zones = ["bfur", "ambience"].map((map) => real(`corpus/zones/bhop_${map}.yaml`));
  await choose(page, join(folder, "runs.zip"), join(folder, "shavit.sq3"), ...zones);
  await sees(page, "Of the database's 2 records, 2 matched a replay.");
  await sees(page.getByRole("row").filter({ hasText: "bhop_bfur" }), "consistent");
  await sees(page.getByRole("row").filter({ hasText: "bhop_ambience" }), "0:17.500");

  const inZip = (...maps: string[]): string[] => maps.map((map) => `runs.zip/bhop_${map}.replay`);
  await press(page, /^Claimed/);
  assert.deepEqual(await filesListed(page), inZip("bfur", "ambience", "overline"));
  await press(page, /^Claimed/);
  assert.deepEqual(await filesListed(page), inZip("overline", "ambience", "bfur"));
  await page.getByLabel("Filter").fill("AMBI");
  assert.deepEqual(await filesListed(page), inZip("ambience"));
  const words = ["verify", "-f", "csv", "--records", "shavit.sq3", "runs.zip"];
  for (const path of zones) cpSync(path, join(folder, path.replace(/.*\//, "")));
  words.push("--published-zones=bhop_bfur.yaml", "--published-zones=bhop_ambience.yaml");
  assert.equal(readFileSync(await saved(page, "Save CSV"), "utf8"), native(words, folder).stdout);

  await press(page, "runs.zip/bhop_ambience.replay");
  await sees(region(page, "Verdict"), "0:17.500000");
  await atFrame(page, 102);
});

job("see what only a batch shows", async (page) => {
  const folder = scratchFolder();
  const write = (name: string, ...lines: string[]): string => {
    writeFileSync(join(folder, name), lines.join("\n"));
    return join(folder, name);
  };
  const head = ["# ticktrace frames 1", "# map: worked", "# tickrate: 100"];
  // The origin covers 1000 units between the zones, and the edge of the hull 968.
  const straight = (step: number, units: number): string =>
    write(
      `step${step}.csv`,
      ...head,
      `# claimed_time: ${(units / step / 100).toFixed(6)}`,
      "x,y,z,flags",
      ...Array.from({ length: 1100 / step }, (_, i) => `${step * i - 25},0,0,1`),
    );
  // The view turns every 40 frames, and the key changes `offset` frames later.
  const strafing = (name: string, offset: (turn: number) => number): string =>
    write(
      name,
      ...head,
      "# player: one",
      "x,y,z,yaw,forwardmove,sidemove,flags",
      ...Array.from({ length: 1620 }, (_, i) => {
        const turn = Math.floor((i + 20) / 40);
        const key = turn - Number(turn > 0 && i < 40 * turn + offset(turn));
        const yaw = 4 - Math.abs(((i + 1) % 80) - 40) / 10;
        return `${3 * i},${name.length * i},${-i},${yaw.toFixed(1)},0,${key % 2 ? 400 : -400},0`;
      }),
    );
  await choose(
    page,
    write(
      "worked.yaml",
      "zones:",
      "  - {type: start, box: [[-100, -50, 0], [0, 50, 100]]}",
      "  - {type: end, box: [[1000, -50, 0], [1100, 50, 100]]}",
    ),
    straight(2, 1000),
    straight(4, 1000),
    straight(2.5, 968),
    ...[1, 2, 3, 4, 5].map((n) => strafing(`${"u".repeat(n)}.csv`, (turn) => (turn % 2 ? 3 : -3))),
    strafing("steady.csv", () => 0),
  );
  await sees(page, "step2.5.csv needs trigger 'edge', while 2 runs have 'center'.");
  await sees(page, /^The strafe timing of steady.csv is unlike .* deviation of 0.00 frames/);
  await sees(page, "Not checked in 3 consistent runs: map (add the map's .bsp).");
});

job("find an edit, and jump to it", async (page) => {
  const forged = real("cases/forged/hop-removed.replay");
  const [finding] = (nativeRecord("verify", forged) as Run).findings;
  assert.ok(finding?.frame && finding.severity !== "note");
  await choose(page, forged);
  await region(page, "Findings").getByRole("button").first().click();
  await atFrame(page, finding.frame);
  await sees(page.locator(".readout"), finding.message);

  await press(page, /^Jump 1$/);
  await atFrame(page, (nativeRecord("jumps", forged) as { frame: number }).frame);
  const chart = page.getByRole("figure", { name: "Speed" }).locator(".u-over");
  await chart.click();
  const { frames } = nativeRecord("info", forged) as { frames: number };
  await page.waitForFunction(
    (middle) =>
      Math.abs(Number(document.querySelector<HTMLInputElement>("[type=range]")?.value) - middle) <
      20,
    frames / 2,
  );
});

job("compare two runs", async (page) => {
  const { gap } = nativeRecord(
    "compare",
    "--published-zones",
    BFUR_ZONES,
    BFUR_66,
    BFUR,
  ) as Comparison;
  await choose(page, BFUR, BFUR_66, BFUR_ZONES);
  await press(page, "bhop_bfur-66tick.replay");
  await page.getByLabel("Ghost", { exact: true }).selectOption({ index: 1 });
  await sees(page.locator(".ghost-line"), `${signed(gap, 3)} s`);
  await page.getByRole("figure", { name: "Gap" }).waitFor();
  await page.getByLabel("Position").press("End");
  await sees(page.locator(".readout"), `gap ${signed(gap, 3)} s`);
});

job("survive broken files, and take a drop", async (page) => {
  const folder = scratchFolder();
  writeFileSync(join(folder, "cut.replay"), readFileSync(BFUR).subarray(0, 40));
  writeFileSync(join(folder, "zones.yaml"), "zones:\n  - type: finnish\n");
  await choose(page, join(folder, "cut.replay"), join(folder, "zones.yaml"));
  await sees(region(page, "Verdict"), "Unreadable");
  const { error } = nativeRecord("verify", join(folder, "cut.replay")) as Run;
  await sees(region(page, "Verdict"), error?.message.replace(/^.*cut\.replay: /, "") ?? "no error");
  await sees(region(page, "Files"), "zones.yaml:2:");

  const devtools = await page.context().newCDPSession(page);
  mkdirSync(join(folder, "inbox"));
  cpSync(BFUR, join(folder, "inbox/good.replay"));
  const data = { items: [], files: [join(folder, "inbox"), BFUR_ZONES], dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"] as const)
    await devtools.send("Input.dispatchDragEvent", { type, x: 300, y: 300, data });
  await sees(page.getByRole("row").filter({ hasText: "inbox/good.replay" }), "consistent");
  await sees(page.getByRole("row").filter({ hasText: "cut.replay" }), "unreadable");
});

job("watch one player of a demo that has no run", async (page) => {
  const demo = real("corpus/demos/portal2-coop-pov.dem");
  const second = (JSON.parse(native(["verify", "--format=json", demo]).stdout) as Run[]).at(-1);
  assert.ok(second?.entity);
  await choose(page, demo, BFUR);
  await press(page, `portal2-coop-pov.dem, #${second.entity}`);
  await region(page, "Viewer").waitFor();
  await sees(region(page, "Verdict"), `#${second.entity}`);
});

job("cancel a long batch, and go on", async (page) => {
  const folder = scratchFolder();
  const paths = Array.from({ length: 600 }, (_, i) => join(folder, `${i}.replay`));
  cpSync(real("corpus/replays/bhoptimer/bhop_hyable.replay"), join(folder, "long"));
  for (const path of paths) linkSync(join(folder, "long"), path);
  await choose(page, ...paths);
  await page.locator("progress[value]").waitFor();
  await region(page, "Results").waitFor();
  await press(page, "Cancel");
  await sees(page, /^Cancelled after \d+ runs/);
  await press(page, /^0\.replay$/);
  await region(page, "Viewer").waitFor();
});

job("save a page and open it, with names that look like markup", async (page) => {
  const player = "</script><img src=x onerror=alert(1)>";
  const path = join(scratchFolder(), "<b>&amp;.csv");
  writeFileSync(path, native(["export", BFUR]).stdout.replace("\n", `\n# player: ${player}\n`));
  await choose(page, path, BFUR_ZONES);
  await region(page, "Viewer").waitFor();
  const expectText = async (shown: Page): Promise<void> => {
    await sees(region(shown, "Verdict"), player);
    await sees(region(shown, "Verdict"), "<b>&amp;.csv");
    assert.equal(await shown.locator("img, b").count(), 0);
  };
  await expectText(page);
  await visit(await saved(page, "Save as a page"), async (copy) => {
    await expectText(copy);
    await sees(region(copy, "Verdict"), "0:09.829256");
    await press(copy, "Finish");
    await atFrame(copy, 1132);
  });
});

job(
  "try the example on a narrow screen",
  async (page) => {
    const overflow = (): Promise<number> =>
      page.evaluate(() => document.documentElement.scrollWidth - innerWidth);
    await press(page, "Try an example");
    await sees(page.getByRole("row").filter({ hasText: "honest.replay" }), "consistent");
    assert.equal(await overflow(), 0);
    await press(page, /^edited.replay$/);
    await sees(region(page, "Findings"), "12 frames are missing");
    await page.getByRole("figure", { name: "Yaw" }).waitFor();
    assert.equal(await overflow(), 0);
  },
  380,
);

void test("without WebGL, the run is shown from above", async () => {
  const browser = await launch("--disable-3d-apis");
  const work = async (page: Page): Promise<void> => {
    await choose(page, BFUR, BFUR_ZONES, BFUR_MAP);
    await sees(page, "this browser has no WebGL");
    await atFrame(page, 151);
    const atStart = await picture(page);
    await press(page, "Finish");
    await atFrame(page, 1132);
    assert.notEqual(await picture(page), atStart);
  };
  await visit(builtPage, work, 1280, browser).finally(() => browser.close());
});
