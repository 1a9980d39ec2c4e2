// Each function gives JSON text of at most `room`, or undefined where not even the count would fit.
import { countingNotice } from "./cut.js";
import { headWithin } from "./edges.js";
import { largestFitting } from "./search.js";
import { sizeOfText } from "./size.js";

export type JsonUnit = "chars" | "bytes";
export type JsonValue = string | number | boolean | null | JsonValue[] | { [key: string]: JsonValue };

/** A key for a notice that takes the place of none of the object's own. */
export function freeKey(object: object, wanted: string): string {
  return Object.hasOwn(object, wanted) ? freeKey(object, `_${wanted}`) : wanted;
}

function shrinkString(text: string, room: number, unit: JsonUnit): string | undefined {
  const size = sizeOfText(text, unit);
  const keeping = (amount: number): string => {
    const head = headWithin(text, amount, unit);
    return JSON.stringify(head + countingNotice({ size, dropped: size - sizeOfText(head, unit), unit }));
  };
  // Escapes take room too, so the longest head is searched for.
  const amount = largestFitting(Math.min(room, size), (tried) => sizeOfText(keeping(tried), unit) <= room);
  return amount < 0 ? undefined : keeping(amount);
}

/** Keeps whole items from the head, and cuts inside the first only if it alone is too large. */
function shrinkArray(items: JsonValue[], room: number, unit: JsonUnit): string | undefined {
  const notice = (count: number): string => `"[${count} items cut]"`;
  let left = room - `[${notice(items.length)}]`.length;
  if (left < 0) return undefined;

  const kept: string[] = [];
  for (const item of items) {
    const json = kept.length === 0 ? shrinkJson(item, left - 1, unit) : JSON.stringify(item);
    if (json === undefined) break;
    left -= sizeOfText(json, unit) + 1;
    if (left < 0) break;
    kept.push(json);
  }
  if (kept.length < items.length) kept.push(notice(items.length - kept.length));
  return `[${kept.join(",")}]`;
}

/** Small fields stay whole, and the large ones share what room remains. */
function shrinkObject(object: Record<string, JsonValue>, room: number, unit: JsonUnit): string | undefined {
  const fields = Object.entries(object).map(([key, value]) => {
    const label = `${JSON.stringify(key)}:`;
    return { label, value, size: sizeOfText(label + JSON.stringify(value), unit), json: "" };
  });
  const notice = (count: number): string => `"${freeKey(object, "_cut")}":"[${count} fields cut]"`;
  let left = room - `{${notice(fields.length)}}`.length;
  if (left < 0) return undefined;

  [...fields]
    .sort((a, b) => a.size - b.size)
    .forEach((field, index) => {
      const within = (share: number): string | undefined =>
        shrinkJson(field.value, share - sizeOfText(field.label, unit) - 1, unit);
      const json = within(Math.floor(left / (fields.length - index))) ?? within(left);
      if (json === undefined) return;
      field.json = field.label + json;
      left -= sizeOfText(field.json, unit) + 1;
    });

  const kept = fields.map(({ json }) => json).filter(Boolean);
  if (kept.length < fields.length) kept.push(notice(fields.length - kept.length));
  return `{${kept.join(",")}}`;
}

export function shrinkJson(value: JsonValue, room: number, unit: JsonUnit): string | undefined {
  const whole = JSON.stringify(value);
  if (sizeOfText(whole, unit) <= room) return whole;
  if (typeof value === "string") return shrinkString(value, room, unit);
  if (Array.isArray(value)) return shrinkArray(value, room, unit);
  return typeof value === "object" && value !== null ? shrinkObject(value, room, unit) : undefined;
}
