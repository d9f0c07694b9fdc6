import type { Report } from "../controls/widget";
import type { Json } from "../protocol";

/** The example that a figure belongs to. */
export interface Hands {
  report: Report;
  /** Where the reader last put a control, by hand or by Reset. It wins over a figure's own. */
  latest(key: string): Json | undefined;
}

/** A figure or a frame, with its arrays resolved. None of it can be trusted. */
export interface Drawing {
  figure: unknown;
  description: string;
  caption?: string;
}
