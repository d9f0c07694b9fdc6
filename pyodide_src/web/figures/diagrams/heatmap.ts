import { sum } from "d3-array";
import { fitted, textWidth } from "../canvas";
import { brief, percent, short } from "../format";
import type { Key } from "../legend";
import { css, mix, type Rgb, type Theme } from "../palette";
import type { PanelKind, Setting } from "../panel";
import { clamp, numbers, text, texts } from "../spec";
import { s } from "../svg";
import type { Tip } from "../tooltip";
import { colourScale, greatest } from "./scales";
import { type Box, cellAt, label, Sheet } from "./sheet";

const LONGEST_SIDE = 200;
const TITLE = 20;

interface Table {
  rows: string[];
  columns: string[];
  /** What the columns are, and what the rows are. */
  x: string;
  y: string;
  values: number[];
  notes: string[];
  isConfusion: boolean;
}

interface Colouring {
  colour(index: number): Rgb;
  keys: Key[];
}

/** A heat map, or a confusion matrix. */
export const heatmap: PanelKind = (_, tooltip) => {
  const sheet = new Sheet(tooltip);
  return {
    element: sheet.element,
    draw(spec, setting) {
      const { width, theme } = setting;
      const [rows, columns] = [texts(spec.rows, LONGEST_SIDE), texts(spec.columns, LONGEST_SIDE)];
      if (!rows.length || !columns.length) {
        sheet.begin(width, 0);
        return [];
      }
      const given = numbers(spec.values);
      const values = Array.from(
        { length: rows.length * columns.length },
        (_, index) => given[index] ?? Number.NaN,
      );
      const [x, y, name] = [text(spec.x), text(spec.y), text(spec.name)];
      const notes = texts(spec.notes);
      const isConfusion = spec.confusion === true;
      const table = { rows, columns, x, y, values, notes, isConfusion };
      const box = drawNames(sheet, table, setting);
      const scale = colourScale(
        name,
        greatest(setting, "low", -1),
        greatest(setting, "high"),
        theme,
      );
      const { colour, keys }: Colouring = isConfusion
        ? rightAndWrong(values, columns.length, theme)
        : { colour: (index) => scale.colour(values[index] as number), keys: [scale.key] };
      sheet.pixels(box, columns.length, rows.length, colour, { radius: 4 });
      if (Math.min(box.width / columns.length, box.height / rows.length) >= 12)
        sheet.add(rules(box, columns.length, rows.length, theme));

      writeNumbers(sheet, table, box, colour, theme);

      sheet.tip(box, (pointerX, pointerY) => {
        const cell = cellAt(box, columns.length, rows.length, pointerX, pointerY);
        if (!cell) return null;
        const value = values[cell.index] as number;
        const tip: Tip = [
          ...notes.slice(cell.index, cell.index + 1),
          [y || "row", rows[cell.row] as string],
          [x || "column", columns[cell.column] as string],
          [name, short(value)],
        ];
        const inRow = values.slice(cell.row * columns.length, (cell.row + 1) * columns.length);
        const total = sum(inRow);
        return isConfusion && total ? [...tip, ["share of its row", percent(value / total)]] : tip;
      });
      return keys;
    },
  };
};

/** Begins the drawing with the names around the table, and returns the room for its cells. */
function drawNames(sheet: Sheet, { rows, columns, x, y }: Table, { width, theme }: Setting): Box {
  const font = theme.font();
  const widest = (names: string[]) => Math.max(...names.map((each) => textWidth(each, font)));

  const rowRoom = Math.min(widest(rows), width * 0.28);
  const left = (y ? TITLE : 0) + rowRoom + 8;
  const across = Math.min((width - left - 2) / columns.length, columns.length > 3 ? 64 : 120);
  const down = clamp(Math.min(across, 380 / rows.length), 2, 72);
  const upright = widest(columns) > Math.max(across - 4, 30) && across < 90;
  const columnRoom = upright ? Math.min(widest(columns), 90) : 14;
  const size = { width: across * columns.length, height: down * rows.length };
  const margin = Math.floor((width - left - size.width) / 2);
  const box = { x: margin + left, y: (x ? TITLE : 0) + columnRoom + 10, ...size };
  sheet.begin(width, box.y + box.height + 4);

  const heading = { "font-weight": 600, "font-size": 13 };
  const turned = `translate(${margin + 8},${box.y + box.height / 2}) rotate(-90)`;
  sheet.add(
    label(box.x + box.width / 2, 12, fitted(x, font, width - left), heading),
    label(0, 0, fitted(y, font, box.height + 60), { ...heading, transform: turned }),
  );
  const rowStep = Math.ceil(14 / down);
  for (const [row, each] of rows.entries()) {
    const place = [box.x - 7, box.y + (row + 0.5) * down] as const;
    const written = fitted(each, font, rowRoom + 1);
    if (row % rowStep === 0) sheet.add(label(...place, written, { "text-anchor": "end" }));
  }
  const columnStep = Math.ceil((upright ? 14 : Math.min(widest(columns) + 4, 34)) / across);
  for (const [column, each] of columns.entries()) {
    if (column % columnStep) continue;
    const middle = box.x + (column + 0.5) * across;
    const transform = `translate(${middle},${box.y - 6}) rotate(-90)`;
    sheet.add(
      upright
        ? label(0, 0, fitted(each, font, 90), { transform, "text-anchor": "start" })
        : label(middle, box.y - 11, fitted(each, font, across * columnStep - 2)),
    );
  }

  return box;
}

/**
 * Writes every cell's number, or none if one of them would not fit. They go on the canvas, since
 * hundreds of SVG texts take too long to lay out for a drag.
 */
function writeNumbers(
  sheet: Sheet,
  table: Table,
  box: Box,
  colour: Colouring["colour"],
  theme: Theme,
): void {
  const { rows, columns, values, notes, isConfusion } = table;
  const [across, down] = [box.width / columns.length, box.height / rows.length];
  const fontSize = clamp(Math.floor(Math.min(across / 3.2, down / 2)), 10, isConfusion ? 20 : 13);
  const written = down < 14 ? [] : values.map((each) => (isConfusion ? short : brief)(each));
  const font = theme.font(fontSize);
  if ([...new Set(written)].some((each) => textWidth(each, font) > across - 2)) return;
  const { pen } = sheet;
  const strong = isConfusion ? theme.font(fontSize, 600) : font;
  let penFont = "";
  pen.textAlign = "center";
  for (const [index, each] of written.entries()) {
    const middle = box.x + ((index % columns.length) + 0.5) * across;
    const level = box.y + (Math.floor(index / columns.length) + 0.5) * down;
    const note = down >= 40 && notes[index];
    const empty = isConfusion && !values[index];
    const fill = css(empty ? theme.muted : theme.textOn(colour(index)));
    const wanted = empty ? font : strong;
    if (wanted !== penFont) pen.font = penFont = wanted;
    pen.fillStyle = fill;
    const baseline = level + 0.35 * fontSize - (note ? 9 : 0);
    if (!empty || columns.length <= 5) pen.fillText(each, middle, baseline);
    if (note)
      sheet.add(label(middle, level + 13, fitted(note, theme.font(), across - 4), { fill }));
  }
}

/** Right answers and mistakes get a scale each, or a good model's mistakes would not show. */
function rightAndWrong(counts: number[], side: number, theme: Theme): Colouring {
  const isRight = (index: number) => index % (side + 1) === 0;
  const most = (right: boolean) =>
    counts.reduce((most, count, index) => Math.max(most, isRight(index) === right ? count : 0), 1);
  const right = most(true);
  const wrong = Math.max(most(false), side > 3 ? right / 10 : right / 2);
  const blank = mix(theme.paper, theme.grid, 0.5);
  const [good, bad] = [theme.colour(2), theme.colour(5)];
  return {
    colour(index) {
      const share = (counts[index] || 0) / (isRight(index) ? right : wrong);
      return share ? mix(theme.paper, isRight(index) ? good : bad, 0.16 + 0.56 * share) : blank;
    },
    keys: [
      { name: "right (on the diagonal)", mark: "patch", colour: mix(theme.paper, good, 0.65) },
      { name: "wrong", mark: "patch", colour: mix(theme.paper, bad, 0.45) },
    ],
  };
}

function rules(box: Box, columns: number, rows: number, theme: Theme): SVGElement {
  const between = (count: number) => Array.from({ length: count - 1 }, (_, i) => (i + 1) / count);
  const d = [
    ...between(columns).map((share) => `M${box.x + share * box.width},${box.y}v${box.height}`),
    ...between(rows).map((share) => `M${box.x},${box.y + share * box.height}h${box.width}`),
  ].join("");
  return s("path", { d, stroke: css(theme.paper), "stroke-width": columns > 12 ? 1 : 2 });
}
