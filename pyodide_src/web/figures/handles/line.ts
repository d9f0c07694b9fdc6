import { clipped, inside, type Segment } from "../chart/area";
import type { Scene } from "../chart/scene";
import { short } from "../format";
import type { Key } from "../legend";
import { clamp, type Spec, same, text } from "../spec";
import { s, set } from "../svg";
import {
  type Board,
  draggable,
  Grip,
  type Handle,
  inWords,
  nudged,
  type Point,
  rowsOf,
  toPixels,
  toValues,
  withinArea,
} from "./grip";
import { knob } from "./points";

/** The ends keep this many pixels apart, so that each grip can still be taken. */
const APART = 56;

/** A line through two points. Each end tilts it, and the middle moves it whole. */
export class Line implements Handle {
  private control: Spec = {};
  private scene!: Scene;
  private ends: [Point, Point] = [
    [0, 0],
    [1, 1],
  ];
  private readonly stroke = s("path", { class: "live-handle-line" });
  private readonly reach = s("path", { class: "live-handle-reach" });
  private readonly grips: [Grip, Grip, Grip];

  constructor(private readonly board: Board) {
    board.drawing.append(this.stroke, this.reach);
    const moves = [
      (to: Point) => this.tilt(0, to),
      (to: Point) => this.shift(to),
      (to: Point) => this.tilt(1, to),
    ];
    this.grips = moves.map((move, index) => {
      const grip: Grip = new Grip(board, move, (by) => move(nudged(grip.at, by, this.scene)));
      const mark =
        index === 1
          ? { d: "M-5,0H5M0,-5V5", "stroke-width": 2.4 }
          : { d: "M0,0h0", "stroke-width": 7 };
      grip.element.append(knob(s("path", { class: "sign", ...mark })));
      grip.element.classList.add("solid");
      return grip;
    }) as [Grip, Grip, Grip];
    draggable(this.reach, board, () => this.grips[1].at, moves[1] as (to: Point) => void);
  }

  update(control: Spec, values: unknown[], scene: Scene): Key[] {
    [this.control, this.scene] = [control, scene];
    const rows = values.map((value) => rowsOf(value, 2)).find((each) => each?.length === 2);
    if (rows) {
      this.ends = rows as [Point, Point];
      const hidden = rows.some((row) => !inside(scene.area, ...toPixels(row, scene)));
      if (hidden || (!control.placed && same(rows, control.default))) this.bringEndsIntoView();
    }
    this.show();
    return [{ name: text(control.label), mark: "line", colour: scene.theme.accent }];
  }

  remove(): void {
    for (const { element } of this.grips) element.remove();
    this.stroke.remove();
    this.reach.remove();
  }

  private get pixels(): Segment {
    return [...toPixels(this.ends[0], this.scene), ...toPixels(this.ends[1], this.scene)];
  }

  private bringEndsIntoView(): void {
    const { x, y, area } = this.scene;
    const shown = clipped(this.pixels, area, true);
    if (!shown) return;
    const [x1, y1, x2, y2] = shown;
    const along = (share: number): Point => [
      x.valueAt(x1 + (x2 - x1) * share),
      y.valueAt(y1 + (y2 - y1) * share),
    ];
    this.ends = [along(0.15), along(0.85)];
  }

  private show(): void {
    const { scene, control, ends } = this;
    const [x1, y1, x2, y2] = this.pixels;
    const shown = clipped(this.pixels, scene.area, true);
    const across = shown ? `M${shown[0]},${shown[1]}L${shown[2]},${shown[3]}` : "";
    const middle: Point = [(x1 + x2) / 2, (y1 + y2) / 2];
    set(this.reach, { d: across });
    set(this.stroke, { d: across + (control.turns && shown ? this.arrow(middle) : "") });

    const slope = (ends[1][1] - ends[0][1]) / (ends[1][0] - ends[0][0]);
    const equation = `. Slope ${short(slope, 3)}, intercept ${short(ends[0][1] - slope * ends[0][0], 3)}`;
    const names = control.turns
      ? ["first end", "middle", "second end"]
      : ["left end", "middle", "right end"];
    const places: Point[] = [[x1, y1], middle, [x2, y2]];
    for (const [index, grip] of this.grips.entries()) {
      const at = places[index] as Point;
      const values = [scene.x.roundAt(at[0]), scene.y.roundAt(at[1])];
      const words = inWords(values, scene) + (control.turns ? "" : equation);
      const name = `${text(control.label)}, ${names[index]}`;
      grip.place(withinArea(at, scene), name, values[1] as number, words);
    }
  }

  /** Points to the side of class 1: the left, walking from the first end to the second. */
  private arrow([x, y]: Point): string {
    const [x1, y1, x2, y2] = this.pixels;
    const length = Math.hypot(x2 - x1, y2 - y1);
    const [along, down] = [(x2 - x1) / length, (y2 - y1) / length];
    const at = (out: number, aside: number) =>
      `${x + down * out + along * aside},${y - along * out + down * aside}`;
    return `M${at(11, 0)}L${at(34, 0)}M${at(27, -6)}L${at(34, 0)}L${at(27, 6)}`;
  }

  private tilt(end: 0 | 1, to: Point): void {
    const { scene } = this;
    const other = toPixels(this.ends[end ? 0 : 1], scene);
    let [x, y] = withinArea(to, scene);
    if (this.control.turns) {
      const stretch = Math.max(APART / Math.hypot(x - other[0], y - other[1]), 1);
      [x, y] = [other[0] + (x - other[0]) * stretch, other[1] + (y - other[1]) * stretch];
    } else x = end ? Math.max(x, other[0] + APART / 2) : Math.min(x, other[0] - APART / 2);
    const moved = toValues([x, y], scene, this.ends[end]);
    this.change(end ? [this.ends[0], moved] : [moved, this.ends[1]]);
  }

  /** Moves it without tilting. An end that would leave the chart slides along the line. */
  private shift(to: Point): void {
    const { x, y, area } = this.scene;
    const [x1, y1, x2, y2] = this.pixels;
    const across = clamp(to[0], area.left + APART / 2, area.right - APART / 2) - (x1 + x2) / 2;
    const down = clamp(to[1], area.top + APART / 4, area.bottom - APART / 4) - (y1 + y2) / 2;
    const shown = clipped([x1 + across, y1 + down, x2 + across, y2 + down], area);
    if (!shown) return;
    this.change([
      [x.valueAt(shown[0]), y.valueAt(shown[1])],
      [x.valueAt(shown[2]), y.valueAt(shown[3])],
    ]);
  }

  private change(ends: [Point, Point]): void {
    const [first, second] = ends;
    const distinct = this.control.turns ? !same(first, second) : first[0] < second[0];
    if (!distinct || same(ends, this.ends)) return;
    this.ends = ends;
    this.show();
    this.board.report(ends);
  }
}
