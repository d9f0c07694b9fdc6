/** Draws one figure or player inside a notebook's output frame. */

import "./elements/elements.css";
import { h } from "./dom";
import { OutputView } from "./output/view";
import type { RunEvent } from "./protocol";
import "./notebooks/frame.css";

const events: RunEvent[] = JSON.parse(document.getElementById("events")?.textContent ?? "[]");
const element = document.body.appendChild(h("div", { class: "live-output" }));
new OutputView(element).show(events);

new ResizeObserver(() => {
  (frameElement as HTMLElement | null)?.style.setProperty("height", `${element.offsetHeight}px`);
}).observe(element);
