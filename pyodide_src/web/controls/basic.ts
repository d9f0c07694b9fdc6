import { button, h, select } from "../dom";
import type { ControlEvent } from "../protocol";
import type { WidgetMaker } from "./widget";

const MOST_RADIOS = 4;
const LONGEST_RADIO_ROW = 40;
let groups = 0;

export function labelled(
  control: Pick<ControlEvent, "label" | "kind">,
  ...inputs: HTMLElement[]
): HTMLElement {
  const name = h("span", { class: "live-label" }, control.label);
  return h("label", { class: `live-control live-${control.kind}` }, name, ...inputs);
}

export const slider: WidgetMaker = (control, report) => {
  const input = h("input", { type: "range", "aria-label": control.label });
  const readout = h("span", { class: "live-readout", "aria-hidden": "true" });
  let settings = control;
  const position = (value: unknown) => (settings.log ? Math.log10(Number(value)) : Number(value));
  const show = (value: number) => {
    readout.textContent = value
      .toLocaleString("en", { maximumSignificantDigits: 8 })
      .replace("-", "−");
    input.setAttribute("aria-valuetext", readout.textContent);
  };
  const onLogScale = () => {
    const value = Number((10 ** input.valueAsNumber).toPrecision(2));
    const clamped = Math.min(Math.max(value, Number(settings.low)), Number(settings.high));
    if (input.valueAsNumber + Number(input.step) / 2 > Number(input.max))
      return Number(settings.high);
    if (input.valueAsNumber - Number(input.step) / 2 < Number(input.min))
      return Number(settings.low);
    return settings.whole ? Math.round(clamped) : clamped;
  };
  const current = () => (settings.log ? onLogScale() : input.valueAsNumber);
  input.addEventListener("input", () => {
    show(current());
    report(control.key, current());
  });
  return {
    element: labelled(control, readout, input),
    update(next) {
      settings = next;
      const [low, high] = [position(next.low), position(next.high)];
      input.min = String(low);
      // The margin keeps rounding from putting the last step out of reach.
      input.max = String(next.log ? high + 1e-9 : high);
      input.step = String(next.log ? (high - low) / Math.ceil((high - low) * 10) : next.step);
      // Several steps can round to one value, and a thumb put back on the first would be stuck.
      if (current() !== next.value) input.value = String(position(next.value));
      show(Number(next.value));
    },
  };
};

export const number: WidgetMaker = (control, report) => {
  const input = h("input", { type: "number", step: "any" });
  let value = "";
  input.addEventListener("input", () => {
    if (!Number.isFinite(input.valueAsNumber)) return;
    value = input.value;
    report(control.key, input.valueAsNumber);
  });
  // Clamping a half-typed number would fight the typist, so it waits until they leave.
  input.addEventListener("blur", () => {
    input.value = value;
  });
  return {
    element: labelled(control, input),
    update(next) {
      input.min = String(next.low ?? "");
      input.max = String(next.high ?? "");
      value = String(next.value);
      if (document.activeElement !== input) input.value = value;
    },
  };
};

export const text: WidgetMaker = (control, report) => {
  const line = h("input", { type: "text", maxlength: Number(control.longest) });
  const area = h("textarea", { maxlength: Number(control.longest) });
  for (const box of [line, area])
    box.addEventListener("input", () => report(control.key, box.value));
  const element = labelled(control, line);
  return {
    element,
    update({ value, lines }) {
      area.setAttribute("rows", String(lines));
      const [box, other] = Number(lines) > 1 ? [area, line] : [line, area];
      other.replaceWith(box);
      if (box.value !== value) box.value = String(value);
    },
  };
};

export const toggle: WidgetMaker = (control, report) => {
  const input = h("input", { type: "checkbox" });
  input.addEventListener("change", () => report(control.key, input.checked));
  return {
    element: labelled(control, input),
    update({ value }) {
      input.checked = value === true;
    },
  };
};

export const seed: WidgetMaker = (control, report) => {
  const readout = h("span", { class: "live-readout" });
  let value = 0;
  const show = (next: number) => {
    value = next;
    readout.textContent = `seed ${value}`;
  };
  // Counting up gives a whole class the same sequence, which a lesson can then talk about.
  const draw = button(control.label, () => {
    show(value + 1);
    report(control.key, value);
  });
  return {
    element: h("div", { class: "live-control live-seed" }, draw, readout),
    update: (next) => show(Number(next.value)),
  };
};

/** A few short options sit side by side. More fold into a menu. */
export const choice: WidgetMaker = (control, report) => {
  const element = h("div", { class: "live-control live-choice" });
  const group = `live-choice-${groups++}`;
  let shown = "";
  element.addEventListener("change", ({ target }) => {
    report(control.key, (target as HTMLInputElement).value);
  });
  const radios = (options: string[]) => {
    const labels = options.map((value) =>
      h("label", {}, h("input", { type: "radio", name: group, value }), h("span", {}, value)),
    );
    const legend = h("legend", { class: "live-label" }, control.label);
    return h("fieldset", {}, legend, h("div", { class: "live-segments" }, ...labels));
  };
  const menu = (options: string[]) => {
    const items = options.map((value): [string, string] => [value, value]);
    return labelled(control, select(control.label, items));
  };
  return {
    element,
    update(next) {
      const options = Array.isArray(next.options) ? next.options.map(String) : [];
      if (shown !== JSON.stringify(options)) {
        shown = JSON.stringify(options);
        const few = options.length <= MOST_RADIOS && options.join("").length <= LONGEST_RADIO_ROW;
        element.replaceChildren(few ? radios(options) : menu(options));
      }
      for (const radio of element.querySelectorAll("input"))
        radio.checked = radio.value === next.value;
      for (const menu of element.querySelectorAll("select")) menu.value = String(next.value);
    },
  };
};
