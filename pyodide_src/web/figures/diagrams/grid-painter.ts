import { ARROW_KEYS } from "../../arrow-keys";
import { h } from "../../dom";
import { claimTouches } from "../../touches";
import { clamp } from "../spec";
import { type Box, cellAt } from "./sheet";

export const THINGS = new Map([
  ["#", "wall"],
  ["G", "goal"],
  ["P", "pit"],
  ["S", "start"],
  [".", "empty"],
]);

/** What is being painted. The cells are letters, counted along the rows. */
export interface Board {
  label: string;
  cells: string[];
  columns: number;
  box: Box;
  brushes: string[];
}

let toolbars = 0;

/** The reader's hands on a grid: a choice of brushes, and a surface that lies over the cells. */
export class Painter {
  readonly toolbar = h("div", { class: "live-brushes", role: "radiogroup", "aria-label": "Brush" });
  private readonly cursor = h("div", { class: "live-grid-cursor" });
  private readonly spoken = h("span", { class: "live-spoken", role: "status" });
  readonly surface = h(
    "div",
    {
      class: "live-grid-surface",
      tabindex: 0,
      role: "application",
      "data-unsaved": true,
    },
    this.cursor,
    this.spoken,
  );
  private board: Board | undefined;
  private brush = "";
  private at = { row: 0, column: 0 };
  /** The pointer that is down, where it last was, and what it paints once it has begun. */
  private stroke: { id: number; x: number; y: number; letter?: string } | undefined;

  constructor(
    private readonly swatch: (letter: string) => SVGElement,
    private readonly onPaint: (cells: string[]) => void,
  ) {
    const { surface } = this;
    this.toolbar.toggleAttribute("data-unsaved", true);
    claimTouches(surface, () => this.stroke?.letter);
    surface.addEventListener("pointerdown", (event) => {
      if (event.button !== 0 || this.stroke) return;
      surface.setPointerCapture(event.pointerId);
      this.stroke = { id: event.pointerId, x: event.clientX, y: event.clientY };
      // A finger may be about to scroll the page, so it paints only once it lifts or moves sideways.
      if (event.pointerType !== "touch") this.drag(event);
    });
    surface.addEventListener("pointermove", (event) => {
      const { x = 0, y = 0, letter } = this.stroke ?? {};
      const sideways = Math.abs(event.clientX - x) > Math.max(Math.abs(event.clientY - y), 12);
      if (letter || sideways) this.drag(event);
    });
    surface.addEventListener("pointerup", (event) => this.drag(event));
    surface.addEventListener("lostpointercapture", (event) => {
      if (event.pointerId === this.stroke?.id) this.stroke = undefined;
    });
    surface.addEventListener("keydown", (event) => this.press(event));
  }

  /** Lays the surface over a board, or takes it away. */
  show(board: Board | undefined): void {
    this.board = board;
    this.toolbar.hidden = !board;
    this.surface.hidden = !board;
    this.surface.classList.toggle("live-handle", Boolean(board));
    if (!board) return;
    const { x, y, width, height } = board.box;
    this.surface.style.cssText = `left:${x}px;top:${y}px;width:${width}px;height:${height}px`;
    const keys =
      "Arrow keys choose a cell. Space paints it, and Shift with an arrow paints a line.";
    this.surface.setAttribute("aria-label", `${board.label}. ${keys}`);
    if (this.toolbar.dataset.brushes !== board.brushes.join("")) this.offer(board.brushes);
    this.moveTo(this.at.row, this.at.column);
  }

  private offer(brushes: string[]): void {
    const name = `live-brush-${toolbars++}`;
    if (!brushes.includes(this.brush)) this.brush = brushes[0] ?? ".";
    const choices = brushes.map((letter) => {
      const input = h("input", { type: "radio", name, checked: letter === this.brush });
      input.addEventListener("change", () => {
        this.brush = letter;
      });
      return h("label", {}, input, this.swatch(letter), THINGS.get(letter));
    });
    this.toolbar.dataset.brushes = brushes.join("");
    this.toolbar.replaceChildren(...choices);
  }

  private drag({ pointerId, clientX, clientY }: PointerEvent): void {
    const { stroke, board } = this;
    if (!board || stroke?.id !== pointerId) return;
    const box = this.surface.getBoundingClientRect();
    const rows = board.cells.length / board.columns;
    // A quick hand skips cells between one event and the next.
    const steps = Math.ceil(Math.hypot(clientX - stroke.x, clientY - stroke.y) / 4) || 1;
    const crossed = Array.from({ length: steps + 1 }, (_, step) => {
      const between = (from: number, to: number) => from + ((to - from) * step) / steps;
      return cellAt(
        box,
        board.columns,
        rows,
        between(stroke.x, clientX),
        between(stroke.y, clientY),
      );
    }).filter((cell) => cell !== null);
    Object.assign(stroke, { x: clientX, y: clientY });
    const [first, last] = [crossed[0], crossed.at(-1)];
    if (!first || !last) return;
    stroke.letter ??= this.letterFor(first.index);
    this.at = last;
    const indices = crossed.map(({ index }) => index);
    this.paint(indices, stroke.letter);
  }

  private press(event: KeyboardEvent): void {
    const arrow = ARROW_KEYS.get(event.key);
    if (!this.board || (!arrow && event.key !== " " && event.key !== "Enter")) return;
    event.preventDefault();
    const { columns } = this.board;
    const index = () => this.at.row * columns + this.at.column;
    const from = index();
    if (arrow) this.moveTo(this.at.row + arrow[1], this.at.column + arrow[0]);
    if (!arrow) this.paint([from], this.letterFor(from));
    else if (event.shiftKey) this.paint([from, index()], this.brush);
    const thing = THINGS.get(this.board.cells[index()] ?? ".");
    this.spoken.textContent = `Row ${this.at.row}, column ${this.at.column}: ${thing}`;
  }

  private moveTo(row: number, column: number): void {
    if (!this.board) return;
    const { cells, columns, box } = this.board;
    const side = box.width / columns;
    this.at = {
      row: clamp(row, 0, cells.length / columns - 1),
      column: clamp(column, 0, columns - 1),
    };
    const translate = `${this.at.column * side}px ${this.at.row * side}px`;
    this.cursor.style.cssText = `width:${side}px;height:${side}px;translate:${translate}`;
  }

  /** A stroke that begins on the brush's own kind of cell rubs out. */
  private letterFor(index: number): string {
    return this.board?.cells[index] === this.brush && this.brush !== "S" ? "." : this.brush;
  }

  private paint(indices: number[], letter: string): void {
    const before = this.board?.cells ?? [];
    const cells = [...before];
    const rubsOut = letter !== this.brush;
    for (const index of indices) {
      const under = cells[index] as string;
      // What has no brush could not be put back.
      const fixed = under === "S" || (under !== "." && !this.board?.brushes.includes(under));
      if (fixed || (rubsOut && under !== this.brush)) continue;
      if (letter === "S") {
        if (under !== ".") continue;
        cells[cells.indexOf("S")] = ".";
      }
      cells[index] = letter;
    }
    if (cells.join("") !== before.join("")) this.onPaint(cells);
  }
}
