import { normalizePath } from "./keys.js";

/**
 * The path that a `see` names, less any `#heading` or `:line`. Undefined for what is no path:
 * a URL, a ticket such as `#12`, `OPS-7` or `org/repo#12`, a commit, or a few words.
 */
export function seePath(see: string | null): string | undefined {
  if (see === null || /^([a-z][a-z\d+.-]+:\/\/|www\.|mailto:|[\w-]+\/[\w-]+[#!]\d+$)/i.test(see)) return undefined;
  const target = see.replace(/#.*$|(:\d+)+(-\d+)?$/s, "").trim();
  const hasExtension = /[^\s.]\.[a-z]\w*$/i.test(target);
  const isPath = /\s/.test(target) ? hasExtension && /^\S*[/\\]/.test(target) : hasExtension || /[/\\]/.test(target);
  return isPath ? normalizePath(target) : undefined;
}
