// Files may be UTF-8, UTF-16 or Latin-1. Byte order, marks and conversion are left to iconv-lite.
import { isUtf8 } from "node:buffer";
import { createRequire } from "node:module";
import { UserError } from "../model/user-error.js";

type Iconv = typeof import("iconv-lite");

/** It is slow to load, and a run that only reads UTF-8 does without it. */
const iconv = (): Iconv => createRequire(import.meta.url)("iconv-lite") as Iconv;

/** The text of a file, without its byte order mark. Line ends stay as they are. */
export function decodeRegistry(bytes: Uint8Array): string {
  const isUtf16 = [bytes[0], bytes[1]].some((byte) => byte === 0 || byte === 0xff);
  if (!isUtf16 && (bytes[0] === 0xef || isUtf8(bytes))) return new TextDecoder().decode(bytes);
  return iconv().decode(bytes, isUtf16 ? "utf16" : "latin1");
}

const ENCODINGS = (["utf8", "utf16le", "utf16be", "latin1"] as const).flatMap((name) =>
  [false, true].map((addBOM) => ({ name, addBOM })),
);
type Encoding = (typeof ENCODINGS)[number];

/** The one that writes these bytes back as they are, if any does. */
export function encodingOf(bytes: Uint8Array): Encoding {
  const text = decodeRegistry(bytes);
  return ENCODINGS.find((one) => encodeRegistry(text, one).equals(bytes)) ?? { name: "utf8", addBOM: false };
}

export const encodeRegistry = (text: string, encoding: Encoding): Buffer =>
  iconv().encode(text, encoding.name, encoding);

/** A file's new text, saved as its old one was. Throws a `UserError` where that would garble either. */
export function encodeLike(before: Uint8Array, text: string, file: string): Buffer {
  const encoding = encodingOf(before);
  const after = encodeRegistry(text, encoding);
  if (encodeRegistry(decodeRegistry(before), encoding).equals(before) && decodeRegistry(after) === text) return after;
  throw new UserError(`${file} cannot be written back byte for byte in its encoding. Save it as UTF-8.`);
}
