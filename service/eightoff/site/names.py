"""The text that players and host sites choose."""

import unicodedata

import regex

from eightoff.engine.errors import GameError
from eightoff.engine.user_text import quote

MAX_NAME = 64
MAX_EXTERNAL_ID = 255

_MOST_TYPED = 8 * MAX_NAME
_INVISIBLE = "A name needs at least one visible character."
_CONTROL_CATEGORIES = ("Cc", "Cs", "Zl", "Zp")
# These reorder the text around a name. Joiners stay, since emoji and Persian need them.
_DIRECTION_CONTROLS = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")
# Letters and symbols by category, whose glyphs are blank by design.
_BLANKS = "\u2800\u303f\ufffc\U00013441\U00013442\U0001d159"
# `regex` knows a later Unicode than Python does, and the places that are kept for future emoji.
_VISIBLE = regex.compile(
    r"\p{Extended_Pictographic}|[^\p{C}\p{M}\p{Z}\p{Default_Ignorable_Code_Point}" + _BLANKS + "]"
)


def read_name(value: object) -> str:
    """A new display name, composed and trimmed, so that it is the same however it was typed."""
    name = read_stored_name(value)
    if not _VISIBLE.search(name):
        raise GameError(_INVISIBLE)
    return name


def read_stored_name(value: object) -> str:
    """A name from an export. Which characters show depends on Unicode, so that is not asked."""
    if not isinstance(value, str):
        raise GameError(f"A name is text, not {quote(value)}.")
    # Composing a long string of accents takes quadratic time.
    if len(value) > _MOST_TYPED:
        raise _too_long(value)
    name = unicodedata.normalize("NFC", value.replace("\ufeff", ""))
    _refuse_controls(name, "A name")
    name = name.strip()
    if len(name) > MAX_NAME:
        raise _too_long(name)
    if not name:
        raise GameError(_INVISIBLE)
    return name


def read_external_id(value: object) -> str:
    """A host site's key for an account. It is matched exactly, except that 42 is "42"."""
    text = str(value) if type(value) is int else value
    if not isinstance(text, str) or not text.strip() or len(text) > MAX_EXTERNAL_ID:
        raise GameError(
            f"An external id is a whole number, or 1 to {MAX_EXTERNAL_ID} characters of text, "
            f"not {quote(value)}."
        )
    _refuse_controls(text, "An external id")
    return text


def _too_long(name: str) -> GameError:
    return GameError(f"A name may have at most {MAX_NAME} characters, not {len(name):,}.")


def _refuse_controls(text: str, what: str) -> None:
    for char in text:
        if char in _DIRECTION_CONTROLS or unicodedata.category(char) in _CONTROL_CATEGORIES:
            raise GameError(f"{what} may not hold the control character U+{ord(char):04X}.")
