"""The moves in a text, however a person or a solver wrote them down."""

import re
from itertools import islice

from eightoff.engine.errors import GameError, TooLarge
from eightoff.engine.moves import FIRST_CELL, HOME, PILE_NAMES
from eightoff.engine.notation import BY_CARD
from eightoff.engine.user_text import plain, unwrapped

MAX_HISTORY = 10_000
MAX_HISTORY_TEXT = 50 * MAX_HISTORY
"""Room for every move to be spelled out. The boards that fc-solve draws are not counted."""

NO_MOVES = "The text holds no moves. fc-solve prints them when given -m -snx."

_MOST_WORDS = 10 * MAX_HISTORY
_MOST_LINES = 3 * MAX_HISTORY
_ONLY_MOVES = re.compile(r"[0-9a-hkvA-HKV*, \t\r\n]*")
_FC_SOLVE_BANNER = "-=-=-=-="
_LABELLED = re.compile(r"[\r\n][ \t\xa0]*+(Move[^\r\n]*)")
_DRAWN_FOUNDATIONS = re.compile(r"H-\w+ +C-")
_NO_SOLUTION = re.compile(r"\n(?:I could not solve this game|Iterations count exceeded)")
# What fc-solve and `eightoff solve` print around their moves.
_CHATTER = re.compile(
    r"\n(?:[-=]{4}|This game is|Total number of|This scan generated|winnable in).*"
)
_SPELLED_OUT = re.compile(
    r"\nMove (?:a card|([0-9]{1,2}) cards) from (stack [0-9]|freecell [0-7]) "
    r"to (stack [0-9]|freecell [0-7]|the foundations)(?=\n)"
)
# `Game #617`, or FreeCell Pro's `F#617`. A word of two letters could be a move.
_TITLE = re.compile(r"\n(?:(?![a-z]{2}\b)[a-z']++ ?)++#[0-9].*", re.IGNORECASE)
_COMMENT = re.compile(r"(?:#|//).*")
_LETTER_OR_DIGIT = re.compile(r"[^\W_]")
_LABEL = re.compile(r"\n(?i:moves?|history|line):")
_NUMBERING = re.compile(r"\s\d++[.):](?!\S)")
# Commas, and a spreadsheet's quotes and separators.
_PUNCTUATION = ",;\"'“”‘’[]\x1a"
# Ten times quicker to look for than the whole move.
_AFTER_A_CARD = re.compile(r" (?i:out|to|on|->|→)")


def read_history(text: str) -> list[str]:
    """Whatever is not recognised is left in as a move, so that the engine names it."""
    from_fc_solve = _FC_SOLVE_BANNER in text
    if from_fc_solve:
        # With `-sam` it draws a board between moves, and labels each move.
        labelled = islice(_LABELLED.finditer(unwrapped(text)), MAX_HISTORY + 1)
        text = "\n".join(line[1] for line in labelled) or text
    if len(text) > MAX_HISTORY_TEXT:
        raise history_too_long(f", in {MAX_HISTORY_TEXT:,} characters")
    if _ONLY_MOVES.fullmatch(text):
        return _words(text.replace(",", " "))
    lines = text.splitlines()
    if len(lines) > _MOST_LINES or len(text.split(maxsplit=_MOST_WORDS)) > _MOST_WORDS:
        raise history_too_long(f", in {_MOST_WORDS:,} words on {_MOST_LINES:,} lines")
    text = _tidy(lines)
    if _NO_SOLUTION.search(text):
        raise GameError("This is fc-solve's report that it found no solution.")
    if from_fc_solve and _DRAWN_FOUNDATIONS.search(text):
        raise GameError(NO_MOVES)
    moves = _moves_in(text)
    if not moves and _LETTER_OR_DIGIT.search(text):
        raise GameError(NO_MOVES + " A '#' comment runs to the end of its line." * ("#" in text))
    return moves


def history_too_long(room: str = "") -> TooLarge:
    return TooLarge(f"A history may have at most {MAX_HISTORY:,} moves{room}.", MAX_HISTORY)


def _tidy(lines: list[str]) -> str:
    """Plain text with single spaces, and a line end before and after every line."""
    lines = plain(unwrapped("\n".join(lines))).split("\n")
    return "\n".join(["", *map(" ".join, map(str.split, filter(None, lines))), ""])


def _moves_in(text: str) -> list[str]:
    text = _SPELLED_OUT.sub(_in_notation, _TITLE.sub("", _CHATTER.sub("", text)))
    text = _NUMBERING.sub(" ", _LABEL.sub(" ", _COMMENT.sub("", text)))
    for mark in _PUNCTUATION:
        text = text.replace(mark, " ")
    # A move that names its card stays whole, since "5D" of "5D to 6S" would pass for a move.
    # The engine refuses it, so nothing after it matters.
    if _AFTER_A_CARD.search(text) and (by_card := BY_CARD.search(text)):
        return [*_words(text[: by_card.start()]), by_card[0]]
    return _words(text)


def _words(text: str) -> list[str]:
    """One too many is enough for the history to be refused."""
    return text.split(maxsplit=MAX_HISTORY + 1)[: MAX_HISTORY + 1]


def _in_notation(spelled: re.Match[str]) -> str:
    length, source, target = spelled.groups()
    return f"\n{_pile(source)}{_pile(target)}v{int(length or 1):x}"


def _pile(words: str) -> str:
    kind, number = words.split()
    if kind == "the":
        return PILE_NAMES[HOME]
    return PILE_NAMES[int(number) + (FIRST_CELL if kind == "freecell" else 0)]
