/** A number as a reader would write it, to about `digits` significant figures. */
export function short(value: number, digits = 4): string {
  if (Number.isNaN(value)) return "none";
  if (!Number.isFinite(value)) return value > 0 ? "∞" : "−∞";
  const size = Math.abs(value);
  let written: string;
  if (size >= 1e9 || (size > 0 && size < 1e-4)) {
    written = Number(value.toPrecision(digits)).toExponential().replace("e+", "e");
  } else {
    const rounded = size >= 10 ** digits ? Math.round(value) : Number(value.toPrecision(digits));
    written = size >= 1e4 ? grouped(rounded) : String(rounded);
  }
  return written.replaceAll("-", "−");
}

/** A number in few characters, for writing inside a mark. */
export function brief(value: number): string {
  const size = Math.abs(value);
  return size >= 0.01 && size < 1
    ? short(Number(value.toFixed(2)))
    : short(value, size < 1 ? 1 : 3);
}

export function percent(share: number): string {
  return `${short(share * 100, 3)}%`;
}

function grouped(value: number): string {
  return String(value).replace(/^-?\d+/, (whole) => whole.replace(/\B(?=(\d{3})+$)/g, ","));
}
