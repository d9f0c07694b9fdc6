/** Where a chart's parts go. */

import { pairs } from "d3-array";
import { textWidth } from "../canvas";
import type { Classes } from "../classes";
import type { Theme } from "../palette";
import type { Setting } from "../panel";
import { clamp, number, record, records, type Spec } from "../spec";
import type { Area } from "./area";
import { Axis, type Tick } from "./axis";

export interface Scene {
  x: Axis;
  y: Axis;
  area: Area;
  width: number;
  height: number;
  theme: Theme;
  classes: Classes;
  xTicks: Tick[];
  yTicks: Tick[];
  /** Whether the names along the bottom lean, because they do not fit upright. */
  leaning: boolean;
  /** How many lines they take, when they are broken at spaces to fit. */
  lines: number;
}

/** The height of the lane that each upright threshold's flag moves in. */
export const FLAG_ROOM = 30;
export const LINE = 14;
export const NAME_ROOM = 20;
export const LONGEST_LEANING = 90;

/** Given the scene before, at the same width, the picture keeps its height and its margin. */
export function layOut(spec: Spec, setting: Setting, before?: Scene): Scene {
  const { width, theme, classes, frames } = setting;
  const [x, y] = (["x", "y"] as const).map(
    (name) =>
      new Axis(
        record(spec[name]),
        frames.map((frame) => record(frame[name])),
      ),
  ) as [Axis, Axis];
  const font = theme.font();
  const widest = (ticks: Tick[]) => Math.max(0, ...ticks.map(({ text }) => textWidth(text, font)));
  const shape = (x.high - x.low) / (y.high - y.low);
  const kept = before?.width === width ? before : undefined;

  const natural = spec.equal
    ? (kept?.height ?? clamp((width - 60) / shape + 55, 220, 460))
    : clamp(width / 1.2, 260, 390);
  const height = Math.round(number(spec.height, natural, 80, 4000));
  const yTicks = y.ticks(clamp(height / 62, 3, 8));
  const named = y.name ? NAME_ROOM : 0;
  const needed = Math.min(Math.ceil(widest(yTicks) / 8) * 8 + 10, width * 0.4) + named;
  const slack = kept && !spec.equal ? kept.area.left - needed : 0;
  const left = needed + (slack > 0 && slack <= 16 ? slack : 0);
  // A threshold is held outside the area, where it hides nothing.
  const cuts = records(spec.handles).map((each) => each.kind === "threshold" && each.axis);
  const right = width - (cuts.includes("y") ? 32 : 14);
  const top = Math.max(10, 2 + FLAG_ROOM * Math.min(cuts.filter((cut) => cut === "x").length, 3));
  const area = { left, right, top, bottom: height - 24 };
  if (x.name) area.bottom -= NAME_ROOM;

  let xTicks = x.ticks(clamp((area.right - left) / 75, 4, 9));
  x.stretch(left, area.right);
  const gaps = pairs(xTicks, (one, next) => Math.abs(x.at(next.value) - x.at(one.value)));
  const room = Math.max(Math.min(area.right - left, ...gaps), 1);
  const broken = xTicks.map((tick) => ({ ...tick, text: wrapped(tick.text, font, room - 6) }));
  const parts = broken.map(({ text }) => text.split("\n"));
  const fits = parts.every(
    (each) => each.length <= 3 && each.every((part) => textWidth(part, font) <= room - 4),
  );
  const leaning = !fits && x.named.length > 0;
  const lines = fits ? Math.max(1, ...parts.map(({ length }) => length)) : 1;
  if (fits) xTicks = broken;
  area.bottom -= (lines - 1) * LINE;
  if (leaning) area.bottom -= Math.min(widest(xTicks), LONGEST_LEANING, height / 3) * 0.77 - 4;
  const every = fits ? 1 : Math.ceil((leaning ? 12 : widest(xTicks) + 6) / room);
  xTicks = xTicks.filter((_, index) => index % every === 0);

  if (spec.equal) {
    const across = Math.min(area.right - left, (area.bottom - area.top) * shape);
    area.left += Math.floor((area.right - left - across) / 2);
    area.right = area.left + across;
    area.bottom = area.top + across / shape;
  }
  x.stretch(area.left, area.right);
  y.stretch(area.bottom, area.top);
  return { x, y, area, width, height, theme, classes, xTicks, yTicks, leaning, lines };
}

function wrapped(text: string, font: string, room: number): string {
  return text.split(" ").reduce((lines, word) => {
    const longer = `${lines.split("\n").at(-1)} ${word}`;
    return lines + (textWidth(longer, font) <= room ? " " : "\n") + word;
  });
}

/** Equal for two scenes exactly when the same marks would be drawn in the same places. */
export function outline({ x, y, area, width, height, xTicks, yTicks }: Scene): string {
  const ends = [x, y].map(({ low, high, log, name }) => [low, high, log, name]);
  return JSON.stringify([ends, area, width, height, xTicks, yTicks]);
}
