import { fitted, textWidth } from "../canvas";
import { short } from "../format";
import { css, mix } from "../palette";
import type { PanelKind } from "../panel";
import { numbers, text, texts, whole } from "../spec";
import { s } from "../svg";
import { colourScale, greatest } from "./scales";
import { cellAt, label, Sheet } from "./sheet";

const MOST_PICTURES = 200;
const MOST_PIXELS = 200_000;
const GAP = 8;
const LINE = 15;

/** Small pictures in rows, with captions. */
export const images: PanelKind = (_, tooltip) => {
  const sheet = new Sheet(tooltip);
  return {
    element: sheet.element,
    draw(spec, setting) {
      const { width, theme } = setting;
      const columns = whole(spec.columns, 1, 10_000);
      const rows = whole(spec.rows, 1, Math.min(MOST_PIXELS / columns, 10_000));
      const area = rows * columns;
      const count = whole(spec.count, 0, Math.min(MOST_PICTURES, MOST_PIXELS / area));
      const [pixels, captions, name] = [
        numbers(spec.pixels),
        texts(spec.captions),
        text(spec.name),
      ];
      const [low, high] = [Math.min(greatest(setting, "low", -1), 0), greatest(setting, "high")];
      const ink = (share: number) => mix(theme.paper, theme.ink, share);
      const { colour, key } = colourScale(name, low, high, theme, ink);

      const font = theme.font();
      const widest = Math.max(0, ...captions.map((caption) => textWidth(caption, font)));
      const across = picturesAcross(
        count,
        width,
        Math.max(low < 0 ? 72 : 40, Math.min(widest, 64)),
      );
      const room = Math.min((width + GAP - 2) / across - GAP, count === 1 ? 176 : 128);
      const fit = room / Math.max(rows, columns);
      // Pixels of unequal widths look like a pattern that is not there.
      const pixel = fit >= 2 ? Math.floor(fit) : fit;
      const size = { width: columns * pixel, height: rows * pixel };
      const lines = captions.map((caption) => wrapped(caption, font, room + GAP - 3));
      const under = Math.max(0, ...lines.map((each) => each.length)) * LINE;
      const step = { x: Math.floor(room + GAP), y: Math.ceil(size.height + GAP + under) };
      const left = Math.floor((width - step.x * (across - 1) - size.width) / 2);
      sheet.begin(width, count ? Math.ceil(count / across) * step.y + 4 : 30);
      if (!count) sheet.add(label(width / 2, 15, "No pictures", { fill: css(theme.muted) }));

      for (let picture = 0; picture < count; picture++) {
        const [x, y] = [
          left + (picture % across) * step.x,
          5 + Math.floor(picture / across) * step.y,
        ];
        const box = { x, y, ...size };
        const valueAt = (index: number) => pixels[picture * area + index] ?? Number.NaN;
        sheet.pixels(box, columns, rows, (index) => colour(valueAt(index)), { radius: 3 });
        let minuses = "";
        for (let index = 0; pixel >= 7 && low < 0 && index < area; index++) {
          if (!(valueAt(index) < -0.25 * Math.max(-low, high))) continue;
          const [column, row] = [index % columns, Math.floor(index / columns)];
          minuses += `M${x + (column + 0.3) * pixel},${y + (row + 0.5) * pixel}h${0.4 * pixel}`;
        }
        sheet.add(
          s("path", { d: minuses, stroke: css(theme.paper, 0.85) }),
          s("rect", { ...box, rx: 3, fill: "none", stroke: css(theme.muted, 0.35) }),
          ...(lines[picture] ?? []).map((line, index) =>
            label(x + size.width / 2, y + size.height + 10 + index * LINE, line),
          ),
        );
        if (typeof spec.ring === "number") {
          const ring = whole(spec.ring, 0, area - 1);
          const [column, row] = [ring % columns, Math.floor(ring / columns)];
          const cell = { x: x + column * pixel, y: y + row * pixel, width: pixel, height: pixel };
          sheet.add(s("rect", { ...cell, class: "live-pixel-ring" }));
        }
        sheet.tip(box, (pointerX, pointerY) => {
          const cell = cellAt(box, columns, rows, pointerX, pointerY);
          if (!cell) return null;
          return [
            ...captions.slice(picture, picture + 1),
            ["row, column", `${cell.row}, ${cell.column}`],
            [name, short(valueAt(cell.index), 3)],
          ];
        });
      }
      return count ? [key] : [];
    },
  };
};

/** Rows of five or ten where they fit, so that ten digits line up. */
function picturesAcross(count: number, width: number, narrowest: number): number {
  const most = Math.max(Math.floor((width + GAP) / (narrowest + GAP)), 1);
  if (count <= most) return Math.max(count, 1);
  if (count % 5 === 0 && width >= 280 && most < 10) return 5;
  return count % 10 === 0 && most >= 10
    ? most - (most % 10)
    : Math.ceil(count / Math.ceil(count / most));
}

/** A caption on one line, or broken at a space on to two. */
function wrapped(caption: string, font: string, room: number): string[] {
  const words = caption.split(" ");
  let first = words.length;
  while (first > 1 && textWidth(words.slice(0, first).join(" "), font) > room) first--;
  const lines = [words.slice(0, first).join(" "), words.slice(first).join(" ")];
  return lines.filter(Boolean).map((line) => fitted(line, font, room));
}
