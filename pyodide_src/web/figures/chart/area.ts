/** A rectangle in pixels, and what lies within it. */

export interface Area {
  left: number;
  right: number;
  top: number;
  bottom: number;
}

export function inside({ left, right, top, bottom }: Area, x: number, y: number): boolean {
  return x >= left - 1 && x <= right + 1 && y >= top - 1 && y <= bottom + 1;
}

export type Segment = [x1: number, y1: number, x2: number, y2: number];

/** The part of a segment within an area, or of the endless line through it (Liang and Barsky). */
export function clipped(segment: Segment, area: Area, endless = false): Segment | undefined {
  const [x1, y1, x2, y2] = segment;
  const [across, down] = [x2 - x1, y2 - y1];
  let [enter, leave] = endless ? [-Infinity, Infinity] : [0, 1];
  for (const [rate, low, high] of [
    [across, area.left - x1, area.right - x1],
    [down, area.top - y1, area.bottom - y1],
  ] as const) {
    if (rate === 0 && (low > 0 || high < 0)) return undefined;
    if (rate === 0) continue;
    enter = Math.max(enter, Math.min(low / rate, high / rate));
    leave = Math.min(leave, Math.max(low / rate, high / rate));
  }
  if (!(enter <= leave && Number.isFinite(enter))) return undefined;
  return [x1 + enter * across, y1 + enter * down, x1 + leave * across, y1 + leave * down];
}
