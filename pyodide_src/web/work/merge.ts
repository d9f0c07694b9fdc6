/** What an imported part would change in the reader's own. */

import type { Entry, Patch, Saved } from "./slot";

const CLOCK_SLACK_MS = 24 * 60 * 60 * 1000;

interface Merge {
  /** What the reader lacks. It takes nothing away. */
  additions: Patch;
  /** Where the file is newer than the reader's own work, which waits for their consent. */
  replacements: Patch;
  /** Whether some of the reader's work differs and is the newer. */
  keptNewer: boolean;
}

export function merge(mine: Entry, theirs: Entry, now: number): Merge {
  const result: Merge = {
    additions: { saved: {}, times: {} },
    replacements: { saved: {}, times: {} },
    keptNewer: false,
  };
  const timeOf = (field: keyof Saved) => {
    const time = theirs.times[field] ?? 0;
    // A date far ahead comes from a wrong clock, and must not outrank real work.
    return time > now + CLOCK_SLACK_MS ? 0 : Math.min(time, now);
  };
  const put = (patch: Patch, field: keyof Saved, change: Patch["saved"]) => {
    Object.assign(patch.saved, change);
    for (const name of Object.keys(change) as (keyof Saved)[]) patch.times[name] = timeOf(field);
  };

  for (const field of ["code", "inputs", "answer"] as const) {
    const [own, other] = [mine.saved[field], theirs.saved[field]];
    if (other === undefined || JSON.stringify(own) === JSON.stringify(other)) continue;
    const { original, verdict } = theirs.saved;
    // A verdict belongs to the code that earned it.
    const rest = field === "code" ? { original, verdict, foreign: true as const } : {};
    const change = { [field]: other, ...rest };
    if (own === undefined) put(result.additions, field, change);
    else if (timeOf(field) > (mine.times[field] ?? 0)) put(result.replacements, field, change);
    else result.keptNewer = true;
  }
  const { code, verdict, hints = 0, sawSolution } = theirs.saved;
  if (verdict && !mine.saved.verdict && code === mine.saved.code) {
    put(result.additions, "verdict", { verdict });
  }
  if (hints > (mine.saved.hints ?? 0)) put(result.additions, "hints", { hints });
  if (sawSolution && !mine.saved.sawSolution) put(result.additions, "sawSolution", { sawSolution });
  return result;
}

export function isEmpty(patch: Patch): boolean {
  return Object.keys(patch.saved).length === 0;
}
