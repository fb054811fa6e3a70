/** What only the whole batch shows, in sentences for the top of its table. */
import type { Run, Summary } from "./records";
import { counted, forThePage } from "./words";

/** Of each kind, so that the table stays in sight. */
const MAX_NOTES = 10;

function firstOf(notes: string[]): string[] {
  if (notes.length <= MAX_NOTES) return notes;
  return [...notes.slice(0, MAX_NOTES), `And ${notes.length - MAX_NOTES} more like these.`];
}

/** A consistent verdict covers only the checks that were made. */
function unmadeChecks(runs: Run[]): string[] {
  const unmade = new Map<string, string[]>();
  for (const run of runs.filter(({ verdict }) => verdict === "consistent"))
    for (const { name, outcome, detail } of run.checks ?? []) {
      if (outcome !== "not-checked") continue;
      const reasons = unmade.get(name) ?? [];
      reasons.push(detail ?? "");
      unmade.set(name, reasons);
    }
  return [...unmade].map(([name, reasons]) => {
    const some = new Set(reasons).size > 1 ? "for some, " : "";
    const reason = forThePage(reasons[0] ?? "");
    return `Not checked in ${counted(reasons.length, "consistent run")}: ${name} (${some}${reason}).`;
  });
}

function recordNotes({ records }: Summary): string[] {
  if (!records) return [];
  return [
    `Of the database's ${counted(records.rows, "record")}, ${records.matched} matched a replay. ` +
      `First places with no replay: ${records.first_places_without_replay.length}. ` +
      `Replays with no record: ${records.replays_without_record.length}.`,
  ];
}

function minorityNotes({ minority_settings }: Summary): string[] {
  return minority_settings.map(
    ({ file, setting, value, usual_value, usual_runs }) =>
      `${file} needs ${setting} '${value}', while ${usual_runs} runs have '${usual_value}'. ` +
      "It may be from another server.",
  );
}

function duplicateNotes({ duplicates }: Summary): string[] {
  return duplicates.map(({ runs, several_players }) => {
    const files = runs.map(({ file }) => file).join(", ");
    return `The same route${several_players ? ", under different players" : ""}: ${files}.`;
  });
}

function timingNotes({ unusual_timing }: Summary): string[] {
  return unusual_timing.map(
    ({ file, run, count, figure, value, usual_value, other_runs }) =>
      `The strafe timing of ${file}${run && run > 1 ? `, run ${run},` : ""} is unlike its player's: ` +
      `its ${count} start offsets have a ${figure} of ${value.toFixed(2)} frames, ` +
      `against about ${usual_value.toFixed(2)} in ${other_runs} other runs.`,
  );
}

/** A batch that is under way, or was cancelled, has no summary. */
export function batchNotes(runs: Run[], summary: Summary | null): string[] {
  if (!summary) return unmadeChecks(runs);
  return [
    recordNotes(summary),
    summary.shared_causes.map(({ message }) => message),
    minorityNotes(summary),
    duplicateNotes(summary),
    timingNotes(summary),
    unmadeChecks(runs),
  ].flatMap(firstOf);
}
