import { h } from "../dom";
import type { ControlEvent } from "../protocol";
import { WIDGETS } from "./kinds";
import type { Report, Widget } from "./widget";
import "./controls.css";

/** An example's controls. A widget lasts as long as its key, so that focus and drags survive. */
export class Panel {
  readonly element = h("div", { class: "live-controls" });
  private widgets = new Map<string, Widget>();

  constructor(private readonly report: Report) {}

  show(controls: ControlEvent[]): void {
    const next = new Map<string, Widget>();
    for (const control of controls) {
      const widget =
        this.widgets.get(control.key) ?? WIDGETS.get(control.kind)?.(control, this.report);
      if (widget) next.set(control.key, widget);
    }
    for (const [key, widget] of this.widgets) {
      if (next.has(key)) continue;
      widget.destroy?.();
      widget.element.remove();
    }
    for (const [index, { element }] of [...next.values()].entries()) {
      const there = this.element.children[index] ?? null;
      if (there !== element) this.element.insertBefore(element, there);
    }
    for (const control of controls) next.get(control.key)?.update(control);
    this.widgets = next;
    // A style that looked this deep for the pad would restyle the whole example at each redraw.
    this.element.classList.toggle(
      "live-with-pad",
      this.element.querySelector(".live-pad") !== null,
    );
  }
}
