import { calm } from "../motion";
import { numbers, type Spec } from "../spec";

const MILLISECONDS = 350;

/**
 * Shows `to`, with any centres gliding from where `from` had them, so that the eye can follow.
 * Returns a function that stops it.
 */
export function glide(from: Spec[], to: Spec[], show: (marks: Spec[]) => void): () => void {
  const starts = from.filter((mark) => mark.centres);
  const ends = to.filter((mark) => mark.centres);
  const startOf = (mark: Spec) => {
    const start = starts[ends.indexOf(mark)];
    const alike = start && numbers(start.x).length === numbers(mark.x).length;
    return alike && (start.x !== mark.x || start.y !== mark.y) ? start : undefined;
  };
  if (!ends.some(startOf) || calm()) {
    show(to);
    return () => {};
  }
  const began = performance.now();
  let request = 0;
  const step = () => {
    const left = Math.max(1 - (performance.now() - began) / MILLISECONDS, 0) ** 3;
    const between = (start: unknown, end: unknown) =>
      Float64Array.from(
        numbers(end),
        (at, index) => at + ((numbers(start)[index] ?? at) - at) * left,
      );
    const partway = (mark: Spec) => {
      const start = left && startOf(mark);
      return start ? { ...mark, x: between(start.x, mark.x), y: between(start.y, mark.y) } : mark;
    };
    show(to.map(partway));
    if (left) request = requestAnimationFrame(step);
  };
  step();
  return () => cancelAnimationFrame(request);
}
