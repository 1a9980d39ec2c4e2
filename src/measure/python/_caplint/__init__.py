"""The ways into Python's loaders. Every process pays for this file, so the others load only when needed."""

from __future__ import annotations

import builtins
import os
import runpy
import sys
from importlib.machinery import ModuleSpec, SourceFileLoader

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import CodeType, TracebackType
    from typing import Any

FOLDER = os.path.dirname(__path__[0])
SESSION = os.path.dirname(FOLDER)
OBSERVE = "__caplint_observe__"
LOAD_AND_HOOK = """
exec(type(__loader__).get_code(__loader__, __name__))
__import__("_caplint").hook_subprocess()
"""

with open(os.path.join(FOLDER, "files"), "rb") as _listing:
    # By real path, the number of each file's plan.
    PLANNED = {os.fsdecode(path): number for number, path in enumerate(_listing.read().split(b"\0"))}


def note(*words: str) -> None:
    """Leaves word for `caplint measure`."""
    from json import dumps

    try:
        descriptor = os.open(os.path.join(SESSION, "notes"), os.O_WRONLY | os.O_APPEND | os.O_CREAT)
        os.write(descriptor, f"{dumps(words)}\n".encode())
        os.close(descriptor)
    except OSError:
        return


def hide_frame(error: BaseException) -> None:
    """Takes the frame that caught it, which is ours, out of its traceback."""
    error.__traceback__ = error.__traceback__ and error.__traceback__.tb_next


def instrumented(path: str, source: bytes | str | None = None) -> CodeType | None:
    """None for a file that is to load as it is. No fault of ours may stop the program."""
    try:
        real_path = os.path.realpath(path)
        if real_path not in PLANNED:
            return None
        from .rewrite import compile_planned

        load_sentinel()
        return compile_planned(path, real_path, source)
    except Exception:
        return None


class CodeGetter:
    """Stands for `SourceFileLoader.get_code`. As a descriptor, it is in no traceback of another file's import."""

    def __init__(self) -> None:
        self.original: Any = SourceFileLoader.get_code
        self.names = {os.path.basename(path) for path in PLANNED}

    def __get__(self, loader: SourceFileLoader | None, owner: type | None = None) -> Any:
        code = self.code_for(loader) if loader is not None and hasattr(loader, "path") else None
        # This way `__pycache__` is neither read nor written.
        return (lambda fullname=None: code) if code else self.original.__get__(loader, owner)

    def code_for(self, loader: SourceFileLoader) -> CodeType | None:
        if str(loader.name).startswith("_caplint."):
            return compile(loader.get_data(loader.path), "<caplint>", "exec")
        # To import it only to hook it would slow every process.
        if loader.name == "subprocess" and os.path.dirname(loader.path) == os.path.dirname(os.__file__):
            return compile(LOAD_AND_HOOK, "<caplint>", "exec")
        # `coverage run` compiles a script itself.
        if loader.name == "coverage.execfile" and loader.name in sys.modules:
            vars(sys.modules[loader.name])["compile"] = compile_script
        # A loader that compiles in a way of its own, as a type checker's does, keeps the file.
        is_plain = type(loader).source_to_code is SourceFileLoader.source_to_code
        return instrumented(loader.path) if is_plain and os.path.basename(loader.path) in self.names else None


def compile_script(source: Any, filename: str, *args: Any, **keywords: Any) -> Any:
    return instrumented(filename, source) or compile(source, filename, *args, **{"dont_inherit": True, **keywords})


class MainScript:
    """Python reads `python app.py` past every loader, unless a path hook takes the script for a folder."""

    def __init__(self, path: str) -> None:
        code = instrumented(path)
        if code is None:
            raise ImportError(path)
        self.path = path
        self.code = code

    def find_spec(self, name: str, target: object = None) -> ModuleSpec | None:
        loader: Any = self
        return ModuleSpec(name, loader) if name == "__main__" else None

    def get_code(self, name: str) -> CodeType:
        return compile("__loader__.run(globals())", "<caplint>", "exec")

    def run(self, names: dict[str, Any]) -> None:
        """Puts back all that a script would have found, and runs it."""
        sys.path_hooks.remove(MainScript)
        del sys.path_importer_cache[self.path]
        has_folder = not getattr(sys.flags, "safe_path", False)
        sys.path[:1] = [os.path.dirname(os.path.realpath(self.path))] if has_folder else []
        loader = SourceFileLoader("__main__", self.path)
        names.update(__file__=self.path, __loader__=loader, __package__=None, __spec__=None)
        try:
            exec(self.code, names)
        except BaseException:
            self.hide_frames()
            raise

    def hide_frames(self) -> None:
        show = sys.excepthook

        def from_script(kind: type[BaseException], error: BaseException, frames: TracebackType | None) -> None:
            sys.excepthook = show
            while frames and frames.tb_frame.f_code is not self.code:
                frames = frames.tb_next
            show(kind, error.with_traceback(frames), frames)

        sys.excepthook = from_script


def hook_subprocess() -> None:
    try:
        from .children import hook_children
    except ImportError:
        return  # The session is over.
    hook_children(sys.modules["subprocess"].Popen)


def load_sentinel() -> None:
    from .sentinel import observe

    setattr(builtins, OBSERVE, observe)


def observe_first(subject: Any, *sites: Any) -> Any:
    """For a function that arrives pickled, in a process that has loaded no file of the plan."""
    try:
        load_sentinel()
    except Exception:
        return subject
    return getattr(builtins, OBSERVE)(subject, *sites)


setattr(builtins, OBSERVE, observe_first)
setattr(SourceFileLoader, "get_code", CodeGetter())  # noqa: B010
if "subprocess" in sys.modules:
    hook_subprocess()
if os.path.realpath(sys.argv[0]) in PLANNED:
    sys.path_hooks.insert(0, MainScript)
# A process that `multiprocessing` spawns reads the main script through `runpy.run_path`.
vars(runpy)["compile"] = compile_script
