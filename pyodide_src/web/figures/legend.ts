import { h } from "../dom";
import { css, type Rgb } from "./palette";
import { shape } from "./shapes";
import { s } from "./svg";

/** One entry in a legend. */
export type Key =
  | { name: string; mark: "shape"; colour: Rgb; slot: number }
  | { name: string; mark: "line" | "dashes" | "patch" | "ring"; colour: Rgb }
  | { name: string; mark: "heading" }
  | { name: string; mark: "ramp"; colours: Rgb[]; low: string; high: string };

const MOST_KEYS = 14;

/** The first key of each name, as elements. */
export function legend(keys: Key[]): HTMLElement[] {
  const distinct = keys.filter(
    (key, index) => keys.findIndex(({ name }) => name === key.name) === index,
  );
  const entries = distinct.slice(0, MOST_KEYS).map(entry);
  const more = distinct.length - entries.length;
  return more ? [...entries, h("span", {}, `and ${more} more`)] : entries;
}

function entry(key: Key): HTMLElement {
  if (key.mark === "heading") return h("span", {}, key.name);
  if (key.mark !== "ramp") return h("span", {}, swatch(key), key.name);
  const { colours } = key;
  const bands = colours.map((colour, index) =>
    s("rect", { x: index, width: 1.5, height: 1, fill: css(colour) }),
  );
  const box = { viewBox: `0 0 ${colours.length} 1`, preserveAspectRatio: "none" };
  const ramp = s("svg", { ...box, width: 72, height: 9, "aria-hidden": "true" }, ...bands);
  const [low, high] = [h("small", {}, key.low), h("small", {}, key.high)];
  return h("span", {}, key.name && h("span", { class: "ramp-name" }, key.name), low, ramp, high);
}

function swatch(key: Exclude<Key, { mark: "ramp" | "heading" }>): SVGElement {
  const colour = css(key.colour);
  const stroke = { stroke: colour, fill: "none", "stroke-width": 2.2 };
  const looks = {
    shape: { d: shape(key.mark === "shape" ? key.slot : 0, 4.6), fill: colour },
    patch: { d: "M-5.5,-5.5h11v11h-11z", fill: colour },
    ring: { d: shape(0, 5.5), ...stroke, "stroke-width": 1.5 },
    line: { d: "M-8,0H8", ...stroke },
    dashes: { d: "M-8,0H8", ...stroke, "stroke-dasharray": "4 2" },
  };
  const box = { viewBox: "-8 -8 16 16", width: 16, height: 16, "aria-hidden": "true" };
  return s("svg", box, s("path", looks[key.mark]));
}

/** The key for a scale of colours that runs from 0 to 1. */
export function rampKey(
  name: string,
  low: string,
  high: string,
  colourAt: (share: number) => Rgb,
): Key {
  const colours = Array.from({ length: 24 }, (_, step) => colourAt(step / 23));
  return { name, mark: "ramp", colours, low, high };
}
