/** Measures the page on a 13-minute run: how soon it shows the verdict, and how it scrubs. */
import { execFileSync } from "node:child_process";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { build, builtPage, choose, launch, native, real, scratchFolder } from "../tests/support";

const ROUNDS = 3;
/** One frame of a 60 Hz screen. */
const MAX_SCRUB_MILLISECONDS = 16.7;

function median(values: number[]): number {
  return values.sort((a, b) => a - b)[values.length >> 1] ?? NaN;
}

function report(what: string, value: number, most?: number): void {
  const isMissed = most !== undefined && !(value <= most);
  const target =
    most === undefined ? "" : `at most ${most.toFixed(1)}${isMissed ? "  MISSED" : ""}`;
  console.log(`  ${what.padEnd(52)}${value.toFixed(2).padStart(8)}   ${target}`.trimEnd());
  if (isMissed) process.exitCode = 1;
}

function longRun(): [replay: string, zones: string] {
  if (process.env.TICKTRACE_CORPUS)
    return [
      real("corpus/replays/bhoptimer/bhop_dream_gauntlet.replay"),
      real("corpus/zones/bhop_dream_gauntlet.yaml"),
    ];
  const path = join(scratchFolder(), "long.replay");
  execFileSync(join(build, "tests/support/make_example"), ["--laps", "75", path]);
  return [path, resolve("../zones/bhop_example.yaml")];
}

/** Runs in the page. Gives the milliseconds from the files' arrival until each selector matches. */
function watchFor(selectors: string[]): Promise<number[]> {
  let began = 0;
  // The page shows its progress bar as soon as it has the files.
  const seen = selectors.map(
    (selector) =>
      new Promise<number>((done) => {
        const look = (): void => {
          if (!began && document.querySelector("progress")) began = performance.now();
          if (document.querySelector(selector))
            requestAnimationFrame(() => done(performance.now() - began));
        };
        new MutationObserver(look).observe(document.body, { childList: true, subtree: true });
      }),
  );
  return Promise.all(seen);
}

/** Runs in the page. Drags the scrubber across the run, and gives the page's own work for each
 * move, and the time from one move to the next, which adds the drawing. */
async function scrub(): Promise<{ work: number[]; whole: number[] }> {
  const scrubber = document.querySelector<HTMLInputElement>("[type=range]");
  const times = { work: [] as number[], whole: [] as number[] };
  for (let i = 0; scrubber && i < 20; i++) {
    const moved = performance.now();
    let began = 0;
    requestAnimationFrame(() => (began = performance.now()));
    scrubber.valueAsNumber = Math.round((Number(scrubber.max) * i) / 20);
    scrubber.dispatchEvent(new Event("input"));
    await new Promise(requestAnimationFrame);
    times.work.push(performance.now() - began);
    times.whole.push(performance.now() - moved);
  }
  return times;
}

const [replay, zones] = longRun();
const nativeTime = median(
  Array.from({ length: ROUNDS }, () => {
    const began = performance.now();
    native(["verify", "--published-zones", zones, replay]);
    return performance.now() - began;
  }),
);
const browser = await launch();
const rounds: number[][] = [];
for (let round = 0; round < ROUNDS; round++) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
  await page.goto(pathToFileURL(builtPage).href);
  const watching = page.evaluate(watchFor, [".answer", ".playhead"]);
  await choose(page, replay, zones);
  const shown = await watching;
  const { work, whole } = await page.evaluate(scrub);
  rounds.push([...shown, median(work), median(whole)]);
  await page.close();
}
await browser.close();
const figure = (column: number): number => median(rounds.map((round) => round[column] ?? NaN));
console.log(`The web page on a 13-minute run; medians of ${ROUNDS}, in milliseconds:`);
report("the native program's verdict", nativeTime);
report("the page's verdict", figure(0), 10 * nativeTime + 1000);
report("the viewer and its charts", figure(1));
report("one move of the scrubber: the page's work", figure(2), MAX_SCRUB_MILLISECONDS);
report("the same with the drawing, by whatever GPU there is", figure(3));
