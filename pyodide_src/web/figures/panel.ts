import type { Classes } from "./classes";
import type { Hands } from "./interface";
import type { Key } from "./legend";
import type { Theme } from "./palette";
import type { Spec } from "./spec";
import type { Tooltip } from "./tooltip";

/** What a panel is drawn with. */
export interface Setting {
  /** The room it has, in CSS pixels. */
  width: number;
  theme: Theme;
  classes: Classes;
  /** In a player, this panel's spec in every frame, for scales that hold still. Else just its own. */
  frames: Spec[];
}

/** It lasts while its place in the figure holds the same kind, so focus and drags survive. */
export interface PanelView {
  element: HTMLElement | SVGElement;
  /** Not called if nothing changed. Returns the legend; the figure shows that and the title. */
  draw(spec: Spec, setting: Setting): Key[];
  destroy?(): void;
}

export type PanelKind = (hands: Hands, tooltip: Tooltip) => PanelView;
