/** The page's entry: the whole application, or in a saved page the one run that it holds. */
import "uplot/dist/uPlot.min.css";
import "./style.css";

import { App } from "./app";
import { button, h, type Child } from "./dom";
import { embeddedText, isEmbedded } from "./embedded";
import type { Showing } from "./records";
import { runPage } from "./run_page";
import { download } from "./saving";
import { courseName } from "./words";

function frame(tools: Child, main: HTMLElement): void {
  const saveLicences = async (): Promise<void> =>
    download("ticktrace-licences.txt", await embeddedText("licences"));
  document.body.append(
    h("header", { class: "row spread" }, h("span", { class: "name" }, "ticktrace"), tools),
    main,
    h(
      "footer",
      { class: "aside" },
      "A consistent verdict means that no check found a fault, not that the run is proven honest. ",
      button("Licences", saveLicences, { class: "link" }),
    ),
  );
}

async function showSaved(): Promise<void> {
  const showing = JSON.parse(await embeddedText("saved")) as Showing;
  document.title = `${courseName(showing.run)}: ${showing.run.verdict}`;
  const note = h(
    "span",
    { class: "aside" },
    "A saved page shows what its sender found. To be sure, check the replay yourself.",
  );
  frame(note, h("main", {}, runPage(showing, null).element));
}

if (isEmbedded("saved")) {
  void showSaved();
} else {
  const app = new App();
  frame(app.tools, app.element);
}
