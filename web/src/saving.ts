/** Handing results to the user: as files, and on the clipboard. */
import { button, h, messageOf, toast } from "./dom";
import { elementText, pack } from "./embedded";
import type { Showing } from "./records";
import { pageHtml } from "./shell";

export type Format = "json" | "csv" | "markdown";

export function download(name: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

async function copyMarkdown(text: string): Promise<void> {
  try {
    await navigator.clipboard.writeText(text);
    toast("Copied as Markdown.");
  } catch {
    // A page that is served over plain HTTP has no clipboard.
    download("ticktrace.md", text);
    toast("The browser refused the clipboard, so the Markdown was saved as a file.");
  }
}

/** `write` gives the results in a format, and `stem` names the files. */
export function savingButtons(
  stem: string,
  write: (format: Format) => Promise<string>,
): HTMLButtonElement[] {
  const save = (format: Format) => async (): Promise<void> => {
    try {
      const text = await write(format);
      if (format === "markdown") await copyMarkdown(text);
      else download(`${stem}.${format}`, text);
    } catch (error) {
      toast(messageOf(error));
    }
  };
  return [
    button("Copy as Markdown", save("markdown")),
    button("Save JSON", save("json")),
    button("Save CSV", save("csv")),
  ];
}

/** This page's own code and style around one run, without the program. */
export async function savePage(stem: string, showing: Showing): Promise<void> {
  const embedded = {
    saved: await pack(JSON.stringify(showing)),
    licences: elementText("licences"),
  };
  download(`${stem}.html`, pageHtml(elementText("style"), elementText("code"), embedded));
}
