import { isUtf8 } from "node:buffer";

/** How a registry was saved. `latin1` stands for any bytes that are not UTF-8, and writes them back unchanged. */
export interface Encoding {
  name: "utf8" | "utf16le" | "utf16be" | "latin1";
  bom: boolean;
}

export function encodingOf(bytes: Uint8Array): Encoding {
  const [first, second, third] = bytes;
  if (first === 0xff && second === 0xfe) return { name: "utf16le", bom: true };
  if (first === 0xfe && second === 0xff) return { name: "utf16be", bom: true };
  // Without a mark, YAML tells UTF-16 by the zero byte of its first character.
  if (first && second === 0) return { name: "utf16le", bom: false };
  if (first === 0 && second) return { name: "utf16be", bom: false };
  return { name: isUtf8(bytes) ? "utf8" : "latin1", bom: first === 0xef && second === 0xbb && third === 0xbf };
}

/** The text of a registry, without its byte order mark. Line ends stay as they are. */
export function decodeRegistry(bytes: Uint8Array): string {
  const { name, bom } = encodingOf(bytes);
  const body = Buffer.from(bytes.subarray(bom ? byteOrderMark(name).length : 0));
  if (name !== "utf16be") return body.toString(name);
  const wholeUnits = body.subarray(0, body.length - (body.length % 2));
  return wholeUnits.swap16().toString("utf16le");
}

export function encodeRegistry(text: string, { name, bom }: Encoding): Buffer {
  const body = name === "utf16be" ? Buffer.from(text, "utf16le").swap16() : Buffer.from(text, name);
  return bom ? Buffer.concat([byteOrderMark(name), body]) : body;
}

function byteOrderMark(name: Encoding["name"]): Buffer {
  return encodeRegistry("\ufeff", { name: name === "latin1" ? "utf8" : name, bom: false });
}
