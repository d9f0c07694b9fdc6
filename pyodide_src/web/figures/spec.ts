/** Reading a spec that anyone may have written. Each reader gives a safe value, never an error. */

import type { Numbers } from "../arrays";

export type Spec = Readonly<Record<string, unknown>>;

const NO_NUMBERS = new Float32Array();
const MOST_NUMBERS = 2_000_000;

export function record(value: unknown): Spec {
  return typeof value === "object" && value !== null ? (value as Spec) : {};
}

export function list(value: unknown, most = 1000): unknown[] {
  return Array.isArray(value) ? value.slice(0, most) : [];
}

export function records(value: unknown, most = 1000): Spec[] {
  return list(value, most).map(record);
}

export function text(value: unknown, longest = 200): string {
  return typeof value === "string" ? value.slice(0, longest) : "";
}

export function texts(value: unknown, most = 1000): string[] {
  return list(value, most).map((each) => text(each));
}

export function clamp(value: number, low: number, high: number): number {
  return Math.min(Math.max(value, low), high);
}

/** A finite number within the bounds, or the fallback. */
export function number(value: unknown, fallback = 0, low = -Infinity, high = Infinity): number {
  return typeof value === "number" && Number.isFinite(value) ? clamp(value, low, high) : fallback;
}

/** A whole number within bounds, or else the lowest. */
export function whole(value: unknown, low: number, high: number): number {
  return Math.floor(number(value, low, low, high));
}

/** A flat array, which may hold NaN. It is the same object for as long as it is unchanged. */
export function numbers(value: unknown): Numbers {
  const typed = ArrayBuffer.isView(value) && "length" in value;
  return typed && (value as Numbers).length <= MOST_NUMBERS ? (value as Numbers) : NO_NUMBERS;
}

/** Whether two specs say the same. Arrays of numbers are compared by identity, so this is quick. */
export function same(one: unknown, other: unknown): boolean {
  if (one === other) return true;
  if (typeof one !== "object" || typeof other !== "object" || !one || !other) return false;
  if (ArrayBuffer.isView(one) || ArrayBuffer.isView(other)) return false;
  const keys = Object.keys(one);
  return (
    keys.length === Object.keys(other).length &&
    keys.every((key) => same(record(one)[key], record(other)[key]))
  );
}
