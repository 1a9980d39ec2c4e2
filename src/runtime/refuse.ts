import { isAbsent, type Limit, readLimit, SIZE_UNITS, sizeOfText, type SizeUnit } from "./size.js";

export class OverLimitError extends RangeError {
  readonly size: number;
  readonly limit: number;
  readonly unit: SizeUnit;

  constructor(size: number, limit: number, unit: SizeUnit, what = "The value") {
    super(`${what} has ${size} ${unit}, and the limit is ${limit}`);
    this.name = "OverLimitError";
    this.size = size;
    this.limit = limit;
    this.unit = unit;
  }
}

export type RefuseOptions = Limit<SizeUnit> & {
  /** Names the value in the error: "The title". */
  what?: string;
};

function sizeOfValue(value: ArrayLike<unknown>, unit: SizeUnit): number {
  if (typeof value === "string") return unit === "items" ? value.length : sizeOfText(value, unit);
  if (unit === "bytes" && ArrayBuffer.isView(value)) return value.byteLength;
  if (unit !== "bytes" && typeof value.length === "number") return value.length;
  throw new TypeError(`Cannot count the ${unit} of ${Array.isArray(value) ? "an array" : `this ${typeof value}`}`);
}

/** Returns text, an array or a buffer as it is, or throws an `OverLimitError`. Null and undefined pass through. */
export function refuseOver<Value extends ArrayLike<unknown> | null | undefined>(
  value: Value,
  options: RefuseOptions,
): Value {
  const { unit, max } = readLimit(options, SIZE_UNITS);
  const size = isAbsent(value) ? 0 : sizeOfValue(value, unit);
  if (size > max) throw new OverLimitError(size, max, unit, options.what);
  return value;
}
