/** Each class has a shape as well as a colour. */

import {
  symbol,
  symbolCircle,
  symbolCross,
  symbolDiamond,
  symbolSquare,
  symbolStar,
  symbolTriangle,
  symbolWye,
} from "d3-shape";

const SHAPES = [
  symbolCircle,
  symbolTriangle,
  symbolSquare,
  symbolDiamond,
  symbolCross,
  symbolStar,
  symbolWye,
];

/** An SVG path of a class's shape, centred on the origin, as large as a circle of this radius. */
export function shape(slot: number, radius: number): string {
  return symbol(SHAPES[slot % SHAPES.length], areaOf(slot, radius))() ?? "";
}

/** The same shape as a polygon. */
export function corners(slot: number, radius: number): [number, number][] {
  if (slot % SHAPES.length === 0) {
    const turns = Array.from({ length: 16 }, (_, step) => (step * Math.PI) / 8);
    return turns.map((turn) => [radius * Math.cos(turn), radius * Math.sin(turn)]);
  }
  const points: [number, number][] = [];
  const add = (x: number, y: number) => points.push([x, y]);
  const rect = (x: number, y: number, side: number) =>
    points.push([x, y], [x + side, y], [x + side, y + side], [x, y + side]);
  const tracer = { moveTo: add, lineTo: add, rect, closePath() {} };
  SHAPES[slot % SHAPES.length]?.draw(tracer as unknown as Path2D, areaOf(slot, radius));
  return points;
}

/** Shapes with corners look larger than a circle of the same area. */
function areaOf(slot: number, radius: number): number {
  return Math.PI * radius ** 2 * (slot % SHAPES.length ? 0.88 : 1);
}
