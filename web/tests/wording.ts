/** The page has no command line, so the program's advice must be put in the page's own terms. */
import assert from "node:assert/strict";
import { test } from "node:test";
import { ofKind, parseLines } from "../src/records";
import { forThePage } from "../src/words";
import { native, real } from "./support";

void test("advice names what the page has", () => {
  for (const [message, expected] of [
    ["give the map's zones with --zones or --published-zones", "add the map's zones"],
    ["give its own with --zones", 'add its own, and tick "These are the server\'s own"'],
    ["give --maps the very build", "add the very build"],
    ["give --styles, to know", "add the server's shavit-styles.cfg, to know"],
    ["give the claimed time with --claim", 'give "Claimed time" under Options'],
    ["give the tick rate with --tickrate", 'give "Tick rate" under Options'],
    ["(--gravity 400 would fit)", "(the command line's --gravity 400 would fit)"],
    ["--claim-pattern is wrong", "the command line's --claim-pattern is wrong"],
    ["my--maps.replay is cut", "my--maps.replay is cut"],
  ] as const)
    assert.equal(forThePage(message), expected);
});

void test("no answer on the real files names an option that the page stands in for", () => {
  const paths = ["corpus/replays", "corpus/demos", "cases/timers"].map(real);
  const given = [`--published-zones=${real("corpus/zones")}`, `--maps=${real("corpus/zones")}`];
  const messages = [[], given].flatMap((options) =>
    ofKind(
      parseLines(native(["verify", "--format=jsonl", ...options, ...paths]).stdout),
      "run",
    ).flatMap(({ checks, findings, error }) => [
      ...(checks ?? []).map(({ detail }) => detail ?? ""),
      ...findings.map(({ message }) => message),
      error?.message ?? "",
    ]),
  );
  const option = /--(published-)?(zones|maps?|records|styles|claim|tickrate|player|explain)\b/;
  assert.ok(messages.some((message) => option.test(message)));
  assert.deepEqual(
    messages.map(forThePage).filter((message) => option.test(message)),
    [],
  );
});
