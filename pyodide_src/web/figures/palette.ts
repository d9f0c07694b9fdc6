/** Mixing and choosing colours. The colours themselves are in palette.css, for light and for dark. */

import "./palette.css";
import { clamp } from "./spec";

export type Rgb = readonly [number, number, number];

const COLOURS = 10;

export function css([red, green, blue]: Rgb, alpha = 1): string {
  return `rgba(${Math.round(red)},${Math.round(green)},${Math.round(blue)},${alpha})`;
}

export function mix(from: Rgb, to: Rgb, share: number): Rgb {
  const part = (index: 0 | 1 | 2) => from[index] + (to[index] - from[index]) * share;
  return [part(0), part(1), part(2)];
}

/** The palette as it stands on the page now. Figures are drawn again when it changes. */
export class Theme {
  readonly paper: Rgb;
  readonly ink: Rgb;
  readonly muted: Rgb;
  readonly grid: Rgb;
  /** For what the reader can move, and for what is lit. */
  readonly accent: Rgb;
  readonly family: string;
  private readonly colours: Rgb[];
  private readonly ramp: Rgb[];

  constructor(element: Element) {
    const style = getComputedStyle(element);
    const pen = document.createElement("canvas").getContext("2d") as CanvasRenderingContext2D;
    const read = (name: string): Rgb => {
      // A canvas gives any opaque colour back as six hex digits.
      pen.fillStyle = style.getPropertyValue(`--figure-${name}`);
      const value = Number.parseInt(pen.fillStyle.slice(1), 16);
      return [value >> 16, (value >> 8) & 255, value & 255];
    };
    this.paper = read("paper");
    this.ink = read("ink");
    this.muted = read("muted");
    this.grid = read("grid");
    this.accent = read("accent");
    this.family = style.fontFamily;
    this.colours = Array.from({ length: COLOURS }, (_, slot) => read(`class-${slot}`));
    this.ramp = Array.from({ length: 5 }, (_, stop) => read(`ramp-${stop}`));
  }

  font(size = 12, weight = 400): string {
    return `${weight === 400 ? "" : `${weight} `}${size}px ${this.family}`;
  }

  colour(slot: number): Rgb {
    return this.colours[slot % COLOURS] ?? this.muted;
  }

  /** For amounts from 0 to 1: close to the paper at 0, and furthest from it at 1. */
  sequential(share: number): Rgb {
    const place = clamp(share || 0, 0, 1) * (this.ramp.length - 1);
    const stop = Math.min(Math.floor(place), this.ramp.length - 2);
    return mix(this.ramp[stop] as Rgb, this.ramp[stop + 1] as Rgb, place - stop);
  }

  /** For signed amounts from −1 to 1: the first class's colour, the paper, then the second's. */
  diverging(signed: number): Rgb {
    return mix(this.paper, this.colour(signed < 0 ? 0 : 1), Math.min(Math.abs(signed || 0), 1));
  }

  /** Black or white, whichever is easier to read on a fill. */
  textOn([red, green, blue]: Rgb): Rgb {
    const light = (part: number) => (part / 255) ** 2.2;
    const luminance = 0.2126 * light(red) + 0.7152 * light(green) + 0.0722 * light(blue);
    return luminance > 0.18 ? [0, 0, 0] : [255, 255, 255];
  }
}
