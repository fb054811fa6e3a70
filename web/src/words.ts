/** Numbers and names, as the page prints them. */
import type { Finding, Run, Split } from "./records";

const UNKNOWN = "–";

/** m:ss.fff */
export function clock(seconds: number | null | undefined, decimals = 3): string {
  if (seconds == null) return UNKNOWN;
  const scale = 10 ** decimals;
  const units = Math.round(Math.abs(seconds) * scale);
  const minutes = Math.floor(units / (60 * scale));
  const rest = ((units - minutes * 60 * scale) / scale).toFixed(decimals);
  const width = decimals > 0 ? decimals + 3 : 2;
  return `${seconds < 0 && units > 0 ? "−" : ""}${minutes}:${rest.padStart(width, "0")}`;
}

export function figure(value: number | null | undefined, decimals = 0): string {
  return value == null ? UNKNOWN : value.toFixed(decimals);
}

export function signed(value: number | null | undefined, decimals = 0): string {
  if (value == null) return UNKNOWN;
  const digits = Math.abs(value).toFixed(decimals);
  return Number(digits) === 0 ? digits : (value < 0 ? "−" : "+") + digits;
}

export function percent(share: number | null): string {
  return share === null ? UNKNOWN : `${(100 * share).toFixed(1)}%`;
}

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export function playerName(run: Run): string {
  return run.record?.player ?? run.player?.name ?? run.player?.steam_id ?? "";
}

export function courseName(run: Run): string {
  const parts = [
    run.map,
    run.track ? `bonus ${run.track}` : null,
    run.stage ? `stage ${run.stage}` : null,
    run.style ? (run.style_name ?? `style ${run.style}`) : null,
  ];
  return parts.filter(Boolean).join(", ");
}

export function runName(run: Run): string {
  const parts = [
    run.file,
    run.entity && `#${run.entity}`,
    (run.run ?? 1) > 1 && `run ${run.run ?? 1}`,
  ];
  return parts.filter(Boolean).join(", ");
}

export function splitName(split: Split): string {
  const kind = capitalised(split.type) + (split.number === null ? "" : ` ${split.number}`);
  return split.name ? `${kind}: ${split.name}` : kind;
}

/** What the program says in terms of its options, and what that is on the page. In this order. */
const PAGE_WORDING: [RegExp, string][] = [
  [/\bwith --zones or --published-zones\b/g, "with --published-zones"],
  [/\bgive --zones a file\b/g, "add a zone file"],
  [/: give --zones\./g, ": add them."],
  [
    /\bgive --zones to check the run against the map's/g,
    "add the map's to check the run against them",
  ],
  [/\bgive ([^;:,]+) with --zones\b/g, 'add $1, and tick "These are the server\'s own"'],
  [/\bgive ([^;:,]+) with --(?:published-zones|maps|records|styles)\b/g, "add $1"],
  [/\bgive --(?:published-zones|maps) /g, "add "],
  [/\bgive --styles\b/g, "add --styles"],
  [/ in --zones\b/g, ""],
  [/\B--maps has no\b/g, "the files hold no"],
  [/\B--explain says\b/g, '"What it rests on" says'],
  [/\B--records\b/g, "the database"],
  [/\B--styles\b/g, "the server's shavit-styles.cfg"],
  [/\B--claim(?: TIME)?(?![\w-])/g, '"Claimed time" under Options'],
  [/\bgive the (?:claimed time|tick rate) with (?=["-])/g, "give "],
  [/\B--map\b/g, '"Map" under Options'],
  [/\B--tickrate\b/g, '"Tick rate" under Options'],
  [/\B--player\b/g, '"Player in a demo" under Options'],
  [/(?<=^|[ (])--(?=[a-z])|(?='ticktrace )/g, "the command line's $&"],
];

/** One of the program's messages, for someone who has the page and no command line. */
export function forThePage(message: string): string {
  return PAGE_WORDING.reduce((text, [pattern, words]) => text.replace(pattern, words), message);
}

/** Whether it needs a look, as a note does not. */
export function isFlagged(finding: Finding): boolean {
  return finding.severity !== "note";
}

/** The class that colours a verdict, a severity or a check's outcome. */
export function tone(word: string): string {
  if (["consistent", "passed"].includes(word)) return "good";
  if (["review", "warning", "flagged"].includes(word)) return "warning";
  return ["mismatch", "unreadable", "error"].includes(word) ? "bad" : "faint";
}
