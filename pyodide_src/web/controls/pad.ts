import { ARROW_KEYS } from "../arrow-keys";
import { button, h } from "../dom";
import { s } from "../figures/svg";
import type { ControlEvent, Json } from "../protocol";
import { claimTouches } from "../touches";
import "./pad.css";
import type { WidgetMaker } from "./widget";

type Point = [x: number, y: number];

/** In the pad's units. Closer points add nothing to the shape and lengthen a shared link. */
const SHORTEST_MOVE = 3;
const KEY_STEP = 10;
const KEYS = "Arrow keys move the pen. Space puts it down or lifts it.";

function strokesOf(value: Json): Point[][] {
  const lists = (each: Json) => (Array.isArray(each) ? each.filter(Array.isArray) : []);
  return lists(value).map((stroke) => lists(stroke).map(([x, y]) => [Number(x), Number(y)]));
}

/** A square to draw in, with a mouse, a finger or the keyboard. */
export const pad: WidgetMaker = (first, report) => {
  const side = Number(first.side);
  const ink = s("path", { class: "live-pad-ink" });
  const nib = s("circle", { class: "live-pad-nib", r: 7 });
  const paper = h(
    "div",
    {
      class: "live-handle live-pad-paper",
      tabindex: 0,
      role: "application",
      "aria-label": `${first.label}. ${KEYS}`,
    },
    s("svg", { viewBox: `0 0 ${side} ${side}`, "aria-hidden": "true" }, ink, nib),
  );
  const status = h("span", { class: "live-pad-status", role: "status" });
  const earlier: Point[][][] = [];
  let strokes: Point[][] = [];
  let pen: Point = [side / 2, side / 5];
  /** What holds the pen down: a pointer's id, or the keyboard. */
  let holder: number | "keys" | null = null;
  /** The example's own drawing is only a sample, so the reader's first stroke replaces it. */
  let sample = false;

  const undo = button("Undo", () => {
    lift();
    set(earlier.pop() ?? strokes.slice(0, -1));
  });
  const clear = button("Clear", () => {
    lift();
    if (strokes.length) earlier.push(strokes);
    set([]);
  });

  function draw(): void {
    ink.setAttribute("d", strokes.map((stroke) => `M${stroke.join("L")}h0`).join(""));
    nib.setAttribute("transform", `translate(${pen})`);
    paper.classList.toggle("live-pad-down", holder !== null);
  }

  function set(next: Point[][]): void {
    if (next.flat().length > Number(first.most)) {
      status.textContent = "The pad is full. Undo or clear to go on.";
      return;
    }
    status.textContent = "";
    strokes = next;
    sample = false;
    draw();
    report(first.key, strokes);
  }

  function press(by: number | "keys"): void {
    if (strokes.flat().length < Number(first.most)) {
      holder = by;
      earlier.push(strokes);
    }
    set([...(sample ? [] : strokes), [pen]]);
  }

  function lift(): void {
    holder = null;
    draw();
  }

  function move([x, y]: Point): void {
    const within = (value: number) => Math.round(Math.min(Math.max(value, 0), side));
    pen = [within(x), within(y)];
    const stroke = strokes.at(-1) ?? [];
    const [lastX, lastY] = stroke.at(-1) ?? pen;
    if (holder !== null && Math.hypot(pen[0] - lastX, pen[1] - lastY) >= SHORTEST_MOVE) {
      set(strokes.with(-1, [...stroke, pen]));
    } else draw();
  }

  function moveTo({ clientX, clientY }: PointerEvent): void {
    const { left, top, width } = paper.getBoundingClientRect();
    move([((clientX - left) * side) / width, ((clientY - top) * side) / width]);
  }

  claimTouches(paper, () => holder !== null);
  paper.addEventListener("pointerdown", (event) => {
    if (event.button !== 0 || typeof holder === "number") return;
    paper.setPointerCapture(event.pointerId);
    lift();
    moveTo(event);
    press(event.pointerId);
  });
  paper.addEventListener("pointermove", (event) => event.pointerId === holder && moveTo(event));
  paper.addEventListener("lostpointercapture", (event) => event.pointerId === holder && lift());
  paper.addEventListener("blur", () => holder === "keys" && lift());
  paper.addEventListener("keydown", (event) => {
    const arrow = ARROW_KEYS.get(event.key);
    if (arrow) move([pen[0] + arrow[0] * KEY_STEP, pen[1] + arrow[1] * KEY_STEP]);
    else if (event.key !== " " && event.key !== "Enter") return;
    else if (!event.repeat) {
      if (holder === null) press("keys");
      else lift();
    }
    event.preventDefault();
  });

  function update(control: ControlEvent): void {
    if (holder !== null && control.touched) return;
    holder = null;
    strokes = strokesOf(control.value).filter((stroke) => stroke.length);
    sample = !control.touched;
    if (sample) earlier.length = 0;
    draw();
  }

  update(first);
  const label = h("span", { class: "live-pad-label" }, first.label);
  const keys = h("span", { class: "live-pad-keys", "aria-hidden": "true" }, KEYS);
  const tools = h("div", { class: "live-pad-tools" }, label, clear, undo, status, keys);
  return { element: h("div", { class: "live-pad" }, paper, tools), update };
};
