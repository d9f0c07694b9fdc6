import { fitted, textWidth } from "../canvas";
import { css } from "../palette";
import { s } from "../svg";
import { LINE, LONGEST_LEANING, NAME_ROOM, type Scene } from "./scene";

export function drawAxes(scene: Scene): SVGElement[] {
  const { x, y, area, theme, xTicks, yTicks, leaning } = scene;
  const font = theme.font();
  const crisp = (pixel: number) => Math.round(pixel) + 0.5;
  const upright = (value: number) => `M${crisp(x.at(value))},${area.top}V${area.bottom}`;
  const level = (value: number) => `M${area.left},${crisp(y.at(value))}H${area.right}`;
  const grid = [
    ...(x.named.length ? [] : xTicks.map(({ value }) => upright(value))),
    ...(y.named.length ? [] : yTicks.map(({ value }) => level(value))),
  ];
  const base = `M${area.left},${crisp(area.bottom)}H${area.right}`;
  const zeros = [
    y.low < 0 && y.high > 0 && x.named.length ? level(0) : "",
    x.low < 0 && x.high > 0 && y.named.length ? upright(0) : "",
  ];
  const stubs = xTicks.map(({ value }) => `M${crisp(x.at(value))},${area.bottom}v5`);

  const below = xTicks.flatMap(({ value, text }) => {
    const [across, down] = [x.at(value), area.bottom + 18];
    if (!leaning) {
      return text.split("\n").map((part, line) => {
        const x = Math.min(across, scene.width - textWidth(part, font) / 2);
        return s("text", { x, y: down + line * LINE }, part);
      });
    }
    const transform = `translate(${across + 4},${down - 6})rotate(-50)`;
    return s("text", { transform, "text-anchor": "end" }, fitted(text, font, LONGEST_LEANING));
  });
  const room = area.left - 8 - (y.name ? NAME_ROOM : 0);
  const every = Math.ceil((yTicks.length * 12) / (area.bottom - area.top));
  const beside = yTicks
    .filter((_, index) => index % every === 0)
    .flatMap(({ value, text }) => {
      const roomy = area.bottom - area.top >= yTicks.length * 2 * LINE;
      const parts = roomy && textWidth(text, font) > room ? inTwo(text) : [text];
      const top = y.at(value) + 4 - ((parts.length - 1) * LINE) / 2;
      return parts.map((part, line) =>
        s("text", { x: area.left - 8, y: top + line * LINE }, fitted(part, font, room)),
      );
    });
  const tickRoom = Math.max(0, ...yTicks.map(({ text }) => textWidth(text, font)));
  const nameAt = Math.max(12, area.left - Math.ceil(tickRoom / 8) * 8 - 18);
  const strong = theme.font(13, 600);
  const middle = { x: (area.left + area.right) / 2, y: (area.top + area.bottom) / 2 };
  // A long name gives up the middle of its axis before it gives up any letters.
  const xName = fitted(x.name, strong, scene.width);
  const nameAcross = Math.min(middle.x, scene.width - textWidth(xName, strong) / 2);
  const nameBelow = leaning ? scene.height - 5 : area.bottom + 25 + scene.lines * LINE;
  return [
    s("path", { d: grid.join(""), stroke: css(theme.grid) }),
    s("path", { d: [base, ...zeros, ...stubs].join(""), stroke: css(theme.muted, 0.55) }),
    s("g", { class: "live-ticks", "text-anchor": "middle" }, ...below),
    s("g", { class: "live-ticks", "text-anchor": "end" }, ...beside),
    s(
      "g",
      { class: "live-axis-names" },
      s("text", { x: nameAcross, y: nameBelow }, xName),
      s(
        "text",
        { transform: `translate(${nameAt},${middle.y})rotate(-90)` },
        fitted(y.name, strong, 2 * middle.y),
      ),
    ),
  ];
}

/** Breaks words at the space nearest to their middle. */
function inTwo(text: string): string[] {
  const spaces = [...text.matchAll(/ /g)].map(({ index }) => index);
  const [at] = spaces.sort((a, b) => Math.abs(a - text.length / 2) - Math.abs(b - text.length / 2));
  return at ? [text.slice(0, at), text.slice(at + 1)] : [text];
}
