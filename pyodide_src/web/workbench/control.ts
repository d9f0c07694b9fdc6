import { labelled } from "../controls/basic";
import type { WidgetMaker } from "../controls/widget";
import { h, select } from "../dom";
import { Picker, type Problem } from "./picker";
import { watchFiles } from "./tables";

interface Menu {
  label: string;
  options: [place: number, name: string][];
}

type Picks = { table: string | null; columns: number[] };

/** In a lesson: the reader's table, and a menu for each column that the example needs. */
export const table: WidgetMaker = (control, report) => {
  const picker = new Picker("table", "your table");
  const menus = h("div", { class: "own-menus" });
  const element = h("div", { class: "live-control own-control" }, picker.element, menus);
  let picks = control.value as Picks;
  let shown = "";
  const gone = new AbortController();
  watchFiles(() => report(control.key, picks), gone.signal);
  menus.addEventListener("change", () => {
    const columns = [...menus.querySelectorAll("select")].map(({ value }) => Number(value));
    picks = { ...picks, columns };
    report(control.key, picks);
  });
  return {
    element,
    destroy: () => gone.abort(),
    update(next) {
      picks = next.value as Picks;
      const settings = JSON.stringify([next.default, next.menus, next.problem]);
      if (shown !== settings) {
        shown = settings;
        picker.show(next.problem as Problem | null);
        menus.replaceChildren(...(next.menus as unknown as Menu[]).map(menu));
      }
      for (const [index, each] of [...menus.querySelectorAll("select")].entries()) {
        each.value = String(picks.columns[index]);
      }
    },
  };
};

function menu({ label, options }: Menu): HTMLElement {
  return labelled({ label, kind: "choice" }, select(label, options));
}
