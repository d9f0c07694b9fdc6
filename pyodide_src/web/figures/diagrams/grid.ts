import { h } from "../../dom";
import { brief, short } from "../format";
import { type Key, rampKey } from "../legend";
import { css, mix, type Theme } from "../palette";
import type { PanelKind, Setting } from "../panel";
import { shape } from "../shapes";
import { list, numbers, records, type Spec, text, texts } from "../spec";
import { s } from "../svg";
import type { Tip } from "../tooltip";
import { Painter, THINGS } from "./grid-painter";
import { greatest } from "./scales";
import { cellAt, label, Sheet } from "./sheet";

const LONGEST_SIDE = 20;
const LONGEST_PATH = 5000;
const ACTIONS = ["up", "right", "down", "left"];
const [GOAL_SLOT, PIT_SLOT, STAR, TRIANGLE] = [2, 5, 5, 1];

/** A grid world, which the reader may be able to paint. */
export const grid: PanelKind = (hands, tooltip) => {
  const sheet = new Sheet(tooltip);
  let shown: { spec: Spec; setting: Setting; key: string; columns: number } | undefined;
  const painter = new Painter(swatch, (cells) => {
    if (!shown) return;
    const { spec, setting, key, columns } = shown;
    const rows = Array.from({ length: cells.length / columns }, (_, row) =>
      cells.slice(row * columns, (row + 1) * columns),
    );
    hands.report(key, rows);
    draw(spec, setting);
  });
  sheet.element.append(painter.surface);

  function draw(spec: Spec, setting: Setting): Key[] {
    const { width, theme } = setting;
    const lines = texts(spec.cells, LONGEST_SIDE);
    const [rows, columns] = [lines.length || 1, Math.min(lines[0]?.length || 1, LONGEST_SIDE)];
    const [control] = records(spec.handles, 1);
    const key = text(control?.key, 1000);
    shown = { spec, setting, key, columns };
    const given = lettersOf(lines, rows, columns);
    const latest = list(control && hands.latest(key), LONGEST_SIDE).map((row) =>
      texts(row).join(""),
    );
    const fits = latest.length === rows && latest[0]?.length === columns;
    const cells = fits ? lettersOf(latest, rows, columns) : given;

    const side = Math.max(Math.floor(Math.min((width - 4) / columns, 400 / rows, 68)), 6);
    const size = { width: side * columns, height: side * rows };
    const box = { x: Math.floor((width - size.width) / 2), y: 6, ...size };
    sheet.begin(width, box.height + 10);
    const middle = (index: number): [number, number] => [
      box.x + ((index % columns) + 0.5) * side,
      box.y + (Math.floor(index / columns) + 0.5) * side,
    ];

    const [values, arrows, name] = [numbers(spec.values), numbers(spec.arrows), text(spec.name)];
    const pathCells = numbers(spec.path).subarray(0, LONGEST_PATH);
    const limit = greatest(setting, "limit") || 1;

    const blank = mix(theme.paper, theme.grid, 0.55);
    // Good cells take after the goal, and bad ones after the pit.
    const tint = (share: number) =>
      mix(
        blank,
        theme.colour(share < 0 ? PIT_SLOT : GOAL_SLOT),
        0.55 * Math.min(Math.abs(share), 1),
      );
    const marks: (SVGElement | false)[] = [];
    const prizes = texts(spec.prizes, LONGEST_SIDE ** 2);
    for (const [index, letter] of cells.entries()) {
      const [x, y] = middle(index);
      const open = letter === "." || letter === "S";
      const value = open ? values[index] : undefined;
      const fill = value ? tint(value / limit) : blank;
      const face = { x: x - side / 2 + 1, y: y - side / 2 + 1, width: side - 2, height: side - 2 };
      sheet.add(s("rect", { ...face, rx: side / 12, fill: css(fill) }));
      if (letter !== ".") sheet.add(thing(letter, x, y, side));
      const prize = given[index] === "G" && prizes.shift();
      if (prize && letter === "G") {
        const look = { "text-anchor": "end", "font-weight": 700, fill: css(theme.paper) };
        marks.push(label(x + side / 2 - 4, y - side / 2 + 10, prize, { ...look, "font-size": 14 }));
      }
      const action = open ? (arrows[index] ?? -1) : -1;
      const written = value !== undefined && side >= 38;
      const ink = css(theme.ink, 0.85);
      if (action >= 0) marks.push(arrow(x, y, side, action, ink));
      if (written) {
        const look = {
          "font-size": side >= 52 ? 11 : 9.5,
          "text-anchor": "end",
          fill: value ? ink : css(theme.muted),
        };
        const rounded = Math.abs(value) < limit / 200 ? 0 : value;
        marks.push(
          arrows.length || pathCells.length
            ? label(x + side / 2 - 3, y + side / 2 - 7.5, brief(rounded), look)
            : label(x, y, brief(rounded), { "font-size": 12 }),
        );
      }
    }
    const path = [...pathCells].map(middle);
    sheet.add(...trail(path, side, theme), ...marks);
    const end = path.at(-1);
    const dot = {
      r: side * 0.15,
      fill: css(theme.accent),
      stroke: css(theme.paper),
      "stroke-width": 2,
    };
    if (end) sheet.add(s("circle", { cx: end[0], cy: end[1], ...dot }));

    sheet.tip(box, (x, y) => {
      const cell = cellAt(box, columns, rows, x, y);
      if (!cell) return null;
      const letter = cells[cell.index] as string;
      const tip: Tip = [`Row ${cell.row}, column ${cell.column}: ${THINGS.get(letter)}`];
      const [value, actions] = [values[cell.index], numbers(spec.actions)];
      if (value === undefined || (letter !== "." && letter !== "S")) return tip;
      if (!actions.length) return [...tip, [name, short(value, 3)]];
      const each = (action: number) => short(actions[cell.index * 4 + action] ?? Number.NaN, 3);
      return [...tip, ...ACTIONS.map((way, action): [string, string] => [way, each(action)])];
    });
    const brushes = texts(control?.brushes, THINGS.size).filter((letter) => THINGS.has(letter));
    painter.show(control && { label: text(control.label), cells, columns, box, brushes });

    const keys: (Key | false)[] = [
      cells.includes("#") && { name: "wall", mark: "patch", colour: mix(blank, theme.muted, 0.8) },
      cells.includes("G") && {
        name: "goal",
        mark: "shape",
        slot: STAR,
        colour: theme.colour(GOAL_SLOT),
      },
      cells.includes("P") && {
        name: "pit",
        mark: "shape",
        slot: TRIANGLE,
        colour: theme.colour(PIT_SLOT),
      },
      cells.includes("S") && { name: "start", mark: "ring", colour: theme.ink },
      path.length > 0 && { name: "path", mark: "line", colour: theme.accent },
      values.length > 0 &&
        rampKey(name, short(-limit, 2), short(limit, 2), (share) => tint(2 * share - 1)),
    ];
    return keys.filter((each) => each !== false);
  }

  return { element: h("div", {}, sheet.element, painter.toolbar), draw };
};

function lettersOf(lines: string[], rows: number, columns: number): string[] {
  return Array.from({ length: rows * columns }, (_, index) => {
    const letter = lines[Math.floor(index / columns)]?.[index % columns] ?? ".";
    return THINGS.has(letter) ? letter : ".";
  });
}

/** A wall, goal, pit or start. The style sheet colours it, so a brush follows the theme too. */
function thing(letter: string, x: number, y: number, side: number): SVGElement {
  const half = side / 2 - 1;
  const face = { x: -half, y: -half, width: 2 * half, height: 2 * half, rx: side / 12 };
  return s(
    "g",
    { class: `live-cell-${THINGS.get(letter)}`, transform: `translate(${x},${y})` },
    letter === "S" ? s("circle", { r: side * 0.26 }) : s("rect", face),
    letter === "G" && s("path", { d: shape(STAR, side * 0.21) }),
    letter === "P" &&
      s("path", { d: shape(TRIANGLE, side * 0.23), transform: `translate(0,${side * 0.07})` }),
    letter === "P" && label(0, side * 0.06, "!", { "font-size": side * 0.32, "font-weight": 800 }),
  );
}

function swatch(letter: string): SVGElement {
  return s("svg", { width: 20, height: 20, "aria-hidden": "true" }, thing(letter, 10, 10, 20));
}

function arrow(x: number, y: number, side: number, action: number, stroke: string): SVGElement {
  const [reach, barb] = [side * 0.17, side * 0.12];
  return s("path", {
    class: "live-grid-arrow",
    d: `M0,${reach}V${-reach}m${-barb},${barb}L0,${-reach}l${barb},${barb}`,
    transform: `translate(${x},${y}) rotate(${action * 90})`,
    stroke,
    "stroke-width": side > 30 ? 2 : 1.4,
  });
}

function trail(path: [number, number][], side: number, theme: Theme): SVGElement[] {
  if (path.length < 2) return [];
  const look = { stroke: css(theme.accent, 0.38), "stroke-width": side * 0.13 };
  return [s("path", { class: "live-grid-path", d: `M${path.join("L")}`, ...look })];
}
