"""A measured process starts others. One that cannot find the way in must still run, and leaves a gap."""

from __future__ import annotations

import os
import re
from collections.abc import Mapping
from contextlib import suppress
from functools import wraps

from . import FOLDER, SESSION, hide_frame, note

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# The language, the start of a command that runs it, and the variable that leads to the sentinel.
RUNTIMES = (
    ("python", r"(python|pytest)[\d.]*", "PYTHONPATH"),
    ("javascript", "node", "NODE_OPTIONS"),
    ("javascript", "bun", "BUN_OPTIONS"),
)


def environment_for(command: Any, environment: Mapping[str, str]) -> dict[str, str] | None:
    """The one to give the child, if that has to change: programs often set a PYTHONPATH of their own."""
    words = command if isinstance(command, (list, tuple)) else [command]
    line = " ".join(os.fsdecode(word) for word in words)
    for language, program, variable in RUNTIMES:
        found = re.match(rf"(\S*[/\\])?{program}(\.exe)?(?P<flags>( -[a-zA-Z]+)*)( |$)", line)
        if not found:
            continue
        given = environment.get(variable, "")
        is_isolated = language == "python" and re.search("[IES]", found["flags"])
        is_in_session = environment.get("CAPLINT_MEASURE") == SESSION and not is_isolated
        if is_in_session and (FOLDER if language == "python" else "measure-start.cjs") in given:
            return None
        if is_in_session and language == "python":
            return {**environment, variable: FOLDER + os.pathsep + given if given else FOLDER}
        note(f"unwatched-{language}")
    return None


def hook_children(popen: Any) -> None:
    start = popen.__init__

    @wraps(start)
    def __init__(self: Any, *args: Any, **keywords: Any) -> None:
        with suppress(Exception):
            given = keywords.get("env")
            changed = environment_for(args[0] if args else keywords["args"], os.environ if given is None else given)
            if changed:
                keywords["env"] = changed
        try:
            start(self, *args, **keywords)
        except BaseException as error:
            hide_frame(error)
            raise

    popen.__init__ = __init__
