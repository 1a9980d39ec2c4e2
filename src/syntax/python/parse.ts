import path from "node:path";
import type { ParsedSource, SyntaxFault } from "../source.js";
import { copyTree, type Place, type Syntax } from "./concrete.js";
import { indentationFault, parserFault, type Fault } from "./faults.js";
import { respell } from "./grammar-gaps.js";
import { parser } from "./grammar.js";
import { lowerModule } from "./lower/module.js";

type Reading = { module: Syntax; comments: Place[] } | Fault;

function read(code: string): Reading {
  const tree = parser.parse(code);
  if (!tree) throw new Error("the parser gave no tree");
  try {
    if (tree.rootNode.hasError) return parserFault(tree.rootNode);
    const copy = copyTree(tree);
    return indentationFault(code, copy.blocks) ?? copy;
  } finally {
    tree.delete();
  }
}

function readLeniently(code: string): Reading {
  const first = read(code);
  if ("module" in first) return first;
  const respelled = respell(code);
  const second = read(respelled.code);
  if ("cause" in second) return first;
  return { ...second, comments: [...second.comments, ...respelled.comments].sort((a, b) => a.start - b.start) };
}

/** Parses Python, and lowers it to the tree that the detector reads. A fault has a `cause`. */
export function parsePython(file: string, text: string): ParsedSource | SyntaxFault {
  const code = text.replace(/\r(?!\n)/g, "\n");
  const reading = readLeniently(code);
  if ("cause" in reading) {
    const before = code.slice(0, reading.offset);
    return { line: before.split("\n").length, column: before.length - before.lastIndexOf("\n"), cause: reading.cause };
  }
  const comments = reading.comments.map(({ start, end }) => {
    const value = text.slice(start + 1, end).trimEnd();
    return { start, end: start + 1 + value.length, value };
  });
  const program = lowerModule(reading.module, text, path.basename(file) === "__init__.py");
  return { language: "python", text, program, comments, concrete: reading.module };
}
