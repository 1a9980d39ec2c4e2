"""Honest ways to cut. Each takes what a slice takes: a negative limit counts from the far end, and None is no limit."""

from __future__ import annotations

import unicodedata
from collections.abc import Mapping, Set
from typing import Any, Literal, TypeVar

__all__ = ["OverLimitError", "cut_and_count", "refuse_over"]

_Value = TypeVar("_Value")
_Keep = Literal["head", "tail", "both"]

_HEAD_SHARES = {"head": 1.0, "tail": 0.0, "both": 0.5}
_JOINER = "\u200d"


class OverLimitError(ValueError):
    """A value is larger than its limit."""

    def __init__(self, size: int, limit: int, unit: str, what: str = "The value") -> None:
        # With all its arguments the error can be pickled, and so can leave a worker process.
        super().__init__(size, limit, unit, what)
        self.size = size
        self.limit = limit
        self.unit = unit
        self.what = what

    def __str__(self) -> str:
        return f"{self.what} has {self.size} {self.unit}, and the limit is {self.limit}"


def refuse_over(
    value: _Value, *, chars: int | None = None, items: int | None = None, what: str = "The value"
) -> _Value:
    """Returns text, bytes or a list as it is, or raises an OverLimitError."""
    if chars is not None and items is not None:
        raise TypeError("Give the limit as exactly one of: chars, items")
    sized: Any = value
    size = len(sized)
    limit = _limit_for(size, items if chars is None else chars, "head")
    if size > limit:
        raise OverLimitError(size, limit, "items" if chars is None else "chars", what)
    return value


def cut_and_count(text: _Value, *, chars: int | None, keep: _Keep = "head") -> _Value:
    """Returns text that fits as it is. Of any other it keeps one end or both, and says within the limit how much went.

    Bytes are treated like text. Anything else is sliced, with no notice.
    """
    if keep not in _HEAD_SHARES:
        raise ValueError(f'keep must be "head", "tail" or "both", and is "{keep}"')
    result: _Value
    whole: Any = text
    # These have no slice, and came by a test of their size.
    if isinstance(whole, (Mapping, Set)) and chars is not None and len(whole) <= chars:
        return text
    if not isinstance(whole, (str, bytes)):
        result = whole[-chars:] if keep == "tail" and chars is not None else whole[:chars]
        return result
    size = len(whole)
    limit = _limit_for(size, chars, keep)
    if size <= limit:
        return text

    is_text = isinstance(whole, str)
    notice = "[{} chars cut]" if is_text else "[{} bytes cut]"
    if len(notice.format(size)) > limit:
        notice = "\u2026" if is_text and limit > 0 else ""
    room = limit - len(notice.format(size))
    end = _edge(whole, int(room * _HEAD_SHARES[keep] + 0.5), -1)
    start = size if keep == "head" else _edge(whole, size - (room - end), 1)
    notice = notice.format(start - end)
    parts: Any = (whole[:end], notice if is_text else notice.encode(), whole[start:])
    result = parts[0] + parts[1] + parts[2]
    return result


def _limit_for(size: int, given: float | None, keep: _Keep) -> int:
    if given is None or (given == 0 and keep == "tail"):
        return size
    # The number of a test of size may be a float, even infinity.
    return int(max(0, size + given) if given < 0 else min(given, size))


def _edge(text: str | bytes, index: int, step: int) -> int:
    """The nearest place to cut, going by step. Text loses part of a character only if that exceeds the room."""
    edge = index
    while 0 < edge < len(text) and _is_inside_character(text, edge):
        edge += step
    return edge if 0 < edge < len(text) or isinstance(text, bytes) else index


def _is_inside_character(text: str | bytes, index: int) -> bool:
    """Whether a cut here would part a letter from its marks, an emoji, a flag, or CR from LF."""
    if isinstance(text, bytes):
        return text[index] & 0xC0 == 0x80
    before, after = text[index - 1], text[index]
    if before + after == "\r\n" or _JOINER in (before, after) or unicodedata.category(after).startswith("M"):
        return True
    first = index
    while first > 0 and _is_flag_letter(text[first - 1]):
        first -= 1
    is_skin_tone = "\U0001f3fb" <= after <= "\U0001f3ff"
    return is_skin_tone or (_is_flag_letter(after) and (index - first) % 2 == 1)


def _is_flag_letter(character: str) -> bool:
    return "\U0001f1e6" <= character <= "\U0001f1ff"
