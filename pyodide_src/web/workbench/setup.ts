import { h, select } from "../dom";
import type { Choices, PlannedColumn, Study } from "./plan";

type Tick = (name: string, on: boolean) => void;

/** The table's columns, and the choice of a target and of features. */
export function setupForm(plan: Study, choose: (change: Partial<Choices>) => void, tick: Tick) {
  const targets = plan.targets.map((name): [string, string] => [name, name]);
  const menus = [
    menu("Target", [...targets, ["", "None: find clusters"]], plan.target, (target) =>
      choose({ target, kind: "" }),
    ),
    plan.kinds.length > 1 &&
      menu(
        "Treat it as",
        plan.kinds.map((kind) => [kind, kind]),
        plan.kind,
        (kind) => choose({ kind }),
      ),
  ];
  const headings = ["Feature", "Holds", "Gaps"].map((text) => h("th", { scope: "col" }, text));
  const rows = plan.columns.map((column) => row(column, tick));
  const table = h(
    "table",
    { class: "work-table" },
    h("thead", {}, h("tr", {}, ...headings)),
    h("tbody", {}, ...rows),
  );
  return [
    h("h2", {}, "Choose a target and features"),
    h("p", {}, plan.summary),
    h("ul", { class: "own-notes" }, ...plan.notes.map((note) => h("li", {}, note))),
    h("div", { class: "work-row" }, ...menus),
    h(
      "div",
      { class: "work-scroll own-columns", tabindex: 0, role: "group", "aria-label": "Columns" },
      table,
    ),
    h("p", { class: "own-fault", role: "alert" }, plan.obstacle),
  ];
}

export function menu(
  label: string,
  options: [value: string, text: string][],
  current: string,
  onPick: (value: string) => void,
): HTMLElement {
  const picker = select(label, options);
  picker.value = current;
  picker.addEventListener("change", () => onPick(picker.value));
  return h("label", { class: "work-field" }, label, picker);
}

function row(column: PlannedColumn, tick: Tick): HTMLElement {
  const { name, holds, gaps, remark, usable, ticked } = column;
  const box = h("input", {
    type: "checkbox",
    checked: ticked,
    disabled: !usable,
    "aria-label": name,
  });
  box.addEventListener("change", () => tick(name, box.checked));
  const cells = [
    h("td", {}, holds, remark && h("span", { class: "own-remark" }, remark)),
    h("td", {}, gaps),
  ];
  return h("tr", {}, h("th", { scope: "row" }, h("label", {}, box, name)), ...cells);
}
