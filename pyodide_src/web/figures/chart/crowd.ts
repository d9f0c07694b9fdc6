/** Thousands of small dots, blended straight into pixels: a canvas call for each is far slower. */

import { polygonContains } from "d3-polygon";
import { drawable } from "../canvas";
import { corners } from "../shapes";
import type { Look, Pen } from "./mark";

const SAMPLES = 4;

/** How much of each pixel a shape covers, in a square of pixels about its centre. */
interface Mask {
  half: number;
  cover: Float32Array;
}

const masks = new Map<number, Mask>();

function maskOf(slot: number, radius: number): Mask {
  const key = Math.round(radius * 8) * 1024 + slot;
  const known = masks.get(key);
  if (known) return known;
  const polygon = corners(slot, radius);
  const half = Math.ceil(Math.max(...polygon.flat().map(Math.abs)));
  const cover = new Float32Array(4 * half * half).map((_, pixel) => {
    let hits = 0;
    for (let sample = 0; sample < SAMPLES ** 2; sample++) {
      const x = (pixel % (2 * half)) + ((sample % SAMPLES) + 0.5) / SAMPLES;
      const y = Math.floor(pixel / (2 * half)) + (Math.floor(sample / SAMPLES) + 0.5) / SAMPLES;
      hits += Number(polygonContains(polygon, [x - half, y - half]));
    }
    return hits / SAMPLES ** 2;
  });
  masks.set(key, { half, cover });
  return { half, cover };
}

export class Crowd {
  private readonly image: ImageData;

  constructor(
    private readonly pen: Pen,
    private readonly opacity: number,
  ) {
    this.image = new ImageData(pen.canvas.width, pen.canvas.height);
  }

  /** The place and the radius are in the canvas's own pixels. */
  add(x: number, y: number, { slot, colour }: Look, radius: number): void {
    const { half, cover } = maskOf(slot, radius);
    const { data, width, height } = this.image;
    for (let row = Math.max(y - half, 0); row < Math.min(y + half, height); row++) {
      for (let column = Math.max(x - half, 0); column < Math.min(x + half, width); column++) {
        const own =
          (cover[(row - y + half) * 2 * half + column - x + half] as number) * this.opacity;
        if (!own) continue;
        const at = 4 * (row * width + column);
        const total = own + ((data[at + 3] as number) / 255) * (1 - own);
        for (let part = 0; part < 3; part++) {
          const under = data[at + part] as number;
          data[at + part] = under + ((colour[part] as number) - under) * (own / total);
        }
        data[at + 3] = total * 255;
      }
    }
  }

  paint(): void {
    this.pen.drawImage(drawable(this.image), 0, 0);
  }
}
