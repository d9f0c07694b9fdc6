import { h } from "../../dom";
import type { Scene } from "../chart/scene";
import type { Hands } from "../interface";
import type { Key } from "../legend";
import { type Spec, text } from "../spec";
import { s, set } from "../svg";
import type { Board, Grip, Handle } from "./grip";
import "./handles.css";
import { Line } from "./line";
import { Points } from "./points";
import { shareRoom } from "./territory";
import { Threshold } from "./threshold";

const KINDS = new Map<unknown, new (board: Board) => Handle>([
  ["point", Points],
  ["points", Points],
  ["line", Line],
  ["threshold", Threshold],
]);

/** All that can be dragged on one chart. Each handle lasts for as long as its control does. */
export class Handles {
  readonly tools = h("div", { class: "live-handle-tools" });
  private readonly drawing = s("svg", { class: "live-handle-lines", "aria-hidden": "true" });
  private readonly byKey = new Map<string, Handle>();
  private readonly grips = new Set<Grip>();
  private readonly held = new Set<string>();

  constructor(
    private readonly hands: Hands,
    private readonly plot: HTMLElement,
    private readonly onRelease: () => void,
  ) {
    plot.append(this.drawing);
    // `touch-action` does nothing on a path, so a finger on a line would scroll mid-drag.
    this.drawing.addEventListener("touchstart", (event) => event.preventDefault(), {
      passive: false,
    });
  }

  get dragging(): boolean {
    return this.held.size > 0;
  }

  update(controls: Spec[], scene: Scene): Key[] {
    set(this.drawing, { width: scene.width, height: scene.height });
    const nameOf = (control: Spec) => `${text(control.kind)} ${text(control.key, 1000)}`;
    for (const [name, handle] of this.byKey) {
      if (controls.some((control) => nameOf(control) === name)) continue;
      handle.remove();
      this.byKey.delete(name);
      this.held.delete(name);
    }
    const upright = controls.filter(({ axis }) => axis === "x");
    const keys = controls.flatMap((control) => {
      const [name, key, Kind] = [nameOf(control), text(control.key, 1000), KINDS.get(control.kind)];
      if (!Kind) return [];
      const handle = this.byKey.get(name) ?? new Kind(this.board(name, key));
      this.byKey.set(name, handle);
      const values = this.held.has(name) ? [] : [this.hands.latest(key), control.value];
      const lane = upright.indexOf(control) % 3;
      return handle.update({ ...control, lane }, values, scene);
    });
    if (!this.dragging) this.shareRoom();
    return keys;
  }

  private shareRoom(): void {
    for (const grip of this.grips) if (grip.element.parentNode === null) this.grips.delete(grip);
    shareRoom([...this.grips].filter(({ element }) => !element.classList.contains("flag")));
  }

  private board(name: string, key: string): Board {
    const { plot, drawing, tools, grips } = this;
    const hold = (held: boolean) => {
      if (held) this.held.add(name);
      else if (this.held.delete(name)) this.onRelease();
    };
    const report: Board["report"] = (value) => this.hands.report(key, value);
    return { plot, drawing, tools, grips, hold, report };
  }
}
