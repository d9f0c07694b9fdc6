/** Saves any figure as a PNG, by painting its canvases, SVG and text where the page has them. */

import { download, h } from "../dom";
import { css, type Theme } from "./palette";

const SHARPNESS = 2;
const MARGIN = 16;
const SVG_STYLES = `fill fill-opacity stroke stroke-width stroke-opacity stroke-dasharray opacity
  stroke-linecap stroke-linejoin paint-order font-family font-size font-weight font-style display
  visibility text-anchor dominant-baseline image-rendering shape-rendering`.split(/\s+/);

type Stroke = (pen: CanvasRenderingContext2D) => void;

export async function savePicture(figure: HTMLElement, theme: Theme): Promise<void> {
  const { left, top, width, height } = figure.getBoundingClientRect();
  const canvas = h("canvas", {
    width: Math.ceil((width + 2 * MARGIN) * SHARPNESS),
    height: Math.ceil((height + 2 * MARGIN) * SHARPNESS),
  });
  const pen = canvas.getContext("2d") as CanvasRenderingContext2D;
  pen.fillStyle = css(theme.paper);
  pen.fillRect(0, 0, canvas.width, canvas.height);
  pen.scale(SHARPNESS, SHARPNESS);
  pen.translate(MARGIN - left, MARGIN - top);
  for (const stroke of await Promise.all(strokesOf(figure))) stroke(pen);
  const title = figure.querySelector(".live-panel-title")?.textContent ?? "";
  const name = title.replace(/[^\p{L}\p{N}]+/gu, "-").replace(/^-|-$/g, "") || "figure";
  canvas.toBlob((png) => png && download(`${name.toLowerCase()}.png`, png));
}

function strokesOf(node: Node): (Stroke | Promise<Stroke>)[] {
  if (node instanceof Text) return wordsOf(node);
  if (!(node instanceof Element) || node.matches("[data-unsaved]")) return [];
  const style = getComputedStyle(node);
  const { x, y, width, height } = node.getBoundingClientRect();
  if (style.display === "none" || style.visibility === "hidden") return [];
  if (node instanceof SVGSVGElement) return width && height ? [imageOf(node)] : [];
  if (node instanceof HTMLCanvasElement) {
    const copy: Stroke = (pen) => {
      pen.imageSmoothingEnabled = style.imageRendering === "auto";
      pen.drawImage(node, x, y, width, height);
    };
    return node.width && node.height ? [copy] : [];
  }
  const background: Stroke = (pen) => {
    pen.fillStyle = style.backgroundColor;
    pen.beginPath();
    pen.roundRect(x, y, width, height, Number.parseFloat(style.borderRadius) || 0);
    pen.fill();
  };
  return [background, ...[...node.childNodes].flatMap(strokesOf)];
}

function wordsOf(node: Text): Stroke[] {
  const { color, fontWeight, fontSize, fontFamily } = getComputedStyle(node.parentNode as Element);
  const range = new Range();
  return [...node.data.matchAll(/\S+/g)].map(({ 0: word, index }) => {
    range.setStart(node, index);
    range.setEnd(node, index + word.length);
    const { x, y } = range.getBoundingClientRect();
    return (pen) => {
      pen.font = `${fontWeight} ${fontSize} ${fontFamily}`;
      pen.fillStyle = color;
      pen.fillText(word, x, y + pen.measureText(word).fontBoundingBoxAscent);
    };
  });
}

async function imageOf(svg: SVGSVGElement): Promise<Stroke> {
  const { x, y, width, height } = svg.getBoundingClientRect();
  const copy = svg.cloneNode(true) as SVGSVGElement;
  const copies = [copy, ...copy.querySelectorAll<SVGElement>("*")];
  for (const [index, original] of [svg, ...svg.querySelectorAll("*")].entries()) {
    const style = getComputedStyle(original);
    const target = copies[index] as SVGElement;
    for (const name of SVG_STYLES) target.style.setProperty(name, style.getPropertyValue(name));
    if (original.matches("[data-unsaved]")) target.remove();
  }
  copy.setAttribute("width", String(width));
  copy.setAttribute("height", String(height));
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(new XMLSerializer().serializeToString(copy))}`;
  await image.decode();
  return (pen) => pen.drawImage(image, x, y, width, height);
}
