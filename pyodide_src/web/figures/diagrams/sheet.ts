import { h } from "../../dom";
import { drawable, freshPen } from "../canvas";
import type { Rgb } from "../palette";
import { s, set } from "../svg";
import type { Tip, Tooltip } from "../tooltip";
import "./diagrams.css";

export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** What a diagram is drawn on: a canvas for pixels, under an SVG for lines and text. */
export class Sheet {
  private readonly canvas = h("canvas", { width: 0, height: 0 });
  private readonly svg = s("svg", { "aria-hidden": "true" });
  readonly element = h("div", { class: "live-sheet" }, this.canvas, this.svg);
  private size = { width: 0, height: 0 };
  private used: CanvasRenderingContext2D | undefined;
  private tips: { box: Box; at: (x: number, y: number) => Tip | null }[] = [];

  constructor(tooltip: Tooltip) {
    tooltip.watch(this.element, (x, y) => {
      const found = this.tips.findLast(({ box }) => cellAt(box, 1, 1, x, y));
      return found?.at(x, y);
    });
  }

  /** Starts a new drawing. */
  begin(width: number, height: number): void {
    this.size = { width: Math.ceil(width), height: Math.ceil(height) };
    set(this.svg, this.size);
    this.svg.replaceChildren();
    this.tips = [];
    this.used &&= freshPen(this.canvas, width, height);
  }

  /** Draws under all that `add` shows. A diagram that never asks for it has no canvas to clear. */
  get pen(): CanvasRenderingContext2D {
    this.used ??= freshPen(this.canvas, this.size.width, this.size.height);
    return this.used;
  }

  add(...marks: (SVGElement | null | false)[]): void {
    this.svg.append(...marks.filter((mark): mark is SVGElement => Boolean(mark)));
  }

  /** Says what to show when the pointer is in a box. A later box wins. */
  tip(box: Box, at: (x: number, y: number) => Tip | null): void {
    this.tips.push({ box, at });
  }

  /** Fills a box with pixels, which are numbered along the rows. */
  pixels(
    box: Box,
    columns: number,
    rows: number,
    colourOf: (pixel: number) => Rgb,
    { smooth = false, radius = 0 } = {},
  ): void {
    const image = new ImageData(columns, rows);
    image.data.fill(255);
    for (let pixel = 0; pixel < columns * rows; pixel++) image.data.set(colourOf(pixel), pixel * 4);
    const { pen } = this;
    pen.save();
    pen.beginPath();
    pen.roundRect(box.x, box.y, box.width, box.height, radius);
    pen.clip();
    pen.imageSmoothingEnabled = smooth;
    pen.drawImage(drawable(image), box.x, box.y, box.width, box.height);
    pen.restore();
  }
}

/** The cell at a place, in a box that is split into columns and rows. */
export function cellAt(box: Box, columns: number, rows: number, x: number, y: number) {
  const column = Math.floor(((x - box.x) / box.width) * columns);
  const row = Math.floor(((y - box.y) / box.height) * rows);
  const inside = column >= 0 && column < columns && row >= 0 && row < rows;
  return inside ? { row, column, index: row * columns + column } : null;
}

/** Text that is centred on a place, unless the attributes say otherwise. */
export function label(
  x: number,
  y: number,
  content: string,
  attributes: Record<string, string | number | undefined> = {},
): SVGTextElement {
  const look = { "text-anchor": "middle", "font-size": 12, fill: "currentColor" };
  return s("text", { x, y, dy: "0.35em", ...look, ...attributes }, content);
}
