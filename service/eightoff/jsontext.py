"""JSON that can be read in only one way."""

import json
import re
from typing import Any, NoReturn

import orjson

from eightoff.decoding import NOT_UTF8
from eightoff.engine.board_text import check_entries
from eightoff.engine.errors import BadBoard
from eightoff.engine.user_text import quote, unwrapped

_OPENING = re.compile(r"\s*+(?://.*+\s*+)?\{")


class BadJson(ValueError):
    """Text that is not JSON, or could be read in two ways."""


def parse(text: str | bytes) -> Any:
    try:
        value = json.loads(text, object_pairs_hook=_object, parse_int=_whole, parse_constant=_nan)
        # Refuses what no reply or cache key could hold: deep nesting, and lone surrogates.
        orjson.dumps(value)
    except BadJson:
        raise
    except json.JSONDecodeError as error:
        where = f"line {error.lineno}, column {error.colno}"
        raise BadJson(f"This is not valid JSON: {error.msg} at {where}.") from None
    except UnicodeDecodeError:
        raise BadJson(NOT_UTF8) from None
    except (RecursionError, ValueError, OverflowError, orjson.JSONEncodeError) as error:
        raise BadJson(f"This JSON {_excess(error)}.") from None
    return value


def is_object(text: str) -> bool:
    """Whether text is meant as a JSON object, even under a comment, which JSON does not allow."""
    return bool(_OPENING.match(text))


def layout_in(text: str) -> Any:
    """A board that was given as text: its JSON if that is what it holds, and else the text."""
    opening = unwrapped(text).lstrip("\ufeff \t\r\n")
    if not is_object(opening):
        return text
    check_entries(sum(map(opening.count, ",[{")))
    try:
        return parse(opening)
    except BadJson as error:
        raise BadBoard(str(error)) from None


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    members: dict[str, Any] = {}
    for key, value in pairs:
        if key in members:
            raise BadJson(f"The field {quote(key)} is given twice.")
        members[key] = value
    return members


def _whole(digits: str) -> int | float:
    """Past 64 bits it is a float, so that the field that it is given for can refuse it."""
    number = int(digits)
    return number if -(2**63) <= number < 2**64 else float(number)


def _nan(name: str) -> NoReturn:
    raise BadJson(f"This is not valid JSON: {name} is no number.")


def _excess(error: Exception) -> str:
    if "recursion" in repr(error).lower():
        return "is nested too deeply"
    if "surrogate" in str(error):
        return "has half of a surrogate pair, which is no character"
    return "has a number that is too large"
