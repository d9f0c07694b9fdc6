/** Bars, a histogram's bins and bands. */

import { group } from "d3-array";
import { percent, short } from "../format";
import { css } from "../palette";
import { clamp, list, number, numbers, type Spec, text } from "../spec";
import type { Tip } from "../tooltip";
import type { Area } from "./area";
import { keysOf, lookUp, type Mark, type Pen, setStroke, write } from "./mark";
import type { Scene } from "./scene";

const MOST_BOXES = 50_000;

interface Box extends Area {
  index: number;
  value: number;
}

function boxesOf(spec: Spec, { x, y, area }: Scene): Box[] {
  const [xs, x2s, ys, y2s] = [spec.x, spec.x2, spec.y, spec.y2].map(numbers);
  const [bases, ends] = spec.along === "x" ? [xs, x2s] : [ys, y2s];
  // On a log axis, zero lies beyond the edge.
  const across = (value = 0) => (x.log && value <= 0 ? area.left : x.at(value));
  const down = (value = 0) => (y.log && value <= 0 ? area.bottom : y.at(value));
  return Array.from({ length: Math.min(xs?.length ?? 0, MOST_BOXES) }, (_, index) => {
    const sides = [xs, x2s].map((each) => clamp(across(each?.[index]), area.left, area.right));
    const levels = [ys, y2s].map((each) => clamp(down(each?.[index]), area.top, area.bottom));
    const value = (ends?.[index] ?? 0) - (bases?.[index] ?? 0);
    const [left, right] = [Math.min(...sides), Math.max(...sides)];
    return { index, value, left, right, top: Math.min(...levels), bottom: Math.max(...levels) };
  });
}

/** Each bar's value at its end, if there is room for all of them. */
function writeValues(pen: Pen, spec: Spec, scene: Scene, boxes: Box[]): void {
  const flat = spec.along === "x";
  const share = (flat ? scene.x : scene.y).write(1).endsWith("%");
  pen.font = scene.theme.font(12, 600);
  const labels = boxes.map((box) => {
    const words = share ? percent(box.value) : short(box.value, 3);
    return { box, words, length: pen.measureText(words).width };
  });
  const crowded = labels.some(({ box, length }) =>
    flat ? box.bottom - box.top < 11 : box.right - box.left < length - 4,
  );
  if (crowded) return;
  const { area, theme } = scene;
  for (const { box, words, length } of labels) {
    const middle = { x: (box.left + box.right - length) / 2, y: (box.top + box.bottom) / 2 + 4 };
    const end = box.value < 0 ? box.left - length - 5 : box.right + 5;
    const tip = box.value < 0 ? box.bottom + 14 : box.top - 5;
    // A number with no room beyond its bar goes inside it, or on the other side of zero.
    const inside = end + length > scene.width;
    const across = end < area.left ? box.right + 5 : inside ? box.right - length - 5 : end;
    const x = flat ? across : middle.x;
    write(pen, scene, words, x, flat ? middle.y : clamp(tip, 10, area.bottom - 3), theme.ink);
  }
}

/** A stepped line along each class's bins, which can be followed where the classes overlap. */
function outlineBins(pen: Pen, spec: Spec, scene: Scene, boxes: Box[]): void {
  const lookOf = lookUp(spec, scene);
  for (const [look, bins] of group(boxes, ({ index }) => lookOf(index))) {
    pen.beginPath();
    for (const [at, { value, left, right, top, bottom }] of bins.entries()) {
      if (!value) continue;
      if (!bins[at - 1]?.value) pen.moveTo(left, bottom);
      pen.lineTo(left, top);
      pen.lineTo(right, top);
      if (!bins[at + 1]?.value) pen.lineTo(right, bottom);
    }
    setStroke(pen, {}, look.colour, 1.75);
    pen.stroke();
  }
}

export const boxes: Mark = {
  draw(pen, spec, scene) {
    const [all, lookOf, lit] = [boxesOf(spec, scene), lookUp(spec, scene), numbers(spec.lit)];
    const opacity = number(spec.opacity, spec.band ? 0.13 : 0.9, 0, 1);
    for (const { index, value, left, right, top, bottom } of all) {
      const colour = spec.signed ? scene.theme.colour(value < 0 ? 0 : 1) : lookOf(index).colour;
      const gap = !spec.band && !spec.outlined && right - left > 4 ? 0.5 : 0;
      pen.fillStyle = css(colour, lit.length && !lit[index] ? opacity * 0.35 : opacity);
      // Corners go clockwise from the top left, and only a bar's far end is rounded.
      const round = spec.written ? 3 : 0;
      const [near, far] = value < 0 ? [round, 0] : [0, round];
      const corners = spec.along === "x" ? [near, far, far, near] : [far, far, near, near];
      pen.beginPath();
      pen.roundRect(left + gap, top, right - left - 2 * gap, bottom - top, corners);
      pen.fill();
    }
    if (spec.outlined) outlineBins(pen, spec, scene, all);
    if (spec.written) writeValues(pen, spec, scene, all);
  },

  keys: (spec, scene) => keysOf(spec, scene, "patch"),

  find(spec, scene, x, y) {
    const flat = spec.along === "x";
    const under = boxesOf(spec, scene).filter((box) =>
      flat ? y >= box.top && y < box.bottom : x >= box.left && x < box.right,
    );
    const [first] = under;
    if (!first || spec.band) return undefined;
    const [axis, lookOf] = [flat ? scene.x : scene.y, lookUp(spec, scene)];
    const edges = [spec.x, spec.x2].map((each) => scene.x.write(numbers(each)[first.index]));
    const heading = spec.bins ? edges.join(" to ") : text(list(spec.tips, MOST_BOXES)[first.index]);
    const rows: Tip = under.map(({ index, value }) => [
      (!spec.quiet && lookOf(index).name) || axis.name || "Value",
      axis.write(value),
    ]);
    return { distance: 16, tip: [heading, ...rows] };
  },
};
