/** Usage: build OUTPUT PROGRAM.wasm LICENCES EXAMPLE-FILE...
 * Writes the page as one file. It runs in web/. */
import { buildSync } from "esbuild";
import { readFileSync, writeFileSync } from "node:fs";
import { basename } from "node:path";
import { gzipSync } from "node:zlib";
import { pageHtml } from "../src/shell";

const MAX_BYTES = 3_000_000;
const BUNDLED = ["three/LICENSE", "uplot/LICENSE", "@bjorn3/browser_wasi_shim/LICENSE-MIT"];

function bundle(entry: string, extension: string): string {
  const { outputFiles } = buildSync({
    entryPoints: [entry],
    bundle: true,
    minify: true,
    target: "es2022",
    legalComments: "none", // the licences are embedded whole
    outdir: "unwritten",
    write: false,
  });
  const text = outputFiles.find(({ path }) => path.endsWith(extension))?.text;
  if (text === undefined) throw new Error(`${entry} gave no ${extension} file`);
  if (/<\/(script|style)|<!--/i.test(text)) throw new Error(`${entry} would end its own element`);
  return text;
}

function pack(content: string | Buffer): string {
  return gzipSync(content, { level: 9 }).toString("base64");
}

const [output, program, licences, ...examples] = process.argv.slice(2);
if (!output || !program || !licences)
  throw new Error("give the output, the program and its licences");
const notices = BUNDLED.map(
  (path) => `==> ${path} <==\n${readFileSync(`node_modules/${path}`, "utf8")}`,
);
const example = examples.map((path) => [basename(path), readFileSync(path, "base64")]);
const html = pageHtml(bundle("src/main.ts", ".css"), bundle("src/main.ts", ".js"), {
  program: pack(readFileSync(program)),
  worker: pack(bundle("src/program/worker.ts", ".js")),
  example: pack(JSON.stringify(Object.fromEntries(example))),
  licences: pack([readFileSync(licences, "utf8"), ...notices].join("\n")),
});
const size = Buffer.byteLength(html);
if (size > MAX_BYTES) throw new Error(`the page has ${size} bytes, and may have ${MAX_BYTES}`);
writeFileSync(output, html);
