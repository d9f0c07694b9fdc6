import { extent } from "d3-array";
import { short } from "../format";
import { type Key, rampKey } from "../legend";
import { css, mix, type Rgb } from "../palette";
import { shape } from "../shapes";
import { clamp, list, number, numbers, type Spec, text } from "../spec";
import type { Tip } from "../tooltip";
import { inside } from "./area";
import { Crowd } from "./crowd";
import { keysOf, type Look, lookUp, type Mark, nearest, type Pen, place } from "./mark";
import type { Scene } from "./scene";

const SHADES = 32;
/** More dots than this, if they are small, are blended as a crowd. */
const CROWD = 800;

/** Fewer points, and more room, make larger dots. */
function usualRadius(count: number, { area }: Scene): number {
  const room = (area.right - area.left) * (area.bottom - area.top);
  return clamp(0.82 * (room / Math.max(count, 1)) ** 0.24, 1.4, 6);
}

function shadeRange(spec: Spec): [number, number] {
  const [low = 0, high = 0] = extent(numbers(spec.shades).filter(Number.isFinite));
  return [low, high];
}

/** The palest shades are skipped, because a dot in them could not be seen. */
function shade({ theme }: Scene, share: number): Rgb {
  return theme.sequential(0.22 + 0.78 * share);
}

function shadesOf(spec: Spec, scene: Scene, gap: Look): (index: number) => Look {
  const [shades, [low, high]] = [numbers(spec.shades), shadeRange(spec)];
  const looks = Array.from({ length: SHADES + 1 }, (_, step) => ({
    ...gap,
    colour: shade(scene, step / SHADES),
  }));
  return (index) =>
    looks[Math.round((((shades[index] as number) - low) / (high - low || 1)) * SHADES)] ?? gap;
}

function opacityOf(spec: Spec, radius: number): number {
  return number(spec.opacity, spec.centres || spec.shades ? 1 : radius < 3 ? 0.75 : 0.9, 0, 1);
}

function paintDot(pen: Pen, spec: Spec, scene: Scene, look: Look, radius: number): void {
  const { paper, ink } = scene.theme;
  const outline = new Path2D(shape(look.slot, radius));
  pen.lineJoin = "round";
  if (spec.centres) {
    Object.assign(pen, { lineWidth: 6.5, strokeStyle: css(paper) });
    pen.stroke(outline);
  }
  const opacity = opacityOf(spec, radius);
  pen.fillStyle = css(spec.hollow ? mix(paper, look.colour, 0.08) : look.colour, opacity);
  pen.fill(outline);
  if (spec.centres) Object.assign(pen, { lineWidth: 2, strokeStyle: css(ink) });
  else if (spec.hollow)
    Object.assign(pen, { lineWidth: 1.5, strokeStyle: css(look.colour, opacity) });
  else Object.assign(pen, { lineWidth: 0.8, strokeStyle: css(paper, radius < 3 ? 0 : opacity) });
  pen.stroke(outline);
}

/** A dot painted once, to be stamped many times: far quicker than filling thousands of shapes. */
function stamp(spec: Spec, scene: Scene, look: Look, radius: number, ratio: number) {
  const canvas = document.createElement("canvas");
  canvas.width = canvas.height = 2 * Math.ceil((radius * 1.7 + (spec.centres ? 4 : 1)) * ratio);
  const pen = canvas.getContext("2d") as Pen;
  pen.setTransform(ratio, 0, 0, ratio, canvas.width / 2, canvas.width / 2);
  paintDot(pen, spec, scene, look, radius);
  return canvas;
}

export const dots: Mark = {
  draw(pen, spec, scene) {
    const [xs, ys, sizes] = [numbers(spec.x), numbers(spec.y), numbers(spec.sizes)];
    const usual = spec.centres ? 9 : number(spec.size, usualRadius(xs.length, scene), 0, 40);
    const radiusOf = (index: number) =>
      sizes.length ? Math.round(clamp(sizes[index] || 0, 0, 40) * 4) / 4 : usual;
    const byClass = lookUp(spec, scene);
    const lookOf = spec.shades ? shadesOf(spec, scene, byClass(0)) : byClass;
    const stamps = new Map<Look, Map<number, HTMLCanvasElement>>();
    const ratio = pen.getTransform().a;
    const crowded = xs.length > CROWD && !spec.hollow && !sizes.length && usual < 4;
    const crowd = crowded ? new Crowd(pen, opacityOf(spec, usual)) : undefined;
    pen.save();
    pen.resetTransform();
    for (let index = 0; index < xs.length; index++) {
      const [x, y, radius] = [scene.x.at(xs[index]), scene.y.at(ys[index]), radiusOf(index)];
      if (!radius || !inside(scene.area, x, y)) continue;
      const look = lookOf(index);
      if (crowd) {
        crowd.add(Math.round(x * ratio), Math.round(y * ratio), look, radius * ratio);
        continue;
      }
      const bySize = stamps.get(look) ?? new Map<number, HTMLCanvasElement>();
      let image = bySize.get(radius);
      if (!image) {
        image = stamp(spec, scene, look, radius, ratio);
        stamps.set(look, bySize.set(radius, image));
      }
      const half = image.width / 2;
      pen.drawImage(image, Math.round(x * ratio) - half, Math.round(y * ratio) - half);
    }
    crowd?.paint();
    pen.restore();
    pen.beginPath();
    for (const index of numbers(spec.ringed)) {
      const [x, y] = [scene.x.at(xs[index]), scene.y.at(ys[index])];
      const radius = spec.held ? 17 : radiusOf(index) + 3.5;
      if (!inside(scene.area, x, y)) continue;
      pen.moveTo(x + radius, y);
      pen.arc(x, y, radius, 0, 2 * Math.PI);
    }
    Object.assign(pen, { lineWidth: usual < 3.5 ? 1 : 1.5, strokeStyle: css(scene.theme.ink) });
    pen.stroke();
  },

  keys(spec, scene) {
    const ring: Key[] = [{ name: text(spec.ringLabel), mark: "ring", colour: scene.theme.ink }];
    const rings = ring.filter(({ name }) => name);
    if (spec.centres) return [];
    if (!spec.shades) return [...keysOf(spec, scene, "shape"), ...rings];
    const [low, high] = shadeRange(spec).map((end) => short(end, 3)) as [string, string];
    return [rampKey(text(spec.label), low, high, (share) => shade(scene, share)), ...rings];
  },

  find(spec, scene, x, y) {
    const found = nearest(spec, scene, x, y);
    if (!found || !inside(scene.area, ...found.at)) return undefined;
    const { index } = found;
    const { name } = lookUp(spec, scene)(index);
    const own = text(list(spec.tips, Infinity)[index]);
    const heading = spec.centres ? `Centre of ${name}` : spec.shades ? "" : name;
    const values = place(scene, numbers(spec.x)[index], numbers(spec.y)[index]);
    // Along an axis of names, a point's exact place is only spacing.
    const told = values.filter((_, axis) => !(axis ? scene.y : scene.x).named.length);
    const tip: Tip = [...[own, heading].filter(Boolean), ...told];
    if (spec.shades) tip.push([name || "Value", short(numbers(spec.shades)[index] ?? Number.NaN)]);
    return { ...found, distance: found.distance - (spec.centres ? 8 : 2), tip };
  },
};
