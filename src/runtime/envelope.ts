import { freeKey, type JsonUnit, type JsonValue, shrinkJson } from "./shrink-json.js";
import { type Limit, limitTooSmall, readLimit, sizeOfText } from "./size.js";

export type EnvelopeOptions = Limit<JsonUnit> & {
  /** Boilerplate fields, in the order in which they may go. A dotted path reaches inside: "meta.headers". */
  shed?: readonly string[];
};

function isJsonObject(value: JsonValue | undefined): value is Record<string, JsonValue> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** Whether the field was there. */
function deleteField(object: JsonValue | undefined, path: string): boolean {
  if (!isJsonObject(object)) return false;
  if (Object.hasOwn(object, path)) return Reflect.deleteProperty(object, path);
  const [key = "", ...rest] = path.split(".");
  return Object.hasOwn(object, key) && deleteField(object[key], rest.join("."));
}

/**
 * A value as JSON text that fits. It sheds boilerplate first, and lists it under `_shed`. Only if that is
 * not enough does it cut strings, arrays and objects, each with a count. The value itself is not changed.
 */
export function fitEnvelope(value: unknown, options: EnvelopeOptions): string {
  const { unit, max } = readLimit(options, ["chars", "bytes"]);
  const whole = JSON.stringify(value) as string | undefined;
  if (whole === undefined) throw new TypeError(`A value of type ${typeof value} has no JSON`);
  if (sizeOfText(whole, unit) <= max) return whole;

  const data = JSON.parse(whole) as JsonValue;
  const shedKey = isJsonObject(data) ? freeKey(data, "_shed") : "";
  const shed: string[] = [];
  const shedField = (): string => (shed.length === 0 ? "" : `,"${shedKey}":${JSON.stringify(shed)}`);
  const withShedField = (json: string): string => {
    if (shed.length === 0) return json;
    return json === "{}" ? `{${shedField().slice(1)}}` : `${json.slice(0, -1)}${shedField()}}`;
  };

  for (const path of options.shed ?? []) {
    if (!deleteField(data, path)) continue;
    shed.push(path);
    const lighter = withShedField(JSON.stringify(data));
    if (sizeOfText(lighter, unit) <= max) return lighter;
  }

  const shrunk = shrinkJson(data, max - sizeOfText(shedField(), unit), unit);
  if (shrunk === undefined) throw limitTooSmall(max, unit, "JSON that says what was left out");
  return withShedField(shrunk);
}
