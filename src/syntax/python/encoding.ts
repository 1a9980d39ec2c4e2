// Coding declarations, as PEP 263 defines them.
import { createRequire } from "node:module";

/** In a comment on the first line, or on the second if the first holds no code. */
const DECLARATION =
  /^(?:[ \t\f]*(?:#.*)?(?:\r\n?|\n))??[ \t\f]*#.*?coding[:=][ \t]*(?:iso-(?=latin))?([-\w.]+?)(?:-(?:unix|dos|mac))?(?![-\w.])/;

interface Codec {
  decode(bytes: Uint8Array): string;
  encode(text: string): Buffer;
}

/** The encoding that a file declares; undefined if it declares none but the default. */
export function declaredCodec(bytes: Uint8Array): Codec | undefined {
  const secondLineEnd = bytes.indexOf(0x0a, bytes.indexOf(0x0a) + 1);
  const head = Buffer.from(secondLineEnd < 0 ? bytes : bytes.subarray(0, secondLineEnd)).toString("latin1");
  const name = DECLARATION.exec(head)?.[1];
  if (name === undefined || /^utf[-_]?8/i.test(name)) return undefined;
  const iconv = createRequire(import.meta.url)("iconv-lite") as typeof import("iconv-lite");
  if (!iconv.encodingExists(name)) throw new Error(`it declares the unknown encoding "${String(name)}"`);
  return { decode: (given) => iconv.decode(Buffer.from(given), name), encode: (text) => iconv.encode(text, name) };
}
