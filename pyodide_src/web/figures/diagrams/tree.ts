import { type HierarchyNode, hierarchy, tree as tidy } from "d3-hierarchy";
import { fitted, textWidth } from "../canvas";
import { short } from "../format";
import type { Key } from "../legend";
import { css, mix } from "../palette";
import type { PanelKind, Setting } from "../panel";
import { shape } from "../shapes";
import { list, number, record, type Spec, text, texts } from "../spec";
import { s } from "../svg";
import type { Tip } from "../tooltip";
import { framesOf } from "./scales";
import { type Box, label, Sheet } from "./sheet";

const MOST_NODES = 300;
const CARD = 48;
const LEVEL = 92;
const ROW = 34;

/** A node as it is drawn. */
interface Card {
  spec: Spec;
  children: Card[];
  /** The answer that leads here. */
  branch: string;
  heading: string;
  detail: string;
  box: Box;
}

type Place = HierarchyNode<Card>;

/** A decision tree: from the top down if it fits, and otherwise as an indented list. */
export const tree: PanelKind = (_, tooltip) => {
  const sheet = new Sheet(tooltip);
  return {
    element: sheet.element,
    draw(spec, setting) {
      const { width, theme, classes } = setting;
      // A growing tree is laid out as its last frame needs, so that the player does not jump.
      const [root, last] = [
        cardsOf(spec, setting),
        cardsOf(framesOf(setting).at(-1) ?? spec, setting),
      ];
      const topDown = placeTopDown(last, width) && placeTopDown(root, width);
      if (!topDown) for (const each of [root, last]) placeAsList(each, width);
      const toCome = growInto(root, last, topDown) ?? [];
      const boxes = [...root, ...last].map(({ data }) => data.box);
      sheet.begin(width, Math.max(...boxes.map((box) => box.y + box.height)) + 4);
      for (const card of toCome) sheet.add(outline(card, topDown, setting));

      const names = texts(spec.classes, 100);
      const slots = names.map((name) => classes.slot(name));
      const hasPath = root.data.spec.lit === true;
      const opacityOf = (card: Card) => (hasPath && card.spec.lit !== true ? 0.7 : 1);
      const links = root.links().map(({ source, target }) => [source.data, target.data] as const);
      links.sort(([, one], [, other]) => opacityOf(one) - opacityOf(other));
      for (const [parent, card] of links) {
        const share = number(card.spec.rows, 0, 0) / number(root.data.spec.rows, 1, 1);
        const thickness = topDown ? 1.5 + 11 * Math.min(share, 1) : 1.5;
        sheet.add(branch(parent, card, topDown, thickness, setting));
      }
      for (const { data: card } of root) {
        const face = s(
          "g",
          { opacity: opacityOf(card) },
          ...marksOf(card, names, topDown, setting),
        );
        sheet.add(s("rect", { ...card.box, rx: 7, fill: css(theme.paper) }), face);
        sheet.tip(card.box, () => tipOf(card, names, text(spec.measure)));
      }
      const keys = slots.map(
        (slot, index): Key => ({
          name: names[index] as string,
          mark: "shape",
          slot,
          colour: theme.colour(slot),
        }),
      );
      return hasPath
        ? [...keys, { name: "the row's path", mark: "line", colour: theme.accent }]
        : keys;
    },
  };
};

function cardsOf(panel: Spec, { theme }: Setting): Place {
  let room = MOST_NODES;
  const cardOf = (spec: Spec, branch: string): Card => {
    room -= 1;
    const asks = Boolean(spec.yes) && room > 0;
    const [more, rows] = [number(spec.more), number(spec.rows)];
    let [heading, detail] = [text(spec.answer), `${short(rows)} row${rows === 1 ? "" : "s"}`];
    if (asks)
      [heading, detail] = [text(spec.feature), `≤ ${text(spec.threshold)}?`.replace("-", "−")];
    else if (more) [heading, detail] = [`${short(more)} more`, more > 1 ? "questions" : "question"];
    const widths = [
      textWidth(heading, theme.font(12, 600)) + (asks || more ? 0 : 13),
      textWidth(detail, theme.font(12)),
    ];
    const box = { x: 0, y: 0, width: Math.min(Math.max(...widths, 36), 170) + 14, height: CARD };
    const children = asks ? ["yes", "no"].map((side) => cardOf(record(spec[side]), side)) : [];
    return { spec, children, branch, heading, detail, box };
  };
  return hierarchy(cardOf(record(panel.root), ""));
}

/** Places the cards, if they fit. */
function placeTopDown(root: Place, width: number): boolean {
  const nodes = tidy<Card>()
    .nodeSize([1, LEVEL])
    .separation((one, other) => (one.data.box.width + other.data.box.width) / 2 + 5)(root)
    .descendants();
  const span = (stretch: number) => {
    const ends = nodes.flatMap(({ x, data }) =>
      [-0.5, 0.5].map((n) => x * stretch + n * data.box.width),
    );
    return [Math.min(...ends), Math.max(...ends)] as const;
  };
  for (const stretch of [2, 1.7, 1.45, 1.25, 1.1, 1]) {
    const [left, right] = span(stretch);
    if (right - left > width - 3) continue;
    for (const { x, y, data } of nodes) {
      data.box.x = Math.round(x * stretch + (width - left - right - data.box.width) / 2);
      data.box.y = y + 6;
    }
    return true;
  }
  return false;
}

function placeAsList(root: Place, width: number): void {
  const room = Math.min(width - 2, 560);
  const indent = Math.min(42, (room - 160) / Math.max(root.height, 1));
  let row = 0;
  root.eachBefore(({ data, depth }) => {
    const x = depth * indent;
    data.box = { x: x + (width - room) / 2, y: 6 + ROW * row++, width: room - x, height: ROW - 5 };
  });
}

/** If a tree is on its way to another, puts its cards where they will stay and gives the rest. */
function growInto(root: Place, last: Place, topDown: boolean): Place[] | undefined {
  const later = new Map([[root, last]]);
  for (const [now, then] of later) {
    if (!now.children) continue;
    const [asked, kept] = [now, then].map(({ data }) => `${data.heading} ${data.detail}`);
    if (asked !== kept || !then.children) return undefined;
    for (const side of [0, 1]) later.set(now.children[side] as Place, then.children[side] as Place);
  }
  const toCome: Place[] = [];
  for (const [now, then] of later) {
    const { box } = then.data;
    const width = topDown ? now.data.box.width : box.width;
    now.data.box = { ...box, x: box.x + (box.width - width) / 2, width };
    if (!now.children) toCome.push(...then.descendants().slice(1));
  }
  return toCome;
}

/** The place of a card that a later frame adds. */
function outline({ data, parent }: Place, topDown: boolean, { theme }: Setting): SVGElement {
  const look = { fill: "none", stroke: css(theme.muted, 0.35), "stroke-dasharray": "2 4" };
  const { d } = route((parent as Place).data.box, data.box, topDown, 0);
  return s("g", look, s("path", { d }), s("rect", { ...data.box, rx: 7 }));
}

/** The way from a card to its child, and the spot on it for the answer. */
function route(from: Box, to: Box, topDown: boolean, aside: number) {
  const startY = from.y + from.height;
  if (!topDown) {
    const level = to.y + to.height / 2;
    return { d: `M${from.x + 7},${startY}V${level}H${to.x}`, x: to.x - 17, y: level };
  }
  const [startX, endX] = [from.x + from.width / 2 + aside, to.x + to.width / 2];
  const y = (startY + to.y) / 2;
  const d = `M${startX},${startY}C${startX},${y} ${endX},${y} ${endX},${to.y}`;
  return { d, x: (startX + endX) / 2, y };
}

function branch(parent: Card, card: Card, topDown: boolean, thickness: number, { theme }: Setting) {
  const lit = card.spec.lit === true;
  const aside = ((card.branch === "yes" ? -1 : 1) * thickness) / 2;
  const { d, x, y } = route(parent.box, card.box, topDown, aside);
  const stroke = css(lit ? theme.accent : mix(theme.paper, theme.muted, 0.35));
  const pill = { x: x - 13, y: y - 8, width: 26, height: 16, rx: 8 };
  return s(
    "g",
    { class: lit ? "live-tree-path" : null },
    s("path", {
      d,
      fill: "none",
      stroke,
      "stroke-width": lit ? Math.max(thickness, 3) : thickness,
    }),
    s("rect", { ...pill, fill: css(lit ? theme.accent : theme.paper) }),
    label(x, y - 0.5, card.branch, { "font-size": 11, fill: css(lit ? theme.paper : theme.muted) }),
  );
}

function marksOf(card: Card, names: string[], topDown: boolean, { theme, classes }: Setting) {
  const { box, spec } = card;
  const isLeaf = !card.children.length && !number(spec.more) && names.length > 0;
  const slot = classes.slot(card.heading);
  const tint = isLeaf ? theme.colour(slot) : theme.muted;
  const lit = spec.lit === true;
  const frame = s("rect", {
    ...box,
    rx: 7,
    fill: css(tint, isLeaf ? 0.13 : 0.04),
    stroke: lit ? css(theme.accent) : css(tint, 0.55),
    "stroke-width": lit ? 2 : 1,
    "stroke-dasharray": number(spec.more) ? "4 3" : null,
  });
  const [bold, inset] = [theme.font(12, 600), isLeaf ? 13 : 0];
  const detailWidth = textWidth(card.detail, theme.font(12));
  const room = box.width - 13 - inset - (topDown ? 0 : detailWidth + 6);
  const heading = fitted(card.heading, bold, room);
  const headingWidth = textWidth(heading, bold);
  const x = topDown ? box.x + (box.width - headingWidth + inset) / 2 : box.x + 7 + inset;
  const y = box.y + (topDown ? 13 : 11.5);
  const detailAt = topDown ? box.x + box.width / 2 : x + headingWidth + 5 + detailWidth / 2;
  const fill = css(card.children.length ? theme.ink : theme.muted);
  const marks = [
    frame,
    isLeaf &&
      s("path", { d: shape(slot, 4.2), transform: `translate(${x - 8},${y})`, fill: css(tint) }),
    label(x, y, heading, { "text-anchor": "start", "font-weight": 600 }),
    label(detailAt, topDown ? y + 15 : y, card.detail, { fill }),
  ];
  const counts = countsOf(card, names);
  const total = counts.reduce((sum, count) => sum + count, 0);
  const bar = { x: box.x + 7, y: box.y + box.height - (topDown ? 10 : 8), height: topDown ? 5 : 4 };
  for (const [index, count] of counts.entries()) {
    if (!count) continue;
    const width = ((box.width - 14) * count) / total;
    const colour = css(theme.colour(classes.slot(names[index] as string)));
    marks.push(s("rect", { ...bar, width: Math.max(width - 1, 1), rx: 1.5, fill: colour }));
    bar.x += width;
  }
  return marks;
}

function countsOf(card: Card, names: string[]): number[] {
  return list(card.spec.counts, names.length).map((count) => number(count, 0, 0));
}

function tipOf(card: Card, names: string[], measure: string): Tip {
  const { spec } = card;
  const tip: Tip = [
    card.children.length || spec.more ? `${card.heading} ${card.detail}` : card.heading,
  ];
  if (spec.given) tip.push(["this row has", text(spec.given)]);
  tip.push(["training rows", short(number(spec.rows))]);
  for (const [index, count] of countsOf(card, names).entries()) {
    if (count && tip.length < 14) tip.push([names[index] as string, short(count)]);
  }
  return [...tip, [measure.replace("_", " ") || "impurity", short(number(spec.impurity), 3)]];
}
