/** Scales that hold still through all of a player's frames. */

import { short } from "../format";
import { type Key, rampKey } from "../legend";
import type { Rgb, Theme } from "../palette";
import type { Setting } from "../panel";
import { number, record, type Spec } from "../spec";

/** The panel in all known frames. A baked player's one frame carries the last with it. */
export function framesOf({ frames }: Setting): Spec[] {
  return frames.flatMap((spec) => (spec.last ? [spec, record(spec.last)] : [spec]));
}

/** The greatest that a number in the spec gets in any frame, so that a scale holds still. */
export function greatest(setting: Setting, name: string, sign = 1): number {
  const most = framesOf(setting).reduce(
    (most, spec) => Math.max(most, sign * number(spec[name])),
    -Infinity,
  );
  return sign * most;
}

/** Colours for numbers from `low` to `high`. If any is negative, they part at zero. */
export function colourScale(
  name: string,
  low: number,
  high: number,
  theme: Theme,
  rising = (share: number) => theme.sequential(share),
): { colour: (value: number) => Rgb; key: Key } {
  const limit = Math.max(-low, high);
  const [from, to] = low < 0 ? [-limit, limit] : [low, high];
  const ramp = low < 0 ? (share: number) => theme.diverging(2 * share - 1) : rising;
  const share = (value: number) => Math.min(Math.max((value - from) / (to - from || 1), 0), 1);
  return {
    colour: (value) => (Number.isNaN(value) ? theme.grid : ramp(share(value))),
    key: rampKey(name, short(from, 3), short(to, 3), ramp),
  };
}
