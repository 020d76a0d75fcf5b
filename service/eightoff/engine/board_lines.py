"""What each line of a board's text is: the foundations, the cells, cards, or only a title."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise

from eightoff.engine.cards import read_card, read_suit
from eightoff.engine.errors import BadBoard
from eightoff.engine.rows import is_gap, lay_out
from eightoff.engine.user_text import quote

_HEADER = re.compile(
    r"([\s,]*+)(?:(foundations?|founds?|homes?)|free(?: ?cells?)?|cells|fc|reserves?)\s*+:",
    re.IGNORECASE,
)
_LABEL = re.compile(r"[^:]*+:|\s*+(?:[a-z]++ ?)?[0-9]{1,2}[.)]?(?![^\s,])", re.IGNORECASE)
_NUMBERING = re.compile(r"[\W\d]|\b[a-z]\b")
_BLANKS_AND_LINE = re.compile(r"([\s,#]*\n|)([^#\n]*)#?\n?")
_WORD = re.compile(r"[^\s,]+")
_FOUNDATION = re.compile(r"(\w+|\W)-(\w+|\W)")
_COLUMN_HEAD = re.compile(r"\W+|[xX_]+|\D*[0-9]+\W?|[a-jA-J]")


@dataclass(frozen=True)
class Line:
    """A line of cards, or an empty column."""

    text: str
    """What follows the label."""
    words: list[str]
    label: str
    blanks: int
    """How many blank lines are right above it."""
    apart: bool = False
    """Something other than a line of cards is right above it."""

    @property
    def kind(self) -> str:
        """The label without its number or letter, such as `column`."""
        return _NUMBERING.sub("", self.label.lower())

    @property
    def bare_colon(self) -> bool:
        return _WORD.findall(self.label) == [":"]


@dataclass
class Sheet:
    """A board's text, sorted by what its lines hold."""

    lines: list[Line] = field(default_factory=list)
    blanks_below: int = 0
    homes: list[Sequence[str]] = field(default_factory=list)
    cells: str | None = None
    """What follows `Freecells:`."""
    margin: int = 0
    """How far the headers are indented."""
    ruler: str = ""
    """A line with a number or a dash over each column."""
    above: int = 0
    """How many of the `lines` are cells, by standing above the ruler or beside the foundations."""


def read_sheet(text: str, width: int) -> Sheet:
    """`text` has commas for every delimiter but tabs, and a bare `#` for each comment."""
    sheet, headers, apart, top_line = Sheet(), set(), False, False
    found = [
        _line(line, blanks=above.count("\n") - above.count("#"))
        for above, line in _BLANKS_AND_LINE.findall(text)
    ]
    kinds = {line.kind for line in found if line.label and _holds_cards(line.words)}
    for line in found:
        if not apart:
            sheet.blanks_below = line.blanks
        if header := _HEADER.match(line.label):
            name = "Foundations" if header[2] else "Freecells"
            if name in headers:
                raise BadBoard(f"The board has two {name} lines.")
            headers.add(name)
            sheet.margin = len(lay_out(header[1] + ":").rstrip()) - 1
            if header[2]:
                sheet.homes += [_foundation(word) for word in line.words if not is_gap(word)]
            else:
                sheet.cells = line.text
        elif homes := [word for word in line.words if _names_a_foundation(word)]:
            sheet.homes += map(_foundation, homes)
            beside = _WORD.sub(lambda word: "" if word[0] in homes else word[0], line.text)
            words = _WORD.findall(beside)
            # Foundations at the right of a line leave its left to the cells, even if all are empty.
            if not sheet.lines and (_holds_cards(words) or (not words and line.text[0] == " ")):
                sheet.lines, sheet.above, top_line = [_line(beside.rstrip(), 0)], 1, True
        elif line.bare_colon or _holds_cards(line.words) or _is_empty_column(line, kinds):
            sheet.lines.append(replace(line, apart=apart or line.blanks > 0))
            apart = False
            continue
        elif _is_ruler(whole := line.label + line.text, width):
            sheet.ruler, sheet.above = whole, len(sheet.lines)
        apart = True
    if not top_line and sheet.lines and (sheet.above > 2 or sheet.above == len(sheet.lines)):
        sheet.ruler, sheet.above = "", 0
    _check_labels(sheet.lines)
    return sheet


def _check_labels(lines: list[Line]) -> None:
    """Labels are dropped, so they must say nothing that the order of the lines does not."""
    kinds = Counter(line.kind for line in lines if line.label)
    if odd := [kind for kind in kinds if kind and (len(kinds) > 1 or kinds[kind] < len(lines) - 1)]:
        label = next(line.label for line in lines if line.kind == min(odd, key=kinds.__getitem__))
        raise BadBoard(
            f"Cannot tell what the line labelled {quote(label.strip())} holds. Label the cells "
            "'Freecells:', the cards that are home 'Foundations:', and every column alike."
        )
    numbers = [int(found[0]) for line in lines if (found := re.search("[0-9]{1,2}", line.label))]
    for before, number in pairwise(numbers):
        if number != before + 1:
            raise BadBoard(f"Numbered lines must be in order, and {number} follows {before}.")


def _line(text: str, blanks: int) -> Line:
    label = found[0] if (found := _LABEL.match(text)) else ""
    return Line(text[len(label) :], _WORD.findall(text, len(label)), label, blanks)


def _holds_cards(words: list[str]) -> bool:
    """A title may have a word such as `as`, and a line of cards may have a slip."""
    written = [word for word in words if not is_gap(word)]
    return 2 * sum(read_card(word) is not None for word in written) >= len(written) > 0


def _is_empty_column(line: Line, kinds: set[str]) -> bool:
    """A label with no cards is a heading, unless lines of cards have the same one."""
    if line.label:
        return all(map(is_gap, line.words)) and line.kind in kinds
    return len(line.words) == 1 and is_gap(line.words[0]) and line.words != ["---"]


def _is_ruler(text: str, width: int) -> bool:
    words = _WORD.findall(text)
    return len(words) == width and all(map(_COLUMN_HEAD.fullmatch, words))


def _names_a_foundation(word: str) -> bool:
    match = _FOUNDATION.fullmatch(word)
    return match is not None and len(word) <= len("H-10") and any(map(read_suit, match.groups()))


def _foundation(word: str) -> Sequence[str]:
    """`C-K`, `K-C`, or the top card itself."""
    if match := _FOUNDATION.fullmatch(word):
        first, second = match.groups()
        return (second, first) if read_suit(second) and not read_suit(first) else (first, second)
    if card := read_card(word):
        return card[1], card[0]
    raise BadBoard(f"Cannot read {quote(word)} as a foundation. Write it like 'H-5'.")
