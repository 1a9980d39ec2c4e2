"""Compiles a file with the sentinel in it. Every node keeps its line and column, so tracebacks and coverage do."""

from __future__ import annotations

import ast
import json
import marshal
import os
import sys
import warnings
from contextlib import suppress
from importlib.machinery import SourceFileLoader
from importlib.util import MAGIC_NUMBER, decode_source
from types import CodeType
from typing import Any

from . import FOLDER, OBSERVE, PLANNED, note

# It reads and writes past a test's mock of `open`, and never leaves half a file.
DISK = SourceFileLoader(__name__, FOLDER)


class Grafter:
    """Walks a file's tree beside that of its marked text, and moves each mark across as a call of the sentinel.

    Positions could not say where: before Python 3.12, those inside an f-string are unreliable.
    """

    def __init__(self, sites: list[str], lines: list[int]) -> None:
        self.sites = sites
        self.lines = lines

    def is_marked(self, statement: ast.stmt) -> bool:
        first = min(part.lineno for part in [statement, *getattr(statement, "decorator_list", ())])
        return any(first <= line <= (statement.end_lineno or first) for line in self.lines)

    def site_at(self, number: Any, place: ast.AST) -> ast.expr:
        site: ast.expr = ast.parse(self.sites[number.value], mode="eval").body
        for node in ast.walk(site):
            ast.copy_location(node, place)
        return site

    def graft(self, node: Any, marked: Any) -> Any:
        if isinstance(marked, ast.Call) and getattr(marked.func, "id", None) == OBSERVE:
            subject, *numbers = marked.args
            callee = ast.copy_location(ast.Name(OBSERVE, ast.Load()), node)
            sites = [self.site_at(number, node) for number in numbers]
            return ast.copy_location(ast.Call(callee, [self.graft(node, subject), *sites], []), node)
        if type(node) is not type(marked) or (isinstance(node, list) and len(node) != len(marked)):
            raise ValueError("the marks changed the program")
        if isinstance(node, list):
            return [self.graft(part, marked[index]) for index, part in enumerate(node)]
        if isinstance(node, ast.AST) and (not isinstance(node, ast.stmt) or self.is_marked(node)):
            for field, value in ast.iter_fields(node):
                setattr(node, field, self.graft(value, getattr(marked, field)))
        return node


def compile_marked(text: str, path: str, plan: dict[str, Any]) -> CodeType:
    """Grafting costs many times what an import does, so its result is kept in caplint's cache."""
    stored = f"{plan['bytecode']}.{MAGIC_NUMBER.hex()}.{sys.flags.optimize}"
    with suppress(OSError, EOFError, ValueError, TypeError):
        known = marshal.loads(DISK.get_data(stored))
        if isinstance(known, CodeType) and known.co_filename == path:
            return known
    tree = ast.parse(text, path)
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        marked = ast.parse(plan["marked"], path)
    code: CodeType = compile(Grafter(plan["sites"], plan["lines"]).graft(tree, marked), path, "exec", dont_inherit=True)
    DISK.set_data(stored, marshal.dumps(code))
    return code


def compile_planned(path: str, real_path: str, source: bytes | str | None) -> CodeType:
    """Raises where the file is not the one that was scanned."""
    outcome = "changed"
    try:
        plan = json.loads(DISK.get_data(os.path.join(FOLDER, f"{PLANNED[real_path]}.json")))
        source = DISK.get_data(path) if source is None else source
        text = decode_source(source) if isinstance(source, bytes) else source
        if text.rstrip("\n") != plan["text"].rstrip("\n"):
            raise ValueError("the file has changed")
        code = compile_marked(text, path, plan)
        outcome = "instrumented"
        return code
    finally:
        note(real_path, outcome)
