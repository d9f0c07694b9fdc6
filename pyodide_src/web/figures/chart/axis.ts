import { range, ticks } from "d3-array";
import { percent, short } from "../format";
import { list, number, record, type Spec, text, texts } from "../spec";

export interface Tick {
  value: number;
  text: string;
}

/** One axis: from values to pixels and back, and how its values are written. */
export class Axis {
  readonly name: string;
  readonly log: boolean;
  readonly low: number;
  readonly high: number;
  /** The ticks that the spec asks for, if they have texts of their own. */
  readonly named: Tick[];
  private readonly places: number[];
  private readonly whole: boolean;
  private origin = 0;
  private rate = 1;

  /** It spans the ranges of all of `frames`, and is otherwise as `spec` says. */
  constructor(
    private readonly spec: Spec,
    frames: Spec[],
  ) {
    this.name = text(spec.label);
    this.log = spec.log === true;
    this.whole = frames.every((each) => each.whole === true);
    const least = this.log ? 1e-300 : -1e305;
    const alike = [spec, ...frames.filter((each) => each.log === spec.log)];
    const low = Math.min(...alike.map((each) => number(each.low, 0, least, 1e305)));
    const high = Math.max(...alike.map((each) => number(each.high, 1, least, 1e305)));
    [this.low, this.high] = low < high ? [low, high] : [1, 10];
    const asked = record(spec.ticks);
    this.places = list(asked.places, 200).map((place) => number(place));
    this.named = texts(asked.texts, this.places.length).map((text, index) => ({
      value: this.places[index] as number,
      text,
    }));
  }

  /** Lays it between two pixel positions. */
  stretch(from: number, to: number): void {
    this.origin = from;
    this.rate = (to - from) / (this.flat(this.high) - this.flat(this.low));
  }

  /** The pixel for a value: NaN for a gap, and for what a log axis cannot show. */
  at(value: number | undefined): number {
    return this.origin + (this.flat(value ?? Number.NaN) - this.flat(this.low)) * this.rate;
  }

  valueAt(pixel: number): number {
    const flat = (pixel - this.origin) / this.rate + this.flat(this.low);
    return this.log ? 10 ** flat : flat;
  }

  /** The value at a pixel, with no more digits than a pixel is worth. */
  roundAt(pixel: number): number {
    const value = this.valueAt(pixel);
    const unit = 10 ** Math.floor(Math.log10(Math.abs(this.valueAt(pixel + 1) - value)));
    return tidy(Math.round(value / unit) * unit);
  }

  write(value: number | undefined = Number.NaN): string {
    const named = this.named.find((tick) => Math.abs(this.at(tick.value) - this.at(value)) < 0.5);
    if (named) return named.text;
    // Far from zero, four digits would not tell one end of the axis from the other.
    const digits = 4 + Math.max(0, Math.log10(Math.abs(value) / (this.high - this.low)) - 1);
    if (this.spec.percent) return percent(value);
    return short(value, Math.min(Math.floor(digits || 4), 15));
  }

  /** About `count` ticks. */
  ticks(count: number): Tick[] {
    const shown = (value: number) => value >= this.low && value <= this.high;
    if (this.named.length) return this.named.filter(({ value }) => shown(value));
    const values = this.places.length ? this.places.filter(shown) : this.roundValues(count);
    const write = (value: number) => (this.spec.percent ? percent(value) : short(value, 12));
    const wide = values.some((value) => Math.abs(value) >= 1e4);
    const grouped = (written: string) => written.replace(/^(−?\d)(\d{3})$/, "$1,$2");
    return values.map((value) => ({ value, text: wide ? grouped(write(value)) : write(value) }));
  }

  private roundValues(count: number): number[] {
    const { low, high } = this;
    const powers = Math.log10(high / low);
    if (!this.log || powers < 1) {
      const values = ticks(low, high, count);
      return this.whole && high - low > 2 ? values.filter(Number.isInteger) : values;
    }
    const leads = powers * 3 <= count + 1 ? [1, 2, 5] : powers * 2 <= count + 1 ? [1, 3] : [1];
    const [from, to] = [this.flat(low), this.flat(high)];
    const exponents = powers < count ? range(Math.floor(from), to + 1) : ticks(from, to, count);
    return exponents
      .flatMap((power) => leads.map((lead) => Number(`${lead}e${power}`)))
      .filter((value) => value >= tidy(low) && value <= tidy(high));
  }

  private flat(value: number): number {
    return this.log ? (value > 0 ? Math.log10(value) : Number.NaN) : value;
  }
}

/** Drops the stray last digits that binary fractions leave. */
export function tidy(value: number): number {
  return Number(value.toPrecision(14));
}
