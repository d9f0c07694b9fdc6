/** Grips are larger than their marks, and overlap in a crowd. A press goes to the nearest. */

import type { Point } from "./grip";

/** Half the side of the largest grip. */
const REACH = 20;

/** Cuts each round grip's sensitive area back to the places that are nearer to it than to others. */
export function shareRoom(grips: { element: HTMLElement; at: Point }[]): void {
  for (const { element, at } of grips) {
    const whole: Point[] = [
      [-REACH, -REACH],
      [REACH, -REACH],
      [REACH, REACH],
      [-REACH, REACH],
    ];
    const near = grips
      .map((other): Point => [other.at[0] - at[0], other.at[1] - at[1]])
      .filter(([x, y]) => (x || y) && Math.hypot(x, y) < 2 * REACH);
    const corners = near
      .reduce(nearerThan, whole)
      .map(([x, y]) => `calc(50% + ${x.toFixed(1)}px) calc(50% + ${y.toFixed(1)}px)`);
    element.style.setProperty("--territory", near.length ? `polygon(${corners})` : "none");
  }
}

/** The part of a convex shape that is nearer to the origin than to `other`. */
function nearerThan(corners: Point[], other: Point): Point[] {
  const beyond = ([x, y]: Point) => (x - other[0] / 2) * other[0] + (y - other[1] / 2) * other[1];
  return corners.flatMap((from, index): Point[] => {
    const to = corners[(index + 1) % corners.length] as Point;
    const kept = beyond(from) <= 0 ? [from] : [];
    if (beyond(from) <= 0 === beyond(to) <= 0) return kept;
    const share = beyond(from) / (beyond(from) - beyond(to));
    return [...kept, [from[0] + (to[0] - from[0]) * share, from[1] + (to[1] - from[1]) * share]];
  });
}
