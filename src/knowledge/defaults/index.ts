import { LISTS } from "./lists.js";
import { MODELS } from "./models.js";
import type { DefaultRow } from "./row.js";
import { SIZES } from "./sizes.js";
import { VECTORS } from "./vectors.js";

/** A call has one default cap at most: that of the first row that fits. */
export const DEFAULTS: readonly DefaultRow[] = [...LISTS, ...VECTORS, ...MODELS, ...SIZES];

/** An argument of such a name holds no options, though its value cannot be read. */
export const NO_OPTIONS = /(arg[sv]|arguments|callback|cb|done|id|server|port|protocols)$/i;

/** Nor does a tokenizer's output, which is spread into a model's call. */
export const MODEL_INPUTS = /inputs$|^encod|^tok|tokenizer/i;

/** What these are given holds for them alone, and not for the rest of the file. */
export const LOCAL_SETTERS = /^(option_context|to_\w+)$/;

/** Names that need no import, with the package that each is from. */
export const GLOBALS = { javascript: ["Parse", "parse"], python: ["open", "builtins"] } as const;

/** In GitHub's actions and in Probot, these hold an owner, a repository and a number, with what a call of them is given. */
export const GITHUB_CONTEXT = /(^|\.)(context|ctx)\.(repo|issue|pullRequest)$/;
