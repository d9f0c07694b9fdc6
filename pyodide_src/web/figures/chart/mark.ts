/** What the kinds of mark share: their interface, their colouring and their strokes. */

import type { Key } from "../legend";
import { css, type Rgb } from "../palette";
import { number, numbers, type Spec, text, texts } from "../spec";
import type { Tip } from "../tooltip";
import { clipped, type Segment } from "./area";
import type { Scene } from "./scene";

export type Pen = CanvasRenderingContext2D;

/** Something under the pointer. The nearest wins, and what fills an area counts as far. */
interface Found {
  distance: number;
  tip: Tip;
  at?: [number, number];
}

export interface Mark {
  draw(pen: Pen, spec: Spec, scene: Scene): void;
  keys?(spec: Spec, scene: Scene): Key[];
  find?(spec: Spec, scene: Scene, x: number, y: number): Found | undefined;
}

const REACH = 18;

const NAMED_SLOTS = ["blue", "orange", "green", "pink", "sky", "red", "yellow", "", "grey"];

/** One way that a mark's items look. `name` is empty if the legend does not list it. */
export interface Look {
  name: string;
  colour: Rgb;
  slot: number;
}

/** A mark's looks, which its `codes` pick among: one for each class, or else just one. */
export function looksOf(spec: Spec, { theme, classes }: Scene): [Look, ...Look[]] {
  const prefix = text(spec.prefix);
  const [first, ...rest] = texts(spec.names, 100).map((name) => {
    const slot = classes.slot(name);
    return { name: prefix ? `${prefix} ${name}` : name, colour: theme.colour(slot), slot };
  });
  if (first) return [first, ...rest];
  const named = NAMED_SLOTS.indexOf(text(spec.colour) || "black");
  const other = spec.colour === "purple" ? theme.accent : theme.ink;
  return [{ name: text(spec.label), colour: named < 0 ? other : theme.colour(named), slot: 0 }];
}

/** Gives each item's look. */
export function lookUp(spec: Spec, scene: Scene): (index: number) => Look {
  const [looks, codes] = [looksOf(spec, scene), numbers(spec.codes)];
  return (index) => looks[codes[index] ?? 0] ?? looks[0];
}

export function keysOf(spec: Spec, scene: Scene, mark: "shape" | "line" | "patch"): Key[] {
  const all = spec.quiet ? [] : looksOf({ ...spec, prefix: "" }, scene);
  const looks = all.filter(({ name }) => name);
  const heading: Key[] =
    spec.prefix && spec.names ? [{ name: text(spec.prefix), mark: "heading" }] : [];
  const style = mark === "line" && spec.dashed ? "dashes" : mark;
  return [...heading, ...looks.map((look): Key => ({ ...look, mark: style }))];
}

export function place({ x, y }: Scene, across?: number, up?: number): Tip {
  return [
    [x.name || "x", x.write(across)],
    [y.name || "y", y.write(up)],
  ];
}

export function setStroke(pen: Pen, spec: Spec, colour: Rgb, width: number, opacity = 1): void {
  pen.lineWidth = number(spec.width, width, 0.1, 30);
  pen.strokeStyle = css(colour, number(spec.opacity, opacity, 0, 1));
  pen.setLineDash(spec.dashed ? [3 + pen.lineWidth * 1.5, 3 + pen.lineWidth] : []);
  pen.lineJoin = "round";
  pen.lineCap = spec.dashed ? "butt" : "round";
}

const FAR = 4000;
const NEAR = { left: -FAR, right: FAR, top: -FAR, bottom: FAR };

/** Adds a segment to the path. A canvas drops or labours over one that ends very far away. */
export function join(pen: Pen, segment: Segment, continued = false): void {
  const near = segment.every((each) => Math.abs(each) < FAR);
  const part = near ? segment : clipped(segment, NEAR);
  if (!part) return;
  if (!continued || part[0] !== segment[0] || part[1] !== segment[1]) pen.moveTo(part[0], part[1]);
  pen.lineTo(part[2], part[3]);
}

/** Writes with a rim of paper, so that it can be read over anything. */
export function write(pen: Pen, scene: Scene, words: string, x: number, y: number, ink: Rgb): void {
  pen.setLineDash([]);
  Object.assign(pen, {
    lineWidth: 3.5,
    lineJoin: "round",
    strokeStyle: css(scene.theme.paper, 0.85),
  });
  pen.strokeText(words, x, y);
  pen.fillStyle = css(ink);
  pen.fillText(words, x, y);
}

/** The index of the item nearest to a place, and how far it is, if any is within reach. */
export function nearest(spec: Spec, scene: Scene, x: number, y: number, reach = REACH) {
  const [xs, ys] = [numbers(spec.x), numbers(spec.y)];
  let best: { index: number; distance: number; at: [number, number] } | undefined;
  for (let index = 0; index < xs.length; index++) {
    const across = scene.x.at(xs[index]);
    if (!(Math.abs(across - x) <= reach)) continue;
    const down = scene.y.at(ys[index]);
    const distance = Math.hypot(across - x, down - y);
    if (distance <= (best?.distance ?? reach)) best = { index, distance, at: [across, down] };
  }
  return best;
}
