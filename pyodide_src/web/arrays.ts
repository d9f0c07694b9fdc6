/** Turns the wire's array events and references back into typed arrays. */

const TYPES = {
  uint8: Uint8Array,
  int32: Int32Array,
  float32: Float32Array,
  float64: Float64Array,
};

export type Numbers = Uint8Array | Int32Array | Float32Array | Float64Array;

export class Arrays {
  /** Each is decoded when first used, as every example on a page is given all the page's arrays. */
  private current = new Map<string, () => Numbers>();
  private previous = new Map<string, () => Numbers>();

  /** An array that the run before also sent stays the same object, so views can skip work. */
  beginRun(): void {
    if (this.current.size) this.previous = this.current;
    this.current = new Map();
  }

  add({ id, dtype, data }: { id: string; dtype: string; data: string }): void {
    if (this.current.has(id) || !Object.hasOwn(TYPES, dtype)) return;
    const Type = TYPES[dtype as keyof typeof TYPES];
    let decoded: Numbers | undefined;
    const decode = () => (decoded ??= new Type(bytesOf(data).buffer));
    this.current.set(id, this.previous.get(id) ?? decode);
  }

  /** A copy of `value` in which each reference is a flat typed array. */
  resolve<Value>(value: Value): Value {
    if (typeof value !== "object" || value === null) return value;
    if (Array.isArray(value)) return value.map((each) => this.resolve(each)) as Value;
    if ("$array" in value) return this.current.get(String(value.$array))?.() as Value;
    const entries = Object.entries(value).map(([key, each]) => [key, this.resolve(each)]);
    return Object.fromEntries(entries);
  }
}

function bytesOf(base64: string): Uint8Array<ArrayBuffer> {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
  return bytes;
}
