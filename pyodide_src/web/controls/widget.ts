import type { ControlEvent, Json } from "../protocol";

/** How a control or a figure reports what the reader did. It may be called on every pointer move. */
export type Report = (key: string, value: Json) => void;

/** One control in an example's panel. */
export interface Widget {
  element: HTMLElement;
  /** Shows a control. Never called with a result older than the reader's last input. */
  update(control: ControlEvent): void;
  destroy?(): void;
}

export type WidgetMaker = (control: ControlEvent, report: Report) => Widget;
