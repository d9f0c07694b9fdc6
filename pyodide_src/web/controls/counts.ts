import { sum } from "d3-array";
import { h } from "../dom";
import type { ControlEvent, Json } from "../protocol";
import "./counts.css";
import type { WidgetMaker } from "./widget";

const LONGEST_SIDE = 8;
const LONG_TOTAL = 100_000;

const listOf = (value: Json | undefined): Json[] =>
  Array.isArray(value) ? value.slice(0, LONGEST_SIDE) : [];

/** A table of number boxes, with a total for each row and column. */
export const counts: WidgetMaker = (first, report) => {
  const table = h("table", { class: "live-counts-table" });
  const message = h("p", { class: "live-counts-message", role: "status" });
  let layout = "";
  let boxes: HTMLInputElement[][] = [];
  let values: number[][] = [];
  let rowTotals: HTMLElement[] = [];
  let columnTotals: HTMLElement[] = [];
  const total = h("td");

  function showTotals(): void {
    const write = (cell: HTMLElement, parts: number[]) => {
      cell.textContent = sum(parts).toLocaleString("en-GB");
    };
    for (const [row, cell] of rowTotals.entries()) write(cell, values[row] ?? []);
    for (const [column, cell] of columnTotals.entries()) {
      const parts = values.map((row) => row[column] ?? 0);
      write(cell, parts);
    }
    write(total, values.flat());
    table.toggleAttribute("data-long", sum(values.flat()) >= LONG_TOTAL);
  }

  function box(name: string, row: number, column: number, largest: number): HTMLInputElement {
    const range = { min: 0, max: largest, step: 1, inputmode: "numeric", required: true };
    const input = h("input", { type: "number", "aria-label": name, ...range });
    input.addEventListener("input", () => {
      const { valid } = input.validity;
      message.textContent =
        valid || (input.value === "" && !input.validity.badInput)
          ? ""
          : `A count is a whole number from 0 to ${largest.toLocaleString("en-GB")}.`;
      if (!valid) return;
      values = values.with(row, (values[row] ?? []).with(column, input.valueAsNumber));
      showTotals();
      report(first.key, values);
    });
    input.addEventListener("blur", () => {
      input.value = String(values[row]?.[column] ?? 0);
      message.textContent = "";
    });
    return input;
  }

  function build(label: string, rows: string[], columns: string[], largest: number): void {
    const heading = (scope: string, name: string) => h("th", { scope }, name);
    boxes = rows.map((row, i) => columns.map((name, j) => box(`${row}, ${name}`, i, j, largest)));
    rowTotals = rows.map(() => h("td"));
    columnTotals = columns.map(() => h("td"));
    const body = rows.map((name, row) => {
      const cells = (boxes[row] ?? []).map((input) => h("td", {}, input));
      return h("tr", {}, heading("row", name), ...cells, rowTotals[row]);
    });
    const headings = [...columns, "total"].map((name) => heading("col", name));
    table.replaceChildren(
      h("caption", {}, label),
      h("thead", {}, h("tr", {}, h("td"), ...headings)),
      h("tbody", {}, ...body),
      h("tfoot", {}, h("tr", {}, heading("row", "total"), ...columnTotals, total)),
    );
  }

  function update(control: ControlEvent): void {
    const rows = listOf(control.rows).map(String);
    const columns = listOf(control.columns).map(String);
    const wanted = JSON.stringify([rows, columns]);
    if (wanted !== layout) build(control.label, rows, columns, Number(control.largest));
    layout = wanted;
    const given = listOf(control.value);
    const before = values;
    values = rows.map((_, i) => columns.map((_, j) => Number(listOf(given[i])[j]) || 0));
    for (const [i, row] of boxes.entries()) {
      for (const [j, input] of row.entries()) {
        const typing = input === document.activeElement && before[i]?.[j] === values[i]?.[j];
        if (!typing) input.value = String(values[i]?.[j]);
      }
    }
    showTotals();
  }

  update(first);
  return { element: h("div", { class: "live-counts" }, table, message), update };
};
